use std::sync::Arc;

use mlval_metrics::Metric;
use mlval_metrics::metric::MaxError;

use crate::rows_needed::rows_needed;
use crate::test_set::LEVEL;
use crate::{Error, Estimate, Result, TestSet};

/// How a [`Claim`] relates a score to its bound.
///
/// ```
/// use mlval_audit::{Claim, Relation, TestSet, Verdict};
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// let perfect = TestSet::new(Sample::classes(2, &[1; 50], &[1; 50]));
/// let poor = Claim::new(Accuracy, Relation::Below, 0.5)?;
/// assert_eq!(perfect.judge(&poor, 1)?.verdict, Verdict::Refuted);
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `>=`
    AtLeast,
    /// `>`
    Above,
    /// `<=`
    AtMost,
    /// `<`
    Below,
}

/// A statement about a model's score on the population, such as "accuracy is at least 0.99".
///
/// ```
/// use mlval_audit::{Claim, Relation};
/// use mlval_metrics::metric::Accuracy;
///
/// assert!(Claim::new(Accuracy, Relation::AtLeast, 0.99).is_ok());
/// assert!(Claim::new(Accuracy, Relation::AtLeast, 99.0).is_err());
/// ```
#[derive(Clone)]
pub struct Claim {
    metric: Arc<dyn Metric>,
    relation: Relation,
    pub(crate) bound: f64,
}

/// What the rows say of a [`Claim`].
///
/// ```
/// use mlval_audit::{Claim, Relation, TestSet, Verdict};
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// let perfect = TestSet::new(Sample::classes(2, &[1; 50], &[1; 50]));
/// let good = Claim::new(Accuracy, Relation::AtLeast, 0.9)?;
/// assert_eq!(perfect.judge(&good, 1)?.verdict, Verdict::Supported);
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It holds all along the interval.
    Supported,
    /// It holds nowhere in the interval.
    Refuted,
    /// The interval has scores on both sides, or there is none.
    Inconclusive,
}

/// A [`Verdict`] with its evidence.
///
/// ```
/// use mlval_audit::{Claim, Relation, TestSet};
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// let perfect = TestSet::new(Sample::classes(2, &[1; 50], &[1; 50]));
/// let judgement = perfect.judge(&Claim::new(Accuracy, Relation::AtLeast, 0.99)?, 1)?;
/// assert!(judgement.rows_needed > Some(300));
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// The answer.
    pub verdict: Verdict,
    /// The score and the interval that decided, or why the score is undefined.
    pub estimate: Result<Estimate>,
    /// The two-sided level of that interval.
    pub level: f64,
    /// If inconclusive, about how many rows in all would decide, should the score stay as it is.
    pub rows_needed: Option<usize>,
}

impl Claim {
    /// The bound must lie within the metric's range.
    pub fn new(metric: impl Metric + 'static, relation: Relation, bound: f64) -> Result<Self> {
        let info = metric.info();
        let (least, most) = info.range;
        if !(bound.is_finite() && (least..=most).contains(&bound)) {
            return Err(Error::Invalid(format!(
                "the bound is {bound}, but {} lies between {least} and {most}; give a finite bound in that range",
                info.name
            )));
        }
        Ok(Self {
            metric: Arc::new(metric),
            relation,
            bound,
        })
    }

    /// The metric that it speaks of.
    pub fn metric(&self) -> &Arc<dyn Metric> {
        &self.metric
    }

    fn holds_at(&self, score: f64) -> bool {
        match self.relation {
            Relation::AtLeast => score >= self.bound,
            Relation::Above => score > self.bound,
            Relation::AtMost => score <= self.bound,
            Relation::Below => score < self.bound,
        }
    }

    pub(crate) fn verdict(&self, low: f64, high: f64) -> Verdict {
        match (self.holds_at(low), self.holds_at(high)) {
            (true, true) => Verdict::Supported,
            (false, false) => Verdict::Refuted,
            _ => Verdict::Inconclusive,
        }
    }
}

impl TestSet<'_> {
    /// Judges a claim by a two-sided interval.
    ///
    /// `among` is the number of subgroups in which the claim is judged, or 1. The level is
    /// 1 − 0.05/`among` (Bonferroni), so that all their intervals hold together at 95%.
    /// An undefined score is inconclusive; only bad input is an error.
    pub fn judge(&self, claim: &Claim, among: usize) -> Result<Judgement> {
        let level = 1.0 - (1.0 - LEVEL) / among.max(1) as f64;
        let mut judgement = Judgement {
            verdict: Verdict::Inconclusive,
            estimate: self.estimate_at(&claim.metric, level),
            level,
            rows_needed: None,
        };
        match &mut judgement.estimate {
            Err(error) if !error.is_undefined() => return Err(error.clone()),
            Ok(estimate) if claim.metric.info() == MaxError.info() => {
                judgement.verdict = claim.verdict(estimate.value, f64::INFINITY);
                let reason = "new rows may hold a larger error than any of these";
                estimate.interval = Err(Error::Undefined(reason.into()));
            }
            Ok(Estimate {
                value,
                interval: Ok(interval),
            }) => {
                judgement.verdict = claim.verdict(interval.low, interval.high);
                if judgement.verdict == Verdict::Inconclusive {
                    judgement.rows_needed = rows_needed(self, claim, *value, *interval, level);
                }
            }
            _ => {}
        }
        Ok(judgement)
    }
}
