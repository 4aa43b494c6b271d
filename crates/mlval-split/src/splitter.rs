use std::sync::Arc;

use crate::{Error, Result, Rows, Splits};

/// A scheme for splitting rows. [`FromFn`](crate::FromFn) makes one of a closure.
///
/// ```
/// use mlval_split::{KFold, LeaveOneOut, Rows, Splitter};
///
/// let rows = Rows::new(40);
/// let splitter: &dyn Splitter = if rows.count < 30 { &LeaveOneOut } else { &KFold::new(5) };
/// assert_eq!(splitter.split(&rows, 0)?.len(), 5);
/// # Ok::<(), mlval_split::Error>(())
/// ```
pub trait Splitter: Send + Sync {
    /// Splits the rows. The same rows and seed must give the same splits.
    fn split(&self, rows: &Rows<'_>, seed: u64) -> Result<Splits>;
}

macro_rules! forward {
    ($($pointer:ty),*) => {$(
        impl<S: Splitter + ?Sized> Splitter for $pointer {
            fn split(&self, rows: &Rows<'_>, seed: u64) -> Result<Splits> {
                (**self).split(rows, seed)
            }
        }
    )*};
}
forward!(&S, Box<S>, Arc<S>);

/// Ready-made splits are used as they are, whatever the groups and times. The row count must match.
impl Splitter for Splits {
    fn split(&self, rows: &Rows<'_>, _seed: u64) -> Result<Splits> {
        if rows.count == self.rows() {
            return Ok(self.clone());
        }
        Err(Error::new(
            format!(
                "the splits were made for {} rows, but the data has {}",
                self.rows(),
                rows.count
            ),
            "make them again from this data",
        ))
    }
}
