//! The Adam optimiser of Kingma and Ba.

use mlval_core::vectorised;
use rayon::prelude::*;

use super::float::{CHUNK, NEGLIGIBLE, all_finite, flush};

const MEAN_DECAY: f64 = 0.9;
const SQUARE_DECAY: f64 = 0.999;
const EPSILON: f32 = 1e-8;
const LEAST_SQUARE: f32 = NEGLIGIBLE * NEGLIGIBLE * NEGLIGIBLE;

/// Running averages of each parameter's gradient and of its square.
pub(super) struct Adam {
    rate: f64,
    steps: f64,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    pub fn new(parameters: usize, rate: f64) -> Self {
        Self {
            rate,
            steps: 0.0,
            means: vec![0.0; parameters],
            squares: vec![0.0; parameters],
        }
    }

    pub fn step(&mut self, parameters: &mut [f32], gradient: &[f32]) {
        self.steps += 1.0;
        let filled = |decay: f64| 1.0 - decay.powf(self.steps);
        let rate = (self.rate * filled(SQUARE_DECAY).sqrt() / filled(MEAN_DECAY)) as f32;
        (parameters
            .par_chunks_mut(CHUNK)
            .zip(gradient.par_chunks(CHUNK)))
        .zip(
            self.means
                .par_chunks_mut(CHUNK)
                .zip(self.squares.par_chunks_mut(CHUNK)),
        )
        .for_each(|((values, slopes), (means, squares))| {
            update(values, slopes, means, squares, rate)
        });
    }

    /// An infinite square would freeze its parameter without showing in the loss.
    pub fn has_overflowed(&self) -> bool {
        !all_finite(&self.squares)
    }
}

fn update(values: &mut [f32], slopes: &[f32], means: &mut [f32], squares: &mut [f32], rate: f32) {
    let blend = |decay: f64, old: f32, new: f32| decay as f32 * old + (1.0 - decay) as f32 * new;
    let moments = means.iter_mut().zip(squares);
    vectorised!(
        for ((value, &slope), (mean, square)) in values.iter_mut().zip(slopes).zip(moments) {
            let slope = flush(slope, NEGLIGIBLE);
            *mean = flush(blend(MEAN_DECAY, *mean, slope), NEGLIGIBLE);
            *square = flush(blend(SQUARE_DECAY, *square, slope * slope), LEAST_SQUARE);
            let step = rate * *mean / (square.sqrt() + EPSILON);
            *value = flush(*value - step, NEGLIGIBLE);
        }
    );
}
