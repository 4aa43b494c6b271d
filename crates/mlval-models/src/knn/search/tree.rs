//! Shortlists from a k-d tree, for many rows of few columns.

use std::num::NonZero;

use kiddo::{ImmutableKdTree, SquaredEuclidean};

use super::Points;

/// Smaller cells cannot overflow the tree's sums of squares.
const LARGEST_CELL: f64 = 1e150;
/// Far more than the tree's distances can differ from ours by rounding.
const ROUNDING: f64 = 1e-12;

/// The `n` nearest points to a query, in order, as squared distance and position. Ties fall anyhow.
type Nearest = dyn Fn(&[f64], NonZero<usize>) -> Vec<(f64, usize)> + Send + Sync;

pub(super) struct Tree {
    nearest: Box<Nearest>,
    rows: Vec<usize>,
}

impl Tree {
    /// Whether a tree is faster than a screen.
    pub fn pays(rows: usize, width: usize, k: usize) -> bool {
        width <= 8 && rows >= (k + 10) * (100 << width)
    }

    /// `None` for too many columns or too large a cell.
    pub fn new(points: &Points, rows: &[usize]) -> Option<Self> {
        let build = [
            build::<1>, build::<2>, build::<3>, build::<4>, build::<5>, build::<6>, build::<7>,
            build::<8>,
        ];
        Some(Self {
            nearest: build.get(points.width() - 1)?(points, rows)?,
            rows: rows.to_vec(),
        })
    }

    /// Asks for more and more rows, until the last is clearly further than the `k`th.
    pub fn shortlist(&self, query: &[f64], k: usize) -> Option<Vec<usize>> {
        let mut wanted = k + 1;
        while wanted <= self.rows.len() && is_moderate(query) {
            let found = (self.nearest)(query, NonZero::new(wanted)?);
            let limit = found.get(k - 1)?.0 * (1.0 + ROUNDING) + f64::MIN_POSITIVE;
            let near = found.partition_point(|&(squared, _)| squared <= limit);
            if near < found.len() {
                return Some(found[..near].iter().map(|&(_, at)| self.rows[at]).collect());
            }
            wanted *= 3;
        }
        is_moderate(query).then(|| self.rows.clone())
    }
}

fn is_moderate(cells: &[f64]) -> bool {
    cells.iter().all(|cell| cell.abs() < LARGEST_CELL)
}

fn build<const WIDTH: usize>(points: &Points, rows: &[usize]) -> Option<Box<Nearest>> {
    let fixed = |cells: &[f64]| -> [f64; WIDTH] { std::array::from_fn(|column| cells[column]) };
    let cells: Vec<_> = rows.iter().map(|&row| fixed(points.row(row))).collect();
    let cells = Some(cells).filter(|cells| is_moderate(cells.as_flattened()))?;
    let tree = ImmutableKdTree::<f64, WIDTH>::new_from_slice(&cells).ok()?;
    Some(Box::new(move |query, n| {
        let query = fixed(query);
        let found = tree
            .query(&query)
            .nearest_n::<SquaredEuclidean<f64>>(n)
            .execute();
        found
            .iter()
            .map(|found| (found.distance, found.item as usize))
            .collect()
    }))
}
