use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, MatRef, Par};
use mlval_core::{Result, Training, vectorised};
use rayon::prelude::*;

use super::link;
use super::{Loss, Point, add_gram, add_scaled, dot};
use crate::linear::fit::too_large;
use crate::linear::outputs::Outputs;

/// A block stays in cache between its two products. A power of two would make its columns collide.
const BLOCK: usize = 248;
/// Blocks are summed in at most this many parts, whatever the number of threads.
const MOST_PARTS: usize = 8;
/// Below this many multiplications, waking another thread costs more than it saves.
const LEAST_PARALLEL_WORK: usize = 1 << 18;
/// The most cells that the parts of one sum may hold between them.
const MOST_PARTIAL_CELLS: usize = 1 << 22;

/// A sample takes every so many blocks.
const THINNING: usize = 8;
/// A sample with fewer rows of some class than this, for each term of an output, tells too little.
const FEWEST_ROWS_PER_TERM: usize = 20;

/// A loss summed over a centred copy of the rows.
pub struct Design {
    kind: Kind,
    means: Vec<f64>,
    start: Vec<f64>,
    blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Squared,
    Binary,
    Multinomial,
}

#[derive(Clone)]
struct Block {
    /// One column after another, the last of them all ones.
    cells: Vec<f64>,
    /// The number, or the class's place among those seen.
    truth: Vec<f64>,
    weights: Vec<f64>,
}

impl Design {
    pub fn new(train: &Training, outputs: &Outputs) -> Result<Self> {
        let (rows, width) = (train.rows(), train.x().width());
        let summary = train.summary();
        if !summary.iter().all(|c| (c.variance * c.weight).is_finite()) {
            return Err(too_large());
        }
        let means: Vec<f64> = summary.iter().map(|column| column.mean).collect();
        let weights = train.weights().map_or_else(|| vec![1.0; rows], Vec::from);
        let (kind, truth, intercepts) = match outputs {
            Outputs::Value => {
                let truth = train.values()?;
                let mean = dot(truth, &weights) / weights.iter().sum::<f64>();
                (Kind::Squared, truth.to_vec(), vec![mean])
            }
            Outputs::Classes { seen, .. } => {
                let mut totals = vec![0.0; seen.len()];
                let places = train
                    .classes()?
                    .0
                    .iter()
                    .zip(&weights)
                    .map(|(code, weight)| {
                        let place = seen.partition_point(|class| class < code);
                        totals[place] += weight;
                        place as f64
                    });
                let truth = places.collect();
                let logs: Vec<f64> = totals.into_iter().map(f64::ln).collect();
                match logs[..] {
                    // A lone class leaves nothing to learn, as a target of zeros does.
                    [_] => (Kind::Squared, truth, vec![0.0]),
                    [first, second] => (Kind::Binary, truth, vec![second - first]),
                    _ => (Kind::Multinomial, truth, logs),
                }
            }
        };

        let block = |buffer: &mut Vec<f64>, index: usize| {
            let range = index * BLOCK..rows.min((index + 1) * BLOCK);
            buffer.resize(range.len() * width, 0.0);
            train.x().copy_rows(range.start, buffer);
            let mut cells = Vec::with_capacity(range.len() * (width + 1));
            for (column, mean) in means.iter().enumerate() {
                cells.extend(buffer.chunks_exact(width).map(|row| row[column] - mean));
            }
            cells.resize(range.len() * (width + 1), 1.0);
            Block {
                cells,
                truth: truth[range.clone()].to_vec(),
                weights: weights[range].to_vec(),
            }
        };
        let blocks = (0..rows.div_ceil(BLOCK)).into_par_iter();
        let blocks = blocks.with_min_len(LEAST_PARALLEL_WORK.div_ceil(BLOCK * (width + 1)));
        let terms = |intercept| std::iter::repeat_n(0.0, width).chain([intercept]);
        Ok(Self {
            kind,
            start: intercepts.into_iter().flat_map(terms).collect(),
            blocks: blocks.map_init(Vec::new, block).collect(),
            means,
        })
    }

