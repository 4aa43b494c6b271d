use std::ops::Range;

/// Many lists of rows, end to end in one allocation.
pub(crate) struct Lists {
    rows: Vec<usize>,
    /// List `i` is `rows[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
}

impl Lists {
    pub(crate) fn new() -> Self {
        Self {
            rows: Vec::new(),
            bounds: vec![0],
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(crate) fn get(&self, index: usize) -> &[usize] {
        self.span(index..index + 1)
    }

    /// The rows of several adjacent lists.
    pub(crate) fn span(&self, lists: Range<usize>) -> &[usize] {
        &self.rows[self.bounds[lists.start]..self.bounds[lists.end]]
    }

    pub(crate) fn push(&mut self, rows: &[usize]) {
        self.rows.extend_from_slice(rows);
        self.bounds.push(self.rows.len());
    }

    /// Appends one ascending list of rows for each code in `0..distinct`, by counting sort.
    pub(crate) fn push_by_code(&mut self, codes: &[u32], distinct: usize) {
        let first = self.bounds.len();
        self.bounds.resize(first + distinct, 0);
        let cursors = &mut self.bounds[first..];
        for &code in codes {
            cursors[code as usize] += 1;
        }
        let mut end = self.rows.len();
        for cursor in cursors.iter_mut() {
            end += std::mem::replace(cursor, end);
        }
        self.rows.resize(end, 0);
        // Each cursor runs from its list's start to its end, which is the bound to keep.
        for (row, &code) in codes.iter().enumerate() {
            let cursor = &mut cursors[code as usize];
            self.rows[*cursor] = row;
            *cursor += 1;
        }
    }
}
