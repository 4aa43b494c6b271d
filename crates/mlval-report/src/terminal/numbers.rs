use crate::Score;

/// A score this much smaller than another of its table is taken for zero.
const ROUNDING_ERROR: f64 = 1e-9;
const MOST_DECIMALS: usize = 9;

/// One way of writing all the numbers of a table, so that their decimal points line up.
#[derive(Clone, Copy)]
pub struct Digits {
    /// `None` for scientific notation.
    decimals: Option<usize>,
}

impl Digits {
    /// For scores that are each read for their own sake.
    pub fn for_values(values: impl IntoIterator<Item = f64>) -> Self {
        let values = Vec::from_iter(values);
        Self::for_largest(values.iter().copied()).keeping(&values)
    }

    /// Adds decimals until the least of `values` has three significant digits, or two if it is
    /// below 1. A negative score near zero, such as a baseline's R², says only "no better than
    /// nothing", and gets none.
    pub fn keeping(self, values: &[f64]) -> Self {
        let noise = largest(values.iter().copied()) * ROUNDING_ERROR;
        let needed = |value: &f64| {
            let significant = if value.abs() < 1.0 { 2.0 } else { 3.0 };
            (significant - 1.0 - value.abs().log10().floor()).max(0.0) as usize
        };
        let counted = (values.iter()).filter(|&&value| value > noise || value <= -1.0);
        let decimals = self
            .decimals
            .map(|own| counted.map(needed).fold(own, usize::max));
        Self {
            decimals: decimals.filter(|&decimals| decimals <= MOST_DECIMALS),
        }
    }

    /// Three or four significant digits for the largest of `values`, beside which the others count.
    pub fn for_largest(values: impl IntoIterator<Item = f64>) -> Self {
        let largest = largest(values);
        let decimals = match largest {
            0.0 => Some(3),
            1e-6..1e12 => Some((3.0 - largest.log10().ceil()).max(0.0) as usize),
            _ => None,
        };
        // Scores of 1 and a little more read better with the same three decimals as those below.
        let decimals = decimals.map(|d| d + usize::from(largest > 1.0 && largest <= 1000.0));
        Self { decimals }
    }

    pub fn show(self, value: f64) -> String {
        let Some(decimals) = self.decimals else {
            return format!("{value:.3e}");
        };
        let text = format!("{value:.decimals$}");
        match text.strip_prefix('-') {
            Some(zero) if zero.parse() == Ok(0.0) => zero.to_owned(),
            _ => text,
        }
    }

    pub fn optional(self, value: Option<f64>) -> String {
        value.map_or_else(|| "-".to_owned(), |value| self.show(value))
    }

    pub fn interval(self, score: &Score) -> String {
        match score.low.zip(score.high) {
            Some((low, high)) => format!("{} to {}", self.show(low), self.show(high)),
            None => "-".to_owned(),
        }
    }
}

fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(f64::abs).fold(0.0, f64::max)
}

/// A count with its noun: `1 row`, `32,561 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = match (count, noun.ends_with('s')) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{plural}", thousands(count))
}

pub fn thousands(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// A count, or a sum of weights.
pub fn amount(count: f64) -> String {
    match count as usize {
        whole if whole as f64 == count => thousands(whole),
        _ => Digits::for_values([count]).show(count),
    }
}

#[cfg(test)]
mod tests {
    use super::Digits;

    #[test]
    fn the_least_score_of_a_table_keeps_its_digits() {
        for (values, shown) in [
            ([1935.2, 6.125_1], ["1935.20", "6.13"]),
            ([-1935.2, -16.12], ["-1935.2", "-16.1"]),
            ([0.9, 0.000_42], ["0.90000", "0.00042"]),
            ([0.37, 0.035], ["0.370", "0.035"]),
            ([0.9, -0.000_42], ["0.900", "0.000"]),
            ([1935.2, 1e-13], ["1935", "0"]),
            ([2e13, 6.0], ["2.000e13", "6.000e0"]),
        ] {
            let digits = Digits::for_values(values);
            assert_eq!(values.map(|value| digits.show(value)), shown);
        }
    }
}
