//! High error on training rows and on new ones alike.

use mlval_core::Learner;
use mlval_data::Dataset;
use mlval_split::{Auto, Holdout, Splitter};

use crate::findings::support::numbers::spread;
use crate::findings::support::refit;
use crate::findings::support::standing::{Standing, Standings};
use crate::findings::support::words::{list, number};
use crate::findings::{Case, Evidence};

/// Below this skill, a model has learnt next to nothing about new rows.
const POOR_TEST: f64 = 0.1;
/// Below this skill, the training error is still high.
const POOR_TRAINING: f64 = 0.5;
/// By this much skill, another model's test score must beat a training score to show what was missed.
const LEAST_MISSED: f64 = 0.2;
/// On more cells, the small forest is tried only if a far cheaper one gains this much skill.
const MOST_UNSCOUTED_CELLS: usize = 15_000;
const LEAST_SCOUTED: f64 = 0.02;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let standings = case.standings()?;
    let (models, skill) = (&standings.models, |score| standings.skill(score));
    if case.is_line_up
        && (skill(models[0].test) >= POOR_TEST || standings.generalises(case, &models[0]))
    {
        return None;
    }
    let (rival, reached) = rival(case, standings);
    let is_outdone = |model: &Standing| {
        skill(reached) - skill(model.train).max(skill(model.test)) >= LEAST_MISSED
    };
    let is_poor =
        |model: &Standing| skill(model.test) < POOR_TEST && skill(model.train) < POOR_TRAINING;
    let underfit: Vec<&Standing> = models
        .iter()
        .filter(|m| is_poor(m) || is_outdone(m))
        .collect();
    let trails = |model: &&Standing| skill(reached) - skill(model.test) >= POOR_TEST;
    let advice = match underfit.iter().any(trails) {
        true => format!(
            "There is more to learn: {rival} scores {} on new rows. Use a more complex model, such \
             as --model forest, or add features, as --step 'poly degree=2' does.",
            number(reached)
        ),
        false => "No model that was tried does much better, so add features that bear on the \
                  target; --step 'poly degree=2' adds products of the present ones."
            .to_owned(),
    };
    (!underfit.is_empty()).then(|| {
        Evidence::from(format!(
            "{} is poor even on training rows for {}, where the baseline has {}. {advice}",
            standings.metric.info().name,
            list(underfit.iter().map(|model| standings.describe(case, model))),
            number(standings.baseline),
        ))
    })
}

/// The best test score known. If even the best model fits poorly, a flexible one is tried.
fn rival(case: &Case<'_>, standings: &Standings) -> (String, f64) {
    let (best, facts) = (&standings.models[0], case.data.facts());
    let trial = || {
        let has_room = standings.skill(best.train) < 0.7 && standings.gap(best) < LEAST_MISSED;
        // A thinned series would be scored on other periods than the run was.
        (has_room && !case.is_line_up && facts.times.is_none()).then_some(())?;
        let rows = spread(
            case.data.rows(),
            refit::affordable_rows(case.data),
            case.seed,
        );
        let data = case.data.select(&rows).ok()?;
        if refit::cells_searched(&data) > MOST_UNSCOUTED_CELLS {
            let split = Holdout::new().test(1.0 / 3.0);
            let (_, gain) = try_out(case, standings, &*refit::scout(), &data, split)?;
            (gain >= LEAST_SCOUTED).then_some(())?;
        }
        let (reached, gain) = try_out(case, standings, &*refit::stand_in(), &data, Auto::new(3))?;
        (gain >= LEAST_MISSED).then_some(reached)
    };
    match trial() {
        Some(reached) => (refit::STAND_IN.to_owned(), reached),
        None => (case.model_name(best.place), best.test),
    }
}

/// The learner's score on `data`, and the skill that it adds to the best model's training score.
fn try_out(
    case: &Case<'_>,
    standings: &Standings,
    learner: &dyn Learner,
    data: &Dataset,
    splitter: impl Splitter + Clone + 'static,
) -> Option<(f64, f64)> {
    let score = |learner| refit::score(case, learner, data, splitter.clone(), &standings.metric);
    let reached = score(learner)?;
    // A sample may be easier than the whole, which would lift the baseline too.
    let luck = standings.skill(score(&mlval_models::Baseline)?).max(0.0);
    let fitted = standings.skill(standings.models[0].train);
    Some((reached, standings.skill(reached) - luck - fitted))
}
