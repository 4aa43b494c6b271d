use super::roles::Cast;
use super::{Draft, target};
use crate::{Result, Roles, Table, Target};

/// The columns that decide a split, read as for a data set but with no features and no need of a
/// target.
///
/// ```
/// use mlval_data::{Roles, Table};
/// let table = Table::from_reader("patient\nb\na\nb\n".as_bytes(), &Default::default())?;
/// let keys = table.keys(&Roles { group: Some("patient".into()), ..Roles::default() })?;
/// assert_eq!((keys.target, keys.groups), (None, Some(vec![1, 0, 1])));
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Keys {
    /// Each row's index in the table. Where there is a target, rows without one are left out.
    pub source_rows: Vec<usize>,
    /// What is to be predicted.
    pub target: Option<Target>,
    /// The name of the target's column.
    pub target_name: Option<String>,
    /// Each row's group.
    pub groups: Option<Vec<u32>>,
    /// Each row's time.
    pub times: Option<Vec<f64>>,
    /// Each row's weight.
    pub weights: Option<Vec<f64>>,
    /// Each row's fold, coded in sorted order.
    pub folds: Option<Vec<u32>>,
    /// What was merged or renamed, in words for the user.
    pub notes: Vec<String>,
}

impl Table {
    /// The columns that have a role, and nothing else.
    #[doc(hidden)]
    pub fn keys(&self, roles: &Roles) -> Result<Keys> {
        if roles.target.is_none() && self.usual_target.is_none() {
            return self.keys_of_all_rows(roles);
        }
        let cast = Cast::new(self, roles)?;
        let draft = Draft::new(self.clone(), &cast)?;
        let mut keys = draft.table.keys_of_all_rows(roles)?;
        let column = draft.table.column_at(cast.target);
        keys.target = Some(target::read(column, roles.task, &mut keys.notes)?);
        keys.source_rows = draft.source_rows;
        keys.target_name = Some(draft.target);
        Ok(keys)
    }

    fn keys_of_all_rows(&self, roles: &Roles) -> Result<Keys> {
        let mut notes = self.notes().to_vec();
        let mut codes = |name: &str, role| -> Result<Vec<u32>> {
            let mut labels = self.column(name)?.complete(role)?.labels();
            notes.append(&mut labels.notes);
            Ok(labels.codes)
        };
        let times = |name| self.column(name)?.complete("time")?.times();
        let weights = |name| self.column(name)?.weights();
        Ok(Keys {
            source_rows: (0..self.rows()).collect(),
            target: None,
            target_name: None,
            groups: roles
                .group
                .as_deref()
                .map(|name| codes(name, "group"))
                .transpose()?,
            folds: roles
                .fold
                .as_deref()
                .map(|name| codes(name, "fold"))
                .transpose()?,
            times: roles.time.as_deref().map(times).transpose()?,
            weights: roles.weight.as_deref().map(weights).transpose()?,
            notes,
        })
    }
}
