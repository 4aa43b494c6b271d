//! Where the indexes stand when they round cells to `f32`.

use super::points::{Points, WIDEST_SPREAD};

/// Covers all that underflow can lose of a squared distance.
pub(super) const UNDERFLOW: f64 = 1e-30;

/// Rounding grows with the norms, so points are centred, and scaled to keep clear of overflow.
/// A value that fills most of a column, as in a one-hot column, becomes 0.
pub(super) struct Frame {
    centre: Vec<f64>,
    pub scale: f64,
}

impl Frame {
    pub fn new(points: &Points) -> Self {
        let centre = points.centre();
        let spread = points.spread(&centre);
        let scale = 1.0 / spread.clamp(1.0 / WIDEST_SPREAD, WIDEST_SPREAD);
        Self { centre, scale }
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.centre.len()
    }

    #[inline(always)]
    pub fn cells<'a>(&'a self, point: &'a [f64]) -> impl Iterator<Item = f32> + 'a {
        let cells = point.iter().zip(&self.centre);
        cells.map(|(cell, centre)| ((cell - centre) * self.scale) as f32)
    }
}
