use crate::family::row_loss::RowLoss;
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, Parameter, plain};
use crate::view::unfit;
use crate::{Direction, Error, Info, Needs, Result, Sample, check};

/// The mean cost of a row, when mistakes differ in cost.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::Cost};
///
/// // One false positive and one false negative in four rows.
/// let sample = Sample::classes(2, &[0, 0, 1, 1], &[0, 1, 0, 1]);
/// assert_eq!(Cost::new(5.0, 1.0)?.score(&sample)?, 1.5);
/// assert_eq!(Cost::matrix(&[[0.0, 5.0], [1.0, 0.0]])?.score(&sample)?, 1.5);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cost {
    classes: usize,
    /// Row by row, with the truth in the rows.
    costs: Vec<f64>,
    highest: f64,
    /// Whether the order is negative then positive, instead of that of the classes.
    by_role: bool,
}

impl Cost {
    /// The costs of the two mistakes that two classes allow.
    pub fn new(false_positive: f64, false_negative: f64) -> Result<Self> {
        for (name, cost) in [("fp", false_positive), ("fn", false_negative)] {
            check::parameter(
                name,
                cost,
                (0.0..f64::INFINITY).contains(&cost),
                "finite and not negative",
            )?;
        }
        Ok(Self {
            classes: 2,
            costs: vec![0.0, false_positive, false_negative, 0.0],
            highest: false_positive.max(false_negative),
            by_role: true,
        })
    }

    /// A cost for every cell: `matrix[truth][predicted]`, in the order of the classes.
    pub fn matrix(matrix: &[impl AsRef<[f64]>]) -> Result<Self> {
        let costs = check::square("matrix", matrix, matrix.len())?;
        let highest = costs.iter().copied().fold(0.0, f64::max);
        Ok(Self {
            classes: matrix.len(),
            costs,
            highest,
            by_role: false,
        })
    }
}

impl Describe for Cost {
    fn describe(&self) -> Info {
        let name = if self.by_role {
            format!("cost fp={} fn={}", self.costs[1], self.costs[2])
        } else {
            let row = |costs: &[f64]| {
                costs
                    .iter()
                    .map(f64::to_string)
                    .collect::<Vec<_>>()
                    .join(":")
            };
            format!(
                "cost matrix={}",
                self.costs
                    .chunks(self.classes)
                    .map(row)
                    .collect::<Vec<_>>()
                    .join("/")
            )
        };
        Info::new(name, Needs::Labels, Direction::Lower, (0.0, self.highest))
    }
}

impl RowLoss for Cost {
    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let labels = sample.labels_for(self)?;
        if labels.classes != self.classes {
            let needs = format!(
                "{} classes, but there are {}; give a `matrix` with a row for each class",
                self.classes, labels.classes
            );
            return Err(unfit(self, &needs));
        }
        let swap = u32::from(self.by_role && labels.positive == Some(0));
        let place = move |code: u32| (code ^ swap) as usize;
        Ok(move |row: usize| {
            self.costs[place(labels.truth[row]) * self.classes + place(labels.predicted[row])]
        })
    }

    /// Rounding must not lift the mean out of its range.
    fn finish(&self, mean: f64) -> f64 {
        mean.min(self.highest)
    }
}

implement_metric!(row_loss: Cost);

pub(crate) const ENTRIES: &[Entry] = &[Entry {
    name: "cost",
    summary: "mean cost of a row, when mistakes differ in cost",
    parameters: &[
        Parameter::new("fp", "the cost of a false positive (1)"),
        Parameter::new("fn", "the cost of a false negative (1)"),
        Parameter::new(
            "matrix",
            "every cost, a row for each true class, as in 0:5/1:0 (from fp and fn)",
        ),
    ],
    build: |p| match p.matrix("matrix")? {
        Some(_) if p.has("fp") || p.has("fn") => Err(Error::invalid(
            "`matrix` sets every cost; leave out `fp` and `fn`",
        )),
        Some(matrix) => plain(Cost::matrix(&matrix)?),
        None => plain(Cost::new(p.number("fp", 1.0)?, p.number("fn", 1.0)?)?),
    },
}];
