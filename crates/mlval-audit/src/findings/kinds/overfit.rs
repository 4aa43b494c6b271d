//! Low training error and much higher test error.
//!
//! A full tree or a forest fits its training rows in nearly every run, so a gap alone is no news.

use crate::findings::support::standing::{Standing, Standings};
use crate::findings::support::words::{list, names, number};
use crate::findings::{Case, Evidence};

const LARGE_GAP: f64 = 0.25;
/// What must be left of the gap at the kindest end of the test score's interval.
const LEAST_SURE_GAP: f64 = 0.1;
/// The skill by which a model must trail the best for its gap to have cost something.
const LEAST_COST: f64 = 0.1;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let standings = case.standings()?;
    let (models, best) = (&standings.models, &standings.models[0]);
    let has_gap = |model: &&Standing| {
        standings.gap(model) >= LARGE_GAP && standings.skill(model.train) >= LARGE_GAP
    };
    let mut overfit: Vec<&Standing> = models.iter().filter(has_gap).collect();
    if overfit.is_empty() {
        return None;
    }
    let generalises = models
        .iter()
        .find(|model| standings.generalises(case, model));
    if generalises.is_some() && case.is_line_up {
        return None;
    }
    if generalises.is_some() && overfit.len() < models.len() {
        overfit
            .retain(|model| standings.skill(best.test) - standings.skill(model.test) >= LEAST_COST);
    }
    overfit.retain(|model| {
        standings.interval(case, model).is_none_or(|interval| {
            let at_best = standings
                .skill(interval.low)
                .max(standings.skill(interval.high));
            standings.skill(model.train) - at_best >= LEAST_SURE_GAP
        })
    });
    if overfit.is_empty() {
        return None;
    }
    let columns = case.column_names(case.ids.iter().copied());
    let cause = match columns.is_empty() {
        true => String::new(),
        false => format!(" A model can memorise {}.", names(&columns)),
    };
    let message = format!(
        "{} is much better on training rows than on new ones for {}.{cause} {} Use a simpler model \
         or regularise, as --model 'tree depth=1..8' or 'linear alpha=log:0.1..1000' does; remove \
         features; or get more rows.",
        standings.metric.info().name,
        list(overfit.iter().map(|model| standings.describe(case, model))),
        outlook(case, standings, generalises),
    );
    Some(Evidence { message, columns })
}

fn outlook(case: &Case<'_>, standings: &Standings, generalises: Option<&Standing>) -> String {
    let baseline = number(standings.baseline);
    let Some(model) = generalises else {
        return format!("No model is shown to beat the baseline's {baseline} on new rows.");
    };
    let (name, test) = (case.model_name(model.place), number(model.test));
    format!(
        "Still, {name} generalises: it scores {test} on new rows, against the baseline's {baseline}."
    )
}
