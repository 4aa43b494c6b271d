//! Copies of a row stand on both sides of a split.

use mlval_split::derive_seed;
use rayon::prelude::*;

use crate::findings::support::columns::as_numbers;
use crate::findings::support::numbers::{canonical, distinct, ordered, ties};
use crate::findings::support::words::{number, percent};
use crate::findings::{Case, Evidence};

const FEWEST_COPIES: usize = 5;
const LEAST_SHARE: f64 = 0.02;
/// A column with no more values than this is discrete.
const MOST_DISCRETE_VALUES: usize = 32;
const MOST_COLUMNS_LEFT_OUT: usize = 16;
const FIRST_COLUMNS: usize = 4;

pub fn check(case: &Case<'_>) -> Option<Evidence> {
    let enough = FEWEST_COPIES.max((LEAST_SHARE * case.data.rows() as f64 / 2.0) as usize);
    let mut rows = Rows::new(case);
    // Rows that differ in the first columns are no copies, and that settles most data.
    let later = rows
        .columns
        .split_off(FIRST_COLUMNS.min(rows.columns.len()));
    if !later.is_empty() && count_copies(rows.hashes(|row, _| row)) < enough {
        return None;
    }
    rows.columns.extend(later);
    let hashes = rows.hashes(|row, _| row);
    let copies = count_copies(hashes.clone());
    if copies < enough || are_inevitable(case, &rows, &hashes, copies) {
        return None;
    }
    let (tested, unseen) = unseen_predictions(case, &hashes)?;
    let share = 1.0 - unseen.len() as f64 / tested as f64;
    if share < LEAST_SHARE {
        return None;
    }
    Some(Evidence::from(format!(
        "{copies} of {} rows repeat another in every feature and the target, so {} of the test rows \
         were also trained on.{} Unless new rows will repeat old ones too, remove the copies, or \
         give them one id and name it with --group.",
        hashes.len(),
        percent(share),
        score_without(case, &unseen).unwrap_or_default(),
    )))
}

/// The rows, as sums of their cells' hashes. Ids are left out, since they would hide copies.
struct Rows<'a> {
    features: &'a ndarray::Array2<f64>,
    columns: Vec<usize>,
    target: Vec<f64>,
}

impl<'a> Rows<'a> {
    fn new(case: &Case<'a>) -> Self {
        Self {
            features: case.data.features(),
            columns: (0..case.data.columns().len())
                .filter(|c| !case.ids.contains(c))
                .collect(),
            target: as_numbers(case.data.target()),
        }
    }

    fn cell(&self, row: usize, column: usize) -> u64 {
        derive_seed(
            column as u64,
            canonical(self.features[[row, column]]).to_bits(),
        )
    }

    /// `source(row, column)` is the row from which each cell is taken.
    fn hashes(&self, source: impl Fn(usize, usize) -> usize + Sync) -> Vec<u64> {
        let hash = |(row, &target): (usize, &f64)| {
            let cells = self
                .columns
                .iter()
                .map(|&column| self.cell(source(row, column), column));
            cells.fold(
                derive_seed(u64::MAX, canonical(target).to_bits()),
                u64::wrapping_add,
            )
        };
        self.target
            .par_iter()
            .with_min_len(1024)
            .enumerate()
            .map(hash)
            .collect()
    }
}

fn count_copies(mut hashes: Vec<u64>) -> usize {
    let rows = hashes.len();
    hashes.sort_unstable();
    hashes.dedup();
    rows - hashes.len()
}

/// Whether equal rows come of having few possible rows. Then cells that are dealt out afresh collide
/// too, or, where the columns are related, rows that differ in one cell are about as common.
fn are_inevitable(case: &Case<'_>, rows: &Rows<'_>, hashes: &[u64], copies: usize) -> bool {
    let by_target = ordered(&rows.target);
    let mut peers = vec![&by_target[..]; hashes.len()];
    if case.data.target().as_classes().is_some() {
        ties(&by_target).for_each(|tie| tie.iter().for_each(|&(_, row)| peers[row] = tie));
    }
    let seed = case.seed;
    let dealt = rows.hashes(|row, column| {
        let draw = derive_seed(derive_seed(seed, column as u64), row as u64);
        peers[row][(draw % peers[row].len() as u64) as usize].1
    });
    if 2 * count_copies(dealt) >= copies {
        return true;
    }
    let mut sorted = hashes.to_vec();
    sorted.sort_unstable();
    let repeated = sorted
        .chunk_by(u64::eq)
        .filter(|rows| rows.len() > 1)
        .count();
    let near_copies = |&column: &usize| {
        let without = (0..)
            .zip(hashes)
            .map(|(row, hash)| hash.wrapping_sub(rows.cell(row, column)));
        count_copies(without.collect()).saturating_sub(copies)
    };
    let discrete = rows
        .columns
        .iter()
        .filter(|&&c| distinct(&case.sample.columns[c]) <= MOST_DISCRETE_VALUES);
    discrete
        .take(MOST_COLUMNS_LEFT_OUT)
        .map(near_copies)
        .sum::<usize>()
        >= repeated
}

/// The number of out-of-fold predictions, and the places of those whose fit saw no copy of the row.
fn unseen_predictions(case: &Case<'_>, hashes: &[u64]) -> Option<(usize, Vec<usize>)> {
    let mut known = hashes.to_vec();
    known.sort_unstable();
    let kinds: Vec<usize> = hashes
        .iter()
        .map(|hash| known.partition_point(|k| k < hash))
        .collect();
    let (mut last_trained, mut is_unseen) = (vec![usize::MAX; hashes.len()], Vec::new());
    for (index, split) in case.splits()?.iter().enumerate() {
        split
            .train
            .iter()
            .for_each(|&row| last_trained[kinds[row]] = index);
        is_unseen.extend(
            split
                .test
                .iter()
                .map(|&row| last_trained[kinds[row]] != index),
        );
    }
    Some((
        is_unseen.len(),
        (0..is_unseen.len())
            .filter(|&place| is_unseen[place])
            .collect(),
    ))
}

fn score_without(case: &Case<'_>, unseen: &[usize]) -> Option<String> {
    let place = case.best()?;
    let (model, metric) = (&case.evaluations[place], &case.metric);
    let predictions = model.predictions().ok()?;
    let all = predictions.beside(model.tested_facts()).ok()?;
    Some(format!(
        " Without them, the {} of {} goes from {} to {}.",
        metric.info().name,
        case.model_name(place),
        number(case.ranked[0].1),
        number(metric.score(&all.select(unseen).view()).ok()?),
    ))
}
