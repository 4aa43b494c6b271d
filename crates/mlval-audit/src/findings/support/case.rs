use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Deref;

use mlval_core::{CrossValidation, Evaluation};
use mlval_metrics::Metric;
use mlval_models::Baseline;
use mlval_split::Splits;
use mlval_stats::Interval;

use super::columns::{self, Sampled};
use super::standing::Standings;
use super::subjects::Subjects;
use crate::Review;

const BASELINE: &str = "baseline";

/// A review, with whatever more than one check needs, worked out once.
pub struct Case<'a> {
    review: &'a Review<'a>,
    pub sample: Sampled,
    /// The features that name or number each row.
    pub ids: Vec<usize>,
    /// Each model that has a score, by its place among the evaluations, the best first.
    pub ranked: Vec<(usize, f64)>,
    pub baseline: Option<Evaluation>,
    subjects: OnceCell<Option<Subjects>>,
    standings: OnceCell<Option<Standings>>,
    /// By the model's place and the metric's name.
    leads: RefCell<HashMap<(usize, String), Option<Interval>>>,
}

impl<'a> Deref for Case<'a> {
    type Target = Review<'a>;

    fn deref(&self) -> &Review<'a> {
        self.review
    }
}

impl<'a> Case<'a> {
    pub fn new(review: &'a Review<'a>) -> Self {
        let Review {
            data,
            evaluations,
            metric,
            seed,
            ..
        } = review;
        let models = evaluations
            .iter()
            .enumerate()
            .filter(|(_, e)| e.name() != BASELINE);
        let mut ranked: Vec<(usize, f64)> = models
            .filter_map(|(place, model)| Some((place, model.score(metric).ok()?)))
            .collect();
        let direction = metric.info().direction;
        let sign = if direction.is_better(1.0, 0.0) {
            -1.0
        } else {
            1.0
        };
        ranked.sort_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)));

        let given = evaluations.iter().find(|e| e.name() == BASELINE).cloned();
        let baseline = given.or_else(|| {
            let validation = CrossValidation::new(evaluations.first()?.splits().clone());
            validation.run(&Baseline, data).ok()
        });
        let sample = Sampled::of(data, *seed);
        Self {
            ids: columns::ids(data, &sample),
            review,
            sample,
            ranked,
            baseline,
            subjects: OnceCell::new(),
            standings: OnceCell::new(),
            leads: RefCell::default(),
        }
    }

    pub fn splits(&self) -> Option<&Splits> {
        Some(self.evaluations.first()?.splits())
    }

    /// The place of the model with the best score.
    pub fn best(&self) -> Option<usize> {
        Some(self.ranked.first()?.0)
    }

    pub fn model_name(&self, place: usize) -> String {
        match self.tuning.map(|tuning| tuning.winner()) {
            Some(winner) => format!("{} {}", winner.model, winner.params)
                .trim()
                .to_owned(),
            None => self.evaluations[place].name().to_owned(),
        }
    }

    pub fn column_name(&self, column: usize) -> &str {
        &self.data.columns()[column].name
    }

    pub fn column_names(&self, columns: impl IntoIterator<Item = usize>) -> Vec<String> {
        columns
            .into_iter()
            .map(|column| self.column_name(column).to_owned())
            .collect()
    }

    /// The paired interval of a model's score minus the baseline's.
    pub fn lead(&self, place: usize, metric: &dyn Metric) -> Option<Interval> {
        let compare = || {
            let lead = self.evaluations[place]
                .compare(self.baseline.as_ref()?, metric)
                .ok()?;
            Some(Interval {
                low: lead.low,
                high: lead.high,
            })
        };
        let mut leads = self.leads.borrow_mut();
        *leads
            .entry((place, metric.info().name))
            .or_insert_with(compare)
    }

    pub fn subjects(&self) -> Option<&Subjects> {
        self.subjects.get_or_init(|| Subjects::find(self)).as_ref()
    }

    pub fn standings(&self) -> Option<&Standings> {
        self.standings.get_or_init(|| Standings::of(self)).as_ref()
    }
}
