use std::fmt::Debug;

use crate::curve::pairs::ordered_pairs;
use crate::curve::sweep::{Entry, Sides, sweep};
use crate::error::finite;
use crate::family::ranking::{Area, Scheme, WithScheme, sort_and_sweep};
use crate::family::{Describe, implement_metric};
use crate::registry::{self, Parameter, with_scheme};
use crate::support::{others, pick};
use crate::{Direction, Float, Info, Metric, Needs, Pooling, Result, Shape, Truth};

/// The area under the ROC curve: the chance that a positive row outscores a negative one, a tie
/// being half a win.
///
/// With more than two classes it is the mean, over the classes in the truth, of each against the
/// rest. Undefined unless the truth has two classes.
///
/// ```
/// use mlval_metrics::{metric::RocAuc, multiclass_score};
///
/// let scores = [0.5, 0.25, 0.25, /**/ 0.25, 0.5, 0.25];
/// assert_eq!(multiclass_score(&["a", "b"], &scores, &["a", "b", "c"], &RocAuc), Ok(1.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RocAuc;

impl RocAuc {
    /// With more than two classes, weights each one against the rest by its rows.
    pub fn weighted(self) -> impl Metric + Copy + Debug {
        WithScheme(self, Scheme::Weighted)
    }

    /// With more than two classes, takes Hand and Till's mean over the pairs of classes, which does
    /// not depend on how common each class is.
    pub fn hand_till(self) -> impl Metric + Copy + Debug {
        WithScheme(self, Scheme::HandTill)
    }
}

impl Describe for RocAuc {
    fn describe(&self) -> Info {
        Info::new("roc-auc", Needs::Scores, Direction::Higher, (0.0, 1.0))
            .pooled(Pooling::Never)
            .shaped(Shape::Auc)
    }
}

/// The order of the rows, laid out for two passes with no branch.
pub(crate) struct Places {
    /// Their rows, from the highest score down.
    positives: Vec<usize>,
    /// Each row, with how many of the positives outscore it and how many at least tie with it.
    negatives: Vec<[usize; 3]>,
}

fn share_of_pairs(pairs: f64, sides: Sides) -> Result<(f64, Sides)> {
    let sides = sides.both()?;
    Ok((
        finite(pairs / (sides.positives * sides.negatives))?.min(1.0),
        sides,
    ))
}

impl Area for RocAuc {
    type Prepared = Places;

    fn area(entries: &[Entry], weight: impl Fn(usize) -> f64) -> Result<(f64, Sides)> {
        let mut pairs = 0.0;
        let sides = sweep(entries, weight, |tie| {
            pairs += tie.own.negatives * (tie.reached.positives - tie.own.positives / 2.0)
        });
        share_of_pairs(pairs, sides)
    }

    fn unsorted_area(
        length: usize,
        entry: impl Fn(usize) -> Entry + Sync,
        weights: Option<&[f64]>,
    ) -> Result<(f64, Sides)> {
        const FASTER_TO_SORT: usize = 512;
        if weights.is_some() || length <= FASTER_TO_SORT {
            return sort_and_sweep::<Self>(length, entry, weights);
        }
        let (pairs, sides) = ordered_pairs(length, entry);
        share_of_pairs(pairs, sides)
    }

    /// The area is the mean, over either side, of the share of the other side that a row is
    /// correctly ordered against. Leaving a row out does not change those shares on its own side.
    fn without_each(entries: &[Entry], weight: impl Fn(usize) -> f64) -> Vec<f64> {
        let all = sweep(entries, &weight, |_| ());
        let mut shares = Vec::with_capacity(entries.len());
        sweep(entries, &weight, |tie| {
            let of_negative = (tie.reached.positives - tie.own.positives / 2.0) / all.positives;
            let of_positive =
                1.0 - (tie.reached.negatives - tie.own.negatives / 2.0) / all.negatives;
            let share = |entry: &Entry| pick(entry.is_positive(), of_positive, of_negative);
            shares.extend(tie.entries.iter().map(share));
        });
        let others = others::summed_in_group(entries.len(), 2, |at| {
            let weight = weight(entries[at].row());
            (
                usize::from(entries[at].is_positive()),
                [weight * shares[at], weight],
            )
        });
        others
            .into_iter()
            .map(|[sum, weight]| sum / weight)
            .collect()
    }

    fn prepare(entries: Vec<Entry>) -> Places {
        let mut places = Places {
            positives: Vec::new(),
            negatives: Vec::new(),
        };
        sweep(
            &entries,
            |_| 1.0,
            |tie| {
                let side = |positive| {
                    tie.entries
                        .iter()
                        .filter(move |entry| entry.is_positive() == positive)
                        .map(|entry| entry.row())
                };
                let above = places.positives.len();
                places.positives.extend(side(true));
                places
                    .negatives
                    .extend(side(false).map(|row| [row, above, places.positives.len()]));
            },
        );
        places
    }

    fn prepared_area(places: &Places, weight: impl Fn(usize) -> f64) -> Result<(f64, Sides)> {
        let mut running = vec![0.0; places.positives.len() + 1];
        let mut positives = 0.0;
        for (sum, &row) in running[1..].iter_mut().zip(&places.positives) {
            positives += weight(row);
            *sum = positives;
        }
        let (mut halves, mut negatives) = (0.0, 0.0);
        for &[row, above, reached] in &places.negatives {
            let weight = weight(row);
            halves += weight * (running[above] + running[reached]);
            negatives += weight;
        }
        share_of_pairs(
            halves / 2.0,
            Sides {
                positives,
                negatives,
            },
        )
    }
}

implement_metric!(ranking: RocAuc);

/// The area under the ROC curve; a higher score means that `true` is likelier. See
/// [`metric::RocAuc`](RocAuc).
///
/// ```
/// let truth = [true, false, true, false];
/// assert_eq!(mlval_metrics::roc_auc(&truth, &[0.9, 0.7, 0.6, 0.2]), Ok(0.75));
/// ```
pub fn roc_auc<'a>(truth: impl Into<Truth<'a, bool>>, scores: &[impl Float]) -> Result<f64> {
    RocAuc::of_slices(truth.into(), scores)
}

pub(crate) const ENTRIES: &[registry::Entry] = &[registry::Entry {
    name: "roc-auc",
    summary: "chance that a positive row outscores a negative one",
    parameters: &[Parameter::new(
        "average",
        "over more than two classes: macro, weighted or hand-till (macro)",
    )],
    build: |p| with_scheme(RocAuc, &Scheme::NAMED, p),
}];
