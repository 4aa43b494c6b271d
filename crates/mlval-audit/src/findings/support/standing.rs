//! Every model's training and test score on one scale, from the baseline (0) to perfection (1).

use std::sync::Arc;

use mlval_core::{CrossValidation, Estimate, default_metric};
use mlval_data::Task;
use mlval_metrics::{Direction, Metric, metric};
use mlval_split::Splits;
use mlval_stats::Interval;

use super::case::Case;
use super::words::number;
use crate::findings::kinds::imbalance;

pub struct Standings {
    pub metric: Arc<dyn Metric>,
    pub baseline: f64,
    ideal: f64,
    /// The best first; at least one.
    pub models: Vec<Standing>,
}

pub struct Standing {
    pub place: usize,
    pub train: f64,
    pub test: f64,
}

impl Standings {
    /// On the run's metric if it has such a scale, except that accuracy says little of a rare class.
    pub fn of(case: &Case<'_>) -> Option<Self> {
        let is_skewed = case.data.task() == Task::Binary && imbalance::check(case).is_some();
        let ranking = is_skewed.then(|| Arc::new(metric::RocAuc) as Arc<dyn Metric>);
        let metrics = [case.metric.clone(), default_metric(case.data.task())];
        ranking
            .into_iter()
            .chain(metrics)
            .find_map(|metric| Self::on(case, metric))
    }

    fn on(case: &Case<'_>, metric: Arc<dyn Metric>) -> Option<Self> {
        let info = metric.info();
        let ideal = if info.direction == Direction::Higher {
            info.range.1
        } else {
            info.range.0
        };
        let baseline = case.baseline.as_ref()?.score(&metric).ok()?;
        if !ideal.is_finite() || ideal == baseline {
            return None;
        }
        let standing = |&(place, _): &(usize, f64)| {
            let own = || case.evaluations[place].score(&metric).ok();
            let test = honest(case, &metric)
                .map(|honest| honest.value)
                .or_else(own)?;
            let train = training_score(case, place, &metric)?;
            Some(Standing { place, train, test })
        };
        let mut models: Vec<Standing> = case.ranked.iter().filter_map(standing).collect();
        models.sort_by(|a, b| (a.test - ideal).abs().total_cmp(&(b.test - ideal).abs()));
        (!models.is_empty()).then_some(Self {
            metric,
            baseline,
            ideal,
            models,
        })
    }

    /// The share of the baseline's error that `score` removes.
    pub fn skill(&self, score: f64) -> f64 {
        (score - self.baseline) / (self.ideal - self.baseline)
    }

    /// How much skill is lost between training rows and new ones.
    pub fn gap(&self, model: &Standing) -> f64 {
        self.skill(model.train) - self.skill(model.test)
    }

    pub fn interval(&self, case: &Case<'_>, model: &Standing) -> Option<Interval> {
        let own = || case.evaluations[model.place].estimate(&self.metric).ok();
        honest(case, &self.metric)
            .cloned()
            .or_else(own)?
            .interval
            .ok()
    }

    /// Whether the model beats the baseline beyond chance.
    pub fn generalises(&self, case: &Case<'_>, model: &Standing) -> bool {
        let lead = case.lead(model.place, &self.metric);
        self.skill(model.test) > 0.0 && lead.is_none_or(|lead| lead.low > 0.0 || lead.high < 0.0)
    }

    /// As in `tree (1.000 on training rows, 0.712 on new ones)`.
    pub fn describe(&self, case: &Case<'_>, model: &Standing) -> String {
        let (name, train, test) = (
            case.model_name(model.place),
            number(model.train),
            number(model.test),
        );
        format!("{name} ({train} on training rows, {test} on new ones)")
    }
}

/// A search's winner is judged by its honest score, since its own is too good.
fn honest<'a>(case: &Case<'a>, metric: &dyn Metric) -> Option<&'a Estimate> {
    case.honest
        .filter(|honest| honest.metric == metric.info().name)
}

/// A search keeps no training scores, so its winner is fitted once more, on one split.
fn training_score(case: &Case<'_>, place: usize, metric: &dyn Metric) -> Option<f64> {
    case.evaluations[place].training_score(metric).or_else(|| {
        let winner = &case.tuning?.winner().learner;
        let first = Splits::new(case.data.rows(), vec![case.splits()?.get(0)?]).ok()?;
        let validation = CrossValidation::new(first).seed(case.seed);
        validation
            .run(&**winner, case.data)
            .ok()?
            .training_score(metric)
    })
}