    /// How many blocks make one part of a sum with this many cells.
    fn part_length(&self, cells: usize) -> usize {
        let parts = (MOST_PARTIAL_CELLS / cells).clamp(1, MOST_PARTS);
        let fewest = LEAST_PARALLEL_WORK.div_ceil(BLOCK * cells);
        self.blocks.len().div_ceil(parts).max(fewest)
    }

    fn part_at(&self, blocks: &[Block], terms: &[f64]) -> Point {
        let stride = self.means.len() + 1;
        let outputs = terms.len() / stride;
        let terms = MatRef::from_column_major_slice(terms, stride, outputs);
        let (mut value, mut gradient) = (0.0, vec![0.0; stride * outputs]);
        let (mut chances, mut errors) = (Vec::with_capacity(blocks.len()), Vec::new());
        for block in blocks {
            let rows = block.truth.len();
            let x = MatRef::from_column_major_slice(&block.cells, rows, stride);
            let mut sums = vec![0.0; rows * outputs];
            let product = MatMut::from_column_major_slice_mut(&mut sums, rows, outputs);
            matmul(product, Accum::Add, x, terms, 1.0, Par::Seq);
            errors.resize(sums.len(), 0.0);
            value += block.judge(self.kind, &mut sums, &mut errors);
            let errors = MatRef::from_column_major_slice(&errors, rows, outputs);
            let gradient = MatMut::from_column_major_slice_mut(&mut gradient, stride, outputs);
            matmul(gradient, Accum::Add, x.transpose(), errors, 1.0, Par::Seq);
            chances.push(sums);
        }
        Point {
            value,
            gradient,
            chances,
        }
    }

    fn part_hessian(&self, blocks: &[Block], chances: &[Vec<f64>], set: &[usize]) -> Mat<f64> {
        let stride = self.means.len() + 1;
        let by_output: Vec<&[usize]> = set.chunk_by(|a, b| a / stride == b / stride).collect();
        let mut hessian = Mat::zeros(set.len(), set.len());
        let mut scaled = Vec::new();
        // Adds the products of the columns of `terms`, each row times the root of its weight and
        // of a + b·chance + c·chance².
        let mut add = |mut sum: MatMut<'_, f64>, terms: &[&[usize]], [a, b, c]: [f64; 3]| {
            for (block, chances) in blocks.iter().zip(chances) {
                let (rows, mut roots) = (block.truth.len(), [0.0; BLOCK]);
                scaled.resize(rows * sum.ncols(), 0.0);
                let mut outs = scaled.chunks_exact_mut(rows);
                for terms in terms {
                    let chances = &chances[terms[0] / stride * rows..][..rows];
                    vectorised!({
                        let known = block.weights.iter().zip(chances);
                        for (root, (weight, chance)) in roots.iter_mut().zip(known) {
                            *root = (weight * (a + chance * (b + c * chance))).sqrt();
                        }
                        for (term, out) in terms.iter().zip(&mut outs) {
                            let column = &block.cells[term % stride * rows..][..rows];
                            for ((out, x), root) in out.iter_mut().zip(column).zip(&roots) {
                                *out = x * root;
                            }
                        }
                    });
                }
                let scaled = MatRef::from_column_major_slice(&scaled, rows, sum.ncols());
                add_gram(sum.as_mut(), scaled);
            }
        };
        if by_output.len() > 1 {
            add(hessian.as_mut(), &by_output, [0.0, 0.0, 1.0]);
            hessian *= faer::Scale(-1.0);
        }
        let mut first = 0;
        for terms in by_output {
            let mut own = hessian.submatrix_mut(first, first, terms.len(), terms.len());
            own.fill(0.0);
            match self.kind {
                Kind::Squared => add(own, &[terms], [1.0, 0.0, 0.0]),
                _ => add(own, &[terms], [0.0, 1.0, -1.0]),
            }
            first += terms.len();
        }
        hessian
    }
}

