//! The random forest learner.

mod bag;
mod binning;
mod family;
mod fitted;
mod grow;
mod histogram;
mod listed;
mod marks;
mod max_features;
mod ranks;
mod search;

use std::sync::Arc;

use mlval_core::registry::{
    Entry, Given, InputKind, LearnerEntry, Setting, Settings, Value, Values,
};
use mlval_core::{Error, Family, Learner, Model, Result, Training};

use family::Grown;
pub use fitted::{FittedForest, OutOfBag};
pub use max_features::MaxFeatures;

const TREES: usize = 100;

/// A random forest, for classes or numbers: the mean of its trees' class shares or values.
///
/// Each tree draws as many rows as there are, with replacement and in proportion to their weights.
/// Each node draws some columns, and takes the split that most lowers the Gini impurity or squared
/// error. It tries up to 255 thresholds in a column (63 in a node of under 192 rows), spread evenly
/// over the distinct training values that its own rows span.
///
/// Candidates that differ only in `trees` and `depth` cost one fit. A forest that could outgrow
/// 8 GiB is refused.
///
/// ```
/// use mlval_core::CrossValidation;
/// use mlval_metrics::metric::Accuracy;
/// use mlval_models::Forest;
///
/// let grid = [1, 50].map(|trees| Forest::new().trees(trees));
/// let results = CrossValidation::default().run_all(grid, &mlval_data::demo::wine())?;
/// assert_eq!(results.best(&Accuracy)?, 1);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Forest {
    trees: usize,
    depth: Option<usize>,
    features: Option<MaxFeatures>,
    min_leaf: usize,
}

impl Default for Forest {
    fn default() -> Self {
        Self::new()
    }
}

impl Forest {
    /// A hundred trees that grow until each leaf is pure or its rows cannot be told apart.
    pub fn new() -> Self {
        Self {
            trees: TREES,
            depth: None,
            features: None,
            min_leaf: 1,
        }
    }

    /// Sets the number of trees.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Forest::new().trees(500).name(), "forest trees=500");
    /// ```
    #[must_use]
    pub fn trees(mut self, trees: usize) -> Self {
        self.trees = trees;
        self
    }

    /// Allows at most `depth` splits from a root to a leaf.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Forest::new().depth(8).name(), "forest depth=8");
    /// ```
    #[must_use]
    pub fn depth(mut self, depth: usize) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Sets how many columns each split chooses from. The default is the square root of their
    /// number for classes, and all of them for regression.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// use mlval_models::{Forest, MaxFeatures};
    ///
    /// assert_eq!(Forest::new().features(3).name(), "forest features=3");
    /// assert_eq!(Forest::new().features(0.5).name(), "forest features=0.5");
    /// assert_eq!(Forest::new().features(MaxFeatures::All).name(), "forest features=all");
    /// ```
    #[must_use]
    pub fn features(mut self, features: impl Into<MaxFeatures>) -> Self {
        self.features = Some(features.into());
        self
    }

    /// Keeps at least `rows` distinct rows in each leaf, however often they were drawn. The default
    /// is 1.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Forest::new().min_leaf(5).name(), "forest min-leaf=5");
    /// ```
    #[must_use]
    pub fn min_leaf(mut self, rows: usize) -> Self {
        self.min_leaf = rows;
        self
    }

    /// [`Learner::fit`] with a typed result, which offers [`FittedForest::out_of_bag`].
    ///
    /// ```
    /// let diabetes = mlval_core::Training::from(&mlval_data::demo::diabetes());
    /// let unseen = mlval_models::Forest::new().grow(&diabetes)?.out_of_bag()?;
    /// assert_eq!(unseen.predictions.rows(), 442);
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn grow(&self, train: &Training) -> Result<FittedForest> {
        self.check()?;
        FittedForest::new(self, train)
    }
}

impl Learner for Forest {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn name(&self) -> String {
        let mut name = "forest".to_owned();
        if self.trees != TREES {
            name += &format!(" trees={}", self.trees);
        }
        if let Some(depth) = self.depth {
            name += &format!(" depth={depth}");
        }
        if let Some(features) = self.features {
            name += &format!(" features={features}");
        }
        if self.min_leaf != 1 {
            name += &format!(" min-leaf={}", self.min_leaf);
        }
        name
    }

    fn check(&self) -> Result<()> {
        let counts = [
            ("trees", self.trees),
            ("depth", self.depth.unwrap_or(1)),
            ("min-leaf", self.min_leaf),
        ];
        if let Some((setting, _)) = counts.iter().find(|(_, count)| *count == 0) {
            return Err(Error::setting("forest", setting, "at least 1", 0));
        }
        let rule = "a count from 1, a share above 0 and up to 1, sqrt or all";
        match self.features.filter(|features| !features.is_valid()) {
            Some(features) => Err(Error::setting("forest", "features", rule, features)),
            None => Ok(()),
        }
    }

    fn family(&self) -> Option<Family> {
        let key = format!("{:?} {}", self.features, self.min_leaf);
        Some(Family::new(key, Grown::fit))
    }
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "forest",
        summary: "a random forest",
        settings: &[
            Setting::count("trees", "the number of trees (100)"),
            super::tree::DEPTH,
            Setting::new(
                "features",
                "the columns that a split draws: a count, a share below 1, sqrt or all \
                 (sqrt; all for regression)",
            )
            .taking(Values::AsWritten),
            Setting::count("min-leaf", "the fewest rows in a leaf (1)").regularising(),
        ],
    },
    input: InputKind::Numbers,
    build: |s| {
        let depth = s.or_default("depth", "none", Settings::count)?;
        let features = s.read("features", "a count, a share, sqrt or all", max_features)?;
        let forest = Forest::new()
            .given(s.count("trees")?, Forest::trees)
            .given(depth, Forest::depth)
            .given(features, Forest::features)
            .given(s.count("min-leaf")?, Forest::min_leaf);
        Ok(Arc::new(forest))
    },
    test_grid: "trees=3,10 depth=2,none",
    test_laws: |laws| laws,
}];

fn max_features(value: &Value) -> Option<MaxFeatures> {
    match value {
        // A range from a share to a count has fractions above 1 too.
        &Value::Number(count) if count >= 1.0 => Some(MaxFeatures::Count(count as usize)),
        &Value::Number(share) => Some(MaxFeatures::Share(share)),
        Value::Text(word) if word == "sqrt" => Some(MaxFeatures::Sqrt),
        Value::Text(word) if word == "all" => Some(MaxFeatures::All),
        Value::Text(_) => None,
    }
}
