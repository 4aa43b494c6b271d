use std::fmt;

use crate::{Result, Rows, Split, Splits, Splitter};

/// A splitter of your own, from a name and a closure that takes the rows and the seed.
///
/// Its splits are checked as [`Splits::new`] checks them. Respecting groups and times is up to
/// the closure.
///
/// ```
/// use mlval_split::{FromFn, Rows, Split, Splitter};
///
/// let odd_rows = FromFn::new("odd rows", |rows, _seed| {
///     let (train, test) = (0..rows.count).partition(|row| row % 2 == 0);
///     Ok(vec![Split { train, valid: vec![], test }])
/// });
/// assert_eq!(odd_rows.split(&Rows::new(5), 0)?.test(0), [1, 3]);
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone)]
pub struct FromFn<F> {
    name: String,
    function: F,
}

impl<F: Fn(&Rows<'_>, u64) -> Result<Vec<Split>> + Send + Sync> FromFn<F> {
    /// `name` becomes the description of the splits.
    pub fn new(name: impl Into<String>, function: F) -> Self {
        Self {
            name: name.into(),
            function,
        }
    }
}

impl<F: Fn(&Rows<'_>, u64) -> Result<Vec<Split>> + Send + Sync> Splitter for FromFn<F> {
    fn split(&self, rows: &Rows<'_>, seed: u64) -> Result<Splits> {
        rows.check()?;
        Splits::named(rows.count, (self.function)(rows, seed)?, &self.name)
    }
}

impl<F> fmt::Debug for FromFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn")
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}
