use mlval_core::IntoLearner;
use mlval_linfa::{LinfaKnn, LinfaSvm, LinfaTree};

use super::{Input, Model};
use crate::catalogue::settings::{Given, Settings};
use crate::catalogue::{Entry, Setting};

pub(super) static TREE: Model = Model {
    entry: Entry {
        name: "linfa-tree",
        summary: "linfa's decision tree, for classes",
        settings: &[super::tree::DEPTH],
    },
    input: Input::Numbers,
    build: |s| {
        let depth = s.or_default("depth", "none", Settings::count)?;
        Ok(LinfaTree::new()
            .given(depth, LinfaTree::depth)
            .into_learner())
    },
    default_grid: None,
};

pub(super) static SVM: Model = Model {
    entry: Entry {
        name: "linfa-svm",
        summary: "linfa's RBF support vector machine, on standardised columns",
        settings: &[
            Setting::new("c", "the price of a training error (1)"),
            Setting::new("gamma", "how fast the kernel falls off, or scale (scale)"),
        ],
    },
    input: Input::Standardised,
    build: |s| {
        let svm = LinfaSvm::new().given(s.number("c")?, LinfaSvm::c).given(
            s.or_default("gamma", "scale", Settings::number)?,
            LinfaSvm::gamma,
        );
        Ok(svm.into_learner())
    },
    default_grid: None,
};

pub(super) static KNN: Model = Model {
    entry: Entry {
        name: "linfa-knn",
        summary: "nearest neighbours from linfa's k-d tree, on standardised columns",
        settings: &[super::knn::NEIGHBOURS],
    },
    input: Input::Standardised,
    build: |s| {
        Ok(s.count("k")?
            .map_or_else(LinfaKnn::default, LinfaKnn::new)
            .into_learner())
    },
    default_grid: None,
};
