use crate::family::row_loss::RowLoss;
use crate::family::{Describe, implement_metric};
use crate::registry::{Entry, Parameter, plain};
use crate::{Direction, Info, Needs, Result, Sample, Shape, check};

/// The share of the rows whose true class has one of the k highest scores.
///
/// A tie across the k-th place earns the chance of winning a fair draw, so the order of the classes
/// does not matter.
///
/// ```
/// use mlval_metrics::{metric::TopK, multiclass_score};
///
/// let scores = [0.5, 0.3, 0.2, /**/ 0.5, 0.3, 0.2];
/// assert_eq!(multiclass_score(&[1, 2], &scores, &[0, 1, 2], &TopK::new(2)?)?, 0.5);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TopK {
    k: usize,
}

impl TopK {
    /// `k` must be at least 1.
    pub fn new(k: usize) -> Result<Self> {
        check::parameter("k", k, k > 0, "at least 1")?;
        Ok(Self { k })
    }
}

impl Describe for TopK {
    fn describe(&self) -> Info {
        Info::new(
            format!("top-k k={}", self.k),
            Needs::Scores,
            Direction::Higher,
            (0.0, 1.0),
        )
        .shaped(Shape::Proportion)
    }
}

impl RowLoss for TopK {
    fn losses(&self, sample: &Sample<'_>) -> Result<impl Fn(usize) -> f64> {
        let scored = sample.scores_for(self)?;
        Ok(move |row: usize| scored.in_top(row, self.k))
    }
}

implement_metric!(row_loss + trials: TopK);

pub(crate) const ENTRIES: &[Entry] = &[Entry {
    name: "top-k",
    summary: "share of rows whose class is among the k likeliest",
    parameters: &[Parameter::new(
        "k",
        "the number of likeliest classes that count (2)",
    )],
    build: |p| plain(TopK::new(p.count("k", 2)?)?),
}];
