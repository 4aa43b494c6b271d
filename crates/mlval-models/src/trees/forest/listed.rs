//! Columns in which nearly all rows hold one value, as lists of the other rows.
//!
//! Trees on such columns are deep and lopsided, so their nodes stay large. A node with more rows than
//! the list has looks up the listed rows, and never visits its others.

/// A column is listed if at most one row in so many differs.
pub(super) const RAREST: usize = 16;

pub(super) struct Listed {
    /// The rank of the rows that are not listed.
    pub common: u32,
    /// Rows' numbers and ranks.
    pub cells: Vec<(u32, u32)>,
}

/// Finds the listed rows in a node.
#[derive(Default)]
pub(super) struct Finder {
    /// Each row's place in the last node that held it and asked.
    place_of: Vec<u32>,
    is_current: bool,
    /// The places and ranks last found.
    found: Vec<(u32, u32)>,
}

impl Finder {
    pub fn next_node(&mut self) {
        self.is_current = false;
    }

    /// The place and the rank of each listed row that is among `rows`, which ascend.
    pub fn find(&mut self, listed: &Listed, rows: &[u32]) -> &[(u32, u32)] {
        if !std::mem::replace(&mut self.is_current, true) {
            let length = rows.last().map_or(0, |&last| last as usize + 1);
            self.place_of.resize(length.max(self.place_of.len()), 0);
            (rows.iter().zip(0..)).for_each(|(&row, place)| self.place_of[row as usize] = place);
        }
        self.found
            .resize(listed.cells.len().max(self.found.len()), (0, 0));
        // Every cell is written and only some are kept, which avoids an unpredictable branch.
        let (mut count, last) = (0, rows.len() as u32 - 1);
        for &(row, rank) in &listed.cells {
            let place = self
                .place_of
                .get(row as usize)
                .map_or(0, |&place| place.min(last));
            self.found[count] = (place, rank);
            count += usize::from(rows[place as usize] == row);
        }
        &self.found[..count]
    }
}

#[cfg(test)]
mod tests {
    use mlval_core::{Features, Training};
    use mlval_data::generate::Classification;
    use mlval_split::derive_seed;
    use ndarray::Array2;

    use super::super::bag::Bags;
    use super::super::grow::Grower;
    use super::super::marks::Marks;
    use super::super::ranks::Column;
    use crate::trees::{columns, targets};

    #[test]
    fn lists_grow_the_trees_that_ranks_do() {
        let x = Array2::from_shape_fn((2000, 24), |(row, column)| {
            let (lot, values) = (
                derive_seed(column as u64, row as u64),
                [1, 5, 1000][column % 3],
            );
            if lot % 30 == 7 {
                ((lot >> 8) % values) as f64 - 1.5
            } else {
                0.0
            }
        });
        let x = Features::from_matrix(x).unwrap();
        for (classes, min_leaf) in [(2, 1), (2, 4), (7, 1), (7, 3)] {
            let data = Classification::new(2000, 10)
                .classes(classes)
                .generate(1)
                .unwrap();
            let weights = (0..2000).map(|row| f64::from(row % 9 > 0)).collect();
            let train = Training::from(&data).with_weights(weights).unwrap();
            let (rows, numbering) = targets::read(&train).unwrap();
            let mut columns = columns::map(&x, |c| Column::new(&c, &numbering, rows.len()));
            let tree = |columns: &[Column]| {
                let grower = Grower {
                    rows: &rows,
                    columns,
                    marks: &Marks::new(columns.iter().map(Column::marks), rows.len()),
                    bags: &Bags::new(&rows, 3).unwrap(),
                    classes: Some(classes),
                    draws: 6,
                    min_leaf,
                };
                grower.tree(0, &[usize::MAX])
            };
            let with_lists = tree(&columns);
            assert!(
                columns
                    .iter_mut()
                    .all(|column| column.listed.take().is_some())
            );
            assert!(
                with_lists == tree(&columns),
                "{classes} classes, {min_leaf}"
            );
        }
    }
}
