use crate::names::{listed, quoted};
use crate::{Error, Result, Table, TableColumn};

/// Which columns are not features, and what they are instead.
///
/// A column is given by its name, its 1-based number or `last`.
///
/// ```
/// use mlval_data::{Roles, demo};
/// let roles = Roles { group: Some("island".into()), drop: vec!["year".into()], ..Roles::target("sex") };
/// let loaded = demo::find("penguins")?.table().dataset(&roles)?;
/// assert_eq!((loaded.dataset.rows(), loaded.rows_without_target), (333, 11));
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roles {
    /// The column to predict. Only an embedded set or a LIBSVM file has a default.
    pub target: Option<String>,
    /// The positive class of a binary target.
    pub positive: Option<String>,
    /// Overrides the task that the target's values suggest.
    pub task: Option<TaskKind>,
    /// The column whose rows must stay on one side of a split.
    pub group: Option<String>,
    /// The column of numbers or ISO dates that orders the rows.
    pub time: Option<String>,
    /// The column of row weights.
    pub weight: Option<String>,
    /// The column that names each row's fold.
    pub fold: Option<String>,
    /// Columns to leave out.
    pub drop: Vec<String>,
    /// Columns to keep as features although they look like ids: a different text in every row, or
    /// an unnamed index.
    pub keep: Vec<String>,
}

/// Whether a target is read as classes or as numbers; see [`Roles::task`].
///
/// ```
/// use mlval_data::{Roles, Table, Task, TaskKind};
/// let table = Table::from_reader("x,stars\n1,3\n2,5\n".as_bytes(), &Default::default())?;
/// let roles = Roles { task: Some(TaskKind::Regression), ..Roles::target("stars") };
/// assert_eq!(table.dataset(&roles)?.dataset.task(), Task::Regression);
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskKind {
    /// Each distinct value is a class.
    Classification,
    /// The values are quantities.
    Regression,
}

impl Roles {
    /// A target, with every other column a feature.
    pub fn target(column: impl Into<String>) -> Self {
        Self {
            target: Some(column.into()),
            ..Self::default()
        }
    }
}

/// The positions of the columns that have a role.
pub(super) struct Cast {
    pub target: usize,
    pub group: Option<usize>,
    pub time: Option<usize>,
    pub weight: Option<usize>,
    pub fold: Option<usize>,
    pub drop: Vec<usize>,
    pub keep: Vec<usize>,
}

impl Cast {
    pub fn new(table: &Table, roles: &Roles) -> Result<Self> {
        let Some(target) = roles.target.as_deref().or(table.usual_target) else {
            let names = listed(table.columns().map(TableColumn::name));
            let problem = format!(
                "name the column to predict with --target: a number, `last`, or one of {names}"
            );
            return Err(Error::invalid("target", problem));
        };
        let target = table.column(target)?;
        let other = |role: &'static str, column: &String| {
            let index = table.column(column)?.index();
            if index == target.index() {
                let problem = format!(
                    "column {} is the target, so it can have no other role; name another column",
                    quoted(target.name())
                );
                return Err(Error::invalid(role, problem));
            }
            Ok(index)
        };
        let optional = |role, column: &Option<String>| {
            column
                .as_ref()
                .map(|column| other(role, column))
                .transpose()
        };
        let each = |role, columns: &[String]| -> Result<Vec<usize>> {
            columns.iter().map(|column| other(role, column)).collect()
        };
        let mut cast = Self {
            target: target.index(),
            group: optional("group", &roles.group)?,
            time: optional("time", &roles.time)?,
            weight: optional("weight", &roles.weight)?,
            fold: optional("fold", &roles.fold)?,
            drop: each("drop", &roles.drop)?,
            keep: each("keep", &roles.keep)?,
        };
        if let Some(name) = table.usual_weight {
            let index = table.column(name)?.index();
            let is_free = cast.others(table.columns().len()).contains(&index);
            cast.weight = cast.weight.or(is_free.then_some(index));
        }
        cast.drop.extend(table.aside());
        let free = cast.others(table.columns().len());
        match (cast.keep.iter()).find(|index| free.binary_search(index).is_err()) {
            None => Ok(cast),
            Some(&index) => {
                let problem = format!(
                    "column {} is dropped or has a role, so it cannot be a feature; name it only once",
                    quoted(table.column_at(index).name())
                );
                Err(Error::invalid("keep", problem))
            }
        }
    }

    /// The columns that have no role.
    pub fn others(&self, width: usize) -> Vec<usize> {
        let mut is_free = vec![true; width];
        let roles = [
            Some(self.target),
            self.group,
            self.time,
            self.weight,
            self.fold,
        ];
        for &index in roles.iter().flatten().chain(&self.drop) {
            is_free[index] = false;
        }
        (0..width).filter(|&index| is_free[index]).collect()
    }
}
