use crate::codes::Codes;
use crate::error::one_per_row;
use crate::splits::Plan;
use crate::{Error, Result, Rows, Splits, Splitter, limits};

/// Folds that are already decided: one for each value of a column, from the smallest value up.
///
/// Where the rows have groups, a column that puts one group in two folds is an error.
///
/// ```
/// use mlval_split::{FromColumn, Rows, Splitter};
///
/// let splits = FromColumn::new(vec![30, 10, 30, 20]).split(&Rows::new(4), 0)?;
/// assert_eq!(splits.test(0), [1]);
/// assert_eq!(splits.test(2), [0, 2]);
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromColumn {
    codes: Vec<u32>,
}

impl FromColumn {
    /// Takes each row's fold. There must be at least two different codes.
    pub fn new(codes: Vec<u32>) -> Self {
        Self { codes }
    }

    fn check_groups_are_whole(&self, groups: &Codes) -> Result<()> {
        let mut first_rows = vec![None; groups.distinct];
        for (row, &group) in groups.of_row.iter().enumerate() {
            let first = *first_rows[group as usize].get_or_insert(row);
            if self.codes[first] != self.codes[row] {
                return Err(Error::new(
                    format!(
                        "the fold column cuts a group: the rows at index {first} and {row} share a group but not a fold"
                    ),
                    "give each group one fold, or use k-fold, which keeps groups whole",
                ));
            }
        }
        Ok(())
    }
}

impl Splitter for FromColumn {
    fn split(&self, rows: &Rows<'_>, _seed: u64) -> Result<Splits> {
        rows.check()?;
        one_per_row("the fold column", self.codes.len(), rows.count)?;
        let folds = Codes::by_rank(&self.codes);
        let remedy = "choose a column with one value for each fold";
        if folds.distinct < 2 {
            return Err(Error::new(
                "the fold column needs at least 2 different values, but has 1",
                remedy,
            ));
        }
        limits::check_splits(folds.distinct, 1, remedy)?;
        if let Some(groups) = Codes::groups(rows)? {
            self.check_groups_are_whole(&groups)?;
        }
        let description = format!("{} folds from a column", folds.distinct);
        Ok(Plan::partition(rows.count, folds.members(), 1, description).into_splits())
    }
}
