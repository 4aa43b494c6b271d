//! How many rows would settle a claim, if the score stayed where it is.

use mlval_stats::{Interval, clopper_pearson};

use crate::{Claim, TestSet, Verdict};

/// Past this many trials an exact interval shrinks as any other does.
const MOST_EXACT_TRIALS: f64 = 1e6;
/// A score that needs more rows than this is, for any purpose, on the bound.
const MOST_ROWS: f64 = 1e12;
/// The answer is rounded to two digits, so the search stops within a few thousandths.
const HALVINGS: usize = 8;

pub(crate) fn rows_needed(
    test: &TestSet<'_>,
    claim: &Claim,
    score: f64,
    interval: Interval,
    level: f64,
) -> Option<usize> {
    let growth = exact_growth(test, claim, score, level)
        .unwrap_or_else(|| approximate_growth(claim, score, interval));
    let rows = test.sample.len() as f64;
    let needed = (rows * growth).max(rows + 1.0);
    let step = 10_f64.powi((needed.log10() as i32 - 1).max(0));
    (growth < MOST_ROWS / rows).then(|| ((needed / step).ceil() * step) as usize)
}

/// An interval shrinks with the root of the rows, and a perfect score's with the rows themselves.
fn approximate_growth(claim: &Claim, score: f64, interval: Interval) -> f64 {
    let end = if claim.bound < score {
        interval.low
    } else {
        interval.high
    };
    let excess = ((end - score) / (claim.bound - score)).abs();
    let (least, most) = claim.metric().info().range;
    if score == least || score == most {
        excess
    } else {
        excess * excess
    }
}

/// For a share of independent rows of equal weight.
fn exact_growth(test: &TestSet<'_>, claim: &Claim, share: f64, level: f64) -> Option<f64> {
    if test.groups.is_some() || test.sample.weights.is_some() || share == claim.bound {
        return None;
    }
    let trials = claim
        .metric()
        .trials(&test.sample)?
        .iter()
        .flatten()
        .count() as f64;
    let settles = |trials: f64| {
        let trials = trials.ceil();
        clopper_pearson((share * trials).round() as usize, trials as usize, level).is_ok_and(
            |interval| claim.verdict(interval.low, interval.high) != Verdict::Inconclusive,
        )
    };
    let mut enough = std::iter::successors(Some(2.0 * trials), |trials| Some(2.0 * trials))
        .take_while(|&trials| trials <= MOST_EXACT_TRIALS)
        .find(|&trials| settles(trials))?;
    let mut too_few = enough / 2.0;
    for _ in 0..HALVINGS {
        let middle = f64::midpoint(too_few, enough);
        *(if settles(middle) {
            &mut enough
        } else {
            &mut too_few
        }) = middle;
    }
    Some(enough.ceil() / trials)
}
