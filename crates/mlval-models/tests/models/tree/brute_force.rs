use mlval_models::Tree;
use ndarray::Array2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{close, dataset, outputs};

/// CART straight from its definition. A class is a row of 0s and a 1, so that the Gini impurity is
/// a squared error too.
struct BruteForce {
    x: Array2<f64>,
    y: Array2<f64>,
    weights: Vec<f64>,
    min_leaf: usize,
    /// Rows to predict: the training rows, then others that test the thresholds.
    probes: Array2<f64>,
    /// What the tree under test predicts for them, at depths 1, 2 and so on.
    by_depth: Vec<Vec<f64>>,
}

impl BruteForce {
    fn mean(&self, rows: &[usize]) -> Vec<f64> {
        let total: f64 = rows.iter().map(|&row| self.weights[row]).sum();
        let sum = |k| {
            rows.iter()
                .map(|&row| self.weights[row] * self.y[[row, k]])
                .sum::<f64>()
        };
        (0..self.y.ncols()).map(|k| sum(k) / total).collect()
    }

    fn error(&self, rows: &[usize]) -> f64 {
        let mean = self.mean(rows);
        let squared = |row| {
            (self.y.row(row).iter().zip(&mean))
                .map(|(y, m)| (y - m).powi(2))
                .sum::<f64>()
        };
        rows.iter()
            .map(|&row| self.weights[row] * squared(row))
            .sum()
    }

    fn part(x: &Array2<f64>, rows: &[usize], (column, threshold): (usize, f64)) -> [Vec<usize>; 2] {
        <(Vec<_>, Vec<_>)>::into(rows.iter().partition(|&&row| x[[row, column]] <= threshold))
    }

    /// The lowest threshold of each column that has a best split.
    fn best_splits(&self, rows: &[usize]) -> Vec<(usize, f64)> {
        let mut splits = Vec::new();
        for column in 0..self.x.ncols() {
            let mut values: Vec<f64> = rows.iter().map(|&row| self.x[[row, column]]).collect();
            values.sort_by(f64::total_cmp);
            values.dedup();
            for split in values
                .windows(2)
                .map(|pair| (column, (pair[0] + pair[1]) / 2.0))
            {
                let [left, right] = Self::part(&self.x, rows, split);
                if left.len().min(right.len()) >= self.min_leaf {
                    splits.push((split, self.error(&left) + self.error(&right)));
                }
            }
        }
        let least = splits
            .iter()
            .map(|split| split.1)
            .fold(f64::INFINITY, f64::min);
        splits.retain(|split| split.1 < least + 1e-9 && self.error(rows) > 1e-9);
        splits.dedup_by_key(|((column, _), _)| *column);
        splits.into_iter().map(|(split, _)| split).collect()
    }

    /// Whether some choice between tied columns gives the predictions, from this node down.
    fn explains(&self, rows: &[usize], probes: &[usize], depth: usize) -> bool {
        let mean = self.mean(rows);
        let holds = |made: &Vec<f64>| {
            probes
                .iter()
                .all(|probe| close(&made[probe * mean.len()..][..mean.len()], &mean))
        };
        if depth > 0 && !holds(&self.by_depth[depth - 1]) {
            return false;
        }
        let splits = self.best_splits(rows);
        if splits.is_empty() || depth == self.by_depth.len() {
            return self.by_depth[depth..].iter().all(holds);
        }
        splits.into_iter().any(|split| {
            let rows = Self::part(&self.x, rows, split);
            let probes = Self::part(&self.probes, probes, split);
            (0..2).all(|side| self.explains(&rows[side], &probes[side], depth + 1))
        })
    }
}

#[test]
fn every_split_is_one_that_brute_force_finds() {
    for seed in 0..400 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (rows, width) = (random.random_range(6..60), random.random_range(1..5));
        let styles: Vec<(i32, f64)> = (0..width)
            .map(|_| ([1, 3, 50][random.random_range(0..3)], random.random()))
            .collect();
        let probes = Array2::from_shape_fn((rows + 60, width), |(row, column)| {
            let (reach, zeros) = styles[column];
            match (row < rows, random.random_bool(zeros)) {
                (true, true) => 0.0,
                (true, false) => f64::from(random.random_range(-reach..=reach)),
                (false, _) => f64::from(random.random_range(-4 * reach..=4 * reach)) / 4.0,
            }
        });
        let x = probes.slice(ndarray::s![..rows, ..]).to_owned();
        let classes = [None, Some(2), Some(3), Some(6)][seed as usize % 4];
        let targets: Vec<f64> = (0..rows)
            .map(|row| match classes {
                Some(count) if row < count => row as f64,
                _ => random.random_range(0..classes.unwrap_or(20)) as f64,
            })
            .collect();
        let y = Array2::from_shape_fn((rows, classes.unwrap_or(1)), |(row, k)| match classes {
            Some(_) => f64::from(targets[row] == k as f64),
            None => targets[row],
        });
        let mut data = dataset(x.clone(), &targets, classes.is_some());
        let mut weights = vec![1.0; rows];
        if random.random() {
            weights[1..].fill_with(|| f64::from(random.random_range(0..5)) / 4.0);
            data = data.with_weights(weights.clone()).unwrap();
        }
        let min_leaf = [1, 1, 2, 5][random.random_range(0..4)];
        let tree = Tree::new().min_leaf(min_leaf);
        let by_depth = (1..8)
            .map(|depth| outputs(tree.depth(depth), &data, &probes))
            .collect();
        let taking_part: Vec<usize> = (0..rows).filter(|&row| weights[row] > 0.0).collect();
        let all: Vec<usize> = (0..probes.nrows()).collect();
        let reference = BruteForce {
            x,
            y,
            weights,
            min_leaf,
            probes,
            by_depth,
        };
        assert!(reference.explains(&taking_part, &all, 0), "seed {seed}");
    }
}
