//! Columns of at most two values, such as one-hot columns, as one bit for each row.
//!
//! A row's bits for many columns lie in one word. A node fetches each of its rows' words once, and
//! then reads any of those columns straight through.

use std::hint::select_unpredictable;

use mlval_core::vectorised;

/// The columns in a word.
const WORD: usize = u64::BITS as usize;

/// One bit for each row.
pub(super) struct RowSet(Vec<u32>);

impl RowSet {
    pub fn new(members: impl ExactSizeIterator<Item = bool>) -> Self {
        let mut words = vec![0; members.len().div_ceil(32)];
        for (row, is_member) in members.enumerate() {
            words[row / 32] |= u32::from(is_member) << (row % 32);
        }
        Self(words)
    }

    #[inline]
    pub fn contains(&self, row: u32) -> bool {
        self.0[row as usize / 32] >> (row % 32) & 1 == 1
    }
}

/// The marks of all two-valued columns.
pub(super) struct Marks {
    /// For each [`WORD`] of columns, each row's bits.
    words: Vec<Vec<u64>>,
    /// Each column's place among those that have marks.
    places: Vec<usize>,
}

impl Marks {
    /// Takes the marked rows of each column, if it has two values.
    pub fn new<'a>(columns: impl Iterator<Item = Option<&'a RowSet>>, rows: usize) -> Self {
        let (mut words, mut places, mut place) = (Vec::new(), Vec::new(), 0);
        for marked in columns {
            places.push(place);
            let Some(RowSet(marked)) = marked else {
                continue;
            };
            words.resize_with(place / WORD + 1, || vec![0; rows]);
            for (words, mut bits) in words[place / WORD]
                .chunks_mut(32)
                .zip(marked.iter().copied())
            {
                while bits != 0 {
                    words[bits.trailing_zeros() as usize] |= 1 << (place % WORD);
                    bits &= bits - 1;
                }
            }
            place += 1;
        }
        Self { words, places }
    }
}

/// The words of one node's rows, each fetched when it is first asked for.
pub(super) struct Fetched<'a> {
    marks: &'a Marks,
    words: Vec<Words>,
    node: usize,
}

#[derive(Clone, Default)]
struct Words {
    node: usize,
    of_rows: Vec<u64>,
    /// The bits that are not the same in all rows.
    varying: u64,
}

/// One column's marks in one node.
#[derive(Clone, Copy)]
pub(super) struct Marked<'a> {
    words: &'a [u64],
    bit: u64,
}

impl<'a> Fetched<'a> {
    pub fn new(marks: &'a Marks) -> Self {
        let words = vec![Words::default(); marks.words.len()];
        Self {
            marks,
            words,
            node: 0,
        }
    }

    pub fn next_node(&mut self) {
        self.node += 1;
    }

    /// `None` if `column` is constant in the node's `rows`.
    #[inline]
    pub fn column(&mut self, column: usize, rows: &[u32]) -> Option<Marked<'_>> {
        let place = self.marks.places[column];
        let (words, bit) = (&mut self.words[place / WORD], 1 << (place % WORD));
        if words.node != self.node {
            words.node = self.node;
            words.fetch(&self.marks.words[place / WORD], rows);
        }
        let Words {
            of_rows, varying, ..
        } = words;
        (*varying & bit != 0).then(|| Marked {
            words: &of_rows[..rows.len()],
            bit,
        })
    }
}

impl Words {
    fn fetch(&mut self, all: &[u64], rows: &[u32]) {
        if self.of_rows.len() < rows.len() {
            self.of_rows.resize(rows.len(), 0);
        }
        let (first, mut varying) = (all[rows[0] as usize], 0);
        for (word, &row) in self.of_rows.iter_mut().zip(rows) {
            *word = all[row as usize];
            varying |= *word ^ first;
        }
        self.varying = varying;
    }
}

impl Marked<'_> {
    /// Whether each row is marked.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = bool> {
        self.words.iter().map(move |word| word & self.bit != 0)
    }

    /// The sums of two numbers of each row, over the marked rows.
    pub fn sums(self, numbers: [&[f64]; 2]) -> [f64; 2] {
        const LANES: usize = 8;
        vectorised!({
            let ((words, rest), bit) = (self.words.as_chunks::<LANES>(), self.bit);
            let term = |word: u64, number| select_unpredictable(word & bit != 0, number, 0_u64);
            let term = |word, number: f64| f64::from_bits(term(word, number.to_bits()));
            let [(first, first_rest), (second, second_rest)] =
                [numbers[0].as_chunks::<LANES>(), numbers[1].as_chunks()];
            let mut lanes = [[0.0; LANES]; 2];
            for (words, (first, second)) in words.iter().zip(first.iter().zip(second)) {
                for lane in 0..LANES {
                    lanes[0][lane] += term(words[lane], first[lane]);
                }
                for lane in 0..LANES {
                    lanes[1][lane] += term(words[lane], second[lane]);
                }
            }
            let mut sums = [0.0; 2];
            for (&word, (&first, &second)) in rest.iter().zip(first_rest.iter().zip(second_rest)) {
                sums = [sums[0] + term(word, first), sums[1] + term(word, second)];
            }
            if !words.is_empty() {
                // Unless this is opaque, the compiler pairs the two sums instead of their lanes.
                for (sum, lanes) in sums.iter_mut().zip(std::hint::black_box(lanes)) {
                    *sum += lanes.iter().sum::<f64>();
                }
            }
            sums
        })
    }

    /// Writes the places of the marked rows, and returns them.
    pub fn places(self, places: &mut [u32]) -> &[u32] {
        // Every place is written and only some are kept, which avoids an unpredictable branch.
        let mut count = 0;
        for (is_marked, place) in self.iter().zip(0..) {
            places[count] = place;
            count += usize::from(is_marked);
        }
        &places[..count]
    }
}

#[cfg(test)]
mod tests {
    use mlval_split::derive_seed;

    use super::*;

    #[test]
    fn a_node_reads_each_column_as_it_was_given() {
        let is_marked =
            |column: usize, row: u32| derive_seed(column as u64, row.into()).is_multiple_of(9);
        let set = |column| RowSet::new((0..100).map(|row| is_marked(column, row)));
        let sets: Vec<_> = (0..200)
            .map(|column| (column % 7 != 0).then(|| set(column)))
            .collect();
        let marks = Marks::new(sets.iter().map(Option::as_ref), 100);
        let mut fetched = Fetched::new(&marks);
        for step in [30, 1, 11, 3] {
            let rows: Vec<u32> = (0..100).step_by(step).collect();
            let numbers: Vec<f64> = rows.iter().map(|&row| row.into()).collect();
            fetched.next_node();
            for column in (0..200).filter(|&column| sets[column].is_some()) {
                let places =
                    (0..rows.len() as u32).filter(|&at| is_marked(column, rows[at as usize]));
                let places: Vec<u32> = places.collect();
                let Some(marked) = fetched.column(column, &rows) else {
                    assert!(places.is_empty() || places.len() == rows.len());
                    continue;
                };
                assert_eq!(marked.places(&mut [0; 100]), places);
                let sum = places.iter().map(|&at| numbers[at as usize]).sum();
                assert_eq!(
                    marked.sums([&numbers, &vec![1.0; rows.len()]]),
                    [sum, places.len() as f64]
                );
            }
        }
    }
}
