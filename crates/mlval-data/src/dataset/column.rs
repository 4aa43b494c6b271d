use std::sync::Arc;

/// The name and type of one feature.
///
/// ```
/// use mlval_data::Column;
/// assert!(!Column::numeric("age").is_categorical());
/// assert!(Column::categorical("island", ["Biscoe", "Dream"]).is_categorical());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// The name, as in the file's header.
    pub name: String,
    /// What the cells mean.
    pub kind: Kind,
}

/// What the cells of a [`Column`] mean. In either kind, NaN is a missing cell.
///
/// ```
/// use mlval_data::{Kind, demo};
/// let island = &demo::penguins().columns()[0].clone();
/// assert!(matches!(&island.kind, Kind::Categorical { levels } if levels.len() == 3));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A cell is a quantity.
    Numeric,
    /// A cell is the index of its level.
    Categorical {
        /// The levels, sorted. Those that only a test file has come last.
        levels: Arc<[String]>,
    },
}

impl Column {
    /// A column of quantities.
    pub fn numeric(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            kind: Kind::Numeric,
        }
    }

    /// A column whose cells are indices into `levels`, in the order given.
    pub fn categorical(
        name: impl Into<String>,
        levels: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let levels = levels.into_iter().map(Into::into).collect();
        Self {
            name: name.into(),
            kind: Kind::Categorical { levels },
        }
    }

    /// Whether the cells are indices of levels.
    pub fn is_categorical(&self) -> bool {
        matches!(self.kind, Kind::Categorical { .. })
    }

    /// Whether every level is a date, such as `2024-01-31` or `31/01/2024`.
    ///
    /// ```
    /// assert!(mlval_data::Column::categorical("day", ["2024-01-31"]).holds_dates());
    /// ```
    pub fn holds_dates(&self) -> bool {
        matches!(&self.kind, Kind::Categorical { levels } if are_dates(levels))
    }
}

pub(crate) fn are_dates(texts: &[String]) -> bool {
    let is_date = |text: &String| {
        let day = text.split(' ').next().unwrap_or_default();
        let digits = |part: &str| {
            part.bytes()
                .all(|b| b.is_ascii_digit())
                .then_some(part.len())
        };
        let lengths: Option<Vec<usize>> = day.split(['/', '.', '-']).map(digits).collect();
        matches!(
            lengths.as_deref(),
            Some([1 | 2, 1 | 2, 2 | 4] | [4, 1 | 2, 1 | 2])
        ) || crate::table::parse_time(text).is_some()
    };
    !texts.is_empty() && texts.iter().all(is_date)
}
