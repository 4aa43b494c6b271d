//! The screen for a column whose values are subjects that were each measured several times.

use rayon::prelude::*;

use super::case::Case;
use super::columns::{
    MOST_SAMPLED, Sampled, is_whole, names_a_subject, names_a_time, whole_column,
};
use super::numbers::{mean, ordered, ranks, runs, same, sorted, spread, ties, unit};

/// Only so many columns are read in full.
const MOST_CANDIDATES: usize = 6;
/// Only so many others are tested for being alike within a candidate's groups.
const MOST_WITNESSES: usize = 32;
const LEAST_UNNAMED_SHARE: f64 = 0.3;

pub struct Subjects {
    pub column: usize,
    pub count: usize,
    /// Whether the column's name says what it is.
    pub is_named: bool,
    /// The feature, or else the target, that is most alike within a subject.
    pub witness: Option<usize>,
    /// The share of its variance that lies between subjects.
    pub share: f64,
    /// Each subject's rows.
    groups: Vec<Vec<usize>>,
}

impl Subjects {
    pub fn find(case: &Case<'_>) -> Option<Self> {
        let (data, sample, ids) = (case.data, &case.sample, &case.ids);
        if data.facts().groups.is_some() || data.facts().times.is_some() {
            return None;
        }
        let promise = |(place, values): (usize, &Vec<f64>)| {
            let column = &data.columns()[place];
            let is_named = names_a_subject(&column.name);
            let is_time = column.holds_dates() || (names_a_time(&column.name) && !is_named);
            if !is_whole(values) || is_time || ids.contains(&place) {
                return None;
            }
            let sorted = sorted(values);
            let count = runs(&sorted);
            let largest = sorted
                .chunk_by(|&a, &b| same(a, b))
                .map(<[f64]>::len)
                .max()?;
            let is_even = largest * count <= 5 * values.len();
            let is_together = is_together(values, count);
            let is_possible = match is_named {
                true => count >= 5,
                false => is_even && count >= if is_together { 10 } else { 15 },
            };
            is_possible.then_some((is_named, is_together, count, place))
        };
        let mut candidates: Vec<_> = sample
            .columns
            .par_iter()
            .enumerate()
            .filter_map(promise)
            .collect();
        candidates.sort_by_key(|&(named, together, count, _)| {
            std::cmp::Reverse((named, together, count))
        });
        let mut candidates = candidates.into_iter().take(MOST_CANDIDATES);
        candidates.find_map(|(is_named, .., column)| Self::examine(case, column, is_named))
    }

    fn examine(case: &Case<'_>, column: usize, is_named: bool) -> Option<Self> {
        let values = whole_column(case.data, column);
        let groups: Vec<Vec<usize>> = ties(&ordered(&values))
            .filter(|tie| !tie[0].0.is_nan())
            .map(|tie| tie.iter().map(|&(_, row)| row).collect())
            .collect();
        let count = groups.len();
        if 5 * values.len() < count * if is_named { 6 } else { 10 } {
            return None;
        }
        let mut found = Self {
            column,
            count,
            is_named,
            witness: None,
            share: 0.0,
            groups,
        };
        let groups = found.some_groups(MOST_SAMPLED, case.seed);
        let sizes: Vec<usize> = groups.iter().map(Vec::len).collect();
        let sample = Sampled::at(case.data, &groups.concat());
        let is_text = case.data.columns()[column].is_categorical();
        // A measurement's effect changes smoothly with its value; a number that is a name's does not.
        let alike = |values: &[f64]| {
            let share = share_between(values, &sizes, !is_named && !is_text)?;
            (share >= if is_named { 0.1 } else { LEAST_UNNAMED_SHARE }).then_some(share)
        };
        let others = (0..sample.columns.len()).filter(|c| *c != column && !case.ids.contains(c));
        let features: Vec<(Option<usize>, f64)> = (others.take(MOST_WITNESSES))
            .filter_map(|other| Some((Some(other), alike(&sample.columns[other])?)))
            .collect();
        let target = alike(&sample.target).map(|share| (None, share));
        // An ordinary category bears on the target too, so text needs a further sign.
        let is_telling = !is_text || is_together(&values, count);
        if !(is_named || features.len() >= 2 || (target.is_some() && is_telling)) {
            return None;
        }
        (found.witness, found.share) =
            target.or(features.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)))?;
        Some(found)
    }

    /// About `most` rows, keeping several of each subject that is drawn.
    pub fn some_groups(&self, most: usize, seed: u64) -> Vec<Vec<usize>> {
        let rows: usize = self.groups.iter().map(Vec::len).sum();
        if rows <= most {
            return self.groups.clone();
        }
        let each = (most / self.count).max(rows.div_ceil(self.count).min(8));
        let thinned = |group: usize| {
            let rows = &self.groups[group];
            spread(rows.len(), each, seed)
                .into_iter()
                .map(|place| rows[place])
                .collect()
        };
        spread(self.count, most / each, seed)
            .into_iter()
            .map(thinned)
            .collect()
    }
}

/// Whether rows with the same one of `count` values stand next to each other.
pub fn is_together(values: &[f64], count: usize) -> bool {
    5 * runs(values) <= 6 * count && 2 * count <= values.len()
}

/// The intraclass correlation of the ranks, if it is far beyond chance. The values come group after
/// group. With `stepwise`, only differences between each group and the next count.
fn share_between(values: &[f64], sizes: &[usize], stepwise: bool) -> Option<f64> {
    let values = unit(&ranks(values));
    let (mut rest, mut means, mut within) = (&values[..], Vec::new(), 0.0);
    for &size in sizes {
        let group = rest.split_off(..size)?;
        let mean = mean(group);
        within += group
            .iter()
            .map(|value| (value - mean).powi(2))
            .sum::<f64>();
        means.push((mean, size as f64));
    }
    let (groups, rows) = (sizes.len() as f64, values.len() as f64);
    let within = within / (rows - groups);
    let overall: f64 = means.iter().map(|(mean, size)| size * mean * mean).sum();
    let step =
        |pair: &[(f64, f64)]| (pair[0].0 - pair[1].0).powi(2) / (1.0 / pair[0].1 + 1.0 / pair[1].1);
    let between = if stepwise {
        means.windows(2).map(step).sum()
    } else {
        overall
    };
    if between < 0.4 * overall {
        return None;
    }
    let between = between / (groups - 1.0);
    let chance = 1.0 + 5.0 * (3.0 / (groups - 1.0) + 2.0 / (rows - groups)).sqrt();
    (between > chance * within)
        .then(|| (between - within) / (between + (rows / groups - 1.0) * within))
}
