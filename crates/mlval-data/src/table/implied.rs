//! What a format says about its columns beyond their cells.

use std::borrow::Cow;
use std::ops::Range;

use super::{Block, Header, Table};
use crate::Result;

impl Header {
    /// The header of a format that declares its columns. The last `aside` are no features.
    pub fn declared(
        names: &[String],
        labelled: impl IntoIterator<Item = usize>,
        aside: usize,
        categorical: &[String],
    ) -> Result<Self> {
        let mut header = Self::new(names, &[])?;
        header.aside = aside;
        let asked = categorical.iter().map(|column| header.find(column));
        let asked: Vec<usize> = asked.collect::<Result<_>>()?;
        for index in labelled.into_iter().chain(asked) {
            header.headings[index].is_categorical = true;
        }
        Ok(header)
    }
}

impl Table {
    /// The columns that describe the rows and are no features, such as a data frame's index.
    pub(crate) fn aside(&self) -> Range<usize> {
        let width = self.columns().len();
        width - self.header.aside..width
    }

    /// The table with those of the `wanted` columns that its format leaves unwritten.
    pub(crate) fn with_implied(&self, wanted: &[String]) -> Result<Cow<'_, Self>> {
        let own: foldhash::HashSet<&str> = self.header.names().collect();
        let (names, values): (Vec<String>, Vec<f64>) = (wanted.iter())
            .filter(|name| !own.contains(name.as_str()))
            .filter_map(|name| Some((name.clone(), (self.implied)(name)?)))
            .unzip();
        if names.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        let width = self.body.width();
        let mut body = Block::with_room(&self.file, self.rows(), width + names.len())?;
        for row in self.body.cells.chunks(width) {
            body.cells.extend(row.iter().chain(&values));
        }
        body.lines.clone_from(&self.body.lines);
        body.tallies[..width].clone_from_slice(&self.body.tallies);
        (body.tallies[width..].iter_mut()).for_each(|tally| tally.has_numbers = true);
        let mut header = self.header.clone();
        header.headings.extend(Header::new(&names, &[])?.headings);
        let mut table = Self::new(&self.file, header, body);
        table.notes.clone_from(&self.notes);
        Ok(Cow::Owned(table))
    }
}
