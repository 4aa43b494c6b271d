//! Sequential minimal optimisation on the rows of one round, with the second-order choice of pairs
//! of Fan, Chen and Lin.
//!
//! Only differences between residuals matter. So the steps need nothing but curvatures, and can keep
//! the residuals near 0, in units of the round's first gap, where `f32` is precise enough.

use pulp::{Simd, WithSimd};

use super::Variable;
use crate::svm::gram::Part;

/// The most rows in a round. A row's number rides in the lowest bits of the value that it competes
/// with, so that a plain maximum finds both.
pub(super) const MOST_ROWS: usize = 1 << 11;

/// Stands for an infinite slope, whose lowest bits could not hold a number.
const WALL: f32 = 1e30;

/// The numbers in a cache line, and in the widest vector.
const LINE: usize = 16;

pub(super) struct Round<'a> {
    pub part: Part<'a>,
    pub variables: &'a mut [Variable],
    /// These, `epsilon` and `goal` are in multiples of `unit`.
    pub residuals: Vec<f32>,
    pub epsilon: f64,
    pub unit: f64,
    /// The gap at which to stop.
    pub goal: f32,
    pub most_steps: usize,
    pub scratch: &'a mut Vec<f32>,
}

impl WithSimd for Round<'_> {
    /// The number of steps taken.
    type Output = usize;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, simd: S) -> usize {
        let (variables, rows) = (self.variables, self.residuals.len());
        let length = rows.next_multiple_of(LINE);
        let (lists, matrix) = aligned(self.scratch, (4 + rows) * length).split_at_mut(4 * length);
        let mut lists = Lists::new(lists, &self.residuals);
        for (row, &variable) in variables.iter().enumerate() {
            lists.place(row, variable, self.epsilon);
        }
        let mut curvatures = Curvatures {
            matrix,
            known: vec![false; rows],
            length,
        };

        let zeros = vec![0.0; length];
        let mut i = lists.advance(simd, [&zeros, &zeros], 0.0, 0.0);
        for step in 0..self.most_steps {
            let top = lists.residuals[i] + lists.above[i];
            curvatures.compute(simd, &mut self.part, i);
            let (j, gap) = lists.partner(simd, top, curvatures.row(i));
            let slope = top - (lists.residuals[j] + lists.below[j]);
            if !(gap > self.goal && slope > 0.0) {
                return step;
            }
            curvatures.compute(simd, &mut self.part, j);
            let curvature = curvatures.row(i)[j];

            let wanted = f64::from(slope / curvature) * self.unit;
            let moved = exchange(variables, i, j, wanted);
            lists.place(i, variables[i], self.epsilon);
            lists.place(j, variables[j], self.epsilon);
            let half = (moved * (0.5 / self.unit)) as f32;
            let pair = [curvatures.row(i), curvatures.row(j)];
            i = lists.advance(simd, pair, half, top - half * curvature);
        }
        self.most_steps
    }
}

/// Raises `i` and lowers `j` by `wanted`, or until one meets a bound or 0. Returns how far.
#[inline(always)]
fn exchange(variables: &mut [Variable], i: usize, j: usize, wanted: f64) -> f64 {
    let (up, down) = (variables[i], variables[j]);
    let ceiling = if up.value < 0.0 { 0.0 } else { up.high };
    let floor = if down.value > 0.0 { 0.0 } else { down.low };
    let (rise, fall) = (ceiling - up.value, down.value - floor);
    let moved = wanted.min(rise).min(fall);
    // A coefficient that rounding left a hair from its bound would pass for free, and pin the intercept.
    let reach = moved * (1.0 + 1e-10);
    variables[i].value = if rise <= reach {
        ceiling
    } else {
        up.value + moved
    };
    variables[j].value = if fall <= reach {
        floor
    } else {
        down.value - moved
    };
    moved
}

/// `length` numbers of `buffer` that start on a cache line.
fn aligned(buffer: &mut Vec<f32>, length: usize) -> &mut [f32] {
    if buffer.len() < length + LINE {
        *buffer = vec![
            0.0;
            (length + LINE)
                .next_power_of_two()
                .min(length * 3 / 2 + LINE)
        ];
    }
    let start = buffer.as_ptr().align_offset(LINE * size_of::<f32>()) % LINE;
    &mut buffer[start..][..length]
}

/// The rows of curvatures that steps have asked for so far.
struct Curvatures<'a> {
    matrix: &'a mut [f32],
    known: Vec<bool>,
    length: usize,
}

