//! A search seen along one setting, and along two.

use std::cmp::{Ordering, Reverse};

use mlval_audit::views::{Study, spaced};
use mlval_core::Learner;
use mlval_metrics::{Direction, Metric};
use mlval_report::{HeatMap, ValidationCurve};
use mlval_search::{Tuning, Value};

use super::refits::point;
use crate::Result;
use crate::notation::to_json;

const MOST_POINTS: usize = 20;
/// What fits across a phone with a number in each cell, and down a page.
const MOST_COLUMNS: usize = 6;
const MOST_ROWS: usize = 12;

/// A setting of the winner that takes several values among the candidates of the winner's model.
struct Axis<'a> {
    name: &'a str,
    /// Ascending.
    values: Vec<&'a Value>,
    /// For each candidate, the index of its value; `None` for those of another model.
    places: Vec<Option<usize>>,
}

fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.total_cmp(b),
        (Value::Number(_), Value::Text(_)) => Ordering::Less,
        (Value::Text(_), Value::Number(_)) => Ordering::Greater,
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
    }
}

/// The setting with the most values first.
fn axes(tuning: &Tuning) -> Vec<Axis<'_>> {
    let winner = tuning.winner();
    let axis = |(name, _)| {
        let own = tuning.candidates.iter().map(|candidate| {
            (candidate.params.iter()).find_map(|(key, value)| {
                (key == name && candidate.model == winner.model).then_some(value)
            })
        });
        let mut values: Vec<&Value> = own.clone().flatten().collect();
        values.sort_by(|a, b| order(a, b));
        values.dedup();
        let places = own
            .map(|value| value.and_then(|value| values.binary_search_by(|v| order(v, value)).ok()));
        let places = places.collect();
        (values.len() > 1).then_some(Axis {
            name,
            values,
            places,
        })
    };
    let mut axes: Vec<Axis<'_>> = winner.params.iter().filter_map(axis).collect();
    axes.sort_by_key(|axis| Reverse(axis.values.len()));
    axes
}

/// The candidates of the curve along `axes[along]`, and whether they differ in that setting alone.
fn slice(axes: &[Axis<'_>], along: usize, best: usize) -> (Vec<usize>, bool) {
    let places = &axes[along].places;
    let tried = (0..places.len()).filter(|&candidate| places[candidate].is_some());
    let is_beside_winner = |&candidate: &usize| {
        (0..)
            .zip(axes)
            .all(|(at, axis)| at == along || axis.places[candidate] == axis.places[best])
    };
    let mut slice: Vec<usize> = tried.clone().filter(is_beside_winner).collect();
    let others_fixed = slice
        .iter()
        .any(|&candidate| places[candidate] != places[best]);
    if !others_fixed {
        slice = tried.collect();
    }
    let tidy = |slice: &mut Vec<usize>| {
        slice.sort_by_key(|&candidate| (places[candidate], candidate != best));
        slice.dedup_by_key(|candidate| places[*candidate]);
    };
    tidy(&mut slice);
    slice = [spaced(&slice, MOST_POINTS), vec![best]].concat();
    tidy(&mut slice);
    (slice, others_fixed)
}

/// The candidates of all curves run together, so that they share their fits.
pub fn validation_curves(
    study: &Study<'_>,
    tuning: &Tuning,
    metric: &dyn Metric,
) -> Result<Vec<ValidationCurve>> {
    let axes = axes(tuning);
    let slices: Vec<_> = (0..axes.len())
        .map(|along| slice(&axes, along, tuning.best))
        .collect();
    let mut all: Vec<usize> = slices.iter().flat_map(|(slice, _)| slice.clone()).collect();
    all.sort_unstable();
    all.dedup();
    let learners: Vec<&dyn Learner> =
        (all.iter().map(|&at| tuning.candidates[at].learner.as_ref())).collect();
    let estimates = study.validation_curve(&learners)?;
    let curve = |(axis, (slice, others_fixed)): (&Axis<'_>, (Vec<usize>, bool))| {
        let value = |candidate: usize| Some(to_json(axis.values[axis.places[candidate]?]));
        let scored = |&candidate: &usize| {
            Some(point(
                value(candidate)?,
                estimates[all.binary_search(&candidate).ok()?].clone(),
            ))
        };
        Some(ValidationCurve {
            metric: metric.info().name,
            setting: axis.name.to_owned(),
            best: value(tuning.best)?,
            others_fixed,
            points: slice.iter().filter_map(scored).collect(),
        })
    };
    Ok(axes.iter().zip(slices).filter_map(curve).collect())
}

impl Axis<'_> {
    /// Neighbouring values share one of at most `most` bands.
    fn band(&self, candidate: usize, most: usize) -> Option<usize> {
        Some(self.places[candidate]? / self.values.len().div_ceil(most))
    }

    fn bands(&self, most: usize) -> (String, Vec<[serde_json::Value; 2]>) {
        let bands = self.values.chunks(self.values.len().div_ceil(most));
        let ends = bands.map(|band| [to_json(band[0]), to_json(band[band.len() - 1])]);
        (self.name.to_owned(), ends.collect())
    }
}

/// Of the two settings with the most values.
pub fn heat_map(tuning: &Tuning, metric: &dyn Metric) -> Option<HeatMap> {
    let (axes, info) = (axes(tuning), metric.info());
    let [down, across, ..] = &axes[..] else {
        return None;
    };
    let cell = |at: usize| down.band(at, MOST_ROWS).zip(across.band(at, MOST_COLUMNS));
    let (rows, columns) = (down.bands(MOST_ROWS), across.bands(MOST_COLUMNS));
    let mut cells = vec![vec![None; columns.1.len()]; rows.1.len()];
    for (candidate, score) in tuning.scores.iter().enumerate() {
        if let (Some((row, column)), &Ok(score)) = (cell(candidate), score)
            && cells[row][column].is_none_or(|best| info.direction.is_better(score, best))
        {
            cells[row][column] = Some(score);
        }
    }
    Some(HeatMap {
        metric: info.name,
        higher_is_better: info.direction == Direction::Higher,
        best: cell(tuning.best)?,
        rows,
        columns,
        cells,
    })
}
