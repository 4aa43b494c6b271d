//! From a standard error to an interval that suits the metric's range.

use crate::distribution::{NORMAL, quantile, two_sided_p};
use crate::proportion::wilson_at;
use crate::resampling::{Evidence, Spread};
use crate::{Difference, Error, Interval, Result};

/// Relative to a score, anything smaller is rounding.
const ROUNDING: f64 = 1e-11;

pub(crate) fn is_bounded(range: (f64, f64)) -> bool {
    range.0.is_finite() && range.1.is_finite()
}

/// Where a score lies in a bounded range, from 0 to 1.
pub(crate) fn share_of(score: f64, (least, most): (f64, f64)) -> f64 {
    ((score - least) / (most - least)).clamp(0.0, 1.0)
}

pub(crate) fn is_at_an_end(share: f64) -> bool {
    share.min(1.0 - share) < ROUNDING
}

/// How many coin tosses would give a share this standard error.
pub(crate) fn effective_trials(share: f64, error: f64, evidence: Evidence) -> f64 {
    if is_at_an_end(share) {
        evidence.scarcest
    } else if evidence.graded {
        share * (1.0 - share) / (error * error)
    } else {
        evidence.rows.min(share * (1.0 - share) / (error * error))
    }
}

/// About `q` standard errors to each side of a score, and more where its range or skew calls for it.
pub(crate) fn interval(
    score: f64,
    spread: Spread,
    q: f64,
    range: (f64, f64),
    evidence: Evidence,
) -> Interval {
    let (least, most) = range;
    let error = spread.error;
    let for_skew = {
        let shift = spread.skew * (2.0 * q * q + 1.0) / 6.0;
        Interval {
            low: score + error * (shift.min(q / 2.0) - q),
            high: score + error * (shift.max(-q / 2.0) + q),
        }
    };
    let on_log_scale = |distance: f64| {
        let factor = (q * error / distance).exp();
        (distance / factor, distance * factor)
    };
    if is_bounded(range) {
        let share = share_of(score, range);
        let trials = effective_trials(share, error / (most - least), evidence);
        // However little the rows vary, a score is never known better than a perfect one would be.
        let unseen = wilson_at(0.0, evidence.rows, q).high;
        let of_share = wilson_at(share, trials, q)
            .including(share.max(unseen))
            .including(share.min(1.0 - unseen));
        for_skew.hull(of_share.stretched(range))
    } else if least.is_finite() && score > least {
        let (near, far) = on_log_scale(score - least);
        for_skew.including(least + near).including(least + far)
    } else if most.is_finite() && score < most {
        let (near, far) = on_log_scale(most - score);
        for_skew.including(most - near).including(most - far)
    } else {
        for_skew
    }
}

/// Refuses an interval that says everything or nothing.
pub(crate) fn informative(interval: Interval) -> Result<Interval> {
    if !interval.width().is_finite() {
        Err(Error::Undefined(
            "the score varies too much between rows to be bounded".into(),
        ))
    } else if is_rounding(interval.width(), interval.high) {
        Err(Error::no_variation())
    } else {
        Ok(interval)
    }
}

pub(crate) fn is_rounding(amount: f64, score: f64) -> bool {
    amount <= ROUNDING * score.abs()
}

/// Tests of one difference between two scores.
pub(crate) struct Comparison {
    pub difference: f64,
    pub level: f64,
    pub range: (f64, f64),
}

impl Comparison {
    /// `error` must be above zero.
    pub fn t_test(&self, error: f64, freedom: f64) -> Difference {
        let interval = Interval::around(self.difference, quantile(self.level, freedom) * error);
        let p = two_sided_p(self.difference / error, freedom);
        Difference::new(self.difference, interval, p, self.range)
    }

    /// For when the rows show no variation: so few units may all have missed a share of the
    /// population on which the difference is as far the other way as the range allows.
    pub fn allowing_for_unseen_rows(&self, units: f64) -> Result<Difference> {
        if !is_bounded(self.range) && self.difference == 0.0 {
            // The models are the same on every row, and an open range sets no scale for doubt.
            return Ok(Difference::new(
                0.0,
                Interval::around(0.0, 0.0),
                1.0,
                self.range,
            ));
        }
        if !is_bounded(self.range) {
            return Err(Error::Undefined(
                "the two models differ equally on every row, so the uncertainty cannot be measured"
                    .into(),
            ));
        }
        let z = quantile(self.level, NORMAL);
        let unseen = wilson_at(0.0, units, z).high;
        let reach = unseen * (self.range.1 - self.range.0 + self.difference.abs());
        Ok(self.t_test(reach / z, NORMAL))
    }
}
