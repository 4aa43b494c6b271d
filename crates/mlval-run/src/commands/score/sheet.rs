//! The rows of a file that have a truth.

use mlval_data::{Labels, Table, TableColumn};

use crate::{Error, Result};

pub struct Sheet<'a> {
    pub table: &'a Table,
    pub truth: TableColumn<'a>,
    /// Their indices in the table.
    pub rows: Vec<usize>,
    /// What was merged or assumed on the way.
    pub notes: Vec<String>,
}

impl<'a> Sheet<'a> {
    pub fn new(table: &'a Table, truth: &str) -> Result<Self> {
        let truth = table.column(truth)?;
        let present: Vec<bool> = match truth.numbers() {
            Ok(numbers) => numbers.iter().map(|number| !number.is_nan()).collect(),
            Err(_) => truth
                .labels()
                .codes()
                .iter()
                .map(|&code| code != Labels::MISSING)
                .collect(),
        };
        let rows: Vec<usize> = (0..table.rows()).filter(|&row| present[row]).collect();
        if rows.is_empty() {
            return Err(Error::Setting(format!(
                "column `{}` has no values; give another --truth",
                truth.name()
            )));
        }
        Ok(Self {
            table,
            truth,
            rows,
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

    pub fn keep<T: Copy>(&self, cells: &[T]) -> Vec<T> {
        self.rows.iter().map(|&row| cells[row]).collect()
    }

    /// An error that names the line of the `at`th row that was kept.
    pub fn error(&self, column: TableColumn<'_>, at: usize, problem: &str) -> Error {
        column.error(self.rows[at], problem).into()
    }

    fn require(&self, column: TableColumn<'_>, role: &str, gap: Option<usize>) -> Result<()> {
        let problem = format!(
            "has no value, but each row with a truth needs a {role}; fill it in or remove the row"
        );
        gap.map_or(Ok(()), |at| Err(self.error(column, at, &problem)))
    }

    pub fn numbers(&self, column: TableColumn<'_>, role: &str) -> Result<Vec<f64>> {
        let numbers = self.keep(&column.numbers()?);
        self.require(
            column,
            role,
            numbers.iter().position(|number| number.is_nan()),
        )?;
        Ok(numbers)
    }

    /// Only the labels of kept rows are levels.
    pub fn labels(&mut self, column: TableColumn<'_>, role: &str) -> Result<Labels> {
        let labels = column.labels();
        let codes = self.keep(labels.codes());
        self.require(
            column,
            role,
            codes.iter().position(|&code| code == Labels::MISSING),
        )?;
        self.notes.extend_from_slice(labels.notes());
        Ok(match codes.len() == self.table.rows() {
            true => labels,
            false => Labels::new(codes.iter().map(|&code| &labels.levels()[code as usize])),
        })
    }

    pub fn weights(&self, column: TableColumn<'_>) -> Result<Vec<f64>> {
        let weights = self.numbers(column, "weight")?;
        if let Some(at) = weights.iter().position(|&weight| weight < 0.0) {
            let problem = format!(
                "has {}, but a weight must be at least 0; correct it or remove the row",
                weights[at]
            );
            return Err(self.error(column, at, &problem));
        }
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
