//! Tails and quantiles. Infinite degrees of freedom mean the normal distribution.

use std::f64::consts::SQRT_2;

use statrs::function::{beta::beta_reg, erf};

pub(crate) const NORMAL: f64 = f64::INFINITY;

/// Past this, t is normal to five digits and the incomplete beta function starts to lose them.
const NEARLY_NORMAL: f64 = 1e6;

/// Student's t below 30 units, the normal distribution from there on.
pub(crate) fn freedom_if_few(units: f64) -> f64 {
    if units.round() < 30.0 {
        (units - 1.0).max(1.0)
    } else {
        NORMAL
    }
}

/// The chance that |T| exceeds |t|.
pub(crate) fn two_sided_p(t: f64, freedom: f64) -> f64 {
    if freedom > NEARLY_NORMAL {
        erf::erfc(t.abs() / SQRT_2)
    } else {
        beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t))
    }
}

/// The value that |T| stays below with chance `level`.
pub(crate) fn quantile(level: f64, freedom: f64) -> f64 {
    if freedom > NEARLY_NORMAL {
        SQRT_2 * erf::erf_inv(level)
    } else {
        let x = beta_quantile(freedom / 2.0, 0.5, 1.0 - level);
        (freedom * (1.0 - x) / x).sqrt()
    }
}

/// By bisection, which ends in a fixed number of steps however lopsided `a` and `b` are.
pub(crate) fn beta_quantile(a: f64, b: f64, chance: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..64 {
        let middle = f64::midpoint(low, high);
        if beta_reg(a, b, middle) < chance {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}
