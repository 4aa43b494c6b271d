use mlval_metrics::{Info, Pooling, Sample};

use crate::error::check_finite;
use crate::resampling::Units;
use crate::{Error, Result};

/// The out-of-fold predictions of all splits, end to end.
///
/// ```
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// let oof = mlval_stats::OutOfFold {
///     sample: Sample::classes(2, &[0, 1, 0, 1], &[0, 1, 1, 1]),
///     rows: &[0, 3, 1, 2],
///     groups: None,
///     times: None,
///     fold_scores: &[1.0, 0.5],
///     training_scores: &[],
///     folds_per_repeat: 2,
///     estimate: 0.75,
/// };
/// assert!(mlval_stats::cross_validated_interval(&Accuracy, &oof)?.contains(0.5));
/// # Ok::<(), mlval_stats::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OutOfFold<'a> {
    /// The truth and the predictions.
    pub sample: Sample<'a>,
    /// The data row of each prediction; repeats name a row more than once.
    pub rows: &'a [usize],
    /// The group of each prediction.
    pub groups: Option<&'a [u32]>,
    /// The time of each prediction.
    pub times: Option<&'a [f64]>,
    /// The scores of the folds, in order, leaving out those that are undefined.
    pub fold_scores: &'a [f64],
    /// Each fit's score on its own training rows, with the number of distinct rows scored. They
    /// show how much one fit differs from the next; with none, the fits are taken to be alike.
    pub training_scores: &'a [(f64, usize)],
    /// How many splits one repeat has.
    pub folds_per_repeat: usize,
    /// The score that is reported.
    pub estimate: f64,
}

impl OutOfFold<'_> {
    pub(super) fn check(&self) -> Result<()> {
        check_finite("fold_scores", self.fold_scores)?;
        let on_training = self.training_scores.iter().map(|&(score, _)| score);
        check_finite("training_scores", &Vec::from_iter(on_training))?;
        check_finite("estimate", &[self.estimate])?;
        if self.folds_per_repeat == 0 {
            return Err(Error::Invalid(
                "`folds_per_repeat` is 0; a repeat has at least one fold".into(),
            ));
        }
        Ok(())
    }

    /// Each way to cut the predictions into independent pieces; the most doubtful one decides.
    pub(crate) fn units(&self, rows: &Units) -> Result<Vec<Units>> {
        let groups = self
            .groups
            .map(|groups| Units::groups(&self.sample, groups));
        let blocks = self
            .times
            .map(|times| Units::time_blocks(&self.sample, times));
        let mut ways = groups
            .into_iter()
            .chain(blocks)
            .collect::<Result<Vec<_>>>()?;
        match ways.len() {
            0 => ways.push(rows.clone()),
            // One series, or one moment, leaves only the other way.
            2 if ways.iter().any(|units| units.count > 1) => ways.retain(|units| units.count > 1),
            _ => {}
        }
        Ok(ways)
    }

    /// Whether the fold scores tell how the estimate varies.
    pub(super) fn has_fold_spread(&self, info: &Info) -> bool {
        self.fold_scores.len() > 1 && !matches!(info.pooling, Pooling::Always)
    }

    /// How often the rows were predicted, on average.
    pub(super) fn repeats(&self, rows: &Units) -> f64 {
        let counted = |weights: &[f64]| weights.iter().filter(|&&weight| weight > 0.0).count();
        self.sample.weights.map_or(self.sample.len(), counted) as f64 / rows.count as f64
    }
}
