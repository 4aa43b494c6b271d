//! Accuracy flatters, because one class is most of the rows.

use mlval_metrics::{Metric, Outcomes, Sample, metric};

use crate::Finding;
use crate::findings::support::words::{number, percent};
use crate::findings::{Case, Evidence};

pub const KIND: &str = "imbalance";

const LARGE_MAJORITY: f64 = 0.8;
/// From here on accuracy is a poor guide whatever the model does.
const OVERWHELMING_MAJORITY: f64 = 0.9;
const LEAST_FLATTERY: f64 = 0.05;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let classes = case.data.target().as_classes()?;
    let counts_rows = [metric::Accuracy.info().name, metric::ErrorRate.info().name];
    counts_rows
        .contains(&case.metric.info().name)
        .then_some(())?;
    let place = case.best()?;
    let model = &case.evaluations[place];
    let predictions = model.predictions().ok()?;
    let sample = predictions.beside(model.tested_facts()).ok()?;
    evidence(&case.model_name(place), &sample, classes.names())
}

impl Finding {
    /// The `imbalance` finding for any model's predictions, if accuracy flatters them.
    /// `classes` names each code.
    pub fn imbalance(model: &str, sample: &Sample<'_>, classes: &[String]) -> Option<Self> {
        Some(evidence(model, sample, classes)?.of_kind(KIND))
    }
}

fn evidence(model: &str, sample: &Sample<'_>, names: &[String]) -> Option<Evidence> {
    let accuracy = metric::Accuracy.score(sample).ok()?;
    let Outcomes::Classes {
        truth, predicted, ..
    } = sample.outcomes
    else {
        return None;
    };
    let (mut rows, mut found) = (vec![0.0; names.len()], vec![0.0; names.len()]);
    for (row, (&truth, &predicted)) in truth.iter().zip(predicted).enumerate() {
        let weight = sample.weights.map_or(1.0, |weights| weights[row]);
        *rows.get_mut(truth as usize)? += weight;
        found[truth as usize] += if truth == predicted { weight } else { 0.0 };
    }
    let present = || (0..names.len()).filter(|&class| rows[class] > 0.0);
    let by_size = |a: &usize, b: &usize| f64::total_cmp(&rows[*a], &rows[*b]);
    let (commonest, rarest) = (present().max_by(by_size)?, present().min_by(by_size)?);
    let majority = rows[commonest] / rows.iter().sum::<f64>();
    let balanced = metric::BalancedAccuracy.score(sample).ok()?;
    let flatters = majority >= LARGE_MAJORITY && accuracy - balanced >= LEAST_FLATTERY;
    (commonest != rarest && (flatters || majority >= OVERWHELMING_MAJORITY)).then(|| {
        Evidence::from(format!(
            "{} of the rows are `{}`, so always giving that answer has an accuracy of {}. With {}, \
             {model} finds {} of the `{}` rows. Judge it with --metric balanced-accuracy instead, \
             on which it scores {}.",
            percent(majority),
            names[commonest],
            number(majority),
            number(accuracy),
            percent(found[rarest] / rows[rarest]),
            names[rarest],
            number(balanced),
        ))
    })
}
