//! The decision tree learner, and its family across depths.

use std::sync::Arc;

use mlval_core::registry::{Entry, Given, InputKind, LearnerEntry, Setting, Settings};
use mlval_core::{Error, Family, Features, Learner, Model, Models, Predictions, Result, Training};
use rayon::prelude::*;

use super::exact::{self, Limits};
use super::nodes::Nodes;
use super::predict::{BLOCK, ROWS_PER_TASK, by_blocks};

/// A decision tree (CART), for classes or numbers.
///
/// Each node takes the split that most lowers the weighted Gini impurity or squared error, trying
/// every midpoint between neighbouring values of every column. A leaf predicts its rows' weighted
/// class shares or weighted mean. Rows of weight 0 take no part.
///
/// Of equally good splits, the lowest threshold wins within a column, and the seed decides between
/// columns. Of equally likely classes, the first is predicted.
///
/// Candidates that differ only in depth cost one fit: the deepest tree is cut at each depth.
///
/// ```
/// use mlval_core::CrossValidation;
/// use mlval_metrics::metric::Accuracy;
/// use mlval_models::Tree;
///
/// let grid = (1..=8).map(|depth| Tree::new().depth(depth));
/// let results = CrossValidation::default().run_all(grid, &mlval_data::demo::iris())?;
/// assert!(results.best(&Accuracy)? > 0, "one split cannot part three species");
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tree {
    depth: Option<usize>,
    min_leaf: usize,
}

impl Default for Tree {
    fn default() -> Self {
        Self::new()
    }
}

impl Tree {
    /// A tree that grows until each leaf is pure or its rows cannot be told apart.
    pub fn new() -> Self {
        Self {
            depth: None,
            min_leaf: 1,
        }
    }

    /// Allows at most `depth` splits from the root to a leaf.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Tree::new().depth(3).name(), "tree depth=3");
    /// ```
    #[must_use]
    pub fn depth(mut self, depth: usize) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Keeps at least `rows` training rows in each leaf, however much they weigh. The default is 1.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Tree::new().min_leaf(5).name(), "tree min-leaf=5");
    /// ```
    #[must_use]
    pub fn min_leaf(mut self, rows: usize) -> Self {
        self.min_leaf = rows;
        self
    }
}

impl Learner for Tree {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn name(&self) -> String {
        let mut name = "tree".to_owned();
        if let Some(depth) = self.depth {
            name += &format!(" depth={depth}");
        }
        if self.min_leaf != 1 {
            name += &format!(" min-leaf={}", self.min_leaf);
        }
        name
    }

    fn check(&self) -> Result<()> {
        match (self.depth, self.min_leaf) {
            (Some(0), _) => Err(Error::setting("tree", "depth", "at least 1", 0)),
            (_, 0) => Err(Error::setting("tree", "min-leaf", "at least 1", 0)),
            _ => Ok(()),
        }
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new(self.min_leaf.to_string(), Pruned::fit))
    }
}

/// One tree, read at each member's depth.
struct Pruned {
    nodes: Nodes,
    columns: usize,
    has_classes: bool,
    /// Each member's depth and number, shallowest first.
    depths: Vec<(usize, usize)>,
}

impl Pruned {
    fn fit(members: &[&Tree], train: &Training) -> Result<Self> {
        train.x().check_numeric()?;
        let depths = members.iter().map(|tree| tree.depth.unwrap_or(usize::MAX));
        let mut depths: Vec<_> = depths.zip(0..).collect();
        depths.sort_unstable();
        let limits = Limits {
            depth: depths[members.len() - 1].0,
            min_leaf: members[0].min_leaf,
        };
        Ok(Self {
            nodes: exact::grow(train, limits)?,
            columns: train.x().width(),
            has_classes: train.target().as_classes().is_some(),
            depths,
        })
    }

    /// Writes the node that each row reaches, member after member.
    fn walk(&self, cells: &[f64], reached: &mut [u32]) {
        let rows = reached.len() / self.depths.len();
        let (at, mut level) = (&mut [0; BLOCK][..rows], 0);
        for &(depth, member) in &self.depths {
            self.nodes.descend(cells, self.columns, at, depth - level);
            reached[member * rows..][..rows].copy_from_slice(at);
            level = depth;
        }
    }

    fn predictions(&self, member: usize, reached: &[u32]) -> Predictions {
        let (members, width) = (self.depths.len(), self.nodes.width());
        let mut values = Vec::with_capacity(reached.len() / members * width);
        for block in reached.chunks(BLOCK * members) {
            let rows = block.len() / members;
            for &node in &block[member * rows..][..rows] {
                // The common widths are spelt out, as a call to copy them costs more than they do.
                match *self.nodes.output(node) {
                    [value] => values.push(value),
                    [first, second] => values.extend([first, second]),
                    ref shares => values.extend(shares),
                }
            }
        }
        match self.has_classes {
            true => Predictions::from_probabilities(values, width),
            false => Predictions::Values(values),
        }
    }
}

impl Models for Pruned {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        x.check_width(self.columns)?;
        x.check_numeric()?;
        let reached = by_blocks(x, self.depths.len(), |cells, out| self.walk(cells, out));
        let members = (0..self.depths.len()).into_par_iter();
        Ok(members
            .with_min_len(8 * ROWS_PER_TASK / x.rows().max(1))
            .map(|member| Ok(self.predictions(member, &reached)))
            .collect())
    }
}

pub(super) const DEPTH: Setting =
    Setting::count("depth", "the most splits on a path, or none (none)");

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "tree",
        summary: "a decision tree",
        settings: &[
            DEPTH,
            Setting::count("min-leaf", "the fewest rows in a leaf (1)").regularising(),
        ],
    },
    input: InputKind::Numbers,
    build: |s| {
        let tree = Tree::new()
            .given(s.or_default("depth", "none", Settings::count)?, Tree::depth)
            .given(s.count("min-leaf")?, Tree::min_leaf);
        Ok(Arc::new(tree))
    },
    test_grid: "depth=1,3,none min-leaf=1,4",
    test_laws: |laws| laws,
}];
