//! The paired interval of a model's lead over the baseline holds zero, or lies on the wrong side.

use mlval_metrics::Direction;

use crate::Finding;
use crate::findings::support::words::{list, number};
use crate::findings::{Case, Evidence};

pub const KIND: &str = "no-better-than-baseline";

const FEW_FOLDS: usize = 5;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let (baseline, info) = (case.baseline.as_ref()?, case.metric.info());
    let constant = baseline.score(&case.metric).ok()?;
    let (mut failing, mut winner) = (Vec::new(), None);
    for &(place, _) in &case.ranked {
        let Some(lead) = case.lead(place, &case.metric) else {
            continue;
        };
        let honest = (case.honest.and_then(|honest| honest.interval.as_ref().ok()))
            .map(|honest| (honest.low - constant, honest.high - constant));
        let mut intervals = honest.into_iter().chain([(lead.low, lead.high)]);
        match intervals.find(|&interval| !is_ahead(interval, info.direction)) {
            Some((low, high)) => {
                failing.push(format!(
                    "{} ({} to {})",
                    case.model_name(place),
                    number(low),
                    number(high)
                ));
            }
            None if case.is_line_up => return None,
            None => winner = winner.or(Some(case.model_name(place))),
        }
    }
    let advice = match winner {
        Some(winner) => format!("Prefer {winner}, which does beat it."),
        None if case
            .splits()
            .is_some_and(|splits| (2..FEW_FOLDS).contains(&(splits.len() / splits.repeats()))) =>
        {
            "So few folds can show only a very large gain: pass --split 'kfold k=10'.".to_owned()
        }
        None => "Either the features say little about the target, or the rows are too few to show \
                 it: add features or rows."
            .to_owned(),
    };
    (!failing.is_empty()).then(|| {
        Evidence::from(format!(
            "The baseline ignores the features and has {} {}. The 95% interval of the difference \
             from it shows no gain for {}. {advice}",
            info.name,
            number(constant),
            list(failing),
        ))
    })
}

fn is_ahead((low, high): (f64, f64), direction: Direction) -> bool {
    direction.is_better(low, 0.0) && direction.is_better(high, 0.0)
}

impl Finding {
    /// The `no-better-than-baseline` finding for any model, from the interval of its score on
    /// `metric` minus that of a constant answer.
    ///
    /// ```
    /// use mlval_audit::Finding;
    /// use mlval_metrics::metric::Accuracy;
    ///
    /// assert!(Finding::no_better_than_baseline(&Accuracy, (-0.01, 0.03)).is_some());
    /// assert!(Finding::no_better_than_baseline(&Accuracy, (0.01, 0.03)).is_none());
    /// let worse = Finding::no_better_than_baseline(&Accuracy, (-0.3, -0.2)).unwrap();
    /// assert!(worse.message.contains("worse than a constant"));
    /// ```
    pub fn no_better_than_baseline(
        metric: &dyn mlval_metrics::Metric,
        difference: (f64, f64),
    ) -> Option<Self> {
        let info = metric.info();
        let best_case = if info.direction == Direction::Higher {
            difference.1
        } else {
            -difference.0
        };
        let message = match best_case < 0.0 {
            true => format!(
                "The model is worse than a constant answer, by at least {} in {}. If it is meant \
                 to improve another metric, name that with --metric.",
                number(-best_case),
                info.name,
            ),
            false => format!(
                "At best the model gains {} in {} over a constant answer. Test it on more rows, or \
                 name the metric that it is meant to improve with --metric.",
                number(best_case),
                info.name,
            ),
        };
        (!is_ahead(difference, info.direction)).then(|| Evidence::from(message).of_kind(KIND))
    }
}
