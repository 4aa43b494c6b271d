//! Finds the best cut of a histogram, and the step that a leaf takes.

use mlval_core::vectorised;

use super::gradients::{Pair, Scale, gradient, hessian};

/// The L2 penalty on a leaf's step: XGBoost's `lambda`.
const PENALTY: f64 = 1.0;

/// The least hessian on each side of a split: XGBoost's `min_child_weight`.
const LIGHTEST_CHILD: f64 = 1.0;

/// The cuts whose best gain is taken in one go. Only the best block is searched for its place.
const BLOCK: usize = 256;

/// The penalised loss, in the integers of one tree.
#[derive(Clone, Copy)]
pub(super) struct Judge {
    penalty: f64,
    lightest: i32,
    step_unit: f64,
}

impl Judge {
    pub fn new(scale: Scale, rate: f64) -> Self {
        Self {
            penalty: PENALTY * scale.hessian,
            lightest: (LIGHTEST_CHILD * scale.hessian).ceil() as i32,
            step_unit: -rate * scale.hessian / scale.gradient,
        }
    }

    /// What a leaf adds to the scores of its rows.
    pub fn step(&self, total: Pair) -> f32 {
        (self.step_unit * self.newton(total)) as f32
    }

    fn newton(&self, total: Pair) -> f64 {
        f64::from(gradient(total)) / (f64::from(hessian(total)) + self.penalty)
    }

    pub fn can_split(&self, total: Pair) -> bool {
        hessian(total) / 2 >= self.lightest
    }

    /// Whether parting `left` from the rest of `total` lowers the loss.
    pub fn lowers_the_loss(&self, left: Pair, total: Pair) -> bool {
        let gain = |sum: Pair| f64::from(gradient(sum)) * self.newton(sum);
        gain(left) + gain(total - left) > gain(total)
    }

    /// Ranks the cuts of one node. It is 0 for a cut that is not allowed.
    #[inline(always)]
    pub fn gain(self, left: Pair, total: Pair) -> i32 {
        let (left_g, left_h) = (gradient(left), hessian(left));
        let (right_g, right_h) = (gradient(total) - left_g, hessian(total) - left_h);
        let (a, b, penalty) = (left_g as f32, right_g as f32, self.penalty as f32);
        let (c, d) = (left_h as f32 + penalty, right_h as f32 + penalty);
        let gain = (a * a * d + b * b * c) / (c * d);
        // Floats that are not negative compare as their bits do, and integers vectorise.
        gain.to_bits() as i32 & -i32::from(left_h.min(right_h) >= self.lightest)
    }

    /// The place of the first cut of the highest gain, if any gains.
    pub fn highest(&self, histogram: &[Pair], total: Pair) -> Option<usize> {
        vectorised!(self.scan(histogram, total))
    }

    #[inline(always)]
    fn scan(self, histogram: &[Pair], total: Pair) -> Option<usize> {
        let (mut gains, mut best_gains) = (&mut [0; BLOCK], &mut [0; BLOCK]);
        let (mut best, mut best_block) = (0, 0);
        for (block, lefts) in histogram.chunks(BLOCK).enumerate() {
            let mut highest = 0;
            for (out, &left) in gains.iter_mut().zip(lefts) {
                *out = self.gain(left, total);
                highest = highest.max(*out);
            }
            if highest > best {
                (best, best_block) = (highest, block);
                std::mem::swap(&mut gains, &mut best_gains);
            }
        }
        let mut first = BLOCK as u32;
        for (place, &gain) in (0..).zip(best_gains.iter()) {
            first = first.min(if gain == best { place } else { BLOCK as u32 });
        }
        (best > 0).then_some(best_block * BLOCK + first as usize)
    }
}
