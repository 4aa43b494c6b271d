//! The winner of a search lies at the edge of its range, so a better one may lie beyond.

use mlval_core::Note;
use mlval_search::{Candidate, Tuning, Value};

use crate::findings::support::words::{flag, list, number};
use crate::findings::{Case, Evidence};

/// The skill that the edge must add to the middle of a range that the user chose.
const LEAST_GAIN: f64 = 0.002;
/// In a default range, the last step alone must add this much.
const LEAST_LAST_STEP: f64 = 0.02;
/// The share of folds that must choose the edge, where each fold has a search of its own.
const LEAST_AGREEMENT: f64 = 0.7;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let mut found = case
        .tuning
        .map_or(Vec::new(), |tuning| of_search(case, tuning));
    for (place, candidates) in &case.grids {
        found.extend(of_folds(case, *place, candidates).unwrap_or_default());
    }
    let (evidence, remedies): (Vec<String>, Vec<String>) = found.into_iter().unzip();
    (!evidence.is_empty()).then(|| {
        Evidence::from(format!(
            "The search stopped at the edge of its range: {}. A better value may lie beyond, so try {} too.",
            list(evidence),
            list(remedies),
        ))
    })
}

fn of_search(case: &Case<'_>, tuning: &Tuning) -> Vec<(String, String)> {
    let describe = |edge: Edge<'_>| {
        let (standings, winner) = (case.standings()?, tuning.winner());
        let (limit, least) = match case.is_line_up {
            true => (edge.values[1], LEAST_LAST_STEP),
            false => (edge.values[edge.values.len() / 2], LEAST_GAIN),
        };
        let is_inside =
            |value: f64| (value - edge.values[0]).abs() >= (limit - edge.values[0]).abs();
        let inside = (tuning.candidates.iter().zip(tuning.evaluations.iter()))
            .filter(|(c, _)| {
                c.model == winner.model && c.params.number(edge.setting).is_ok_and(is_inside)
            })
            .filter_map(|(_, evaluation)| evaluation.score(&standings.metric).ok())
            .max_by(|a, b| standings.skill(*a).total_cmp(&standings.skill(*b)))?;
        let (best, metric) = (standings.models[0].test, standings.metric.info().name);
        (standings.skill(best) - standings.skill(inside) >= least).then(|| {
            let scores = format!(
                "{metric} {} against {} further in",
                number(best),
                number(inside)
            );
            (format!("{} ({scores})", edge.name()), edge.remedy())
        })
    };
    edges(tuning.winner(), &tuning.candidates)
        .filter_map(describe)
        .collect()
}

fn of_folds(
    case: &Case<'_>,
    place: usize,
    candidates: &[Candidate],
) -> Option<Vec<(String, String)>> {
    let folds = case.evaluations.get(place)?.folds();
    let by_name: std::collections::HashMap<String, &Candidate> = candidates
        .iter()
        .map(|candidate| (candidate.learner.name(), candidate))
        .collect();
    let notes = folds.iter().flatten().flat_map(|fold| &fold.notes);
    let chosen: Vec<&Candidate> = notes
        .filter_map(|note| match note {
            Note::Chose(name) => by_name.get(name).copied(),
            _ => None,
        })
        .collect();
    let mut found: Vec<(String, (String, String))> = Vec::new();
    for edge in chosen
        .iter()
        .take(10)
        .flat_map(|winner| edges(winner, candidates))
    {
        let agrees = |other: &&&Candidate| other.params.number(edge.setting) == Ok(edge.values[0]);
        let (votes, name) = (chosen.iter().filter(agrees).count(), edge.name());
        // Ties go to the first candidate, so its votes show nothing.
        let is_first = candidates[0].params.number(edge.setting) == Ok(edge.values[0]);
        let is_new = found.iter().all(|(known, _)| *known != name);
        if is_new && !is_first && votes as f64 >= LEAST_AGREEMENT * folds.len() as f64 {
            let evidence = format!("{name} (in {votes} of {} folds)", folds.len());
            found.push((name, (evidence, edge.remedy())));
        }
    }
    Some(found.into_iter().map(|(_, edge)| edge).collect())
}

/// A setting in which the winner has the highest or the lowest value, with room beyond it.
struct Edge<'a> {
    winner: &'a Candidate,
    setting: &'a str,
    /// The values that were tried, from the winner's inwards; at least three.
    values: Vec<f64>,
    beyond: f64,
}

fn edges<'a>(winner: &'a Candidate, candidates: &'a [Candidate]) -> impl Iterator<Item = Edge<'a>> {
    winner.params.iter().filter_map(move |(setting, _)| {
        let own = winner.params.number(setting).ok()?;
        let rivals = candidates
            .iter()
            .filter(|other| other.model == winner.model);
        let tried: Vec<&Value> = rivals
            .filter_map(|other| other.params.value(setting).ok())
            .collect();
        let mut values: Vec<f64> = (tried.iter())
            .filter_map(|value| {
                if let Value::Number(number) = value {
                    Some(*number)
                } else {
                    None
                }
            })
            .collect();
        let has_no_limit = tried.contains(&&Value::from("none"));
        values.sort_by(f64::total_cmp);
        values.dedup();
        let are_counts = values.iter().all(|value| value.fract() == 0.0);
        let is_share = !are_counts && matches!(setting, "l1" | "features");
        let beyond = match values[..] {
            [_, _, .., highest] if own == highest && !has_no_limit => {
                values.reverse();
                match (are_counts, is_share) {
                    (true, _) => 3.0 * own,
                    (_, true) => 1.0,
                    _ => 10.0 * own,
                }
            }
            [lowest, _, _, ..] if own == lowest && are_counts => (own / 3.0).ceil(),
            [lowest, _, _, ..] if own == lowest => own / 10.0,
            _ => return None,
        };
        (beyond != own).then_some(Edge {
            winner,
            setting,
            values,
            beyond,
        })
    })
}

impl Edge<'_> {
    fn name(&self) -> String {
        format!(
            "{} {}={}",
            self.winner.model,
            self.setting,
            Value::from(self.values[0])
        )
    }

    /// The winner, with a range that starts at its value. A step's setting is named `step.key`.
    fn remedy(&self) -> String {
        let (own, beyond) = (self.values[0], self.beyond);
        let range = format!(
            "{}..{}",
            Value::from(own.min(beyond)),
            Value::from(own.max(beyond))
        );
        if let Some((step, key)) = self.setting.split_once('.') {
            return flag("step", &format!("{step} {key}={range}"));
        }
        let settings = self
            .winner
            .params
            .iter()
            .filter(|(key, _)| !key.contains('.'));
        let settings = settings.map(|(key, value)| match key == self.setting {
            true => format!(" {key}={range}"),
            false => format!(" {key}={value}"),
        });
        flag(
            "model",
            &(self.winner.model.clone() + &settings.collect::<String>()),
        )
    }
}
