//! Many penalties from the first step of an eigendecomposition, which is a small part of its cost.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::evd::tridiag::{tridiag_in_place, tridiag_in_place_scratch};
use faer::linalg::householder::{
    apply_block_householder_sequence_on_the_left_in_place_scratch as reflection_scratch,
    apply_block_householder_sequence_on_the_left_in_place_with_conj as reflect,
    apply_block_householder_sequence_transpose_on_the_left_in_place_with_conj as reflect_back,
};
use faer::linalg::qr::no_pivoting::factor::recommended_block_size;
use faer::{Col, ColRef, Conj, Mat, MatRef, Par};

/// A Gram matrix as Q·T·Qᵀ, where T is tridiagonal. A penalty adds to the diagonal of T alone.
pub struct Tridiagonal {
    /// T in units of `largest`, and below it the reflections that make up Q.
    reduced: Mat<f64>,
    blocks: Mat<f64>,
    /// The largest cell of the Gram matrix.
    largest: f64,
}

impl Tridiagonal {
    /// Reads the lower triangle. `None` if there is nothing to reduce.
    pub fn new(gram: MatRef<'_, f64>) -> Option<Self> {
        let (size, largest) = (gram.nrows(), gram.diagonal().column_vector().norm_max());
        if size < 2 || !largest.is_normal() {
            return None;
        }
        let mut reduced = Mat::from_fn(size, size, |i, j| gram[(i, j)] / largest);
        let mut blocks = Mat::zeros(recommended_block_size::<f64>(size, size), size - 1);
        let scratch = tridiag_in_place_scratch::<f64>(size, Par::Seq, Default::default());
        tridiag_in_place(
            reduced.as_mut(),
            blocks.as_mut(),
            Par::Seq,
            MemStack::new(&mut MemBuffer::new(scratch)),
            Default::default(),
        );
        Some(Self {
            reduced,
            blocks,
            largest,
        })
    }

    /// Solves `(gram + alpha) · x = right` for each of `alphas`; `None` where an eigenvalue is
    /// below `least`, as a share of the largest cell.
    pub fn solve(
        &self,
        right: ColRef<'_, f64>,
        alphas: &[f64],
        least: f64,
    ) -> Vec<Option<Col<f64>>> {
        let (size, blocks) = (right.nrows(), self.blocks.as_ref());
        let basis = self.reduced.get(1.., ..size - 1);
        let scratch = reflection_scratch::<f64>(size - 1, blocks.nrows(), alphas.len());
        let mut scratch = MemBuffer::new(scratch);
        let stack = MemStack::new(&mut scratch);

        let mut rotated = Mat::from_fn(size, 1, |i, _| right[i] / self.largest);
        reflect_back(
            basis,
            blocks,
            Conj::No,
            rotated.get_mut(1.., ..),
            Par::Seq,
            stack,
        );
        let mut all = Mat::from_fn(size, alphas.len(), |i, _| rotated[(i, 0)]);
        // Small pivots need not show a small eigenvalue, but the signs of shifted pivots do.
        let is_sound = |alpha: f64| alpha > least || self.pivots(alpha - least).all(|p| p > 0.0);
        let mut sound = Vec::with_capacity(alphas.len());
        for (at, alpha) in alphas.iter().map(|alpha| alpha / self.largest).enumerate() {
            sound.push(is_sound(alpha));
            self.divide(all.col_as_slice_mut(at), alpha);
        }
        reflect(
            basis,
            blocks,
            Conj::No,
            all.get_mut(1.., ..),
            Par::Seq,
            stack,
        );
        let solved = all.col_iter().zip(sound);
        solved
            .map(|(x, sound)| sound.then(|| x.to_owned()))
            .collect()
    }

    /// The cell of T that joins row `i` to the one above.
    fn link(&self, i: usize) -> f64 {
        match (1..self.reduced.nrows()).contains(&i) {
            true => self.reduced[(i, i - 1)],
            false => 0.0,
        }
    }

    /// Of the elimination of T + `shift`.
    fn pivots(&self, shift: f64) -> impl Iterator<Item = f64> {
        (0..self.reduced.nrows()).scan(1.0, move |pivot, i| {
            *pivot = self.reduced[(i, i)] + shift - self.link(i).powi(2) / *pivot;
            Some(*pivot)
        })
    }

    /// Divides `x` by T + `shift`.
    fn divide(&self, x: &mut [f64], shift: f64) {
        let inverses = Vec::from_iter(self.pivots(shift).map(f64::recip));
        for i in 1..x.len() {
            x[i] -= self.link(i) * inverses[i - 1] * x[i - 1];
        }
        let mut later = 0.0;
        for i in (0..x.len()).rev() {
            x[i] = (x[i] - self.link(i + 1) * later) * inverses[i];
            later = x[i];
        }
    }
}
