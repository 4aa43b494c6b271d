use std::fmt::Debug;

use crate::curve::sweep::{Entry, Sides, Tie, sweep};
use crate::error::finite;
use crate::family::ranking::{Area, Scheme, WithScheme};
use crate::family::{Describe, implement_metric};
use crate::registry::{self, Parameter, with_scheme};
use crate::support::pick;
use crate::{Direction, Float, Info, Metric, Needs, Pooling, Result, Truth};

/// The mean, over the positive rows, of the precision at their scores: the area under the steps of
/// the precision-recall curve.
///
/// With more than two classes it is the mean, over the classes in the truth, of each against the
/// rest. Undefined unless the truth has two classes.
///
/// ```
/// use mlval_metrics::{metric::AveragePrecision, multiclass_score};
///
/// let scores = [0.5, 0.25, 0.25, /**/ 0.25, 0.5, 0.25];
/// assert_eq!(multiclass_score(&["a", "b"], &scores, &["a", "b", "c"], &AveragePrecision), Ok(1.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct AveragePrecision;

impl AveragePrecision {
    /// With more than two classes, weights each one against the rest by its rows.
    pub fn weighted(self) -> impl Metric + Copy + Debug {
        WithScheme(self, Scheme::Weighted)
    }
}

impl Describe for AveragePrecision {
    fn describe(&self) -> Info {
        Info::new(
            "average-precision",
            Needs::Scores,
            Direction::Higher,
            (0.0, 1.0),
        )
        .pooled(Pooling::Never)
    }
}

#[inline]
fn precision(reached: Sides) -> f64 {
    // The floor changes only 0/0, above the first row that has weight.
    reached.positives / reached.total().max(f64::MIN_POSITIVE)
}

/// The weight of a tie's positives times the precision there.
fn credit(tie: Tie<'_>) -> f64 {
    tie.own.positives * precision(tie.reached)
}

/// A row is light if it has at most this share of the weight reached at its score. The weight
/// reached grows by a third at each row that is not, so there are only O(log n) of those.
const LIGHT: f64 = 0.25;
/// `LIGHT` to this power is below the precision of an `f64`.
const TERMS: usize = 27;

/// The credit of a tie and all later ones, for any light weight w taken out above them.
///
/// A tie has p positives, and t positives in a weight a reached. Its credit becomes p·t / (a − w),
/// less p·w / (a − w) if w is positive. Expanding 1 / (a − w) in powers of w / a parts w from the
/// ties, so that sums over them serve every row.
struct Tail {
    /// The weight reached at the first tie.
    reached: f64,
    /// For each power k, the sums of p·t / a and of p / a, each term times (reached / a)^k.
    sums: [[f64; 2]; TERMS],
    /// The largest weight of a row.
    heaviest: f64,
    /// The powers that matter so far. Far down the order, a few do.
    terms: usize,
    /// With less weight reached than this, one more power matters.
    enough: f64,
}

impl Tail {
    fn new(reached: f64, heaviest: f64) -> Self {
        Self {
            reached,
            sums: [[0.0; 2]; TERMS],
            heaviest,
            terms: 0,
            enough: f64::INFINITY,
        }
    }

    fn prepend(&mut self, tie: Tie<'_>) {
        let reached = tie.reached.total();
        while reached < self.enough && self.terms < TERMS {
            self.terms += 1;
            self.enough = self.heaviest / LIGHT.powf(TERMS as f64 / self.terms as f64);
        }
        let own = [credit(tie), tie.own.positives / reached];
        let (ratio, mut power) = (reached / self.reached, 1.0);
        for sums in &mut self.sums[..self.terms] {
            *sums = [own[0] + power * sums[0], own[1] + power * sums[1]];
            power *= ratio;
        }
        self.reached = reached;
    }

