//! Ways to even out the classes of the training rows.

mod weights;

use mlval_core::registry::{StepEntry, register};
use mlval_core::{Error, Result, Training};
use rand::rngs::Xoshiro256PlusPlus as Rng;

pub use weights::BalanceWeights;

use crate::size::{MOST_ADDED_BYTES, check_growth};

register! {
    pub(crate) static ENTRIES: [StepEntry] = [
        random::{Oversample, Undersample},
        smote::Smote,
    ];
}

/// The rows of weight above 0, for each class that has any. Neither list is ever empty.
pub(crate) fn rows_by_class(train: &Training, step: &str) -> Result<Vec<Vec<usize>>> {
    let (codes, classes) = train.classes().map_err(|_| {
        Error::Unsupported(format!(
            "{step} evens out classes, but the target holds numbers; leave it out"
        ))
    })?;
    let mut by_class = vec![Vec::new(); classes.len()];
    for row in train.counted_rows() {
        by_class[codes[row] as usize].push(row);
    }
    by_class.retain(|rows| !rows.is_empty());
    Ok(by_class)
}

/// Each class that is smaller than the largest, with the number of rows that it lacks.
fn shortfalls(train: &Training, step: &str) -> Result<Vec<(Vec<usize>, usize)>> {
    let by_class = rows_by_class(train, step)?;
    let largest = by_class.iter().map(Vec::len).max().unwrap_or(0);
    let added: usize = by_class.iter().map(|rows| largest - rows.len()).sum();
    let (x, remedy) = (train.x(), "use class weights or undersample instead");
    check_growth(
        step,
        x,
        x.rows() + added,
        x.width() as f64,
        MOST_ADDED_BYTES,
        remedy,
    )?;
    let shortfall = |rows: Vec<usize>| {
        let lacking = largest - rows.len();
        (lacking > 0).then_some((rows, lacking))
    };
    Ok(by_class.into_iter().filter_map(shortfall).collect())
}
