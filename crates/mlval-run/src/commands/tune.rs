use mlval_core::{CrossValidation, Learner};
use mlval_metrics::Direction;
use mlval_models::Baseline;
use mlval_report::{CandidateScore, TuneReport};
use mlval_search::{Honesty, Search, Space, Tuning};

use super::setup::Setup;
use super::{convert, findings, recipe};
use crate::journal::Share;
use crate::notation::to_json;
use crate::{Command, Error, Result, Run};

impl Run {
    /// Which candidate is best, and how good is it really? It is an error if none has a score.
    ///
    /// ```
    /// let report = mlval_run::Run::new("demo:iris").model("knn k=1..15").tune()?;
    /// assert_eq!(report.candidates.len(), 15);
    /// # Ok::<(), mlval_run::Error>(())
    /// ```
    pub fn tune(&self) -> Result<TuneReport> {
        let setup = Setup::for_command(self, Command::Tune, Share::All)?;
        let (metric, validation) = (&setup.metrics[0], setup.validation().training_scores(false));
        let search = search(&setup)?;
        let tuning = search.run(&validation, setup.data())?;
        let candidates = ranked(&tuning, metric.info().direction);
        let winner = self.tune_threshold.then(|| tuning.refit()).transpose()?;

        let estimate = |validation: &CrossValidation, learner: &dyn Learner| {
            validation.run(learner, setup.data())?.estimate(metric)
        };
        let (honesty, honest) = match is_nested(&setup, &search) {
            true => (
                Honesty::Nested,
                estimate(&setup.nested_validation(), &setup.tuned(search)),
            ),
            false => (tuning.honesty(), tuning.honest()),
        };
        let notes = setup.write_winner(&tuning.evaluations[tuning.best])?;
        let findings = findings::of_tuning(self, &setup, &tuning, &honest)?;
        setup.finish(TuneReport {
            views: setup.views_of_winner(&tuning, candidates[tuning.best].name()),
            metric: metric.info().name,
            best: candidates[tuning.best].clone(),
            recipe: recipe::describe(&setup),
            threshold: winner.and_then(|model| recipe::threshold(&model.notes())),
            candidates,
            honest: convert::model_score(honest).score,
            honest_method: in_words(honesty).to_owned(),
            baseline: convert::model_score(estimate(&validation, &Baseline)).score,
            test: setup.test_score(&tuning.winner().learner)?,
            overview: setup.overview_with(notes, findings),
        })
    }
}

pub(super) fn search(setup: &Setup<'_>) -> Result<Search> {
    let spaces = setup.models.iter().map(|(_, space)| space.clone());
    let space = spaces.reduce(Space::or).ok_or_else(|| {
        Error::Setting("the baseline has nothing to tune; add a model such as 'knn k=1..20'".into())
    })?;
    setup.search(space)
}

/// Naming inner splits asks for a nested search, which rows that were set aside make needless.
pub(super) fn is_nested(setup: &Setup<'_>, search: &Search) -> bool {
    let has_spare_rows = (setup.splits.get(0)).is_some_and(|split| !split.valid.is_empty());
    !has_spare_rows && (setup.run.inner.is_some() || search.is_adaptive())
}

fn in_words(honesty: Honesty) -> &'static str {
    match honesty {
        Honesty::BiasCorrected => "choosing again on resampled rows and scoring on the rest",
        Honesty::Nested => "running the whole search again inside each fold",
        Honesty::UntouchedRows => "test rows that the search never saw",
    }
}

fn ranked(tuning: &Tuning, direction: Direction) -> Vec<CandidateScore> {
    let mut candidates: Vec<CandidateScore> = (tuning.candidates.iter().zip(&tuning.scores))
        .map(|(candidate, score)| CandidateScore {
            model: candidate.model.clone(),
            params: (candidate
                .params
                .iter()
                .map(|(k, v)| (k.to_owned(), to_json(v))))
            .collect(),
            estimate: score.as_ref().ok().copied(),
            rank: None,
            reason: score.as_ref().err().map(Error::to_string),
        })
        .collect();
    let sign = if direction == Direction::Higher {
        -1.0
    } else {
        1.0
    };
    let mut scored: Vec<(f64, &mut CandidateScore)> = (candidates.iter_mut())
        .filter_map(|candidate| Some((sign * candidate.estimate?, candidate)))
        .collect();
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    for ((_, candidate), rank) in scored.into_iter().zip(1..) {
        candidate.rank = Some(rank);
    }
    candidates
}
