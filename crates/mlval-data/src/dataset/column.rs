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
}
