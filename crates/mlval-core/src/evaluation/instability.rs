//! Recognises fits of which the folds say too little for any interval.
//!
//! A least-squares fit with nearly as many features as rows multiplies the noise of its few spare
//! rows into every prediction. Its error halves or doubles with a handful of rows, so the folds
//! measure another model than the one fitted on all of them.

use mlval_data::{RowFacts, Target};
use mlval_stats::Error;

use super::{Evaluation, Fold};

/// Least squares reaches this ratio of held-out to training squared error at two features to three rows.
const ERROR_RATIO: f64 = 9.0;
/// Beyond this many features to a row, or rows to a feature, least squares is calm.
const NEAR: f64 = 2.0;
/// Predictions with less than this share of the target's variance are shrunk, which steadies them.
const SHRUNK: f64 = 0.9;

impl Evaluation {
    /// Fails if the fits amplify noise. Without training predictions, that cannot be seen.
    pub(super) fn check_stable(&self) -> Result<(), Error> {
        let folds: Vec<&Fold> = self.folds.iter().flatten().collect();
        let count = folds.len().max(1);
        let features = folds.iter().map(|fold| fold.features).sum::<usize>() / count;
        let rows = (0..count)
            .map(|i| self.splits().train_len(i))
            .sum::<usize>()
            / count;
        let is_near = (1.0 / NEAR..=NEAR).contains(&(features as f64 / rows as f64));
        if !is_near || self.amplifies_noise(&folds, rows) != Some(true) {
            return Ok(());
        }
        Err(Error::Undefined(format!(
            "with {features} features on {rows} training rows, the fit follows their noise and \
             changes too much with a few rows more; penalise it more, or use fewer features"
        )))
    }

    /// Whether the fits nearly pass through their training rows, and neither shrink their
    /// predictions, as boosting does, nor look them up, as a tree does.
    fn amplifies_noise(&self, folds: &[&Fold], training_rows: usize) -> Option<bool> {
        let (mut held_out, mut trained, mut looked_up) = (Vec::new(), Vec::new(), 0);
        for fold in folds {
            let mut known = fold.training.as_ref()?.values()?.to_vec();
            trained.extend_from_slice(&known);
            known.sort_unstable_by(f64::total_cmp);
            let new = fold.predictions.values()?;
            let is_known = |value: &&f64| known.binary_search_by(|k| k.total_cmp(value)).is_ok();
            looked_up += new.iter().filter(is_known).count();
            held_out.extend_from_slice(new);
        }
        let (tested, probed) = (
            self.tested_facts(),
            self.setting.pooled(&self.setting.probed),
        );
        let (truth, training_truth) = (numbers(tested)?, numbers(probed)?);
        let error = mean(tested, |row| (held_out[row] - truth[row]).powi(2));
        let training_error = mean(probed, |row| (trained[row] - training_truth[row]).powi(2));
        // Only a sample of a large training set is predicted, so only that can be recognised.
        let recognisable = trained.len() as f64 / (training_rows * folds.len()) as f64;
        Some(
            error > ERROR_RATIO * training_error
                && variance(tested, &held_out) > SHRUNK * variance(tested, truth)
                && (looked_up as f64) < 0.5 * recognisable * held_out.len() as f64,
        )
    }
}

fn numbers(facts: &RowFacts) -> Option<&[f64]> {
    match &facts.target {
        Target::Values(values) => Some(values),
        Target::Classes { .. } => None,
    }
}

fn mean(facts: &RowFacts, value: impl Fn(usize) -> f64) -> f64 {
    let weight = |row: usize| facts.weights.as_ref().map_or(1.0, |weights| weights[row]);
    let total: f64 = (0..facts.len()).map(weight).sum();
    (0..facts.len())
        .map(|row| weight(row) / total * value(row))
        .sum()
}

fn variance(facts: &RowFacts, values: &[f64]) -> f64 {
    let centre = mean(facts, |row| values[row]);
    mean(facts, |row| (values[row] - centre).powi(2))
}
