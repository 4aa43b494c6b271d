//! The matrix of distances or dot products between one machine's training rows. It serves every
//! kernel setting, and its rows are computed when they are first needed.

use std::sync::Arc;

use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;

use super::cache::{Cache, Row};
use super::kernel::Formula;
use super::measure::{LANES, Line, Measure, TILE, pack};

/// The rows that are held at once, beside those in the cache.
const BATCH: usize = 64;

/// The fewest and the most rows that share one pass over the training cells. Wide rows need the
/// most, or wait for memory.
const GROUP: [usize; 2] = [16, 64];

/// The kernel values that are made at once, so that they stay in the processor's first cache.
const STRIP: usize = 512;

/// Below this many operations, waking another thread costs more than it saves.
const LEAST_PARALLEL_WORK: usize = 1 << 21;

/// About how many operations a kernel value takes.
const KERNEL_WORK: usize = 16;

pub(super) struct Gram<'a> {
    measure: Measure,
    rows: Vec<&'a [f64]>,
    blocks: Vec<Line>,
    diagonal: Vec<f32>,
    cache: Cache,
}

impl<'a> Gram<'a> {
    /// There must be at least one row and one column.
    pub fn new(measure: Measure, rows: Vec<&'a [f64]>, most_bytes: usize) -> Self {
        Self {
            measure,
            blocks: pack(rows.iter().copied(), rows[0].len()),
            diagonal: rows.iter().map(|row| measure.own(row) as f32).collect(),
            cache: Cache::new(rows.len(), rows.len().next_multiple_of(LANES), most_bytes),
            rows,
        }
    }

    fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// Subtracts from `sums` the kernel's given rows, each times its factor.
    pub fn subtract(&self, formula: Formula, rows: &[usize], factors: &[f64], sums: &mut [f64]) {
        for (rows, factors) in rows.chunks(BATCH).zip(factors.chunks(BATCH)) {
            let rows = &self.fetch(rows);
            let fewest = LEAST_PARALLEL_WORK.div_ceil(rows.len() * STRIP * KERNEL_WORK);
            let strips = sums.par_chunks_mut(STRIP).enumerate().with_min_len(fewest);
            strips.for_each(|(strip, sums)| {
                Arch::new().dispatch(Subtract {
                    formula,
                    rows,
                    factors,
                    first: strip * STRIP,
                    sums,
                });
            });
        }
    }

    fn fetch(&self, wanted: &[usize]) -> Vec<Row> {
        let mut found = self.cache.get(wanted);
        let slots = wanted.iter().copied().zip(&mut found);
        let mut missing: Vec<_> = slots.filter(|(_, slot)| slot.is_none()).collect();
        let share = missing.len() / rayon::current_num_threads();
        let most = self.width().clamp(GROUP[0], GROUP[1]);
        let group = share.clamp(GROUP[0], most).next_multiple_of(TILE);
        let fewest = LEAST_PARALLEL_WORK.div_ceil(group * LANES * self.blocks.len());
        let groups = missing.par_chunks_mut(group).with_min_len(fewest);
        groups.for_each(|group| {
            let rows: Vec<_> = group.iter().map(|&(row, _)| self.rows[row]).collect();
            let computed = Arch::new().dispatch(Compute(self, &rows));
            for ((index, slot), row) in group.iter_mut().zip(computed) {
                self.cache.put(*index, slot.insert(Arc::new(row)));
            }
        });
        found.into_iter().flatten().collect()
    }

    /// The square part of the kernel that `members` span.
    pub fn part<'p>(&'p self, formula: Formula, members: &'p [usize]) -> Part<'p> {
        let cached = match self.cache.capacity() >= self.rows.len() {
            true => self.fetch(members).into_iter().map(Some).collect(),
            false => self.cache.get(members),
        };
        let blocks = match cached.iter().all(Option::is_some) {
            true => Vec::new(),
            false => pack(members.iter().map(|&row| self.rows[row]), self.width()),
        };
        let own = members.iter().map(|&row| f64::from(self.diagonal[row]));
        let mut diagonal: Vec<f64> = own.collect();
        formula.apply(pulp::Scalar::new(), &mut diagonal);
        Part {
            gram: self,
            formula,
            members,
            cached,
            blocks,
            diagonal,
            values: vec![0.0; members.len().next_multiple_of(LANES)],
        }
    }
}

pub(super) struct Part<'a> {
    gram: &'a Gram<'a>,
    formula: Formula,
    members: &'a [usize],
    cached: Vec<Option<Row>>,
    /// The members' cells, for rows that the cache lacks.
    blocks: Vec<Line>,
    diagonal: Vec<f64>,
    values: Vec<f64>,
}

impl Part<'_> {
    /// Writes K(i, i) + K(j, j) − 2 K(i, j) for member i and each member j: the curvature of the
    /// objective along a step between them. It is kept above 0, so that it can divide.
    #[inline(always)]
    pub fn curvatures<S: Simd>(&mut self, simd: S, i: usize, out: &mut [f32]) {
        const LEAST: f32 = 1e-20;
        if let Some(row) = &self.cached[i] {
            for (value, &member) in self.values.iter_mut().zip(self.members) {
                *value = f64::from(row[member]);
            }
        } else {
            let row = self.gram.rows[self.members[i]];
            let blocks = self.blocks.chunks(row.len());
            for (values, block) in self.values.chunks_mut(LANES).zip(blocks) {
                let [exact] = self.gram.measure.between(simd, [row], block);
                for (value, exact) in values.iter_mut().zip(exact) {
                    // Rounded as the cache would have.
                    *value = f64::from(exact as f32);
                }
            }
        }
        let values = &mut self.values[..self.members.len()];
        self.formula.apply(simd, values);
        let own = self.diagonal[i];
        for ((out, value), other) in out.iter_mut().zip(values).zip(&self.diagonal) {
            *out = ((own + other - 2.0 * *value) as f32).max(LEAST);
        }
    }
}

struct Compute<'a>(&'a Gram<'a>, &'a [&'a [f64]]);

impl WithSimd for Compute<'_> {
    type Output = Vec<Vec<f32>>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let Self(gram, rows) = self;
        let length = gram.rows.len().next_multiple_of(LANES);
        let mut results: Vec<_> = rows.iter().map(|_| vec![0.0; length]).collect();
        for (index, block) in gram.blocks.chunks(gram.width()).enumerate() {
            for (rows, results) in rows.chunks(TILE).zip(results.chunks_mut(TILE)) {
                let mut tile = [rows[0]; TILE];
                for (place, row) in tile.iter_mut().zip(rows) {
                    *place = row;
                }
                let measures = gram.measure.between(simd, tile, block);
                for (result, exact) in results.iter_mut().zip(&measures) {
                    let result = &mut result.as_chunks_mut::<LANES>().0[index];
                    for (value, &exact) in result.iter_mut().zip(exact) {
                        *value = exact as f32;
                    }
                }
            }
        }
        results
    }
}

struct Subtract<'a> {
    formula: Formula,
    rows: &'a [Row],
    factors: &'a [f64],
    first: usize,
    sums: &'a mut [f64],
}

impl WithSimd for Subtract<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let values = &mut [0.0; STRIP][..self.sums.len().next_multiple_of(LANES)];
        for (row, &factor) in self.rows.iter().zip(self.factors) {
            for (value, &measure) in values.iter_mut().zip(&row[self.first..]) {
                *value = f64::from(measure);
            }
            self.formula.apply(simd, values);
            for (sum, value) in self.sums.iter_mut().zip(&*values) {
                *sum -= factor * value;
            }
        }
    }
}
