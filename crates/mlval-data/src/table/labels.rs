//! A column as labels, with the spellings of one label merged.

use std::cmp::Reverse;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::TableColumn;
use super::cell::Cell;
use crate::Labels;
use crate::labels::{bare, folded};
use crate::names::{argument, listed, quoted};

const MOST_NOTES: usize = 3;

impl TableColumn<'_> {
    /// The cells as coded labels; a missing one has the code [`Labels::MISSING`].
    ///
    /// Labels that differ only in padding or case are merged under the commonest spelling, and
    /// [`Labels::notes`] says so. Single letters keep their case. A column that was declared
    /// categorical keeps every spelling, also of a number, except that `1.0` is `1`.
    pub fn labels(self) -> Labels {
        let words = &self.tally().words;
        let mut uses = vec![0_usize; words.len()];
        let mut numbers: IndexSet<u64, RandomState> = IndexSet::default();
        let code = |cell| match cell {
            Cell::Missing => Labels::MISSING,
            Cell::Number(number) => {
                (words.len() + numbers.insert_full(f64::to_bits(number)).0) as u32
            }
            Cell::Word(word) => {
                uses[word] += 1;
                word as u32
            }
        };
        let mut codes: Vec<u32> = self.cells().map(code).collect();

        let mut spellings: IndexMap<String, Vec<usize>, RandomState> = IndexMap::default();
        for (word, text) in self.words().enumerate().filter(|(word, _)| uses[*word] > 0) {
            let key = if self.is_declared_categorical() {
                text.to_owned()
            } else {
                folded(text)
            };
            spellings.entry(key).or_default().push(word);
        }
        let mut recoded = vec![0; words.len()];
        let (mut levels, mut notes) = (Vec::new(), Vec::new());
        for mut alike in spellings.into_values() {
            alike.sort_by_key(|&word| (Reverse(uses[word]), bare(&words[word])));
            for &word in &alike {
                recoded[word] = levels.len() as u32;
            }
            levels.push(bare(&words[alike[0]]).to_owned());
            if alike.len() > 1 {
                notes.push(self.merge_note(&alike));
            }
        }
        for number in numbers {
            recoded.push(levels.len() as u32);
            levels.push(f64::from_bits(number).to_string());
        }
        crate::labels::recode(&mut codes, &recoded);

        if notes.len() > MOST_NOTES + 1 {
            let more = notes.drain(MOST_NOTES..).count();
            notes.push(format!(
                "column {}: merged the spellings of {more} more labels",
                quoted(self.name())
            ));
        }
        let sorted = match self.is_declared_categorical() {
            true => Labels::sorted_as_written(codes, levels),
            false => Labels::sorted(codes, levels),
        };
        Labels { notes, ..sorted }
    }

    fn merge_note(self, alike: &[usize]) -> String {
        let spellings = alike.iter().map(|&word| &*self.tally().words[word]);
        let (name, label) = (quoted(self.name()), bare(&self.tally().words[alike[0]]));
        let note = format!(
            "column {name}: read {} as the one label {}",
            listed(spellings.clone()),
            quoted(label)
        );
        if spellings.map(bare).all(|spelling| spelling == label) {
            return note;
        }
        format!(
            "{note}; --categorical {} keeps them apart",
            argument(self.name())
        )
    }
}
