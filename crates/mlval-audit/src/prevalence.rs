use mlval_metrics::metric::{Sensitivity, Specificity};
use mlval_metrics::{Metric, Needs, Outcomes, Sample, Shape};
use mlval_stats::Interval;

use crate::{Error, Estimate, Result, TestSet};

impl TestSet<'_> {
    /// The score where a share `prevalence` of the rows is positive, if the model treats each
    /// class there as it does here.
    ///
    /// For a metric of labels, the interval joins those of sensitivity and specificity: each is
    /// moved to its ends in turn, and the two effects on the score are added in quadrature.
    /// A metric of scores is taken on reweighted rows.
    ///
    /// ```
    /// use mlval_metrics::{Sample, metric::Precision};
    ///
    /// // It finds every positive row and raises a false alarm on half of the others.
    /// let test = mlval_audit::TestSet::new(Sample::classes(2, &[0, 0, 1, 1], &[0, 1, 1, 1]));
    /// let precision = test.at_prevalence(&Precision, 0.2)?;
    /// assert!((precision.value - 1.0 / 3.0).abs() < 1e-12);
    /// # Ok::<(), mlval_audit::Error>(())
    /// ```
    pub fn at_prevalence(&self, metric: &dyn Metric, prevalence: f64) -> Result<Estimate> {
        if !(prevalence > 0.0 && prevalence < 1.0) {
            return Err(Error::Invalid(format!(
                "`prevalence` is {prevalence}; give a share between 0 and 1, such as 0.001 for one in a thousand"
            )));
        }
        let Outcomes::Classes {
            classes: 2,
            positive,
            truth,
            ..
        } = self.sample.outcomes
        else {
            return Err(Error::Invalid(
                "`prevalence` is the share of the positive class, so it needs a truth of two classes; leave it out".into(),
            ));
        };
        let rates = [
            Sensitivity.score(&self.sample)?,
            Specificity.score(&self.sample)?,
        ];
        let info = metric.info();
        if info.needs == Needs::Labels {
            return self.through_rates(metric, prevalence, positive, rates);
        }
        if info.shape == Shape::Auc {
            return self.estimate(metric);
        }
        let is_positive = |class: u32| usize::from(class as usize == positive);
        let (mut weights, mut totals) = (self.weights()?, [0.0; 2]);
        for (&class, weight) in truth.iter().zip(&weights) {
            totals[is_positive(class)] += weight;
        }
        let shares = [1.0 - prevalence, prevalence];
        for (&class, weight) in truth.iter().zip(&mut weights) {
            *weight *= shares[is_positive(class)] / totals[is_positive(class)];
        }
        let sample = self.sample.with_weights(&weights);
        TestSet { sample, ..*self }.estimate(metric)
    }

    fn through_rates(
        &self,
        metric: &dyn Metric,
        prevalence: f64,
        positive: usize,
        [sensitivity, specificity]: [f64; 2],
    ) -> Result<Estimate> {
        let (yes, no) = (positive as u32, 1 - positive as u32);
        let (truth, predicted) = ([yes, yes, no, no], [yes, no, no, yes]);
        let score = |found: f64, cleared: f64| {
            let rest = 1.0 - prevalence;
            let cells = [
                prevalence * found,
                prevalence * (1.0 - found),
                rest * cleared,
                rest * (1.0 - cleared),
            ];
            let outcomes = Outcomes::Classes {
                classes: 2,
                positive,
                truth: &truth,
                predicted: &predicted,
                scores: None,
            };
            metric.score(&Sample {
                outcomes,
                weights: Some(&cells),
            })
        };
        let value = score(sensitivity, specificity)?;
        let interval = || {
            let found = self.estimate(&Sensitivity)?.interval?;
            let cleared = self.estimate(&Specificity)?.interval?;
            let ends = [
                [
                    score(found.low, specificity)?,
                    score(found.high, specificity)?,
                ],
                [
                    score(sensitivity, cleared.low)?,
                    score(sensitivity, cleared.high)?,
                ],
            ];
            let reach = |outermost: fn(f64, f64) -> f64| {
                let [a, b] = ends.map(|[low, high]| outermost(outermost(low, high), value) - value);
                (a * a + b * b).sqrt()
            };
            let (least, most) = metric.info().range;
            Ok(Interval {
                low: (value - reach(f64::min)).max(least),
                high: (value + reach(f64::max)).min(most),
            })
        };
        Ok(Estimate {
            value,
            interval: interval(),
        })
    }
}
