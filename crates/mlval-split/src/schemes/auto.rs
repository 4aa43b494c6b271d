use crate::codes::Codes;
use crate::{Backtest, KFold, Result, Rows, Splits, Splitter};

/// The right default for the rows: a [`Backtest`] where they have times, else a [`KFold`].
///
/// `k` is lowered, though not below 2, where there are too few rows, groups or times for it. That
/// suits an inner loop, whose rows are not known in advance.
///
/// ```
/// use mlval_split::{Auto, Rows, Splitter};
///
/// let rows = Rows::new(4);
/// assert_eq!(Auto::new(10).split(&rows, 0)?.description(), "4-fold");
///
/// let rows = rows.with_times(&[1.0, 2.0, 3.0, 4.0]);
/// assert_eq!(Auto::new(10).split(&rows, 0)?.description(), "expanding 3-fold backtest");
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Auto {
    k: usize,
}

impl Auto {
    /// At most `k` splits.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

/// At most 10 splits.
impl Default for Auto {
    fn default() -> Self {
        Self::new(10)
    }
}

impl Splitter for Auto {
    fn split(&self, rows: &Rows<'_>, seed: u64) -> Result<Splits> {
        rows.check()?;
        let k = |possible: usize| self.k.min(possible.max(2));
        match rows.times.map(Codes::by_rank) {
            // The first time can only be trained on.
            Some(times) => Backtest::new(k(times.distinct - 1)).split_ranked(rows, Some(times)),
            None => {
                let units = Codes::groups(rows)?.map_or(rows.count, |groups| groups.distinct);
                KFold::new(k(units)).split(rows, seed)
            }
        }
    }
}