impl Block {
    /// Turns `sums` into predictions, writes the loss's derivative by each, and returns the loss.
    fn judge(&self, kind: Kind, sums: &mut [f64], errors: &mut [f64]) -> f64 {
        let rows = self.truth.len();
        let losses = &mut [0.0; BLOCK][..rows];
        match kind {
            Kind::Squared => {
                for ((loss, sum), truth) in losses.iter_mut().zip(&*sums).zip(&self.truth) {
                    *loss = (sum - truth).powi(2) / 2.0;
                }
            }
            Kind::Binary => link::sigmoid_with_losses(sums, &self.truth, losses),
            Kind::Multinomial => {
                for (row, loss) in losses.iter_mut().enumerate() {
                    *loss = -sums[self.truth[row] as usize * rows + row];
                }
                let (largest, divisors) = link::softmax(sums, rows);
                for ((loss, largest), divisor) in losses.iter_mut().zip(largest).zip(divisors) {
                    *loss = (*loss + largest) + divisor.ln();
                }
            }
        }
        let outputs = errors.chunks_exact_mut(rows).zip(sums.chunks_exact(rows));
        vectorised!({
            for (output, (errors, made)) in outputs.enumerate() {
                let known = self.truth.iter().zip(&self.weights);
                for ((error, made), (&truth, weight)) in errors.iter_mut().zip(made).zip(known) {
                    let wanted = match kind {
                        Kind::Multinomial => f64::from(truth == output as f64),
                        _ => truth,
                    };
                    *error = weight * (made - wanted);
                }
            }
            dot(losses, &self.weights)
        })
    }
}

impl Loss for Design {
    fn means(&self) -> &[f64] {
        &self.means
    }

    fn start(&self) -> Vec<f64> {
        self.start.clone()
    }

    fn is_logistic(&self) -> bool {
        self.kind != Kind::Squared
    }

    fn sample(&self) -> Option<Box<dyn Loss>> {
        let (stride, drawn) = (self.means.len() + 1, self.blocks.iter().step_by(THINNING));
        if !self.is_logistic() || self.blocks.len() < 2 * THINNING {
            return None;
        }
        let mut of_class = vec![0; (self.start.len() / stride).max(2)];
        let truths = drawn.clone().flat_map(|block| &block.truth);
        truths.for_each(|&class| of_class[class as usize] += 1);
        if of_class
            .iter()
            .any(|&rows| rows < FEWEST_ROWS_PER_TERM * stride)
        {
            return None;
        }
        let mut blocks: Vec<Block> = drawn.cloned().collect();
        let weight = |blocks: &[Block]| blocks.iter().flat_map(|b| &b.weights).sum::<f64>();
        let factor = weight(&self.blocks) / weight(&blocks);
        let weights = blocks.iter_mut().flat_map(|block| &mut block.weights);
        weights.for_each(|weight| *weight *= factor);
        Some(Box::new(Self {
            kind: self.kind,
            means: self.means.clone(),
            start: self.start.clone(),
            blocks,
        }))
    }

    fn at(&self, terms: &[f64]) -> Point {
        let parts = self.blocks.par_chunks(self.part_length(terms.len()));
        let parts: Vec<Point> = parts.map(|blocks| self.part_at(blocks, terms)).collect();
        let sum = parts.into_iter().reduce(|mut sum, part| {
            sum.value += part.value;
            add_scaled(&mut sum.gradient, 1.0, &part.gradient);
            sum.chances.extend(part.chances);
            sum
        });
        sum.expect("training has a row")
    }

    fn hessian(&self, point: &Point, set: &[usize]) -> Mat<f64> {
        let length = self.part_length(set.len() * set.len());
        let parts: Vec<Mat<f64>> = (self.blocks.par_chunks(length))
            .zip(point.chances.par_chunks(length))
            .map(|(blocks, chances)| self.part_hessian(blocks, chances, set))
            .collect();
        let sum = parts.into_iter().reduce(|sum, part| sum + part);
        sum.expect("training has a row")
    }
}
