use crate::error::one_per_row;
use crate::{Error, Result, limits};

/// All that a splitter knows about the rows. Each slice has one value per row.
///
/// ```
/// let rows = mlval_split::Rows::new(4)
///     .with_strata(&[0, 1, 0, 1])
///     .with_groups(&[17, 17, 900, 900])
///     .with_times(&[2021.0, 2021.5, 2022.0, 2022.5]);
/// assert_eq!(rows.count, 4);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rows<'a> {
    /// The number of rows.
    pub count: usize,
    /// Codes to spread evenly over the test sets, usually the classes.
    pub strata: Option<&'a [u32]>,
    /// A numeric target, whose quantiles are the strata of a splitter that is told to stratify.
    pub values: Option<&'a [f64]>,
    /// Codes of rows that belong together, such as one patient's.
    pub groups: Option<&'a [u32]>,
    /// Finite times in any unit and any order.
    pub times: Option<&'a [f64]>,
}

impl<'a> Rows<'a> {
    /// `count` rows without strata, groups or times.
    pub fn new(count: usize) -> Self {
        Self {
            count,
            strata: None,
            values: None,
            groups: None,
            times: None,
        }
    }

    /// Gives each row its stratum.
    #[must_use]
    pub fn with_strata(self, strata: &'a [u32]) -> Self {
        Self {
            strata: Some(strata),
            ..self
        }
    }

    /// Gives each row its numeric target.
    #[must_use]
    pub fn with_values(self, values: &'a [f64]) -> Self {
        Self {
            values: Some(values),
            ..self
        }
    }

    /// Gives each row its group.
    #[must_use]
    pub fn with_groups(self, groups: &'a [u32]) -> Self {
        Self {
            groups: Some(groups),
            ..self
        }
    }

    /// Gives each row its time.
    #[must_use]
    pub fn with_times(self, times: &'a [f64]) -> Self {
        Self {
            times: Some(times),
            ..self
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.count < 2 {
            return Err(Error::new(
                format!(
                    "a split needs at least 2 rows, but the data has {}",
                    self.count
                ),
                "add rows",
            ));
        }
        limits::check_rows(self.count, 1)?;
        for (name, len) in [
            ("strata", self.strata.map(<[_]>::len)),
            ("values", self.values.map(<[_]>::len)),
            ("groups", self.groups.map(<[_]>::len)),
            ("times", self.times.map(<[_]>::len)),
        ] {
            one_per_row(name, len.unwrap_or(self.count), self.count)?;
        }
        let times = self.times.unwrap_or_default();
        match times.iter().position(|time| !time.is_finite()) {
            None => Ok(()),
            Some(row) => Err(Error::new(
                format!(
                    "times must be finite, but the time at index {row} is {}",
                    times[row]
                ),
                "give that row a time or leave it out",
            )),
        }
    }
}
