use std::sync::Arc;

use mlval_registry::Entry;

use crate::codes::Codes;
use crate::splits::Plan;
use crate::{Result, Rows, Splits, Splitter, SplitterEntry, limits};

/// Tests on each row in turn or, where the rows have groups, on each group in order of appearance.
///
/// ```
/// use mlval_split::{LeaveOneOut, Rows, Splitter};
///
/// assert_eq!(LeaveOneOut.split(&Rows::new(4), 0)?.test(2), [2]);
///
/// let rows = Rows::new(4).with_groups(&[8, 5, 8, 5]);
/// assert_eq!(LeaveOneOut.split(&rows, 0)?.test(0), [0, 2]);
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeaveOneOut;

impl Splitter for LeaveOneOut {
    fn split(&self, rows: &Rows<'_>, _seed: u64) -> Result<Splits> {
        rows.check()?;
        let groups = Codes::groups(rows)?;
        let (count, description) = match &groups {
            Some(groups) => (groups.distinct, "leave-one-group-out"),
            None => (rows.count, "leave-one-out"),
        };
        limits::check_splits(count, 1, "use k-fold in place of leave-one-out")?;
        let tests = groups.unwrap_or_else(|| Codes::each_row(count)).members();
        Ok(Plan::partition(rows.count, tests, 1, description.to_owned()).into_splits())
    }
}

pub(crate) const ENTRIES: &[SplitterEntry] = &[SplitterEntry {
    entry: Entry {
        name: "loo",
        summary: "leaves out one row at a time, or one group with --group",
        settings: &[],
    },
    forward_in_time: false,
    build: |_| Ok(Arc::new(LeaveOneOut)),
}];
