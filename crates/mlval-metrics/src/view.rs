//! Checked views of a sample, one for each kind of prediction.

use crate::{Error, Metric, Outcomes, Result, Sample, Scores, check};

#[derive(Clone, Copy)]
pub(crate) struct Labels<'a> {
    pub classes: usize,
    /// Present for two classes.
    pub positive: Option<usize>,
    pub truth: &'a [u32],
    pub predicted: &'a [u32],
    scores: Option<Scores<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Scored<'a> {
    pub classes: usize,
    /// Present for two classes.
    pub positive: Option<usize>,
    truth: &'a [u32],
    values: &'a [f64],
}

impl<'a> Scored<'a> {
    pub fn truth(&self, row: usize) -> usize {
        self.truth[row] as usize
    }

    pub fn score(&self, row: usize, class: usize) -> f64 {
        self.values[row * self.classes + class]
    }

    pub fn row(&self, row: usize) -> &'a [f64] {
        &self.values[row * self.classes..][..self.classes]
    }

    /// The chance that the true class is among the `k` highest, if ties are broken at random.
    pub fn in_top(&self, row: usize, k: usize) -> f64 {
        let own = self.score(row, self.truth(row));
        let above = self.row(row).iter().filter(|&&score| score > own).count();
        let tied = self.row(row).iter().filter(|&&score| score == own).count();
        k.saturating_sub(above).min(tied) as f64 / tied as f64
    }
}

/// The error for a metric that is given the wrong kind of sample.
pub(crate) fn unfit(metric: &dyn Metric, needs: &str) -> Error {
    Error::invalid(format!("`{}` needs {needs}", metric.info().name))
}

impl<'a> Sample<'a> {
    pub(crate) fn numbers_for(&self, metric: &dyn Metric) -> Result<(&'a [f64], &'a [f64])> {
        let Outcomes::Values { truth, predicted } = self.outcomes else {
            return Err(unfit(
                metric,
                "numbers, but the truth holds classes; use a metric such as accuracy",
            ));
        };
        self.check()?;
        Ok((truth, predicted))
    }

    pub(crate) fn labels_for(&self, metric: &dyn Metric) -> Result<Labels<'a>> {
        let Outcomes::Classes {
            classes,
            positive,
            truth,
            predicted,
            scores,
        } = self.outcomes
        else {
            return Err(unfit(
                metric,
                "classes, but the truth holds numbers; use a metric such as rmse",
            ));
        };
        self.check()?;
        Ok(Labels {
            classes,
            positive: (classes == 2).then_some(positive),
            truth,
            predicted,
            scores,
        })
    }

    pub(crate) fn scores_for(&self, metric: &dyn Metric) -> Result<Scored<'a>> {
        let Labels {
            classes,
            positive,
            truth,
            scores,
            ..
        } = self.labels_for(metric)?;
        let Some(Scores { values, .. }) = scores else {
            return Err(unfit(
                metric,
                "scores, but there are only labels; use a metric such as accuracy",
            ));
        };
        check::scores(values)?;
        Ok(Scored {
            classes,
            positive,
            truth,
            values,
        })
    }

    pub(crate) fn probabilities_for(&self, metric: &dyn Metric) -> Result<Scored<'a>> {
        let Labels {
            classes,
            positive,
            truth,
            scores,
            ..
        } = self.labels_for(metric)?;
        match scores {
            Some(Scores {
                values,
                probabilities: true,
            }) => {
                check::distributions(values, classes)?;
                Ok(Scored {
                    classes,
                    positive,
                    truth,
                    values,
                })
            }
            Some(_) => Err(unfit(
                metric,
                "probabilities, but the scores are not; use a metric such as roc-auc",
            )),
            None => Err(unfit(
                metric,
                "probabilities, but there are only labels; use a metric such as accuracy",
            )),
        }
    }
}
