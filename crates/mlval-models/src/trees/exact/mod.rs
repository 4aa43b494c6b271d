//! Grows a tree by trying every threshold, on columns that are sorted once and then only parted.
//!
//! How the work is divided depends on a node's size and never on the threads, and nothing depends
//! on what lies below a node. So the result is the same on any pool, and a deep tree cut short is
//! the shallow tree.

mod lane;
mod partition;
mod search;

use mlval_core::{Result, Training};
use mlval_split::derive_seed;

use super::columns;
use super::impurity::Impurity;
use super::nodes::Nodes;
use super::targets::{self, Row};
use lane::Lane;
use partition::Partition;

/// Subtrees of fewer rows are not worth another thread.
const FEWEST_ROWS_TO_FORK: usize = 256;

/// Forks are the only recursion, so this bounds the stack.
const MOST_NESTED_FORKS: usize = 12;

/// When to stop splitting.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub depth: usize,
    pub min_leaf: usize,
}

impl Limits {
    pub fn allow_split(self, rows: &[Row], depth: usize) -> bool {
        depth < self.depth
            && rows.len() / 2 >= self.min_leaf
            && rows.iter().any(|row| row.target != rows[0].target)
    }
}

/// Grows a tree whose outputs are class shares or a mean. Every cell must be a number.
pub(super) fn grow(train: &Training, limits: Limits) -> Result<Nodes> {
    let (mut rows, numbering) = targets::read(train)?;
    let mut lanes = columns::map(train.x(), |column| lane::of_root(&column, &numbering));
    let root = Branch {
        lanes: (lanes.iter_mut().flatten().flatten())
            .filter_map(|(scale, entries)| Lane::new(scale, entries, rows.len()))
            .collect(),
        rows: &mut rows,
        depth: 0,
        seed: train.seed(),
    };
    let classes = train.target().as_classes().map(|classes| classes.len());
    let rules = Rules {
        limits,
        classes,
        weighted: train.weights().is_some(),
    };
    Ok(rules.subtree(root, MOST_NESTED_FORKS))
}

/// A node that has yet to be grown.
struct Branch<'a> {
    rows: &'a mut [Row],
    /// Only those that can still part the rows.
    lanes: Vec<Lane<'a>>,
    depth: usize,
    /// Follows from the fit's seed and the path from the root.
    seed: u64,
}

struct Rules {
    limits: Limits,
    classes: Option<usize>,
    weighted: bool,
}

impl Rules {
    fn subtree(&self, root: Branch<'_>, forks: usize) -> Nodes {
        let mut nodes = Nodes::new(self.classes.unwrap_or(1));
        let mut impurity = Impurity::new(self.classes.is_some(), self.weighted);
        let mut partition = Partition::default();
        let mut waiting = vec![(0, root)];
        while let Some((node, branch)) = waiting.pop() {
            let (rows, lanes) = (&*branch.rows, &branch.lanes);
            impurity.summarise(rows, nodes.output_mut(node));
            if lanes.is_empty() || !self.limits.allow_split(rows, branch.depth) {
                continue;
            }
            impurity.prepare(rows);
            let Some(cut) = search::best(lanes, &impurity, self.limits.min_leaf, branch.seed)
            else {
                continue;
            };
            let threshold = lane::threshold(lanes, cut, rows.len());
            let children = nodes.split(node, lanes[cut.lane].scale.column, threshold);
            let [left, right] = self.children(branch, cut, &mut partition);
            if forks > 0 && left.is_large() && right.is_large() {
                let grow = |branch| self.subtree(branch, forks - 1);
                let (left, right) = rayon::join(|| grow(left), || grow(right));
                nodes.graft(children[0], &left);
                nodes.graft(children[1], &right);
            } else {
                waiting.extend([(children[1], right), (children[0], left)]);
            }
        }
        nodes
    }

    fn children<'a>(
        &self,
        parent: Branch<'a>,
        cut: lane::Cut,
        partition: &mut Partition,
    ) -> [Branch<'a>; 2] {
        let depth = parent.depth + 1;
        let [left, right] = partition.rows(parent.rows, &parent.lanes[cut.lane], cut.taken);
        let growing =
            [&left, &right].map(|rows| self.limits.allow_split(rows, depth).then_some(rows.len()));
        let [left_lanes, right_lanes] = partition.lanes(parent.lanes, growing);
        let child = |rows, lanes, side| Branch {
            rows,
            lanes,
            depth,
            seed: derive_seed(parent.seed, side),
        };
        [child(left, left_lanes, 0), child(right, right_lanes, 1)]
    }
}

impl Branch<'_> {
    fn is_large(&self) -> bool {
        self.rows.len() >= FEWEST_ROWS_TO_FORK && !self.lanes.is_empty()
    }
}
