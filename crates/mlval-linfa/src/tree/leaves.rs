//! linfa's splits, with class shares in the leaves.

use linfa_trees::TreeNode;

use super::input::Input;

/// Children come before their parent, so the root is last.
pub(super) struct Tree(Vec<Node>);

enum Node {
    /// The training weight of each class.
    Leaf(Vec<f64>),
    Split {
        column: usize,
        threshold: f64,
        children: [usize; 2],
    },
}

impl Tree {
    pub(super) fn new(root: &TreeNode<f64, usize>, input: &Input, classes: usize) -> Self {
        let mut tree = Self(Vec::new());
        let mut rows: Vec<usize> = (0..input.labels.len()).collect();
        tree.add(root, &mut rows, input, classes);
        tree
    }

    /// Appends the subtree that `rows` reach, and returns the place of its root.
    fn add(
        &mut self,
        node: &TreeNode<f64, usize>,
        rows: &mut [usize],
        input: &Input,
        classes: usize,
    ) -> usize {
        if let [Some(left), Some(right)] = node.children()[..] {
            let (column, threshold, _) = node.split();
            let below = partition(rows, |row| input.cells[[row, column]] < threshold);
            let (left_rows, right_rows) = rows.split_at_mut(below);
            let children = [
                self.add(left, left_rows, input, classes),
                self.add(right, right_rows, input, classes),
            ];
            self.join(column, threshold, children);
        } else {
            let mut totals = vec![0.0; classes];
            for &row in &*rows {
                totals[input.labels[row]] += f64::from(input.weights[row]);
            }
            self.0.push(Node::Leaf(totals));
        }
        self.0.len() - 1
    }

    /// linfa merges two leaves that predict the same class, after breaking their ties at random.
    /// Merging all that it might have merged gives one tree, however those ties fell.
    fn join(&mut self, column: usize, threshold: f64, children: [usize; 2]) {
        let merged = match children.map(|child| &self.0[child]) {
            [Node::Leaf(left), Node::Leaf(right)] => {
                let sum: Vec<f64> = left.iter().zip(right).map(|(l, r)| l + r).collect();
                let most = |totals: &[f64]| totals.iter().copied().fold(0.0, f64::max);
                (most(&sum) == most(left) + most(right)).then_some(sum)
            }
            _ => None,
        };
        if merged.is_some() {
            self.0.truncate(children[0]);
        }
        let split = Node::Split {
            column,
            threshold,
            children,
        };
        self.0.push(merged.map_or(split, Node::Leaf));
    }

    /// The classes' shares in the leaf of the row whose cells `cell` gives.
    pub(super) fn shares(&self, cell: impl Fn(usize) -> f64) -> impl Iterator<Item = f64> {
        let mut at = self.0.len() - 1;
        loop {
            match &self.0[at] {
                Node::Split {
                    column,
                    threshold,
                    children,
                } => at = children[usize::from(cell(*column) >= *threshold)],
                Node::Leaf(totals) => {
                    let all: f64 = totals.iter().sum();
                    return totals.iter().map(move |total| total / all);
                }
            }
        }
    }
}

/// Moves the rows that go left to the front, and counts them.
fn partition(rows: &mut [usize], goes_left: impl Fn(usize) -> bool) -> usize {
    let mut count = 0;
    for at in 0..rows.len() {
        // Either side is as likely, so a branch would be mispredicted half of the time.
        rows.swap(count, at);
        count += usize::from(goes_left(rows[count]));
    }
    count
}
