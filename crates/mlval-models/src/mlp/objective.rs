//! The penalised loss of a batch, and its gradient.

use mlval_core::{Result, Training, vectorised};
use rayon::prelude::*;

use super::float::{CHUNK, NEGLIGIBLE, cells, flush};
use super::layers::Layer;
use super::network::Network;
use super::output::Output;

pub(super) const BATCH: usize = 200;
pub(super) const MOST_SHARDS: usize = 4;

/// The training rows, as the network reads them.
pub(super) struct Examples<'a> {
    cells: Vec<f32>,
    width: usize,
    truth: Vec<f32>,
    weights: Option<&'a [f64]>,
    pub output: Output,
}

impl<'a> Examples<'a> {
    pub fn new(train: &'a Training) -> Result<Self> {
        let (output, truth) = Output::new(train);
        Ok(Self {
            cells: cells(train.x(), 0, train.rows())?,
            width: train.x().width(),
            truth,
            weights: train.weights(),
            output,
        })
    }

    pub fn rows(&self) -> usize {
        self.truth.len()
    }

    /// The units of each layer of a network for these rows.
    pub fn sizes(&self, hidden: &[usize]) -> Vec<usize> {
        [&[self.width], hidden, &[self.output.units()]].concat()
    }

    fn weight(&self, row: usize) -> f64 {
        self.weights.map_or(1.0, |weights| weights[row])
    }
}

pub(super) struct Objective<'a> {
    examples: &'a Examples<'a>,
    alpha: f64,
    shards: Vec<Shard>,
    shard_rows: usize,
}

/// One thread's part of a batch. Aligned, so that no two share a cache line.
#[repr(align(128))]
struct Shard {
    layers: Vec<Layer>,
    slopes: Vec<Layer>,
    gradient: Vec<f32>,
    loss: f64,
}

impl<'a> Objective<'a> {
    pub fn new(examples: &'a Examples, network: &Network, alpha: f64) -> Self {
        let (rows, parameters) = (examples.rows().min(BATCH), network.parameters.len());
        // The parts fix the order of sums, so they depend on the work and never on the threads.
        let parts = match rows * parameters {
            ..0x4_0000 => 1,
            0x4_0000..0x80_0000 => 2,
            _ => MOST_SHARDS,
        };
        let shard_rows = rows.div_ceil(parts);
        let shard = |_| Shard {
            layers: Layer::stack(&network.sizes, shard_rows),
            slopes: Layer::stack(&network.sizes[1..], shard_rows),
            gradient: vec![0.0; parameters],
            loss: 0.0,
        };
        Self {
            examples,
            alpha,
            shards: (0..parts).map(shard).collect(),
            shard_rows,
        }
    }

    /// The loss and the gradient on the rows of `batch`, per unit of their weight.
    pub fn at(&mut self, network: &Network, batch: &[usize]) -> (f64, &[f32]) {
        let examples = self.examples;
        let weight: f64 = batch.iter().map(|&row| examples.weight(row)).sum();
        let shards = &mut self.shards[..batch.len().div_ceil(self.shard_rows)];
        (shards.par_iter_mut())
            .zip(batch.par_chunks(self.shard_rows))
            .for_each(|(shard, rows)| shard.run(network, examples, rows, weight));

        let loss: f64 = shards.iter().map(|shard| shard.loss).sum();
        let (first, others) = shards.split_at_mut(1);
        let (gradient, penalty) = (&mut first[0].gradient, self.alpha / weight);
        let gather = |(chunk, sums): (usize, &mut [f32])| {
            let (start, end) = (chunk * CHUNK, chunk * CHUNK + sums.len());
            for other in others.iter() {
                add(sums, 1.0, &other.gradient[start..end]);
            }
            let mut squares = 0.0;
            for range in network.weights() {
                let [from, to] = [range.start, range.end].map(|at| at.clamp(start, end));
                let weights = &network.parameters[from..to];
                add(&mut sums[from - start..], penalty as f32, weights);
                squares += sum_of_squares(weights);
            }
            squares
        };
        let squares: Vec<f64> = gradient
            .par_chunks_mut(CHUNK)
            .enumerate()
            .map(gather)
            .collect();
        let loss = loss + 0.5 * penalty * squares.iter().sum::<f64>();
        (loss, gradient)
    }
}

impl Shard {
    fn run(&mut self, network: &Network, examples: &Examples, rows: &[usize], batch_weight: f64) {
        let (width, last) = (examples.width, self.slopes.len() - 1);
        for (at, &row) in rows.iter().enumerate() {
            let cells = &examples.cells[row * width..][..width];
            self.layers[0].row_mut(at).copy_from_slice(cells);
        }
        network.forward(&mut self.layers, rows.len());

        let mut slopes = vec![0.0; examples.output.units()];
        self.loss = 0.0;
        for (at, &row) in rows.iter().enumerate() {
            let share = examples.weight(row) / batch_weight;
            let (outputs, truth) = (self.layers[last + 1].row(at), examples.truth[row]);
            self.loss += share * examples.output.loss(outputs, truth, &mut slopes);
            for (kept, slope) in self.slopes[last].row_mut(at).iter_mut().zip(&slopes) {
                *kept = flush((share * slope) as f32, NEGLIGIBLE);
            }
        }
        network.backward(
            &self.layers,
            &mut self.slopes,
            rows.len(),
            &mut self.gradient,
        );
    }
}

fn add(sums: &mut [f32], factor: f32, terms: &[f32]) {
    vectorised!(for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    });
}

fn sum_of_squares(values: &[f32]) -> f64 {
    const LANES: usize = 32;
    let (whole, rest) = values.as_chunks::<LANES>();
    let sums = vectorised!({
        let mut sums = [0.0; LANES];
        for values in whole {
            for (sum, value) in sums.iter_mut().zip(values) {
                *sum += value * value;
            }
        }
        sums
    });
    let terms = sums.into_iter().chain(rest.iter().map(|v| v * v));
    terms.map(f64::from).sum()
}
