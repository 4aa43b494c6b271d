//! Parts the targets from the features, and keeps what the rows owe to their groups and times.

use std::collections::BTreeMap;

use mlval_data::{RowFacts, Target};
use mlval_split::derive_seed;

/// The ways to move targets between rows that are all equally likely if the features say nothing.
pub(super) struct Shuffle<'a> {
    facts: &'a RowFacts,
    /// Sets of groups that may swap their targets; each group is its rows in order of time.
    /// Rows without groups are one group.
    alike: Vec<Vec<Vec<usize>>>,
}

impl<'a> Shuffle<'a> {
    pub fn new(facts: &'a RowFacts) -> Self {
        let mut rows: Vec<usize> = (0..facts.len()).collect();
        if let Some(times) = &facts.times {
            rows.sort_by(|&a, &b| times[a].total_cmp(&times[b]));
        }
        let group = |row: usize| facts.groups.as_ref().map_or(0, |groups| groups[row]);
        rows.sort_by_key(|&row| group(row));
        let mut groups: Vec<&[usize]> = rows.chunk_by(|&a, &b| group(a) == group(b)).collect();
        groups.sort_by(|a, b| start(facts, a).total_cmp(&start(facts, b)));

        let same_target = |a: usize, b: usize| match &facts.target {
            Target::Classes { codes, .. } => codes[a] == codes[b],
            Target::Values(values) => values[a] == values[b],
        };
        // A target that belongs to the group, as a diagnosis does to a patient, fits any size.
        let one_target_per_group = groups
            .iter()
            .all(|rows| rows.iter().all(|&r| same_target(r, rows[0])));
        let mut by_size: BTreeMap<usize, Vec<Vec<usize>>> = BTreeMap::new();
        for rows in groups {
            let size = if one_target_per_group { 0 } else { rows.len() };
            by_size.entry(size).or_default().push(rows.to_vec());
        }
        Self {
            facts,
            alike: by_size.into_values().collect(),
        }
    }

    /// The facts with their targets moved. A weight goes with its target.
    pub fn draw(&self, seed: u64) -> RowFacts {
        let mut source = vec![0; self.facts.len()];
        // One turn for all groups keeps together what they have in common at one time.
        let turn = derive_seed(seed, u64::MAX);
        for groups in &self.alike {
            let mut givers: Vec<&Vec<usize>> = groups.iter().collect();
            shuffle(&mut givers, derive_seed(!seed, groups[0][0] as u64));
            // Groups that follow each other in time are a series themselves.
            givers.sort_by(|a, b| start(self.facts, a).total_cmp(&start(self.facts, b)));
            rotate(
                &mut givers,
                |group| start(self.facts, group),
                derive_seed(turn, 0),
            );
            for (taker, giver) in groups.iter().zip(givers) {
                let mut given = giver.clone();
                match &self.facts.times {
                    Some(times) => rotate(&mut given, |&row| times[row], turn),
                    None => shuffle(&mut given, derive_seed(seed, taker[0] as u64)),
                }
                for (&row, &from) in taker.iter().zip(given.iter().cycle()) {
                    source[row] = from;
                }
            }
        }
        RowFacts {
            groups: self.facts.groups.clone(),
            times: self.facts.times.clone(),
            ..self.facts.select(&source)
        }
    }
}

/// When a group's first row was.
fn start(facts: &RowFacts, group: &[usize]) -> f64 {
    facts.times.as_ref().map_or(0.0, |times| times[group[0]])
}

/// Fisher and Yates's shuffle.
fn shuffle<T>(items: &mut [T], seed: u64) {
    for last in 1..items.len() {
        items.swap(last, pick(derive_seed(seed, last as u64), last + 1));
    }
}

/// Starts a series at another of its times and wraps around, so that neighbours stay neighbours.
fn rotate<T>(series: &mut [T], time: impl Fn(&T) -> f64, turn: u64) {
    let is_start = |&at: &usize| at == 0 || time(&series[at]) != time(&series[at - 1]);
    let starts: Vec<usize> = (0..series.len()).filter(is_start).collect();
    series.rotate_left(starts[pick(turn, starts.len())]);
}

/// A number below `count`, as far through them as `bits` is through all words.
fn pick(bits: u64, count: usize) -> usize {
    ((u128::from(bits) * count as u128) >> 64) as usize
}
