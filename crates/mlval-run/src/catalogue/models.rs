use std::sync::Arc;

use mlval_core::{IntoLearner, Learner};
#[cfg(feature = "linfa")]
use mlval_linfa::{LinfaKnn, LinfaSvm, LinfaTree};
use mlval_models::{Baseline, Knn, Tree, Votes};
use mlval_prep::{prepared, standardised};
use mlval_search::Space;

use super::settings::{Given, Settings};
use super::{Entry, Setting, find};
use crate::Result;
use crate::notation::{Spec, parse_domain};

struct Model {
    entry: Entry,
    /// The learner behind its usual steps.
    build: fn(&Settings<'_>) -> Result<Arc<dyn Learner>>,
    /// What `tune` searches when no model is named. Models that have one are the default set.
    default_grid: Option<&'static str>,
}

const DEPTH: Setting = Setting::count("depth", "the most splits on a path, or none (none)");
const NEIGHBOURS: Setting = Setting::count("k", "the number of neighbours (5)");

static MODELS: &[Model] = &[
    Model {
        entry: Entry {
            name: "baseline",
            summary: "ignores the features: the commonest class, or the mean",
            settings: &[],
        },
        build: |_| Ok(Baseline.into_learner()),
        default_grid: None,
    },
    Model {
        entry: Entry {
            name: "tree",
            summary: "a decision tree",
            settings: &[
                DEPTH,
                Setting::count("min-leaf", "the fewest rows in a leaf (1)"),
            ],
        },
        build: |s| {
            let tree = Tree::new()
                .given(s.or_default("depth", "none", Settings::count)?, Tree::depth)
                .given(s.count("min-leaf")?, Tree::min_leaf);
            Ok(prepared(tree).into_learner())
        },
        default_grid: Some("depth=1..12"),
    },
    Model {
        entry: Entry {
            name: "knn",
            summary: "nearest neighbours, on standardised columns",
            settings: &[
                NEIGHBOURS,
                Setting::new("weights", "uniform or distance (uniform)"),
            ],
        },
        build: |s| {
            let votes = [("uniform", Votes::Uniform), ("distance", Votes::Distance)];
            let knn = (s.count("k")?.map_or_else(Knn::default, Knn::new))
                .given(s.choice("weights", &votes)?, Knn::weights);
            Ok(standardised(knn).into_learner())
        },
        default_grid: Some("k=1..30"),
    },
    #[cfg(feature = "linfa")]
    Model {
        entry: Entry {
            name: "linfa-tree",
            summary: "linfa's decision tree, for classes",
            settings: &[DEPTH],
        },
        build: |s| {
            let depth = s.or_default("depth", "none", Settings::count)?;
            Ok(prepared(LinfaTree::new().given(depth, LinfaTree::depth)).into_learner())
        },
        default_grid: None,
    },
    #[cfg(feature = "linfa")]
    Model {
        entry: Entry {
            name: "linfa-svm",
            summary: "linfa's RBF support vector machine, on standardised columns",
            settings: &[
                Setting::new("c", "the price of a training error (1)"),
                Setting::new("gamma", "how fast the kernel falls off, or scale (scale)"),
            ],
        },
        build: |s| {
            let svm = LinfaSvm::new().given(s.number("c")?, LinfaSvm::c).given(
                s.or_default("gamma", "scale", Settings::number)?,
                LinfaSvm::gamma,
            );
            Ok(standardised(svm).into_learner())
        },
        default_grid: None,
    },
    #[cfg(feature = "linfa")]
    Model {
        entry: Entry {
            name: "linfa-knn",
            summary: "nearest neighbours from linfa's k-d tree, on standardised columns",
            settings: &[NEIGHBOURS],
        },
        build: |s| {
            let knn = s.count("k")?.map_or_else(LinfaKnn::default, LinfaKnn::new);
            Ok(standardised(knn).into_learner())
        },
        default_grid: None,
    },
];

/// The models that `--model` takes.
pub fn models() -> impl Iterator<Item = Entry> {
    MODELS.iter().map(|model| model.entry)
}

/// The candidates that `text` describes, each behind the steps that it needs.
///
/// ```
/// assert_eq!(mlval_run::catalogue::model("knn k=1..4 weights=uniform,distance")?.grid()?.len(), 8);
/// # Ok::<(), mlval_run::Error>(())
/// ```
pub fn model(text: &str) -> Result<Space> {
    let spec = Spec::parse(text)?;
    let model = find("model", &spec, MODELS, |model| model.entry)?;
    let owner = model.entry.name;
    let mut space = Space::new(owner, move |params| {
        (model.build)(&Settings { owner, params })
    });
    for (key, values) in &spec.settings {
        let whole = model.entry.setting(key)?.whole;
        space = space.with(key, parse_domain(key, values, whole)?);
    }
    Ok(space)
}

pub(crate) fn default_models() -> Vec<String> {
    let defaults = MODELS.iter().filter(|model| model.default_grid.is_some());
    defaults.map(|model| model.entry.name.to_owned()).collect()
}

pub(crate) fn default_grids() -> Vec<String> {
    let grid = |model: &Model| Some(format!("{} {}", model.entry.name, model.default_grid?));
    MODELS.iter().filter_map(grid).collect()
}
