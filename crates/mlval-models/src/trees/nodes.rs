//! A fitted tree, however it was grown.

/// A binary tree in which every node, leaf or not, holds the same number of outputs.
/// Node 0 is the root.
#[cfg_attr(test, derive(PartialEq))]
pub(super) struct Nodes {
    nodes: Vec<Node>,
    outputs: Vec<f64>,
    width: usize,
    /// Takes the place of `outputs` in a [`compact`](Self::compact) tree of many outputs.
    sparse: Option<Sparse>,
}

/// Only the outputs that are not 0, as a leaf seldom holds more than one of many classes.
#[derive(Default)]
#[cfg_attr(test, derive(PartialEq))]
struct Sparse {
    /// Where each node's entries start and end.
    spans: Vec<[u32; 2]>,
    /// An output's place and value.
    entries: Vec<(u32, f64)>,
}

/// More outputs than this are worth keeping sparse.
const MOST_DENSE_OUTPUTS: usize = 2;

/// A leaf is its own left child and sends every row there, so that a walk needs no branch.
#[derive(Clone, Copy)]
#[cfg_attr(test, derive(PartialEq))]
struct Node {
    threshold: f64,
    column: u32,
    /// The right child comes next.
    left: u32,
}

impl Nodes {
    /// A single leaf with `width` outputs, all 0.
    pub fn new(width: usize) -> Self {
        Self::leaf(width, None)
    }

    /// Like [`new`](Self::new), for outputs that are mostly 0. They can only be
    /// [set](Self::set_output) and [added up](Self::add_outputs), and the tree takes no graft.
    pub fn compact(width: usize) -> Self {
        Self::leaf(width, (width > MOST_DENSE_OUTPUTS).then(Sparse::default))
    }

    fn leaf(width: usize, sparse: Option<Sparse>) -> Self {
        let mut tree = Self {
            nodes: Vec::new(),
            outputs: Vec::new(),
            width,
            sparse,
        };
        tree.push_leaf();
        tree
    }

    fn push_leaf(&mut self) -> u32 {
        let leaf = self.nodes.len() as u32;
        self.nodes.push(Node {
            threshold: f64::INFINITY,
            column: 0,
            left: leaf,
        });
        match &mut self.sparse {
            None => self.outputs.resize(self.nodes.len() * self.width, 0.0),
            Some(sparse) => sparse.spans.push([0; 2]),
        }
        leaf
    }

    /// Gives `leaf` two children. The first takes the rows whose cell is at most `threshold`.
    pub fn split(&mut self, leaf: u32, column: u32, threshold: f64) -> [u32; 2] {
        let children = [self.push_leaf(), self.push_leaf()];
        self.nodes[leaf as usize] = Node {
            threshold,
            column,
            left: children[0],
        };
        children
    }

    /// Puts `subtree` in the place of `leaf`.
    pub fn graft(&mut self, leaf: u32, subtree: &Self) {
        let offset = self.nodes.len() as u32 - 1;
        let moved = |node: &Node| Node {
            left: match node.left {
                0 => leaf,
                left => left + offset,
            },
            ..*node
        };
        self.nodes.extend(subtree.nodes[1..].iter().map(moved));
        self.nodes[leaf as usize] = moved(&subtree.nodes[0]);
        self.output_mut(leaf).copy_from_slice(subtree.output(0));
        self.outputs.extend(&subtree.outputs[self.width..]);
    }

    /// The number of outputs of each node.
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn output(&self, node: u32) -> &[f64] {
        &self.outputs[node as usize * self.width..][..self.width]
    }

    pub fn output_mut(&mut self, node: u32) -> &mut [f64] {
        &mut self.outputs[node as usize * self.width..][..self.width]
    }

    pub fn set_output(&mut self, node: u32, output: &[f64]) {
        let Some(Sparse { spans, entries }) = &mut self.sparse else {
            return self.output_mut(node).copy_from_slice(output);
        };
        let start = entries.len() as u32;
        let all = (0..).zip(output.iter().copied());
        entries.extend(all.filter(|&(_, value)| value != 0.0));
        spans[node as usize] = [start, entries.len() as u32];
    }

    /// Frees the room that was set aside for more nodes.
    pub fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
        self.outputs.shrink_to_fit();
        if let Some(Sparse { spans, entries }) = &mut self.sparse {
            spans.shrink_to_fit();
            entries.shrink_to_fit();
        }
    }

    /// Adds each node's outputs to the first of the totals beside it.
    #[inline]
    pub fn add_outputs<'a>(&self, rows: impl Iterator<Item = (u32, &'a mut [f64])>) {
        match (&self.sparse, self.width) {
            (Some(Sparse { spans, entries }), _) => rows.for_each(|(node, totals)| {
                let [start, end] = spans[node as usize];
                for &(place, value) in &entries[start as usize..end as usize] {
                    totals[place as usize] += value;
                }
            }),
            (None, 1) => rows.for_each(|(node, totals)| totals[0] += self.outputs[node as usize]),
            (None, _) => rows.for_each(|(node, totals)| {
                let terms = totals.iter_mut().zip(self.output(node));
                terms.for_each(|(total, output)| *total += output);
            }),
        }
    }

    /// Moves each row down from the node that it is `at`, by `levels` or until it meets a leaf.
    ///
    /// `cells` holds the rows one after another. They step together, so that their loads overlap.
    pub fn descend(&self, cells: &[f64], columns: usize, at: &mut [u32], levels: usize) {
        if self.nodes.len() == 1 {
            return;
        }
        for _ in 0..levels {
            let mut moved = false;
            for (at, row) in at.iter_mut().zip(cells.chunks_exact(columns)) {
                let node = &self.nodes[*at as usize];
                moved |= node.left != *at;
                *at = node.left + u32::from(row[node.column as usize] > node.threshold);
            }
            if !moved {
                break;
            }
        }
    }
}

/// The threshold that parts two neighbouring values.
pub(super) fn threshold_between(low: f64, high: f64) -> f64 {
    // Between adjacent floats, the midpoint may round up to the one that must go right.
    Some(low.midpoint(high))
        .filter(|&middle| middle < high)
        .unwrap_or(low)
}
