//! Gradients and hessians in fixed point, both in one integer.
//!
//! One addition so serves both, and sums are exact: they depend neither on their order nor on the
//! threads, and subtracting a histogram loses nothing.

use mlval_core::vectorised;
use rayon::prelude::*;

use super::loss::Round;

const ROWS_PER_CHUNK: usize = 2048;
const CHUNKS_PER_TASK: usize = 4;

/// A gradient in the upper 32 bits and a hessian in the lower, or a sum of such.
pub(super) type Pair = i64;

#[inline(always)]
pub(super) fn gradient(pair: Pair) -> i32 {
    (pair >> 32) as i32
}

#[inline(always)]
pub(super) fn hessian(pair: Pair) -> i32 {
    pair as i32
}

/// The integers that stand for a gradient of 1 and for a hessian of 1.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub gradient: f64,
    pub hessian: f64,
}

/// A row's gradient and hessian as floats, in the room that its [`Pair`] will take.
#[inline(always)]
pub(super) fn unrounded(gradient: f32, hessian: f32) -> i64 {
    i64::from(gradient.to_bits()) << 32 | i64::from(hessian.to_bits())
}

#[inline(always)]
fn floats(unrounded: i64) -> [f32; 2] {
    let float = |bits: i32| f32::from_bits(bits as u32);
    [float(gradient(unrounded)), float(hessian(unrounded))]
}

/// Writes each row's pair for one output, and returns their scale and their sum.
pub(super) fn fill(
    round: &Round<'_>,
    output: usize,
    scores: &[f32],
    pairs: &mut [Pair],
) -> (Scale, Pair) {
    let derive = |(chunk, out): (usize, &mut [i64])| {
        vectorised!({
            round.derivatives(output, scores, chunk * ROWS_PER_CHUNK, out);
            magnitudes(out)
        })
    };
    let sizes: Vec<[f32; 2]> = chunks(pairs).enumerate().map(derive).collect();
    let scale_of = |part: usize| scale_for(sizes.iter().map(|size| f64::from(size[part])).sum());
    let scale = Scale {
        gradient: scale_of(0),
        hessian: scale_of(1),
    };
    let totals = chunks(pairs).map(|chunk| vectorised!(round_all(chunk, scale)));
    (scale, totals.sum())
}

fn chunks(pairs: &mut [Pair]) -> impl IndexedParallelIterator<Item = &mut [Pair]> {
    let chunks = pairs.par_chunks_mut(ROWS_PER_CHUNK);
    chunks.with_min_len(CHUNKS_PER_TASK)
}

/// The sums of the absolute gradients and of the hessians.
#[inline(always)]
fn magnitudes(unrounded: &[i64]) -> [f32; 2] {
    const LANES: usize = 16;
    let (blocks, rest) = unrounded.as_chunks::<LANES>();
    let mut last = [0; LANES];
    last[..rest.len()].copy_from_slice(rest);
    let (mut gradients, mut hessians) = ([0.0; LANES], [0.0; LANES]);
    for blocks in [blocks, &[last]] {
        for block in blocks {
            for lane in 0..LANES {
                let [gradient, hessian] = floats(block[lane]);
                gradients[lane] += gradient.abs();
                hessians[lane] += hessian;
            }
        }
    }
    [gradients.iter().sum(), hessians.iter().sum()]
}

/// The power of two that brings `magnitude` just below 2³⁰, which leaves room for rounding up.
fn scale_for(magnitude: f64) -> f64 {
    let exponent = magnitude.max(1e-30).to_bits() & f64::INFINITY.to_bits();
    f64::from(1 << 29) / f64::from_bits(exponent)
}

#[inline(always)]
fn round_all(rows: &mut [i64], scale: Scale) -> Pair {
    let mut total = 0;
    for row in rows {
        let [gradient, hessian] = floats(*row);
        *row = (nearest(gradient, scale.gradient) << 32) + nearest(hessian, scale.hessian);
        total += *row;
    }
    total
}

/// Rounds by an addition, as a cast would not vectorise.
#[inline(always)]
fn nearest(value: f32, scale: f64) -> i64 {
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    (f64::from(value) * scale + ROUNDER).to_bits() as i64 - ROUNDER.to_bits() as i64
}
