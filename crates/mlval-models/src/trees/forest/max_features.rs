//! How many columns a split chooses from.

use std::fmt;

/// How many columns each split of a [`Forest`](super::Forest) draws: at least one, at most all.
///
/// A whole number converts to a count, and a float to a share.
///
/// ```
/// use mlval_models::MaxFeatures;
///
/// assert_eq!(MaxFeatures::from(3), MaxFeatures::Count(3));
/// assert_eq!(MaxFeatures::from(0.3), MaxFeatures::Share(0.3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MaxFeatures {
    /// The square root of the number of columns, rounded down.
    Sqrt,
    /// Every column, so that the trees differ only in their rows.
    All,
    /// So many columns.
    Count(usize),
    /// This share of the columns, rounded down.
    Share(f64),
}

impl MaxFeatures {
    pub(super) fn is_valid(self) -> bool {
        match self {
            Self::Sqrt | Self::All => true,
            Self::Count(count) => count > 0,
            Self::Share(share) => share > 0.0 && share <= 1.0,
        }
    }

    pub(super) fn of(self, columns: usize) -> usize {
        let count = match self {
            Self::Sqrt => columns.isqrt(),
            Self::All => columns,
            Self::Count(count) => count,
            Self::Share(share) => (share * columns as f64) as usize,
        };
        count.max(1).min(columns)
    }
}

impl From<usize> for MaxFeatures {
    fn from(count: usize) -> Self {
        Self::Count(count)
    }
}

impl From<f64> for MaxFeatures {
    fn from(share: f64) -> Self {
        Self::Share(share)
    }
}

impl fmt::Display for MaxFeatures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqrt => f.write_str("sqrt"),
            // In the notation, 1 is a count.
            Self::All | Self::Share(1.0) => f.write_str("all"),
            Self::Count(count) => write!(f, "{count}"),
            Self::Share(share) => write!(f, "{share:?}"),
        }
    }
}
