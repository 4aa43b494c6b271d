use statrs::function::beta::beta_reg;

use crate::distribution::{NORMAL, quantile, two_sided_p};
use crate::{Difference, Interval};

/// The incomplete beta function stops converging on more disagreements than this. By then the
/// normal form with a continuity correction is right to six decimals.
const MOST_EXACT: f64 = 200_000.0;

/// The two-sided p-value of McNemar's exact test, from the rows that only one model got right.
///
/// ```
/// assert!((mlval_stats::mcnemar(5, 0) - 0.0625).abs() < 1e-12);
/// ```
pub fn mcnemar(only_a: usize, only_b: usize) -> f64 {
    let (fewer, more) = (only_a.min(only_b) as f64, only_a.max(only_b) as f64);
    if more - fewer <= 1.0 {
        1.0
    } else if fewer + more > MOST_EXACT {
        two_sided_p((more - fewer - 1.0) / (fewer + more).sqrt(), NORMAL)
    } else {
        2.0 * beta_reg(more, fewer + 1.0, 0.5)
    }
}

/// McNemar's p-value with Bonett and Price's interval, if both shares have the same denominator.
pub(super) fn paired_proportions(
    a: &[Option<bool>],
    b: &[Option<bool>],
    level: f64,
) -> Option<Difference> {
    let (mut trials, mut only_a, mut only_b) = (0_usize, 0, 0);
    for pair in a.iter().zip(b) {
        match pair {
            (Some(a), Some(b)) => {
                trials += 1;
                only_a += usize::from(a > b);
                only_b += usize::from(b > a);
            }
            (None, None) => {}
            _ => return None,
        }
    }
    let lead = only_a as f64 - only_b as f64;
    let padded = trials as f64 + 2.0;
    let (centre, disagreement) = (lead / padded, (only_a + only_b + 2) as f64 / padded);
    let error = ((disagreement - centre * centre) / padded).sqrt();
    let mut interval = Interval::around(centre, quantile(level, NORMAL) * error);
    let p = mcnemar(only_a, only_b);
    if p >= 1.0 - level {
        // The interval is approximate, and must not claim what the exact test does not.
        interval = interval.including(0.0);
    }
    (trials > 0).then(|| Difference::new(lead / trials as f64, interval, p, (0.0, 1.0)))
}
