//! The rows of a file that have a truth.

use mlval_data::{Labels, Table, TableColumn};

use crate::{Error, Result};

pub struct Sheet<'a> {
    pub table: &'a Table,
    pub truth: TableColumn<'a>,
    /// The place of each row in the file, counted from 0.
    pub source_rows: Vec<usize>,
    pub rows_without_truth: usize,
    /// What was merged or assumed on the way.
    pub notes: Vec<String>,
}

impl<'a> Sheet<'a> {
    /// Drops the other rows from `table`.
    pub fn new(table: &'a mut Table, truth: &str) -> Result<Self> {
        let rows = table.rows();
        let source_rows = table.keep_rows_with(table.column(truth)?.index(), "--truth")?;
        Ok(Self {
            table,
            truth: table.column(truth)?,
            rows_without_truth: rows - source_rows.len(),
            source_rows,
            notes: table.notes().to_vec(),
        })
    }

    /// The column that `flag` names, which must not be the truth.
    pub fn column(&self, flag: &str, name: &str) -> Result<TableColumn<'a>> {
        let column = self.table.column(name)?;
        if column.index() == self.truth.index() {
            return Err(Error::Setting(format!(
                "column `{}` is the truth, so it cannot be a {flag} too; name another column",
                column.name()
            )));
        }
        Ok(column)
    }

    pub fn columns(&self, flag: &str, names: &[String]) -> Result<Vec<TableColumn<'a>>> {
        let mut columns: Vec<TableColumn<'a>> = Vec::new();
        for name in names {
            let column = self.column(flag, name)?;
            if columns.iter().any(|known| known.index() == column.index()) {
                return Err(Error::Setting(format!(
                    "{flag} names column `{}` twice; give it once",
                    column.name()
                )));
            }
            columns.push(column);
        }
        Ok(columns)
    }

    pub fn numbers(&self, column: TableColumn<'_>, role: &str) -> Result<Vec<f64>> {
        Ok(column.complete(role)?.numbers()?)
    }

    pub fn labels(&mut self, column: TableColumn<'_>, role: &str) -> Result<Labels> {
        let labels = column.complete(role)?.labels();
        self.notes.extend_from_slice(labels.notes());
        Ok(labels)
    }

    pub fn weights(&self, column: TableColumn<'_>) -> Result<Vec<f64>> {
        let weights = column.weights()?;
        if weights.iter().all(|&weight| weight == 0.0) {
            return Err(Error::Setting(format!(
                "column `{}` is 0 on every row; give another --weight",
                column.name()
            )));
        }
        Ok(weights)
    }
}

/// The first few names, for a message.
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 6;
    let shown: Vec<String> = names
        .iter()
        .take(SHOWN)
        .map(|name| format!("`{}`", name.as_ref()))
        .collect();
    shown.join(", ") + if names.len() > SHOWN { ", ..." } else { "" }
}
