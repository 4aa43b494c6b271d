//! A column looks like repeated subjects, who stand on both sides of the splits.

use std::collections::HashSet;

use mlval_data::Dataset;
use mlval_split::Auto;

use crate::findings::support::refit;
use crate::findings::support::subjects::Subjects;
use crate::findings::support::words::{flag, number, percent};
use crate::findings::{Case, Evidence};

/// The skill that a grouped split must cost before a column with no telling name is reported.
const LEAST_COST: f64 = 0.1;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let subjects = case.subjects()?;
    let (name, cells) = (
        case.column_name(subjects.column),
        case.data.features().column(subjects.column),
    );
    let first = case.splits()?.get(0)?;
    let tested: HashSet<u64> = first.test.iter().map(|&row| cells[row].to_bits()).collect();
    if !first
        .train
        .iter()
        .any(|&row| tested.contains(&cells[row].to_bits()))
    {
        return None;
    }
    let trial = Trial::run(case, subjects);
    let cost = |trial: &Trial| {
        (case.standings()).map_or(0.0, |s| s.skill(trial.shuffled) - s.skill(trial.grouped))
    };
    if !subjects.is_named && trial.as_ref().is_none_or(|trial| cost(trial) < LEAST_COST) {
        return None;
    }
    let witness = subjects.witness.map_or("the target".to_owned(), |w| {
        format!("`{}`", case.column_name(w))
    });
    let message = format!(
        "`{name}` looks like {} subjects with about {:.0} rows each, and {} of the variation in \
         {witness} lies between them. The split tests on subjects that it trained on.{} If the \
         model is meant for new subjects, pass {} to keep them apart.",
        subjects.count,
        case.data.rows() as f64 / subjects.count as f64,
        percent(subjects.share),
        // A gain says nothing: the mean of a few groups' scores is often too kind.
        (trial.filter(|trial| cost(trial) > 0.0)).map_or(String::new(), |trial| trial.sentence),
        flag("group", name),
    );
    Some(Evidence {
        message,
        columns: vec![name.to_owned()],
    })
}

/// The best model on the same rows, split both ways.
struct Trial {
    shuffled: f64,
    grouped: f64,
    sentence: String,
}

impl Trial {
    fn run(case: &Case<'_>, subjects: &Subjects) -> Option<Self> {
        let standings = case.standings()?;
        let (place, metric) = (standings.models[0].place, &standings.metric);
        let (model, learner) = match case.learners.get(place) {
            Some(learner) => (case.model_name(place), learner.clone()),
            None => (refit::STAND_IN.to_owned(), refit::stand_in()),
        };
        let mut rows = subjects
            .some_groups(refit::affordable_rows(case.data), case.seed)
            .concat();
        rows.sort_unstable();
        let data = case.data.select(&rows).ok()?;
        let (folds, scope) =
            match rows.len() == case.data.rows() && rows.len() * data.columns().len() <= 2_000 {
                true => (10, String::new()),
                false => (3, format!(", in 3 folds of {} rows", rows.len())),
            };
        let shuffled = refit::score(case, &*learner, &data, Auto::new(folds), metric)?;
        let grouped = refit::score(
            case,
            &*learner,
            &grouped_by(&data, subjects.column)?,
            Auto::new(folds),
            metric,
        )?;
        let sentence = format!(
            " A grouped split takes the {} of {model} from {} to {}{scope}.",
            metric.info().name,
            number(shuffled),
            number(grouped),
        );
        Some(Self {
            shuffled,
            grouped,
            sentence,
        })
    }
}

/// As `--group` would load it: the column becomes the groups, and is no longer a feature.
fn grouped_by(data: &Dataset, column: usize) -> Option<Dataset> {
    let others: Vec<usize> = (0..data.columns().len())
        .filter(|&other| other != column)
        .collect();
    let features = data.features().select(ndarray::Axis(1), &others);
    let columns = others
        .iter()
        .map(|&other| data.columns()[other].clone())
        .collect();
    let rest = Dataset::from_parts(features, columns, (**data.facts()).clone()).ok()?;
    rest.with_groups(data.features().column(column)).ok()
}
