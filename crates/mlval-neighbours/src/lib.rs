#![doc = include_str!("../README.md")]

// `Points::nearest_of` defines the answer. An index only shortens the list of rows that it is
// given, and never leaves out one that could be among the nearest, so no index changes a result.

mod copies;
mod kernel;
mod points;
mod screen;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::OnceLock;

use pulp::{Arch, Simd, WithSimd};

pub use points::Neighbour;
use points::Points;
use screen::Screen;
use tree::Tree;

/// The most queries that one call takes.
pub const BATCH: usize = 64;

/// Building an index costs about as much as this many queries without one.
const FEWEST_QUERIES: usize = 12;

/// Finds the `k` rows nearest to any query.
pub struct Search {
    points: Points,
    k: usize,
    arch: Arch,
    index: OnceLock<Index>,
}

enum Index {
    Screen(Screen),
    Tree(Box<dyn Tree>),
}

/// For each query, the rows that may be among its nearest, or `None` if any row may be.
type Shortlists = Vec<Option<Vec<usize>>>;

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
            self.index.get_or_init(|| {
                let rows = copies::first_of_each(points, k);
                let pays = tree::pays(rows.len(), points.width(), k);
                let tree = pays.then(|| tree::build(points, &rows)).flatten();
                tree.map_or_else(|| Index::Screen(Screen::new(points, &rows)), Index::Tree)
            });
        }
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
        let shortlists = match index.get() {
            None => vec![None; count],
            Some(Index::Screen(screen)) => screen.shortlists(simd, queries, *k),
            Some(Index::Tree(tree)) => (queries.chunks_exact(points.width()))
                .map(|query| Some(tree.shortlist(query, *k)))
                .collect(),
        };
        let (mut nearest, mut scratch) = (Vec::with_capacity(count * k), Vec::new());
        for (query, shortlist) in queries.chunks_exact(points.width()).zip(shortlists) {
            nearest.extend_from_slice(match shortlist {
                Some(rows) => points.nearest_of(rows.into_iter(), query, *k, &mut scratch),
                None => points.nearest_of(0..points.len(), query, *k, &mut scratch),
            });
        }
        nearest
    }
}
