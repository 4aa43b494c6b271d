//! Fits many candidates on one set of bins, with one run of trees for each depth and rate.

use mlval_core::{Error, Features, Models, Note, Predictions, Result, Training};
use rayon::prelude::*;

use super::grow::Grower;
use super::histogram::Table;
use super::loss::{Link, Loss};
use super::{Boost, WORK_PER_TASK};
use crate::trees::bins::bin_columns;
use crate::trees::nodes::Nodes;
use crate::trees::predict::{Snapshot, sums};

/// A fit whose trees and scores could need more is refused.
const MOST_BYTES: f64 = (8_u64 << 30) as f64;

pub(super) struct Boosted {
    link: Link,
    start: Vec<f64>,
    columns: usize,
    runs: Vec<Run>,
    /// Each member's run, or why it has none.
    members: Vec<Result<usize>>,
    is_too_light: bool,
}

struct Run {
    /// The member with the most rounds.
    longest: Boost,
    trees: Vec<Nodes>,
    /// One for each of its members, in their order.
    snapshots: Vec<Snapshot>,
}

impl Boosted {
    pub fn fit(members: &[&Boost], train: &Training) -> Result<Self> {
        train.x().check_numeric()?;
        let (loss, link) = Loss::new(train)?;
        let (outputs, mut runs) = (loss.start().len(), Vec::new());
        let enrol = |member: &&Boost| {
            member.check_size(train.rows(), outputs)?;
            Ok(Run::enrol(&mut runs, member, outputs))
        };
        let members = members.iter().map(enrol).collect();
        let table = Table::new(bin_columns(train), train.rows());
        let boost = |run: &mut Run| run.trees = run.longest.trees(&table, &loss);
        runs.par_iter_mut().with_max_len(1).for_each(boost);
        Ok(Self {
            link,
            start: loss.start().to_vec(),
            columns: train.x().width(),
            runs,
            members,
            is_too_light: loss.is_too_light(),
        })
    }
}

impl Run {
    /// Returns the place of the run that now serves `member`.
    fn enrol(runs: &mut Vec<Self>, member: &Boost, outputs: usize) -> usize {
        let serves = |run: &Self| run.longest.shares_trees_with(member);
        let place = runs.iter().position(serves).unwrap_or(runs.len());
        if place == runs.len() {
            runs.push(Self {
                longest: *member,
                trees: Vec::new(),
                snapshots: Vec::new(),
            });
        }
        let run = &mut runs[place];
        run.longest.rounds = run.longest.rounds.max(member.rounds);
        run.snapshots.push(Snapshot {
            trees: member.rounds * outputs,
            depth: member.depth,
        });
        place
    }
}

impl Models for Boosted {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        x.check_width(self.columns)?;
        x.check_numeric()?;
        let scores = |run: &Run| sums(x, &run.trees, &self.start, &run.snapshots).into_iter();
        let mut scores: Vec<_> = self.runs.iter().map(scores).collect();
        let predict = |run: &Result<usize>| {
            let scores = scores[run.clone()?].next().unwrap_or_default();
            Ok(self.link.predictions(scores))
        };
        Ok(self.members.iter().map(predict).collect())
    }

    fn notes(&self, _member: usize) -> Vec<Note> {
        let warning = "boost found too little weight to split, and predicts a constant; give it \
                       more rows, or scale the weights so that a typical row weighs 1";
        Vec::from_iter(self.is_too_light.then(|| Note::Warning(warning.to_owned())))
    }
}

impl Boost {
    /// Whether one's trees are the first of the other's.
    fn shares_trees_with(&self, other: &Self) -> bool {
        (self.depth, self.rate) == (other.depth, other.rate)
    }

    fn check_size(&self, rows: usize, outputs: usize) -> Result<()> {
        let leaves = (self.depth as f64).exp2().min(rows as f64);
        let tree = (size_of::<Nodes>() as f64) + 48.0 * leaves;
        let bytes = outputs as f64 * (self.rounds as f64 * tree + 4.0 * rows as f64);
        if bytes <= MOST_BYTES {
            return Ok(());
        }
        Err(Error::fit(format!(
            "boost: {} rounds of depth {} could need {:.1} GiB on these rows, but the limit is {} \
             GiB; use fewer rounds or less depth",
            self.rounds,
            self.depth,
            bytes / f64::from(1 << 30),
            MOST_BYTES / f64::from(1 << 30),
        )))
    }

    /// The trees of each round, one round after another.
    fn trees(&self, table: &Table, loss: &Loss) -> Vec<Nodes> {
        let (rows, outputs) = (table.rows(), loss.start().len());
        let start = loss.start().iter();
        let mut scores: Vec<_> = start.map(|&start| vec![start as f32; rows]).collect();
        let tasks = outputs * table.work(rows) / WORK_PER_TASK;
        let tasks = tasks.clamp(1, outputs.min(2 * rayon::current_num_threads()));
        let grower = |_| Grower::new(table, self.depth, self.rate);
        let mut growers: Vec<_> = (0..tasks).map(grower).collect();
        let share = outputs.div_ceil(tasks);
        let mut trees = Vec::with_capacity(self.rounds * outputs);
        for _ in 0..self.rounds {
            let round = loss.round(&scores);
            let shares = scores.par_chunks_mut(share).zip(&mut growers).enumerate();
            trees.par_extend(shares.flat_map_iter(|(task, (scores, grower))| {
                let (outputs, round) = (scores.iter_mut().zip(task * share..), &round);
                outputs.map(move |(scores, output)| grower.grow(round, output, scores))
            }));
        }
        trees
    }
}
