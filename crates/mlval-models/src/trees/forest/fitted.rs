//! A fitted forest, and its out-of-bag predictions.

use mlval_core::{Error, Features, Model, Models, Predictions, Result, Training};
use mlval_data::RowFacts;
use rayon::prelude::*;

use super::Forest;
use super::family::Grown;
use super::marks::RowSet;
use crate::trees::predict::{self, Snapshot};
use crate::trees::targets;

/// A [`Model`] that can also predict its own training rows fairly. It comes from [`Forest::grow`].
///
/// ```
/// use mlval_core::{Model, Training};
///
/// let iris = Training::from(&mlval_data::demo::iris());
/// let forest = mlval_models::Forest::new().grow(&iris)?;
/// assert_eq!(forest.predict(iris.x())?.rows(), 150);
/// # Ok::<(), mlval_core::Error>(())
/// ```
pub struct FittedForest {
    grown: Grown,
    whole: Snapshot,
    train: Training,
}

/// Training rows, each predicted by the trees that did not draw it.
///
/// ```
/// use mlval_core::Training;
/// use mlval_metrics::{Metric, metric::Accuracy};
///
/// let iris = Training::from(&mlval_data::demo::iris());
/// let unseen = mlval_models::Forest::new().grow(&iris)?.out_of_bag()?;
/// let accuracy = Accuracy.score(&unseen.predictions.beside(&unseen.facts)?)?;
/// assert!(0.9 < accuracy && accuracy < 0.99);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutOfBag {
    /// The rows, ascending. One that every tree drew, or that has weight 0, is not among them.
    pub rows: Vec<usize>,
    /// What was predicted for them.
    pub predictions: Predictions,
    /// Their targets and weights.
    pub facts: RowFacts,
}

impl FittedForest {
    pub(super) fn new(forest: &Forest, train: &Training) -> Result<Self> {
        let grown = Grown::fit(&[forest], train)?;
        Ok(Self {
            whole: grown.members[0].clone()?,
            grown,
            train: train.clone(),
        })
    }

    /// Predicts each training row with the trees that did not draw it. All the work is done here,
    /// none in the fit.
    ///
    /// Rows with groups or times are refused: trees draw single rows, so they would have seen a
    /// row's group or its future.
    ///
    /// ```
    /// let iris = mlval_core::Training::from(&mlval_data::demo::iris());
    /// let one_tree = mlval_models::Forest::new().trees(1).grow(&iris)?;
    /// assert!(one_tree.out_of_bag()?.rows.len() < 75, "a tree draws most rows");
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn out_of_bag(&self) -> Result<OutOfBag> {
        let (grown, facts) = (&self.grown, self.train.facts());
        if facts.groups.is_some() || facts.times.is_some() {
            return Err(Error::Unsupported(
                "an out-of-bag score needs independent rows, but these have groups or times, which \
                 would flatter it; cross-validate instead"
                    .to_owned(),
            ));
        }
        let (_, numbering) = targets::read(&self.train)?;
        let weighed = (0..facts.len()).filter(|&row| numbering[row].is_some());
        let weighed: Vec<usize> = weighed.collect();
        let left_out = |tree| RowSet::new(grown.bags.draw(tree).0.iter().map(|&count| count == 0));
        let left_out: Vec<_> = (0..self.whole.trees)
            .into_par_iter()
            .map(left_out)
            .collect();
        let voters = |number| left_out.iter().filter(|set| set.contains(number)).count();
        // Each row's number, as the bags know it, and how many trees left it out.
        let mut voted: Vec<_> = (0..weighed.len() as u32).map(|n| (n, voters(n))).collect();
        voted.retain(|&(_, voters)| voters > 0);
        if voted.is_empty() {
            return Err(Error::fit(
                "every tree drew every row, so none is out of bag; use more trees or more rows",
            ));
        }
        let rows: Vec<usize> = voted.iter().map(|&(n, _)| weighed[n as usize]).collect();
        let x = self.train.x().select(&rows)?;
        let votes = |tree: usize, row: usize| left_out[tree].contains(voted[row].0);
        let mut sums = predict::sums_where(&x, &grown.trees, &grown.zeros(), &[self.whole], votes);
        Ok(OutOfBag {
            predictions: grown.average(sums.remove(0), |row| voted[row].1),
            facts: facts.select(&rows),
            rows,
        })
    }
}

impl Model for FittedForest {
    fn predict(&self, x: &Features) -> Result<Predictions> {
        self.grown.predict(x)?.remove(0)
    }
}
