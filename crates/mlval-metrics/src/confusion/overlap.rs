use std::fmt::Debug;

use crate::{Error, Result};

/// Refuses columns that share no label, which were most likely coded in different ways.
///
/// Each list holds distinct labels. One label on each side can be two classes and a model that is
/// always wrong, so that passes.
pub(crate) fn check_overlap<T: Debug, P: Debug>(
    truth: &[T],
    predicted: &[P],
    shared: bool,
) -> Result<()> {
    if shared || truth.len() + predicted.len() <= 2 {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "`truth` and `predicted` share no label: one has {} and the other {}; code both in the same way",
        some_of(truth),
        some_of(predicted)
    )))
}

pub(crate) fn some_of(labels: &[impl Debug]) -> String {
    const SHOWN: usize = 5;
    let shown: Vec<String> = labels
        .iter()
        .take(SHOWN)
        .map(|label| format!("{label:?}"))
        .collect();
    shown.join(", ") + if labels.len() > SHOWN { ", ..." } else { "" }
}
