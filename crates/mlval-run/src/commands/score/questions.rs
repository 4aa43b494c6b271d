//! The metrics and claims that an audit is about.

use std::sync::Arc;

use mlval_audit::{Claim, Relation};
use mlval_data::Task;
use mlval_metrics::{Metric, Needs};

use super::super::setup::{check_suits, read_metrics};
use super::answers::{Answers, Model};
use crate::{Error, Result, Scoring, catalogue};

/// Longer signs first, since `>=` starts with `>`.
const RELATIONS: [(&str, Relation); 4] = [
    (">=", Relation::AtLeast),
    ("<=", Relation::AtMost),
    (">", Relation::Above),
    ("<", Relation::Below),
];

pub struct Questions {
    /// At least one.
    pub metrics: Vec<Arc<dyn Metric>>,
    /// Each as the user wrote it.
    pub claims: Vec<(String, Claim)>,
    /// The metric that several models are compared on.
    pub compared: Arc<dyn Metric>,
}

impl Questions {
    pub fn new(scoring: &Scoring, answers: &Answers) -> Result<Self> {
        let (first, task) = (&answers.models[0], answers.task());
        let mut metrics = read_metrics(&scoring.metrics)?;
        if metrics.is_empty() {
            metrics = default_metrics(task)
                .iter()
                .map(|name| catalogue::metric(name))
                .collect::<Result<_>>()?;
            metrics.retain(|metric| check_has_input(metric, first).is_ok());
        }
        let compared = match scoring.metrics.is_empty() && scoring.predictions.is_empty() {
            true => catalogue::metric("roc-auc")?,
            false => metrics[0].clone(),
        };
        let claim = |text: &String| Ok((text.trim().to_owned(), parse_claim(text)?));
        let claims: Vec<(String, Claim)> =
            scoring.claims.iter().map(claim).collect::<Result<_>>()?;
        for metric in claims.iter().map(|(_, claim)| claim.metric()) {
            if metrics
                .iter()
                .all(|known| known.info().name != metric.info().name)
            {
                metrics.push(metric.clone());
            }
        }
        for metric in &metrics {
            check_suits(metric, task)?;
            check_has_input(metric, first)?;
        }
        (answers.models.iter()).try_for_each(|model| check_has_input(&compared, model))?;
        Ok(Self {
            metrics,
            claims,
            compared,
        })
    }
}

fn default_metrics(task: Task) -> &'static [&'static str] {
    match task {
        Task::Binary => &[
            "accuracy",
            "sensitivity",
            "specificity",
            "precision",
            "npv",
            "f1",
            "roc-auc",
            "average-precision",
        ],
        Task::Multiclass => &[
            "accuracy",
            "balanced-accuracy",
            "f1",
            "kappa",
            "mcc",
            "roc-auc",
            "log-loss",
        ],
        Task::Regression => &["rmse", "mae", "r2"],
    }
}

fn check_has_input(metric: &dyn Metric, model: &Model) -> Result<()> {
    let (info, name) = (metric.info(), &model.name);
    let lack = match info.needs {
        Needs::Labels if !model.has_labels => {
            format!(
                "labels, and `{name}` is not a probability; say where to cut it with --threshold"
            )
        }
        Needs::Scores | Needs::Probabilities if model.numbers.is_empty() => {
            format!("scores, but `{name}` holds labels; name a column of them with --score")
        }
        Needs::Probabilities if !model.has_probabilities => {
            format!(
                "probabilities, which lie in [0, 1] and sum to 1, but the scores of `{name}` do not; use a metric such as roc-auc"
            )
        }
        _ => return Ok(()),
    };
    Err(Error::Setting(format!(
        "the metric {} needs {lack}",
        info.name
    )))
}

fn parse_claim(text: &str) -> Result<Claim> {
    let wrong =
        |problem: &str| Error::Setting(format!("cannot read the claim `{text}`: {problem}"));
    let split = |&(sign, relation): &(&str, Relation)| Some((text.split_once(sign)?, relation));
    let Some(((metric, bound), relation)) = RELATIONS.iter().find_map(split) else {
        return Err(wrong(
            "write a metric, one of >=, <=, > and <, and a number, all in quotes, like 'accuracy>=0.99'",
        ));
    };
    let metric = catalogue::metric(metric).map_err(|error| wrong(&error.to_string()))?;
    let (info, bound) = (metric.info(), bound.trim());
    let is_share = info.range.1 == 1.0;
    let number = match bound.strip_suffix('%').map(str::trim_end) {
        None => bound.to_owned(),
        // An exponent gives the number nearest to 0.999, which dividing 99.9 by 100 does not.
        Some(percent) if is_share => format!("{percent}e-2"),
        Some(percent) if info.name == "mape" => percent.to_owned(),
        Some(_) => {
            return Err(wrong(&format!(
                "{} is not a share; leave out the % sign",
                info.name
            )));
        }
    };
    let number: f64 = (number.parse()).map_err(|_| {
        wrong(&format!(
            "`{bound}` is not a number; write it like 0.99 or 99%"
        ))
    })?;
    let hint = match is_share && number > 1.0 && number <= 100.0 && !bound.ends_with('%') {
        true => format!(", or write {bound}%"),
        false => String::new(),
    };
    Claim::new(metric, relation, number).map_err(|error| wrong(&format!("{error}{hint}")))
}
