#![doc = include_str!("../README.md")]

// `Points::nearest_of` defines the answer. An index only rules out rows that cannot be among the
// nearest, so no index changes a result.

mod copies;
mod frame;
mod index;
mod lanes;
mod points;
mod screen;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::OnceLock;

use pulp::{Arch, Simd, WithSimd};

use index::Index;
pub use points::Neighbour;
use points::Points;
use screen::Screen;
use tree::Walk;

/// The most queries that one call takes.
pub const BATCH: usize = 64;

/// Building an index costs about as much as this many queries without one.
const FEWEST_QUERIES: usize = 12;

/// Finds the `k` rows nearest to any query.
///
/// ```
/// let search = mlval_neighbours::Search::new(vec![0.0, 10.0, 4.0], 1, 2);
/// let rows: Vec<usize> = search.nearest(vec![9.0]).iter().map(|n| n.row).collect();
/// assert_eq!(rows, [1, 2]);
/// ```
pub struct Search {
    points: Points,
    k: usize,
    arch: Arch,
    index: OnceLock<Index>,
}

impl Search {
    /// Takes at least `k` rows of `width` finite cells, end to end. Neither number is 0.
    pub fn new(cells: Vec<f64>, width: usize, k: usize) -> Self {
        Self {
            points: Points::new(cells, width),
            k,
            arch: Arch::new(),
            index: OnceLock::new(),
        }
    }

    /// The number of neighbours of each query.
    pub fn k(&self) -> usize {
        self.k
    }

    /// The number of cells in a row.
    pub fn width(&self) -> usize {
        self.points.width()
    }

    /// The number of cells in all rows.
    pub fn cells(&self) -> usize {
        self.points.len() * self.width()
    }

    /// Builds an index if this many queries will repay it.
    pub fn expect(&self, queries: usize) {
        let (points, k) = (&self.points, self.k);
        if queries >= FEWEST_QUERIES && Screen::suits(points, k) {
            (self.index).get_or_init(|| Index::new(points, k, queries, self.arch));
        }
    }

    /// An order in which to ask all `queries`, if that beats their own. A query then finds in the
    /// cache much of what the last one read. No answer depends on it.
    pub fn route(&self, queries: impl FnOnce() -> Vec<f64>) -> Option<Vec<usize>> {
        let Index::Tree(tree) = self.index.get()? else {
            return None;
        };
        tree.is_large().then(|| {
            let mut queries = queries();
            self.points.convert(&mut queries);
            tree.route(&queries)
        })
    }

    /// The `k` neighbours of each of up to [`BATCH`] queries, nearest first.
    pub fn nearest(&self, mut queries: Vec<f64>) -> Vec<Neighbour> {
        self.points.convert(&mut queries);
        self.arch.dispatch(Batch(self, &queries))
    }
}

struct Batch<'a>(&'a Search, &'a [f64]);

impl WithSimd for Batch<'_> {
    type Output = Vec<Neighbour>;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let Self(
            Search {
                points, k, index, ..
            },
            queries,
        ) = self;
        let count = queries.len() / points.width();
        let (mut nearest, mut scratch) = (Vec::with_capacity(count * k), Vec::new());
        let shortlists = match index.get() {
            None => vec![None; count],
            Some(Index::Screen(screen)) => screen.shortlists(simd, queries, *k),
            Some(Index::Tree(tree)) => {
                let mut walk = Walk::new(tree, points, *k);
                for query in queries.chunks_exact(points.width()) {
                    walk.nearest(simd, query, &mut nearest);
                }
                return nearest;
            }
        };
        for (query, shortlist) in queries.chunks_exact(points.width()).zip(shortlists) {
            nearest.extend_from_slice(match shortlist {
                Some(rows) => points.nearest_of(rows.into_iter(), query, *k, &mut scratch),
                None => points.nearest_of(0..points.len(), query, *k, &mut scratch),
            });
        }
        nearest
    }
}
