use mlval_core::{Evaluation, Result};
use mlval_metrics::{Curves, Outcomes, Sample, Scores, Truth, weighted};
use rayon::prelude::*;

use super::shuffled;

/// With more classes, those with the fewest mistakes are merged.
const MOST_CLASSES_LISTED: usize = 12;
/// The merged row has long numbers, which need wider cells.
const MERGED_SIZE: usize = 10;
/// With more classes, the commonest get curves.
const MOST_CURVES: usize = 6;
const MOST_CURVE_POINTS: usize = 600;
const MOST_PAIRS: usize = 1_000;
/// A sample would miss the worst errors, which are what one looks for.
const WORST_PAIRS: usize = 10;
const CALIBRATION_BINS: usize = 10;

/// What plots of a model's predictions need, in a size that does not grow with the rows or classes.
///
/// ```
/// use mlval_audit::views::Diagnostics;
///
/// let sample = mlval_metrics::Sample::classes(2, &[0, 1, 1], &[0, 1, 0]);
/// assert_eq!(Diagnostics::of(&sample)?.mistakes.unwrap().counts, [[1.0, 0.0], [1.0, 1.0]]);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Diagnostics {
    /// The rows of positive weight.
    pub rows: usize,
    /// For classes.
    pub mistakes: Option<Mistakes>,
    /// For the positive class of two, or else for up to six classes, each against the rest.
    pub curves: Vec<ClassCurves>,
    /// For numbers: the truth and the prediction of a sample of the rows and the ten worst.
    pub pairs: Vec<(f64, f64)>,
}

/// A confusion matrix of at most twelve rows. See [`Diagnostics`].
///
/// ```
/// # let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// # let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// let mistakes = mlval_audit::views::Diagnostics::held_out(&evaluation)?.mistakes.unwrap();
/// assert_eq!(mistakes.counts[0], [50.0, 0.0, 0.0]);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistakes {
    /// The class of each row and column. If there is one more of those, it holds all other classes.
    pub classes: Vec<usize>,
    /// A row for each true class, of counts or sums of weights.
    pub counts: Vec<Vec<f64>>,
}

/// One class against the rest. An undefined curve is empty. See [`Diagnostics`].
///
/// ```
/// # let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// # let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// let setosa = &mlval_audit::views::Diagnostics::held_out(&evaluation)?.curves[0];
/// assert!(setosa.roc.contains(&(0.0, 1.0)));
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClassCurves {
    /// Its index.
    pub class: usize,
    /// Its share of the rows, by weight.
    pub share: f64,
    /// False and true positive rates.
    pub roc: Vec<(f64, f64)>,
    /// Recall and precision.
    pub precision_recall: Vec<(f64, f64)>,
    /// Each bin's mean probability and observed share.
    pub calibration: Vec<(f64, f64)>,
}

impl Diagnostics {
    /// Of an evaluation's held-out predictions. A row that was tested repeatedly counts once.
    pub fn held_out(evaluation: &Evaluation) -> Result<Self> {
        let (all, rows) = (evaluation.predictions()?, evaluation.tested_rows());
        let mut seen = vec![false; evaluation.splits().rows()];
        let is_first = |&at: &usize| !std::mem::replace(&mut seen[rows[at]], true);
        let firsts: Vec<usize> = (0..rows.len()).filter(is_first).collect();
        let sample = all.beside(evaluation.tested_facts())?;
        match firsts.len() == rows.len() {
            true => Self::of(&sample),
            false => Self::of(&sample.select(&firsts).view()),
        }
    }

    /// Of any predictions.
    pub fn of(sample: &Sample<'_>) -> Result<Self> {
        check(sample)?;
        let weight = |row: usize| sample.weights.map_or(1.0, |weights| weights[row]);
        let rows: Vec<usize> = (0..sample.len()).filter(|&row| weight(row) > 0.0).collect();
        let mut all = Self {
            rows: rows.len(),
            ..Self::default()
        };
        match sample.outcomes {
            Outcomes::Values { truth, predicted } => all.pairs = pairs(rows, truth, predicted),
            Outcomes::Classes {
                classes,
                positive,
                truth,
                predicted,
                scores,
            } => {
                let cells = rows
                    .iter()
                    .map(|&r| (truth[r] as usize, predicted[r] as usize, weight(r)));
                let mut sizes = vec![0.0; classes];
                cells
                    .clone()
                    .for_each(|(class, _, weight)| sizes[class] += weight);
                all.mistakes = Some(mistakes(classes, cells));
                let drawn = match classes {
                    2 => vec![positive],
                    _ => largest(&sizes, MOST_CURVES),
                };
                let of_class = |&class: &usize| {
                    let share = sizes[class] / sizes.iter().sum::<f64>();
                    curves(truth, sample.weights, scores?, (class, classes), share)
                };
                all.curves = drawn.par_iter().filter_map(of_class).collect();
            }
        }
        Ok(all)
    }
}

