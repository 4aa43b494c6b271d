//! linfa's decision tree.

mod input;
mod leaves;

use std::sync::Arc;

use linfa::DatasetBase;
use linfa::traits::Fit;
use linfa_trees::DecisionTree;
use mlval_core::registry::{Entry, Given, InputKind, LearnerEntry, Setting, Settings};
use mlval_core::{Error, Learner, Model, Predictions, Result, Training};

use crate::guard;
use input::{Input, Units};
use leaves::Tree;

/// linfa holds two masks of all rows at each level, so its memory grows with the depth.
const DEEPEST: usize = 10_000;
/// linfa recurses once per level. This covers the frames of an unoptimised build.
const STACK_PER_LEVEL: usize = 4 << 10;
const STACK_BASE: usize = 128 << 10;

/// linfa's decision tree for classes, split by Gini impurity. It takes weights.
///
/// Its probabilities are the classes' shares of the training weight in a leaf, and a tie goes to
/// the first class. With three or more classes two fits can differ; the [crate's page](crate) says
/// why.
///
/// ```
/// use mlval_linfa::LinfaTree;
/// use mlval_metrics::metric::Accuracy;
///
/// let tree = LinfaTree::new().depth(3);
/// assert!(mlval_core::cross_validate(&tree, &mlval_data::demo::breast_cancer())?.score(&Accuracy)? > 0.9);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinfaTree {
    depth: Option<usize>,
}

impl LinfaTree {
    /// A tree that grows until no split helps, to at most 10,000 levels.
    pub fn new() -> Self {
        Self::default()
    }

    /// Allows at most this many splits from the root to a leaf: 1 to 10,000.
    #[must_use]
    pub fn depth(mut self, depth: usize) -> Self {
        self.depth = Some(depth);
        self
    }
}

impl Learner for LinfaTree {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        self.check()?;
        let (codes, classes) = train.classes().map_err(|_| {
            let advice = "choose linfa-svm, linfa-knn or mlval's own tree";
            Error::Unsupported(format!(
                "linfa-tree needs classes, but the target holds numbers; {advice}"
            ))
        })?;
        let classes = classes.len();
        let mut input = Input::new(guard::cells(train)?, codes, train.weights())?;
        let units = Units::new(input.cells.view());
        units.convert_all(&mut input.cells);

        let depth = self.depth.unwrap_or(DEEPEST);
        let stack = STACK_BASE + STACK_PER_LEVEL * depth.min(input.labels.len());
        let grow = || {
            let data = DatasetBase::new(input.cells.view(), input.labels.view());
            let data = data.with_weights(input.weights.clone());
            let fitted = DecisionTree::params().max_depth(Some(depth)).fit(&data);
            let fitted = fitted.map_err(|error: linfa::Error| Error::fit(error))?;
            Ok(Tree::new(fitted.root_node(), &input, classes))
        };
        let tree = stacker::maybe_grow(stack, stack, || guard::contained(grow))?;

        Ok(guard::model(train, Vec::new(), move |x| {
            let mut shares = Vec::with_capacity(x.nrows() * classes);
            for row in x.rows() {
                shares.extend(tree.shares(|column| units.convert(column, row[column])));
            }
            Ok(Predictions::from_probabilities(shares, classes))
        }))
    }

    fn name(&self) -> String {
        match self.depth {
            Some(depth) => format!("linfa-tree depth={depth}"),
            None => "linfa-tree".to_owned(),
        }
    }

    fn check(&self) -> Result<()> {
        match self.depth {
            Some(depth) if !(1..=DEEPEST).contains(&depth) => {
                let rule = format!("between 1 and {DEEPEST}");
                Err(Error::setting("linfa-tree", "depth", &rule, depth))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "linfa-tree",
        summary: "linfa's decision tree, for classes",
        settings: &[Setting::count(
            "depth",
            "the most splits on a path, or none (none)",
        )],
    },
    input: InputKind::Numbers,
    build: |s| {
        let depth = s.or_default("depth", "none", Settings::count)?;
        let tree = LinfaTree::new().given(depth, LinfaTree::depth);
        Ok(Arc::new(tree))
    },
    test_grid: "depth=1,2",
    test_laws: |laws| laws.not_repeatable(),
}];
