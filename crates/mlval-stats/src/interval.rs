/// The level of every interval that does not take one.
pub(crate) const LEVEL: f64 = 0.95;

/// A confidence interval: at 95%, unless another level was asked for.
///
/// ```
/// let interval = mlval_stats::wilson(45, 50, 0.95)?;
/// assert!(interval.contains(0.8) && interval.width() < 0.2);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Whether the value lies inside, the ends included.
    pub fn contains(&self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// The distance between the ends.
    pub fn width(&self) -> f64 {
        self.high - self.low
    }

    pub(crate) fn around(centre: f64, reach: f64) -> Self {
        Self {
            low: centre - reach,
            high: centre + reach,
        }
    }

    /// The smallest interval that holds both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    pub(crate) fn including(self, value: f64) -> Self {
        self.hull(Self::around(value, 0.0))
    }

    pub(crate) fn clipped(self, (least, most): (f64, f64)) -> Self {
        Self {
            low: self.low.max(least),
            high: self.high.min(most),
        }
    }

    /// Carries an interval within [0, 1] over to a range.
    pub(crate) fn stretched(self, (least, most): (f64, f64)) -> Self {
        let span = most - least;
        Self {
            low: least + span * self.low,
            high: least + span * self.high,
        }
    }
}

/// How far model a's score lies above model b's, on the same rows.
///
/// ```
/// use mlval_metrics::{Sample, metric};
///
/// let a = Sample::classes(2, &[1; 20], &[1; 20]);
/// let b = Sample::classes(2, &[1; 20], &[0; 20]);
/// let gain = mlval_stats::test_set_difference(&metric::Accuracy, &a, &b, None, 0)?;
/// assert!(gain.difference == 1.0 && gain.low > 0.0 && gain.p < 0.001);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// a − b.
    pub difference: f64,
    /// The lower end of its interval.
    pub low: f64,
    /// The upper end of its interval.
    pub high: f64,
    /// The two-sided p-value against no difference.
    pub p: f64,
}

impl Difference {
    /// Keeps the interval within the differences that scores in this range can have.
    pub(crate) fn new(difference: f64, interval: Interval, p: f64, range: (f64, f64)) -> Self {
        let span = range.1 - range.0;
        let Interval { low, high } = interval.clipped((-span, span)).including(difference);
        Self {
            difference,
            low,
            high,
            p,
        }
    }

    /// The more doubtful of two tests of one difference.
    pub(crate) fn or_wider(self, other: Self) -> Self {
        Self {
            difference: self.difference,
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            p: self.p.max(other.p),
        }
    }
}

/// How sure an interval on a test set must be. The default is 95%, with Wilson's proportions.
///
/// ```
/// use mlval_stats::Confidence;
///
/// let for_five_claims = Confidence { level: 1.0 - 0.05 / 5.0, exact: true };
/// assert!(for_five_claims.level > Confidence::default().level);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    /// The two-sided level, between 0 and 1.
    pub level: f64,
    /// Whether proportions take the Clopper-Pearson interval rather than Wilson's.
    pub exact: bool,
}

impl Default for Confidence {
    fn default() -> Self {
        Self {
            level: LEVEL,
            exact: false,
        }
    }
}
