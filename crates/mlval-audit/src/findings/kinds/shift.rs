//! The final test set differs from the training data.

use mlval_data::Dataset;
use rayon::prelude::*;

use crate::findings::support::columns::Sampled;
use crate::findings::support::numbers::{ordered, ties};
use crate::findings::support::words::{list, percent};
use crate::findings::{Case, Evidence};

const LEAST_DISTANCE: f64 = 0.1;
/// The chance of any false alarm, over all columns.
const SIGNIFICANCE: f64 = 0.01;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let (test, columns, ids) = (case.test?, case.data.columns(), &case.ids);
    let (ours, theirs) = (&case.sample, Sampled::of(test, case.seed));
    let sizes =
        [(case.data, ours), (test, &theirs)].map(|(data, sample)| independent_rows(data, sample));
    let tests = columns.len() as f64 + 1.0;
    let by_chance =
        ((2.0 * tests / SIGNIFICANCE).ln() / 2.0 * (1.0 / sizes[0] + 1.0 / sizes[1])).sqrt();
    let least = LEAST_DISTANCE.max(by_chance);

    let measure = |place: usize| {
        let is_categorical = columns[place].is_categorical();
        (
            Some(place),
            distance(&ours.columns[place], &theirs.columns[place], is_categorical),
        )
    };
    let mut shifted: Vec<(Option<usize>, f64)> = ((0..columns.len()).into_par_iter())
        .filter(|place| !ids.contains(place) && !columns[*place].holds_dates())
        .map(measure)
        .collect();
    let has_classes = test.target().as_classes().is_some();
    shifted.push((None, distance(&ours.target, &theirs.target, has_classes)));
    shifted.retain(|&(_, distance)| distance > least);
    shifted.sort_by(|a, b| b.1.total_cmp(&a.1));

    let describe = |&(column, distance): &(Option<usize>, f64)| match column {
        Some(column) => format!("`{}` ({})", case.column_name(column), percent(distance)),
        None => format!("the target ({})", percent(distance)),
    };
    (!shifted.is_empty()).then(|| Evidence {
        message: format!(
            "The test rows differ from the training rows in {}. Each figure is the largest gap \
             between the two in the share of rows below a value or in a category; chance explains \
             up to {}. Cross-validation does not speak for such rows: trust the test score, check \
             units and coding, or train on rows like these.",
            list(shifted.iter().map(describe)),
            percent(by_chance),
        ),
        columns: case.column_names(shifted.iter().filter_map(|&(column, _)| column)),
    })
}

fn independent_rows(data: &Dataset, sample: &Sampled) -> f64 {
    let count = |groups: &Vec<u32>| {
        groups
            .iter()
            .collect::<std::collections::HashSet<_>>()
            .len()
    };
    let groups = data.facts().groups.as_ref().map_or(usize::MAX, count);
    sample.target.len().min(groups) as f64
}

/// The Kolmogorov-Smirnov distance, with missing cells last. For categories, one level's gap counts too.
fn distance(ours: &[f64], theirs: &[f64], is_categorical: bool) -> f64 {
    let (mut below, mut largest) = (0.0_f64, 0.0_f64);
    for tie in ties(&ordered(&[ours, theirs].concat())) {
        let own = tie.partition_point(|&(_, place)| place < ours.len());
        let gap = own as f64 / ours.len() as f64 - (tie.len() - own) as f64 / theirs.len() as f64;
        below += gap;
        largest = largest
            .max(below.abs())
            .max(if is_categorical { gap.abs() } else { 0.0 });
    }
    largest
}