impl Curvatures<'_> {
    #[inline(always)]
    fn compute<S: Simd>(&mut self, simd: S, part: &mut Part<'_>, row: usize) {
        if !std::mem::replace(&mut self.known[row], true) {
            let out = &mut self.matrix[row * self.length..][..self.length];
            out[self.known.len()..].fill(1.0);
            part.curvatures(simd, row, out);
        }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> &[f32] {
        &self.matrix[row * self.length..][..self.length]
    }
}

/// A number for each row, padded to whole vectors with rows that can neither rise nor fall.
struct Lists<'a> {
    residuals: &'a mut [f32],
    /// See [`Variable::offsets`].
    above: &'a mut [f32],
    below: &'a mut [f32],
    /// Each row's number, as bits.
    tags: &'a [f32],
    last: usize,
}

impl<'a> Lists<'a> {
    #[inline(always)]
    fn new(space: &'a mut [f32], start: &[f32]) -> Self {
        let length = space.len() / 4;
        let (residuals, space) = space.split_at_mut(length);
        let (above, space) = space.split_at_mut(length);
        let (below, tags) = space.split_at_mut(length);
        residuals.fill(0.0);
        residuals[..start.len()].copy_from_slice(start);
        above.fill(-WALL);
        below.fill(WALL);
        let last = start.len() - 1;
        for (row, tag) in tags.iter_mut().enumerate() {
            *tag = f32::from_bits(row.min(last) as u32);
        }
        Self {
            residuals,
            above,
            below,
            tags,
            last,
        }
    }

    #[inline(always)]
    fn place(&mut self, row: usize, variable: Variable, epsilon: f64) {
        let (above, below) = variable.offsets(epsilon);
        self.above[row] = (above as f32).max(-WALL);
        self.below[row] = (below as f32).min(WALL);
    }

    /// Updates the residuals for a step of twice `half` between two rows with these curvatures, and
    /// lowers all by `shift`. Returns the row that gains most by rising.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, pair: [&[f32]; 2], half: f32, shift: f32) -> usize {
        let (half, shift) = (simd.splat_f32s(half), simd.splat_f32s(shift));
        let mut best = simd.splat_f32s(f32::MIN);
        let residuals = S::as_mut_simd_f32s(self.residuals).0.iter_mut();
        let pairs = vectors::<S>(pair[0]).zip(vectors::<S>(pair[1]));
        let places = vectors::<S>(self.above).zip(vectors::<S>(self.tags));
        for ((residual, (&up, &down)), (&above, &tag)) in residuals.zip(pairs).zip(places) {
            let shifted = simd.sub_f32s(*residual, shift);
            *residual = simd.mul_add_e_f32s(half, simd.sub_f32s(up, down), shifted);
            best = simd.max_f32s(best, tagged(simd, simd.add_f32s(*residual, above), tag));
        }
        self.winner(simd, best)
    }

    /// The row whose fall gains most beside a row that rises at slope `top`, and the widest gap.
    #[inline(always)]
    fn partner<S: Simd>(&self, simd: S, top: f32, curvatures: &[f32]) -> (usize, f32) {
        let (top, zero) = (simd.splat_f32s(top), simd.splat_f32s(0.0));
        let (mut best, mut widest) = (zero, zero);
        let slopes = vectors::<S>(self.residuals).zip(vectors::<S>(self.below));
        let others = vectors::<S>(curvatures).zip(vectors::<S>(self.tags));
        for ((&residual, &below), (&curvature, &tag)) in slopes.zip(others) {
            let gap = simd.max_f32s(simd.sub_f32s(top, simd.add_f32s(residual, below)), zero);
            let gain = simd.div_f32s(simd.mul_f32s(gap, gap), curvature);
            widest = simd.max_f32s(widest, gap);
            best = simd.max_f32s(best, tagged(simd, gain, tag));
        }
        (self.winner(simd, best), simd.reduce_max_f32s(widest))
    }

    #[inline(always)]
    fn winner<S: Simd>(&self, simd: S, best: S::f32s) -> usize {
        (simd.reduce_max_f32s(best).to_bits() as usize % MOST_ROWS).min(self.last)
    }
}

#[inline(always)]
fn vectors<S: Simd>(list: &[f32]) -> std::slice::Iter<'_, S::f32s> {
    S::as_simd_f32s(list).0.iter()
}

#[inline(always)]
fn tagged<S: Simd>(simd: S, value: S::f32s, tag: S::f32s) -> S::f32s {
    let keep = simd.splat_f32s(f32::from_bits(!(MOST_ROWS as u32 - 1)));
    simd.or_f32s(simd.and_f32s(value, keep), tag)
}
