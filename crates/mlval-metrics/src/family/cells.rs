//! The occupied cells of a confusion matrix. A metric of labels cannot tell a cell's rows apart.

use std::collections::BTreeMap;

use crate::view::Labels;

/// A table may have this many entries for each row, before a map takes its place.
const ENTRIES_PER_ROW: usize = 16;
const UNSEEN: u32 = u32::MAX;

pub(crate) struct Cells {
    /// The cell of each row. Cells are numbered as they first appear.
    of_row: Vec<u32>,
    /// The first row of each cell.
    firsts: Vec<usize>,
}

impl Cells {
    pub fn new(labels: &Labels<'_>) -> Self {
        let (rows, classes) = (labels.truth.len(), labels.classes);
        let mut firsts = Vec::new();
        let mut number = |row: usize, cell: &mut u32| {
            if *cell == UNSEEN {
                *cell = firsts.len() as u32;
                firsts.push(row);
            }
            *cell
        };
        let pairs = labels.truth.iter().zip(labels.predicted).enumerate();
        let of_row = if classes.saturating_mul(classes) / ENTRIES_PER_ROW <= rows {
            let mut table = vec![UNSEEN; classes * classes];
            let place = |(&truth, &predicted)| truth as usize * classes + predicted as usize;
            Vec::from_iter(pairs.map(|(row, pair)| number(row, &mut table[place(pair)])))
        } else {
            let mut map = BTreeMap::new();
            Vec::from_iter(pairs.map(|(row, pair)| number(row, map.entry(pair).or_insert(UNSEEN))))
        };
        Self { of_row, firsts }
    }

    /// Gives each row the value of its cell, which `of_first` finds from the cell's first row.
    pub fn for_each_row<T: Copy>(&self, of_first: impl FnMut(usize) -> T) -> Vec<T> {
        let values: Vec<T> = self.firsts.iter().copied().map(of_first).collect();
        (self.of_row.iter())
            .map(|&cell| values[cell as usize])
            .collect()
    }

    /// The rows of each cell.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.firsts.len()];
        for (row, &cell) in self.of_row.iter().enumerate() {
            members[cell as usize].push(row);
        }
        members
    }
}
