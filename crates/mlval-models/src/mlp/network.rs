//! The parameters of a network, and the passes through it.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};
use rand::{Rng, RngExt};

use mlval_core::vectorised;

use super::layers::Layer;

#[derive(Clone)]
pub(super) struct Network {
    /// The units of each layer, from the inputs to the outputs.
    pub sizes: Vec<usize>,
    /// From each layer to the next: the weights that leave each unit, and then the biases.
    pub parameters: Vec<f32>,
    links: Vec<Range<usize>>,
}

impl Network {
    /// Draws weights and biases by Glorot's uniform rule.
    pub fn new(sizes: Vec<usize>, random: &mut impl Rng) -> Self {
        let (mut parameters, mut links) = (Vec::new(), Vec::new());
        for &[from, to] in sizes.array_windows() {
            let bound = (6.0 / (from + to) as f32).sqrt();
            let link = parameters.len()..parameters.len() + (from + 1) * to;
            let draw = |_| bound * (2.0 * random.random::<f32>() - 1.0);
            parameters.extend(link.clone().map(draw));
            links.push(link);
        }
        Self {
            sizes,
            parameters,
            links,
        }
    }

    /// Where the weights, as opposed to the biases, lie among the parameters.
    pub fn weights(&self) -> impl Iterator<Item = Range<usize>> {
        let links = self.links.iter().zip(&self.sizes[1..]);
        links.map(|(link, biases)| link.start..link.end - biases)
    }

    /// What leads from the layer at `depth` to the next, with the biases in the last column.
    fn link(&self, depth: usize) -> MatRef<'_, f32> {
        let values = &self.parameters[self.links[depth].clone()];
        MatRef::from_column_major_slice(values, self.sizes[depth + 1], self.sizes[depth] + 1)
    }

    /// Fills the later layers from the first.
    pub fn forward(&self, layers: &mut [Layer], rows: usize) {
        for depth in 0..self.links.len() {
            let (earlier, later) = layers.split_at_mut(depth + 1);
            let (from, to) = (earlier[depth].extended(rows), &mut later[0]);
            multiply(to.matrix_mut(rows), self.link(depth), from);
            if depth + 1 < self.links.len() {
                rectify(to.padded_mut(rows));
            }
        }
    }

    /// Writes the gradient of the loss, given in the last of `slopes` its slope at each output.
    /// `slopes` has no layer for the inputs.
    pub fn backward(
        &self,
        layers: &[Layer],
        slopes: &mut [Layer],
        rows: usize,
        gradient: &mut [f32],
    ) {
        for depth in (0..self.links.len()).rev() {
            let (from, to) = (self.sizes[depth], self.sizes[depth + 1]);
            let (earlier, later) = slopes.split_at_mut(depth);
            let after = later[0].matrix(rows);
            let part = &mut gradient[self.links[depth].clone()];
            let part = MatMut::from_column_major_slice_mut(part, to, from + 1);
            multiply(part, after, layers[depth].extended(rows).transpose());
            if let Some(before) = earlier.last_mut() {
                let weights = self.link(depth).subcols(0, from);
                multiply(before.matrix_mut(rows), weights.transpose(), after);
                keep_active(before.padded_mut(rows), layers[depth].padded(rows));
            }
        }
    }
}

fn multiply(product: MatMut<f32>, left: MatRef<f32>, right: MatRef<f32>) {
    matmul(product, Accum::Replace, left, right, 1.0, Par::Seq);
}

fn rectify(values: &mut [f32]) {
    vectorised!(for value in values {
        // Unlike `max`, this lets the NaN of an overflow show.
        *value = if *value < 0.0 { 0.0 } else { *value };
    });
}

fn keep_active(slopes: &mut [f32], values: &[f32]) {
    vectorised!(for (slope, &value) in slopes.iter_mut().zip(values) {
        *slope = if value > 0.0 { *slope } else { 0.0 };
    });
}
