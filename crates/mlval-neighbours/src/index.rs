//! Chooses the index that will answer fastest. None changes a result.

use pulp::{Arch, Simd, WithSimd};

use super::points::Points;
use super::screen::Screen;
use super::tree::{Tree, Walk};

/// The training rows that try out a tree.
const PROBES: usize = 24;

/// On more columns a tree seldom prunes, and its trial would take much memory.
const WIDEST_TREE: usize = 64;

pub(super) enum Index {
    Screen(Screen),
    Tree(Tree),
}

impl Index {
    /// How well a tree prunes depends more on how the rows lie than on their width. So where it is
    /// cheap to build, beside what a screen would cost, it is built and tried.
    ///
    /// Costs are rough counts of processor cycles.
    pub fn new(points: &Points, k: usize, queries: usize, arch: Arch) -> Self {
        let rows = super::copies::first_of_each(points, k);
        let screen = Screen::new(points, &rows);
        let (count, width) = (rows.len() as f64, points.width() as f64);
        let screened = count * (screen.cost() + 3.0) / 32.0;
        let building = count * (12.0 * count.log2() + 16.0 * width);
        // With so few columns, a tree seldom fails.
        let margin = if width <= 6.0 { 1.0 } else { 4.0 };
        let fits = points.width() <= WIDEST_TREE && u32::try_from(rows.len()).is_ok();
        if fits && margin * building < screened * queries as f64 {
            let tree = Tree::new(points, &rows);
            // A training row finds itself as well.
            let probe = Probe(Walk::new(&tree, points, k + 1), points);
            let step = (20.0 + 3.0 * width) * if tree.is_large() { 1.4 } else { 1.0 };
            if arch.dispatch(probe) * step < screened {
                return Self::Tree(tree);
            }
        }
        Self::Screen(screen)
    }
}

/// The steps that a typical query takes.
struct Probe<'a>(Walk<'a>, &'a Points);

impl WithSimd for Probe<'_> {
    type Output = f64;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> f64 {
        let Self(mut walk, points) = self;
        for probe in 0..PROBES {
            walk.nearest(
                simd,
                points.row(probe * points.len() / PROBES),
                &mut Vec::new(),
            );
        }
        walk.steps as f64 / PROBES as f64
    }
}
