use serde::Serialize;

use crate::Named;

/// The result of `mlval list`: what can be named, by topic.
///
/// ```
/// use mlval_report::{Listed, Listing, Named};
///
/// let loo = Listed { name: "loo".into(), summary: "leaves one out".into(), ..Listed::default() };
/// let listing = Listing { topics: Named(vec![("splits".into(), vec![loo])]) };
/// assert_eq!(listing.to_string(), "splits\n  loo  leaves one out\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Listing {
    /// Such as `models`, each with its entries.
    #[serde(flatten)]
    pub topics: Named<Vec<Listed>>,
}

/// One entry of a [`Listing`].
///
/// ```
/// let settings = mlval_report::Named(vec![("k".into(), "the number of folds (10)".into())]);
/// let kfold = mlval_report::Listed { name: "kfold".into(), summary: "k folds".into(), settings };
/// assert_eq!(serde_json::json!(kfold)["settings"]["k"], "the number of folds (10)");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Listed {
    /// As the user writes it.
    pub name: String,
    /// What it is, in a line.
    pub summary: String,
    /// What each of its keys does, with the default in brackets.
    pub settings: Named<String>,
}
