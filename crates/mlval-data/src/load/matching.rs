//! A second table, such as a final test set, read to match the first.

use std::collections::HashMap;

use super::roles::Cast;
use super::{Draft, Loaded, features, target};
use crate::names::{listed, nearest_name, quoted};
use crate::{Result, Table, TableColumn};

impl Table {
    /// A data set on which a model fitted to `first` can be tested.
    ///
    /// Columns are matched by name, and get the same types, levels, classes and group codes.
    /// Unseen levels and groups are appended. An unseen class or a missing column is an error.
    ///
    /// ```
    /// use mlval_data::{Roles, Table};
    /// let read = |text: &str| Table::from_reader(text.as_bytes(), &Default::default());
    /// let train = read("size,city,sold\n1,Lima,no\n2,Oslo,yes\n")?.dataset(&Roles::target("sold"))?;
    /// let test = read("sold,city,size\nyes,Oslo,3\nyes,Baku,4\n")?.dataset_like(&train)?;
    /// assert_eq!(**test.dataset.features(), ndarray::array![[3.0, 1.0], [4.0, 2.0]]);
    /// # Ok::<(), mlval_data::Error>(())
    /// ```
    pub fn dataset_like(&self, first: &Loaded) -> Result<Loaded> {
        self.with_implied(&first.origin.names)?.matched(first)
    }

    fn matched(&self, first: &Loaded) -> Result<Loaded> {
        let finder = Finder::new(self);
        let optional =
            |name: &Option<String>| name.as_deref().map(|name| finder.find(name)).transpose();
        let mut cast = Cast {
            target: finder.find(&first.target)?,
            group: optional(&first.origin.group)?,
            time: optional(&first.origin.time)?,
            weight: optional(&first.origin.weight)?,
            fold: None,
            drop: Vec::new(),
            keep: Vec::new(),
        };
        let models = first.dataset.columns();
        let indices: Vec<usize> = models
            .iter()
            .map(|model| finder.find(&model.name))
            .collect::<Result<_>>()?;

        let mut draft = Draft::new(self.clone(), &cast)?;
        cast.drop.extend(&indices);
        cast.drop.extend(
            first
                .origin
                .names
                .iter()
                .filter_map(|name| finder.get(name)),
        );
        let extra = cast.others(self.columns().len());
        if !extra.is_empty() {
            let names = listed(extra.iter().map(|&index| self.column_at(index).name()));
            draft.notes.push(format!(
                "left out columns that the training data lacks: {names}"
            ));
        }
        let classes = first.dataset.target().as_classes();
        let target = target::read_like(
            draft.table.column_at(cast.target),
            classes,
            &mut draft.notes,
        )?;
        let facts = draft.facts(target, &cast, &first.origin.groups)?;
        let encode = |(&index, model)| {
            features::encode_like(&mut draft.table, index, model, &mut draft.notes)
        };
        let columns = indices
            .iter()
            .zip(models.iter())
            .map(encode)
            .collect::<Result<_>>()?;
        draft.finish(&indices, columns, facts)
    }
}

/// Finds columns by name alone, since a name such as `2` or `last` is no position here.
struct Finder<'a> {
    table: &'a Table,
    by_name: HashMap<&'a str, usize>,
}

impl<'a> Finder<'a> {
    fn new(table: &'a Table) -> Self {
        Self {
            table,
            by_name: table.columns().map(TableColumn::name).zip(0..).collect(),
        }
    }

    fn get(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    fn find(&self, name: &str) -> Result<usize> {
        self.get(name).ok_or_else(|| {
            let remedy = match nearest_name(name, self.table.columns().map(TableColumn::name)) {
                Some(nearest) => {
                    format!("add it, or rename {} if that is the one", quoted(nearest))
                }
                None => "add it".to_owned(),
            };
            self.table.error(
                None,
                format!(
                    "it lacks the column {}, which the training data has; {remedy}",
                    quoted(name)
                ),
            )
        })
    }
}
