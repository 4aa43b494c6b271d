use std::collections::BTreeMap;

use crate::{Error, Float, Label, Metric, Needs, Outcomes, Result, Sample, Scores, Truth, check};

/// Applies a metric to a score for each row and class.
///
/// `scores` holds the rows end to end, and `classes` names its columns, in any order. A metric of
/// labels sees the first class with the highest score. Of two classes, the second is positive.
///
/// ```
/// use mlval_metrics::{metric, multiclass_score};
///
/// let classes = ["cat", "dog", "hen"];
/// let scores = [0.7, 0.2, 0.1, /**/ 0.5, 0.4, 0.1, /**/ 0.1, 0.1, 0.8];
/// let truth = ["cat", "dog", "hen"];
/// assert_eq!(multiclass_score(&truth, &scores, &classes, &metric::RocAuc.hand_till())?, 1.0);
/// assert_eq!(multiclass_score(&truth, &scores, &classes, &metric::Accuracy)?, 2.0 / 3.0);
/// # Ok::<(), mlval_metrics::Error>(())
/// ```
pub fn multiclass_score<'a, L: Label + 'a, F: Float>(
    truth: impl Into<Truth<'a, L>>,
    scores: &[F],
    classes: &[L],
    metric: &dyn Metric,
) -> Result<f64> {
    let Truth { values, weights } = truth.into();
    check::parameter(
        "classes",
        "empty",
        !classes.is_empty(),
        "the names of the columns of `scores`",
    )?;
    check::scores(scores)?;
    let codes = code_table("classes", classes)?;
    let code = |(row, label)| {
        codes.get(label).copied().ok_or_else(|| {
            Error::invalid(format!(
                "`truth[{row}]` is {label:?}, which `classes` lacks; give it a column of scores"
            ))
        })
    };
    let truth = values
        .iter()
        .enumerate()
        .map(code)
        .collect::<Result<Vec<u32>>>()?;
    let scores = F::widen(scores);
    let highest = |row: &[f64]| {
        (1..row.len()).fold(0, |best, at| if row[at] > row[best] { at } else { best }) as u32
    };
    let needs = metric.info().needs;
    let mut predicted: Vec<u32> = match needs {
        Needs::Labels => scores.chunks(classes.len()).map(highest).collect(),
        _ => Vec::new(),
    };
    // Other metrics read no labels. A wrong length is reported against `scores`, which is what the caller gave.
    predicted.resize(truth.len(), 0);
    let outcomes = Outcomes::Classes {
        classes: classes.len(),
        positive: 1,
        truth: &truth,
        predicted: &predicted,
        scores: Some(Scores {
            values: &scores,
            probabilities: needs == Needs::Probabilities,
        }),
    };
    metric.score(&Sample { outcomes, weights })
}

/// The position of each label in a list that names none twice.
pub(crate) fn code_table<'a, L: Label>(
    name: &str,
    labels: &'a [L],
) -> Result<BTreeMap<&'a L, u32>> {
    let mut codes = BTreeMap::new();
    for (at, label) in labels.iter().enumerate() {
        if codes.insert(label, at as u32).is_some() {
            return Err(Error::invalid(format!(
                "`{name}[{at}]` repeats {label:?}; name each class once"
            )));
        }
    }
    Ok(codes)
}
