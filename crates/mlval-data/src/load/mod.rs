//! A table and the roles of its columns in, a data set out.

mod features;
mod keys;
mod matching;
mod roles;
mod target;

use std::path::Path;

pub use keys::Keys;
use roles::Cast;
pub use roles::{Roles, TaskKind};

use crate::{Column, Dataset, Labels, ReadOptions, Result, RowFacts, Table, Target};

/// A data set, with how it came from its table.
///
/// ```
/// use mlval_data::{Roles, Table};
/// let text = "dose,cured\n1,yes\n2,\n3,Yes\n4,no\n5,yes\n";
/// let loaded = Table::from_reader(text.as_bytes(), &Default::default())?.dataset(&Roles::target("last"))?;
/// assert_eq!((loaded.target.as_str(), loaded.rows_without_target), ("cured", 1));
/// assert_eq!(loaded.source_rows, [0, 2, 3, 4]);
/// assert!(loaded.notes[0].contains("read `yes`, `Yes` as the one label `yes`"));
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The rows that have a target.
    pub dataset: Dataset,
    /// The name of the target's column.
    pub target: String,
    /// Each row's fold, where a column gives them, coded in sorted order.
    pub folds: Option<Vec<u32>>,
    /// Each row's index in the table.
    pub source_rows: Vec<usize>,
    /// How many rows were left out for want of a target.
    pub rows_without_target: usize,
    /// The columns that were left out for naming each row; see [`Roles::keep`].
    pub id_columns: Vec<String>,
    /// What else was merged, renamed or left out, in words for the user.
    pub notes: Vec<String>,
    origin: Origin,
}

impl Loaded {
    /// The label of each group, by its code.
    pub fn group_names(&self) -> &[String] {
        &self.origin.groups
    }
}

/// What a second table needs to match this one, beyond the data set itself.
#[derive(Clone, Debug)]
struct Origin {
    names: Vec<String>,
    group: Option<String>,
    time: Option<String>,
    weight: Option<String>,
    groups: Vec<String>,
}

impl Dataset {
    /// Reads a file, with `target` (a name, a 1-based number or `last`) as the column to predict.
    ///
    /// For other roles, reading options, and notes on what was merged or left out, use [`Table`].
    ///
    /// ```no_run
    /// let data = mlval_data::Dataset::read("patients.csv", "diagnosis")?;
    /// # Ok::<(), mlval_data::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>, target: &str) -> Result<Self> {
        let table = Table::read(path, &ReadOptions::default())?;
        Ok(table.into_dataset(&Roles::target(target))?.dataset)
    }
}

impl Table {
    /// The rows that have a target, with every column that has no role as a feature.
    pub fn dataset(&self, roles: &Roles) -> Result<Loaded> {
        self.clone().into_dataset(roles)
    }

    /// As [`dataset`](Self::dataset), but in the table's own memory, with no copy.
    pub fn into_dataset(self, roles: &Roles) -> Result<Loaded> {
        let cast = Cast::new(&self, roles)?;
        let width = self.columns().len();
        if width == 1 {
            let problem = "it has only one column, so no features; separate columns with commas, semicolons or tabs";
            return Err(self.error(None, problem));
        }
        let mut draft = Draft::new(self, &cast)?;
        let target = target::read(
            draft.table.column_at(cast.target),
            roles.task,
            &mut draft.notes,
        )?;
        let facts = draft.facts(target, &cast, &[])?;
        let folds = cast
            .fold
            .map(|index| draft.labels(index, "fold"))
            .transpose()?;

        let (indices, id_columns) = features::choose(&draft.table, &cast, &mut draft.notes)?;
        let encode = |&index| features::encode(&mut draft.table, index, &mut draft.notes);
        let columns = indices.iter().map(encode).collect::<Result<_>>()?;
        let mut loaded = draft.finish(&indices, columns, facts)?;
        loaded.folds = folds.map(|folds| folds.codes);
        loaded.id_columns = id_columns;
        if let Some(positive) = &roles.positive {
            loaded.dataset = loaded.dataset.with_positive(positive)?;
        }
        Ok(loaded)
    }
}

/// A table cut down to the rows that have a target, on its way to being [`Loaded`].
struct Draft {
    table: Table,
    target: String,
    source_rows: Vec<usize>,
    rows_without_target: usize,
    notes: Vec<String>,
    origin: Origin,
}

impl Draft {
    fn new(mut table: Table, cast: &Cast) -> Result<Self> {
        let name = |index| table.column_at(index).name().to_owned();
        let target = name(cast.target);
        let origin = Origin {
            names: (0..table.columns().len()).map(name).collect(),
            group: cast.group.map(name),
            time: cast.time.map(name),
            weight: cast.weight.map(name),
            groups: Vec::new(),
        };
        let rows = table.rows();
        let source_rows = table.keep_rows_with(cast.target, "--target")?;
        let rows_without_target = rows - source_rows.len();
        let notes = table.notes().to_vec();
        Ok(Self {
            table,
            target,
            source_rows,
            rows_without_target,
            notes,
            origin,
        })
    }

    fn labels(&mut self, index: usize, role: &str) -> Result<Labels> {
        let mut labels = self.table.column_at(index).complete(role)?.labels();
        self.notes.append(&mut labels.notes);
        Ok(labels)
    }

    fn facts(&mut self, target: Target, cast: &Cast, known_groups: &[String]) -> Result<RowFacts> {
        let mut facts = RowFacts::new(target);
        if let Some(index) = cast.group {
            let groups = self.labels(index, "group")?.aligned_to(known_groups);
            facts.groups = Some(groups.codes);
            self.origin.groups = groups.levels;
        }
        let column = |index| self.table.column_at(index);
        facts.times = cast
            .time
            .map(|index| column(index).complete("time")?.times())
            .transpose()?;
        facts.weights = cast
            .weight
            .map(|index| column(index).weights())
            .transpose()?;
        Ok(facts)
    }

    fn finish(self, indices: &[usize], columns: Vec<Column>, facts: RowFacts) -> Result<Loaded> {
        Ok(Loaded {
            dataset: Dataset::from_parts(self.table.into_matrix(indices), columns, facts)?,
            target: self.target,
            folds: None,
            id_columns: Vec::new(),
            source_rows: self.source_rows,
            rows_without_target: self.rows_without_target,
            notes: self.notes,
            origin: self.origin,
        })
    }
}
