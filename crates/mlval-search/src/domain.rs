use std::ops::RangeInclusive;

use mlval_core::{Error, Result};

use crate::Value;

/// The values that one setting may take. Arrays and integer ranges convert into it.
///
/// ```
/// use mlval_search::{Domain, Value};
///
/// let decades = Domain::log(0.1, 10.0).points(3);
/// assert_eq!(decades.grid(), [0.1, 1.0, 10.0].map(Value::Number));
/// assert_eq!(Domain::from(1..=50).grid().len(), 50);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Domain {
    shape: Shape,
    regularising: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    List(Vec<Value>),
    Range(Range),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Range {
    low: f64,
    high: f64,
    log: bool,
    whole: bool,
    /// How many a grid takes, if not the default.
    points: Option<usize>,
}

const DEFAULT_POINTS: usize = 5;

impl Domain {
    /// Exactly these values.
    pub fn list(values: impl IntoIterator<Item: Into<Value>>) -> Self {
        Self::of(Shape::List(values.into_iter().map(Into::into).collect()))
    }

    /// Any number from `low` to `high`. A grid takes five, evenly spaced.
    pub fn linear(low: f64, high: f64) -> Self {
        Self::range(low, high, false)
    }

    /// Any number from `low` to `high`, on a log scale. A grid takes five.
    pub fn log(low: f64, high: f64) -> Self {
        Self::range(low, high, true)
    }

    fn of(shape: Shape) -> Self {
        let regularising = false;
        Self {
            shape,
            regularising,
        }
    }

    fn range(low: f64, high: f64, log: bool) -> Self {
        Self::of(Shape::Range(Range {
            low,
            high,
            log,
            whole: false,
            points: None,
        }))
    }

    /// Keeps a range to whole numbers. A grid takes every one of a linear range.
    #[must_use]
    pub fn whole(mut self) -> Self {
        if let Shape::Range(range) = &mut self.shape {
            range.whole = true;
        }
        self
    }

    /// Sets how many points of a range a grid takes, both ends included.
    #[must_use]
    pub fn points(mut self, points: usize) -> Self {
        if let Shape::Range(range) = &mut self.shape {
            range.points = Some(points);
        }
        self
    }

    /// Says that a higher value makes a simpler model, as a penalty or a number of neighbours does.
    /// Only [`Choose::OneStandardError`](crate::Choose::OneStandardError) needs to know.
    #[must_use]
    pub fn regularising(mut self) -> Self {
        self.regularising = true;
        self
    }

    /// The values that a grid tries.
    pub fn grid(&self) -> Vec<Value> {
        match &self.shape {
            Shape::List(values) => values.clone(),
            Shape::Range(range) => {
                let points = self.grid_len().min(crate::MAX_CANDIDATES);
                let share = |point: usize| point as f64 / (points - 1).max(1) as f64;
                let mut values: Vec<f64> = (0..points).map(|p| range.at(share(p))).collect();
                values.dedup();
                values.into_iter().map(Value::Number).collect()
            }
        }
    }

    /// The value that a uniform `share` of [0, 1] stands for.
    pub(crate) fn at(&self, share: f64) -> Value {
        match &self.shape {
            Shape::List(values) => {
                let place = (share * values.len() as f64) as usize;
                values[place.min(values.len() - 1)].clone()
            }
            // Without the margins, each end would be drawn half as often as its neighbour.
            Shape::Range(range) if range.whole => {
                let (low, high) = (range.low - 0.5, range.high + 0.5);
                let value = Range {
                    low,
                    high,
                    ..*range
                }
                .at(share);
                Value::Number(value.max(range.low).min(range.high) + 0.0)
            }
            Shape::Range(range) => Value::Number(range.at(share)),
        }
    }

    /// The values that suffice to find out whether a model takes them all.
    pub(crate) fn extremes(&self) -> Vec<Value> {
        match &self.shape {
            Shape::List(values) => values.clone(),
            Shape::Range(range) => vec![
                range.low.into(),
                self.at(std::f64::consts::FRAC_1_PI),
                range.high.into(),
            ],
        }
    }

    /// How many values there are to draw; infinite for a range with fractions.
    pub(crate) fn choices(&self) -> f64 {
        match &self.shape {
            Shape::List(values) => values.len() as f64,
            Shape::Range(range) if range.whole => range.high - range.low + 1.0,
            Shape::Range(_) => f64::INFINITY,
        }
    }

    /// Whether neighbouring values are alike.
    pub(crate) fn is_ordered(&self) -> bool {
        let Shape::List(values) = &self.shape else {
            return true;
        };
        let numbers: Option<Vec<f64>> = values.iter().map(Value::as_number).collect();
        numbers.is_some_and(|n| n.is_sorted() || n.iter().rev().is_sorted())
    }

    /// Sorts values from the simplest model to the most complex.
    pub(crate) fn complexity(&self, value: &Value) -> f64 {
        let sign = if self.regularising { -1.0 } else { 1.0 };
        value
            .as_number()
            .map_or(f64::INFINITY, |number| sign * number)
    }

    /// At least the length of the grid, without making it.
    pub(crate) fn grid_len(&self) -> usize {
        match &self.shape {
            Shape::List(values) => values.len(),
            Shape::Range(range) => range.points.unwrap_or(match range.whole && !range.log {
                true => (range.high - range.low + 1.0) as usize,
                false => DEFAULT_POINTS,
            }),
        }
    }

    pub(crate) fn check(&self, name: &str) -> Result<()> {
        let rule = match &self.shape {
            Shape::List(values) if values.is_empty() => "have at least one value",
            Shape::List(_) => return Ok(()),
            Shape::Range(r) if !(r.low + r.high).is_finite() => "have finite ends",
            Shape::Range(r) if r.low > r.high => "run from low to high",
            Shape::Range(r) if r.log && r.low <= 0.0 => "start above 0 on a log scale",
            Shape::Range(r) if r.whole && (r.low.fract() != 0.0 || r.high.fract() != 0.0) => {
                "have whole numbers as its ends"
            }
            Shape::Range(r) if r.points.is_some_and(|p| p < 2) => "have at least 2 points",
            Shape::Range(_) => return Ok(()),
        };
        let given = match &self.shape {
            Shape::List(_) => String::new(),
            Shape::Range(range) => format!(" ({} to {})", range.low, range.high),
        };
        Err(Error::Setting(format!(
            "the range of {name}{given} must {rule}"
        )))
    }
}

impl Range {
    /// The value at `share` of the way from `low` to `high`.
    fn at(&self, share: f64) -> f64 {
        let value = match self.log {
            _ if share <= 0.0 => return self.low,
            _ if share >= 1.0 => return self.high,
            true => (self.low.ln() + share * (self.high.ln() - self.low.ln())).exp(),
            false => self.low + share * (self.high - self.low),
        };
        if self.whole {
            return value.round();
        }
        // Short enough to read and to type again, and the same with any maths library.
        let rounded = format!("{value:.5e}").parse().unwrap_or(value);
        rounded.max(self.low).min(self.high)
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Domain {
    fn from(values: [T; N]) -> Self {
        Self::list(values)
    }
}

impl From<RangeInclusive<i32>> for Domain {
    fn from(range: RangeInclusive<i32>) -> Self {
        Self::linear((*range.start()).into(), (*range.end()).into()).whole()
    }
}