/// Metrics check the lengths and codes of what they read.
fn check(sample: &Sample<'_>) -> Result<()> {
    use mlval_metrics::Metric;
    use mlval_metrics::metric::{BalancedAccuracy, Mae};
    let score = match sample.outcomes {
        Outcomes::Values { .. } => Mae.score(sample),
        Outcomes::Classes {
            classes, positive, ..
        } if positive >= classes => {
            let rule = format!("below {classes}");
            return Err(mlval_core::Error::setting(
                "a sample", "positive", &rule, positive,
            ));
        }
        Outcomes::Classes { .. } => BalancedAccuracy.score(sample),
    };
    match score {
        Err(error) if !error.is_undefined() => Err(error.into()),
        _ => Ok(()),
    }
}

/// The indices of the `count` largest values, ascending.
fn largest(values: &[f64], count: usize) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..values.len()).collect();
    indices.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    indices.truncate(count);
    indices.sort_unstable();
    indices
}

fn pairs(rows: Vec<usize>, truth: &[f64], predicted: &[f64]) -> Vec<(f64, f64)> {
    let mut rows = shuffled(rows, 0);
    if rows.len() > MOST_PAIRS {
        let error = |&row: &usize| (truth[row] - predicted[row]).abs();
        rows.select_nth_unstable_by(WORST_PAIRS, |a, b| {
            error(b).total_cmp(&error(a)).then(a.cmp(b))
        });
        let others = shuffled(rows.split_off(WORST_PAIRS), 0);
        rows.sort_unstable();
        rows.extend(&others[..MOST_PAIRS - WORST_PAIRS]);
    }
    rows.iter().map(|&r| (truth[r], predicted[r])).collect()
}

fn mistakes(classes: usize, cells: impl Iterator<Item = (usize, usize, f64)> + Clone) -> Mistakes {
    let mut wrong = vec![0.0; classes];
    for (truth, answer, weight) in cells.clone().filter(|(truth, answer, _)| truth != answer) {
        wrong[truth] += weight;
        wrong[answer] += weight;
    }
    let size = if classes > MOST_CLASSES_LISTED {
        MERGED_SIZE
    } else {
        classes
    };
    let listed = largest(&wrong, size - usize::from(size < classes));
    let place = |class: usize| listed.binary_search(&class).unwrap_or(listed.len());
    let mut counts = vec![vec![0.0; size]; size];
    cells.for_each(|(truth, answer, weight)| counts[place(truth)][place(answer)] += weight);
    Mistakes {
        classes: listed,
        counts,
    }
}

fn curves(
    truth: &[u32],
    weights: Option<&[f64]>,
    scores: Scores<'_>,
    (class, classes): (usize, usize),
    share: f64,
) -> Option<ClassCurves> {
    let is_class: Vec<bool> = truth.iter().map(|&code| code as usize == class).collect();
    let own: Vec<f64> = (scores.values.iter().skip(class).step_by(classes).copied()).collect();
    let truth: Truth<'_, bool> = match weights {
        Some(weights) => weighted(&is_class, weights),
        None => is_class.as_slice().into(),
    };
    let curves = Curves::new(truth, &own).ok()?;
    let roc = curves.roc().ok()?.into_iter();
    let precision_recall = curves.precision_recall().ok()?.into_iter();
    let bins = (curves.calibration(CALIBRATION_BINS).ok()).filter(|_| scores.probabilities);
    Some(ClassCurves {
        class,
        share,
        roc: thinned(
            roc.map(|p| (p.false_positive_rate, p.true_positive_rate))
                .collect(),
        ),
        precision_recall: thinned(precision_recall.map(|p| (p.recall, p.precision)).collect()),
        calibration: (bins
            .into_iter()
            .flatten()
            .map(|b| (b.predicted, b.observed)))
        .collect(),
    })
}

/// Leaves out points that lie too near the last one kept for the eye to tell. Both ends of a
/// longer jump stay, so corners stay where they are.
fn thinned(mut points: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
    let distance = |a: (f64, f64), b: (f64, f64)| (a.0 - b.0).abs() + (a.1 - b.1).abs();
    let mut near = 2.0 / MOST_CURVE_POINTS as f64;
    while points.len() > MOST_CURVE_POINTS {
        let mut kept = vec![points[0]];
        for pair in points[1..].windows(2) {
            if distance(kept[kept.len() - 1], pair[0]).max(distance(pair[0], pair[1])) >= near {
                kept.push(pair[0]);
            }
        }
        kept.push(points[points.len() - 1]);
        (points, near) = (kept, near * 1.5);
    }
    points
}
