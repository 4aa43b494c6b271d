use crate::family::Describe;
use crate::family::rate::{Rate, implement_rate};
use crate::family::tally::Binary;
use crate::registry::{AVERAGE, Entry, Parameter, averaged};
use crate::{ConfusionMatrix, Direction, Error, Info, Label, Needs, Result, Truth, check};

const NOTHING_POSITIVE: Error =
    Error::because("no row is positive, in the truth or in the predictions");

/// 2 TP / (2 TP + FN + FP): the harmonic mean of precision and recall.
///
/// It is 0 when only one of those is undefined, and undefined when both are. With more than two
/// classes it is the [macro average](crate::Average).
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::F1};
///
/// let sample = Sample::classes(2, &[1, 1, 1, 1, 0, 0, 0, 0], &[1, 1, 0, 0, 1, 0, 0, 0]);
/// assert_eq!(F1.score(&sample), Ok(4.0 / 7.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct F1;

impl Describe for F1 {
    fn describe(&self) -> Info {
        Info::new("f1", Needs::Labels, Direction::Higher, (0.0, 1.0))
    }
}

impl Rate for F1 {
    const IGNORES_TN: bool = true;
    const UNDEFINED: Error = NOTHING_POSITIVE;
    const UNDEFINED_FOR_A_CLASS: Error = NOTHING_POSITIVE;

    fn fraction(&self, class: Binary) -> (f64, f64) {
        FBeta { beta: 1.0 }.fraction(class)
    }
}

implement_rate!(F1);

/// (1 + β²) TP / ((1 + β²) TP + β² FN + FP): [`F1`] with recall β times as important as precision.
///
/// ```
/// use mlval_metrics::{Metric, Sample, metric::FBeta};
///
/// let sample = Sample::classes(2, &[1, 0, 0], &[1, 1, 0]);
/// assert_eq!(FBeta::new(2.0)?.score(&sample)?, 5.0 / 6.0);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FBeta {
    beta: f64,
}

impl FBeta {
    /// `beta` must be positive.
    pub fn new(beta: f64) -> Result<Self> {
        check::parameter(
            "beta",
            beta,
            (1e-9..=1e9).contains(&beta),
            "positive, from 1e-9 to 1e9",
        )?;
        Ok(Self { beta })
    }
}

impl Describe for FBeta {
    fn describe(&self) -> Info {
        Info::new(
            format!("f-beta beta={}", self.beta),
            Needs::Labels,
            Direction::Higher,
            (0.0, 1.0),
        )
    }
}

impl Rate for FBeta {
    const IGNORES_TN: bool = true;
    const UNDEFINED: Error = NOTHING_POSITIVE;
    const UNDEFINED_FOR_A_CLASS: Error = NOTHING_POSITIVE;

    fn fraction(&self, class: Binary) -> (f64, f64) {
        let square = self.beta * self.beta;
        let hits = (1.0 + square) * class.tp;
        (hits, hits + square * class.fn_ + class.fp)
    }
}

implement_rate!(FBeta);

/// The F1 score for the class `positive`. See [`metric::F1`](F1).
///
/// ```
/// let (truth, predicted) = ([1, 1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 1, 0, 0]);
/// assert_eq!(mlval_metrics::f1(&truth, &predicted, &1), Ok(1.0 / 3.0));
/// ```
pub fn f1<'a, L: Label + 'a>(
    truth: impl Into<Truth<'a, L>>,
    predicted: &'a [L],
    positive: &L,
) -> Result<f64> {
    ConfusionMatrix::new(truth, predicted)?.score_class(positive, &F1)
}

pub(crate) const ENTRIES: &[Entry] = &[
    Entry {
        name: "f1",
        summary: "harmonic mean of precision and recall",
        parameters: &[AVERAGE],
        build: |p| averaged(F1, p),
    },
    Entry {
        name: "f-beta",
        summary: "F1 with recall beta times as important",
        parameters: &[
            Parameter::new("beta", "how many times recall outweighs precision (1)"),
            AVERAGE,
        ],
        build: |p| averaged(FBeta::new(p.number("beta", 1.0)?)?, p),
    },
];