    /// `positive` is `weight` for a positive row and 0 for a negative one.
    fn credit_without(&self, weight: f64, positive: f64) -> f64 {
        let share = weight / self.reached;
        self.sums[..self.terms]
            .iter()
            .rev()
            .fold(0.0, |sum, terms| {
                sum * share + (terms[0] - positive * terms[1])
            })
    }
}

impl Area for AveragePrecision {
    type Prepared = Vec<Entry>;

    fn area(entries: &[Entry], weight: impl Fn(usize) -> f64) -> Result<(f64, Sides)> {
        // A sweep with no branch, since a resampler repeats it and ties end unpredictably.
        let (mut sum, mut tie, mut sides) = (0.0, 0.0, Sides::default());
        for (at, entry) in entries.iter().enumerate() {
            let weight = weight(entry.row());
            let positive = pick(entry.is_positive(), weight, 0.0);
            sides.positives += positive;
            sides.negatives += weight - positive;
            tie += positive;
            let goes_on = entries
                .get(at + 1)
                .is_some_and(|next| next.key() == entry.key());
            sum += pick(goes_on, 0.0, tie) * precision(sides);
            tie = pick(goes_on, tie, 0.0);
        }
        let sides = sides.both()?;
        Ok((finite(sum / sides.positives)?.min(1.0), sides))
    }

    fn without_each(entries: &[Entry], weight: impl Fn(usize) -> f64) -> Vec<f64> {
        let (mut ties, mut earned) = (Vec::new(), 0.0);
        let all = sweep(entries, &weight, |tie| {
            ties.push((tie, earned));
            earned += credit(tie);
        });
        let Ok(whole) = all.both().and_then(|all| finite(earned / all.positives)) else {
            return vec![f64::NAN; entries.len()];
        };
        let weights = entries.iter().map(|entry| weight(entry.row()));
        let mut tail = Tail::new(all.total(), weights.fold(0.0, f64::max));
        let mut areas = Vec::with_capacity(entries.len());
        for &(tie, earlier) in ties.iter().rev() {
            if tie.own.total() > 0.0 {
                tail.prepend(tie);
            }
            areas.extend(tie.entries.iter().rev().map(|&entry| {
                let own = weight(entry.row());
                if own == 0.0 {
                    return whole;
                }
                if own > LIGHT * tail.reached.min(all.of(entry)) {
                    let without = |row| if row == entry.row() { 0.0 } else { weight(row) };
                    return Self::area(entries, without).map_or(f64::NAN, |(area, _)| area);
                }
                let positive = pick(entry.is_positive(), own, 0.0);
                let own_credit =
                    positive * (tie.reached.positives - positive) / (tail.reached - own);
                (earlier + tail.credit_without(own, positive) - own_credit)
                    / (all.positives - positive)
            }));
        }
        areas.reverse();
        areas
    }

    fn prepare(entries: Vec<Entry>) -> Vec<Entry> {
        entries
    }

    fn prepared_area(entries: &Vec<Entry>, weight: impl Fn(usize) -> f64) -> Result<(f64, Sides)> {
        Self::area(entries, weight)
    }
}

implement_metric!(ranking: AveragePrecision);

/// The mean precision at the scores of the `true` rows. See
/// [`metric::AveragePrecision`](AveragePrecision).
///
/// ```
/// let truth = [true, false, false, true];
/// assert_eq!(mlval_metrics::average_precision(&truth, &[0.9, 0.7, 0.6, 0.2]), Ok(0.75));
/// ```
pub fn average_precision<'a>(
    truth: impl Into<Truth<'a, bool>>,
    scores: &[impl Float],
) -> Result<f64> {
    AveragePrecision::of_slices(truth.into(), scores)
}

pub(crate) const ENTRIES: &[registry::Entry] = &[registry::Entry {
    name: "average-precision",
    summary: "area under the precision-recall curve",
    parameters: &[Parameter::new(
        "average",
        "over more than two classes: macro or weighted (macro)",
    )],
    build: |p| with_scheme(AveragePrecision, &Scheme::NAMED[..2], p),
}];
