//! The views that a run was asked for, as a report's plain data.

mod pictures;
mod refits;
mod settings;
mod subgroups;

use std::sync::Arc;

use mlval_audit::views::{Diagnostics, Study};
use mlval_core::{Evaluation, Evaluations, Learner};
use mlval_report::Views;
use mlval_search::Tuning;

pub use pictures::pictures;
pub use subgroups::{ByColumn, subgroup_name};

use super::setup::Setup;
use crate::{Result, ViewChoice};

impl Setup<'_> {
    /// Of the best model other than the baseline, which comes last.
    pub fn views_of_best(
        &self,
        learners: &[Arc<dyn Learner>],
        evaluations: &Evaluations,
    ) -> Option<Views> {
        let (wanted, metric) = (&self.run.views, &self.metrics[0]);
        if *wanted == ViewChoice::default() {
            return None;
        }
        let scores = evaluations.scores(metric);
        let best = Evaluations::best_of(&scores[..self.models.len()], metric).unwrap_or(0);
        let searched = (self.models.get(best)).filter(|_| wanted.validation_curves);
        let space = searched
            .map(|(_, space)| space)
            .filter(|space| space.only_candidate().is_none());
        let tuning = space.map(|space| {
            self.search(space.clone())?
                .run(&self.validation(), self.data())
        });
        let mut views = Views {
            model: evaluations[best].name().to_owned(),
            ..Views::default()
        };
        let tuning = attempt("validation curves", &mut views.notes, tuning);
        self.fill(
            &mut views,
            &learners[best],
            &evaluations[best],
            tuning.as_ref(),
        );
        Some(views)
    }

    pub fn views_of_winner(&self, tuning: &Tuning, name: String) -> Option<Views> {
        (self.run.views != ViewChoice::default()).then(|| {
            let mut views = Views {
                model: name,
                ..Views::default()
            };
            let evaluation = &tuning.evaluations[tuning.best];
            self.fill(
                &mut views,
                &tuning.winner().learner,
                evaluation,
                Some(tuning),
            );
            views
        })
    }

    fn fill(
        &self,
        views: &mut Views,
        learner: &Arc<dyn Learner>,
        evaluation: &Evaluation,
        tuning: Option<&Tuning>,
    ) {
        let (wanted, metric, notes) = (&self.run.views, self.metrics[0].as_ref(), &mut views.notes);
        if let Some(failure) = evaluation.failure() {
            return notes.push(format!("There are no views, because {failure}"));
        }
        // A search may have run on validation rows; its views must then leave the test rows alone too.
        let study_of = |splits| Study::new(self.data(), splits, metric).seed(self.run.seed);
        let study = study_of(evaluation.splits());
        for column in &self.by {
            let groups = column.assess(self, evaluation, notes);
            views.groups.extend(
                attempt("subgroups", notes, Some(groups))
                    .into_iter()
                    .flatten(),
            );
        }
        let curve = (wanted.learning_curve)
            .then(|| refits::learning_curve(&study, learner, evaluation, metric));
        views.learning_curve = attempt("learning curve", notes, curve);
        let curves = (tuning.filter(|_| wanted.validation_curves)).map(|tuning| {
            let study = study_of(tuning.evaluations[tuning.best].splits());
            settings::validation_curves(&study, tuning, metric)
        });
        views.validation_curves = attempt("validation curves", notes, curves).unwrap_or_default();
        let importance = (wanted.importance).then(|| refits::importance(&study, learner, metric));
        views.importance = attempt("importance", notes, importance);
        if wanted.pictures {
            let classes = self
                .data()
                .target()
                .as_classes()
                .map_or(&[][..], |all| all.names());
            let drawn = Diagnostics::held_out(evaluation).map(|found| pictures(found, classes));
            views.pictures =
                attempt("plots of the predictions", notes, Some(drawn)).unwrap_or_default();
            views.pictures.folds = Some(pictures::folds(&self.splits, self.data()));
            views.pictures.heat_map = tuning.and_then(|tuning| settings::heat_map(tuning, metric));
        }

        let has_curves = views.learning_curve.is_some() || !views.validation_curves.is_empty();
        let (used, all) = (study.splits_used(), self.splits.len());
        if has_curves && used < all {
            notes.push(format!(
                "To save time, the curves use {used} of the {all} splits."
            ));
        }
        if wanted.validation_curves && !wanted.pictures && tuning.is_none() {
            notes.push("A validation curve needs a range, as in 'knn k=1..30'.".to_owned());
        }
    }
}

/// A view that fails leaves a note, and costs neither the result nor the other views.
fn attempt<T>(what: &str, notes: &mut Vec<String>, view: Option<Result<T>>) -> Option<T> {
    view?
        .map_err(|error| notes.push(format!("No {what}: {error}")))
        .ok()
}
