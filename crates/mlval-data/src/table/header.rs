//! Column names: made unique, and found by name, number or `last`.

use std::collections::{HashMap, HashSet};

use crate::names::{quoted, unknown};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(super) headings: Vec<Heading>,
    /// How many columns at the end are no features, and so not `last` either.
    pub(super) aside: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Heading {
    /// Unique and never empty.
    pub name: String,
    /// As the file has it.
    pub written: String,
    pub is_categorical: bool,
}

impl Header {
    pub fn new(written: &[String], categorical: &[String]) -> Result<Self> {
        let mut taken: HashSet<String> = written.iter().cloned().collect();
        let mut uses: HashMap<String, usize> = HashMap::new();
        let mut headings = Vec::with_capacity(written.len());
        for (index, written) in written.iter().enumerate() {
            let base = if written.is_empty() {
                format!("x{}", index + 1)
            } else {
                written.clone()
            };
            let uses = uses.entry(base.clone()).or_default();
            let name = loop {
                *uses += 1;
                let name = if *uses == 1 {
                    base.clone()
                } else {
                    format!("{base}_{uses}")
                };
                if name == *written || taken.insert(name.clone()) {
                    break name;
                }
            };
            headings.push(Heading {
                name,
                written: written.clone(),
                is_categorical: false,
            });
        }
        let mut header = Self { headings, aside: 0 };
        for column in categorical {
            let index = header.find(column)?;
            header.headings[index].is_categorical = true;
        }
        Ok(header)
    }

    pub fn declared_categorical(&self) -> Vec<bool> {
        self.headings
            .iter()
            .map(|heading| heading.is_categorical)
            .collect()
    }

    pub(super) fn names(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.headings.iter().map(|heading| heading.name.as_str())
    }

    pub(super) fn renamings(&self) -> impl Iterator<Item = String> {
        let numbered = self.headings.iter().zip(1_usize..);
        numbered
            .filter(|(heading, _)| !heading.written.is_empty() && heading.name != heading.written)
            .map(|(heading, number)| {
                format!(
                    "column {number} repeats the name {}, so it is called {}",
                    quoted(&heading.written),
                    quoted(&heading.name)
                )
            })
    }

    /// An exact name comes first, then a number or `last`, then a name in another letter case.
    pub(super) fn find(&self, column: &str) -> Result<usize> {
        let (column, width) = (column.trim(), self.headings.len());
        if let Some(index) = self.only(column, |name| name == column)? {
            return Ok(index);
        }
        let number = if column == "last" {
            Ok(width - self.aside)
        } else {
            column.parse::<usize>()
        };
        match number {
            Ok(number) if (1..=width).contains(&number) => Ok(number - 1),
            Ok(_) => Err(Error::Unknown {
                what: "column",
                name: column.to_owned(),
                hint: format!("columns are numbered from 1 to {width}"),
            }),
            Err(_) => {
                let lower = column.to_lowercase();
                let found = self.only(column, |name| name.to_lowercase() == lower)?;
                found.ok_or_else(|| unknown("column", column, self.names()))
            }
        }
    }

    fn only(&self, column: &str, matches: impl Fn(&str) -> bool) -> Result<Option<usize>> {
        let mut found = (0..self.headings.len()).filter(|&index| {
            let Heading { name, written, .. } = &self.headings[index];
            matches(name) || (!written.is_empty() && matches(written))
        });
        match (found.next(), found.next()) {
            (Some(a), Some(b)) => {
                let problem = format!(
                    "{} names both column {} and column {}; give the number instead",
                    quoted(column),
                    a + 1,
                    b + 1
                );
                Err(Error::invalid("column", problem))
            }
            (first, _) => Ok(first),
        }
    }
}
