//! One machine for each pair of classes.

use linfa_svm::Svm;
use mlval_core::Result;
use ndarray::{ArrayView1, ArrayView2};
use rayon::prelude::*;

use super::Solver;
use super::memory::Kernel;
use crate::guard;

/// The score of a class that training lacks: below any that votes can give.
const ABSENT: f64 = -1.0;

pub(super) struct Pairs {
    pairs: Vec<Pair>,
    /// The score of each class before any machine has spoken.
    start: Vec<f64>,
}

struct Pair {
    first: usize,
    second: usize,
    /// A positive decision value speaks for `second`.
    machine: Svm<f64, bool>,
}

impl Pairs {
    pub(super) fn fit(
        solver: &Solver,
        cells: ArrayView2<f64>,
        codes: &[u32],
        classes: usize,
    ) -> Result<Self> {
        let mut rows_of = vec![Vec::new(); classes];
        for (row, &code) in codes.iter().enumerate() {
            rows_of[code as usize].push(row);
        }
        let present: Vec<usize> = (0..classes).filter(|&c| !rows_of[c].is_empty()).collect();
        let pairs: Vec<(usize, usize)> = (present.iter().enumerate())
            .flat_map(|(at, &first)| present[at + 1..].iter().map(move |&second| (first, second)))
            .collect();

        // The largest kernel is refused before any time goes into the others.
        let sizes = pairs
            .iter()
            .map(|&(a, b)| rows_of[a].len() + rows_of[b].len());
        Kernel::new(sizes.max().unwrap_or(0), solver.memory)?;

        let fit = |&(first, second): &(usize, usize)| {
            let mut rows = [&rows_of[first][..], &rows_of[second]].concat();
            rows.sort();
            let sides = rows.iter().map(|&row| codes[row] as usize == second);
            let machine = solver.separate(guard::gather(cells, &rows).view(), sides.collect())?;
            Ok(Pair {
                first,
                second,
                machine,
            })
        };
        let start = |rows: &Vec<usize>| if rows.is_empty() { ABSENT } else { 0.0 };
        Ok(Self {
            pairs: pairs.par_iter().map(fit).collect::<Result<_>>()?,
            start: rows_of.iter().map(start).collect(),
        })
    }

    pub(super) fn machines(&self) -> impl Iterator<Item = &Svm<f64, bool>> {
        self.pairs.iter().map(|pair| &pair.machine)
    }

    /// Writes one score for each class.
    pub(super) fn score(&self, row: ArrayView1<f64>, scores: &mut [f64]) {
        // `weighted_sum` leaves out the intercept, which is minus `rho`.
        let decide = |pair: &Pair| pair.machine.weighted_sum(&row) - pair.machine.rho;
        if let ([pair], [first, second]) = (&self.pairs[..], &mut *scores) {
            *second = decide(pair);
            *first = -*second;
            return;
        }
        scores.copy_from_slice(&self.start);
        let mut margins = vec![0.0; scores.len()];
        for pair in &self.pairs {
            let value = decide(pair);
            scores[if value > 0.0 { pair.second } else { pair.first }] += 1.0;
            margins[pair.second] += value;
            margins[pair.first] -= value;
        }
        for (score, margin) in scores.iter_mut().zip(margins) {
            *score += margin / (3.0 * (margin.abs() + 1.0));
        }
    }
}
