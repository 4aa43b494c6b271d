//! One forest, read at each member's number of trees and depth.

use mlval_core::{Error, Features, Models, Predictions, Result, Training};
use rayon::prelude::*;

use super::bag::Bags;
use super::grow::Grower;
use super::marks::Marks;
use super::ranks::Column;
use super::{Forest, MaxFeatures};
use crate::trees::columns;
use crate::trees::nodes::Nodes;
use crate::trees::predict::{self, Snapshot};
use crate::trees::targets::{self, unit_for};

const GIB: f64 = (1u64 << 30) as f64;

/// The most that the trees of one fit may need.
const MOST_BYTES: f64 = 8.0 * GIB;

/// What a tree takes for each leaf with the branch above it, for each output, and for itself.
const BYTES_PER_LEAF: f64 = 48.0;
const BYTES_PER_OUTPUT: f64 = 16.0;
const BYTES_PER_TREE: f64 = 200.0;

/// The share of the rows that a bootstrap sample holds.
const IN_BAG: f64 = 0.632;

/// Any number of targets below this add up without overflow.
const SAFE_TO_ADD: f64 = 1e280;

pub(super) struct Grown {
    pub trees: Vec<Nodes>,
    pub members: Vec<Result<Snapshot>>,
    pub bags: Bags,
    columns: usize,
    classes: Option<usize>,
    /// The trees' outputs are in this unit, which is 1 unless the targets are huge.
    unit: f64,
}

impl Grown {
    pub fn fit(members: &[&Forest], train: &Training) -> Result<Self> {
        train.x().check_numeric()?;
        let (mut rows, numbering) = targets::read(train)?;
        let unit = unit_for(rows.iter().map(|row| row.target / SAFE_TO_ADD)).max(1.0);
        rows.iter_mut().for_each(|row| row.target /= unit);
        let (columns, classes) = (train.x().width(), train.target().as_classes());
        let classes = classes.map(|classes| classes.len());
        let usual = classes.map_or(MaxFeatures::All, |_| MaxFeatures::Sqrt);
        let bags = Bags::new(&rows, train.seed())?;
        let rank = |column| Column::new(&column, &numbering, rows.len());
        let ranked = columns::map(train.x(), rank);
        let grower = Grower {
            rows: &rows,
            columns: &ranked,
            marks: &Marks::new(ranked.iter().map(Column::marks), rows.len()),
            bags: &bags,
            classes,
            draws: members[0].features.unwrap_or(usual).of(columns),
            min_leaf: members[0].min_leaf,
        };
        let members: Vec<_> = members
            .iter()
            .map(|m| affordable(m, rows.len(), classes.unwrap_or(1)))
            .collect();
        let snapshots = || members.iter().flatten();
        let tree = |number| {
            let readers = snapshots().filter(|snapshot| number < snapshot.trees);
            grower.tree(number, &readers.map(|s| s.depth).collect::<Vec<_>>())
        };
        let count = snapshots().map(|s| s.trees).max().unwrap_or(0);
        Ok(Self {
            trees: (0..count).into_par_iter().map(tree).collect(),
            members,
            bags,
            columns,
            classes,
            unit,
        })
    }

    /// The sums of no trees, for one row.
    pub fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.classes.unwrap_or(1)]
    }

    /// Turns each row's sums over `voters(row)` trees into its prediction.
    pub fn average(&self, mut sums: Vec<f64>, voters: impl Fn(usize) -> usize) -> Predictions {
        for (row, sums) in sums.chunks_mut(self.classes.unwrap_or(1)).enumerate() {
            for sum in sums {
                *sum = (*sum / voters(row) as f64 * self.unit).clamp(f64::MIN, f64::MAX);
            }
        }
        match self.classes {
            Some(classes) => Predictions::from_probabilities(sums, classes),
            None => Predictions::Values(sums),
        }
    }
}

impl Models for Grown {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        x.check_width(self.columns)?;
        x.check_numeric()?;
        let snapshots: Vec<_> = self.members.iter().flatten().copied().collect();
        let mut sums = predict::sums(x, &self.trees, &self.zeros(), &snapshots).into_iter();
        let predictions = |member: &Result<Snapshot>| {
            let trees = member.clone()?.trees;
            Ok(self.average(sums.next().unwrap_or_default(), |_| trees))
        };
        Ok(self.members.iter().map(predictions).collect())
    }
}

/// The part of the forest that `member` reads, unless that could outgrow memory.
fn affordable(member: &Forest, rows: usize, width: usize) -> Result<Snapshot> {
    let (trees, depth) = (member.trees, member.depth.unwrap_or(usize::MAX));
    let drawn = IN_BAG * rows as f64;
    let leaves = (drawn / member.min_leaf as f64).min((depth as f64).exp2());
    let outputs = drawn.min(leaves * width as f64);
    let bytes =
        trees as f64 * (leaves * BYTES_PER_LEAF + outputs * BYTES_PER_OUTPUT + BYTES_PER_TREE);
    if bytes > MOST_BYTES {
        return Err(Error::fit(format!(
            "a forest of {trees} trees on {rows} rows could take {:.1} GiB, but the limit is {} \
             GiB; lower trees or depth, or raise min-leaf",
            bytes / GIB,
            MOST_BYTES / GIB
        )));
    }
    Ok(Snapshot { trees, depth })
}
