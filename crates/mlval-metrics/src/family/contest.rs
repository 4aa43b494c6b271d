//! How a ranking of many classes falls into contests between two sides.

use crate::curve::sweep::{Entry, sort};
use crate::view::Scored;

/// The contests that stand for more than two classes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scheme {
    /// Each class against the rest.
    Macro,
    /// The same, weighted by the rows of the class.
    Weighted,
    /// Each class against each other class.
    HandTill,
}

impl Scheme {
    pub const NAMED: [(&str, Self); 3] = [
        ("macro", Self::Macro),
        ("weighted", Self::Weighted),
        ("hand-till", Self::HandTill),
    ];

    /// What a contest adds to the numerator and the denominator of the mean.
    pub(super) fn terms(self, area: f64, positives: f64) -> [f64; 2] {
        match self {
            _ if area.is_nan() => [0.0; 2],
            Self::Weighted => [area * positives, positives],
            Self::Macro | Self::HandTill => [area, 1.0],
        }
    }
}

/// One class against the other rows in play, judged by that class's scores.
pub(super) struct Contest<'a> {
    scored: &'a Scored<'a>,
    class: usize,
    /// All rows if absent.
    rows: Option<&'a [usize]>,
    pub length: usize,
}

impl Contest<'_> {
    #[inline]
    pub(super) fn entry(&self, at: usize) -> Entry {
        let row = self.rows.map_or(at, |rows| rows[at]);
        Entry::new(
            row,
            self.scored.truth(row) == self.class,
            self.scored.score(row, self.class),
        )
    }

    pub(super) fn sorted(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = (0..self.length).map(|at| self.entry(at)).collect();
        sort(&mut entries);
        entries
    }
}

pub(super) fn each_contest(
    scored: &Scored<'_>,
    length: usize,
    scheme: Scheme,
    mut visit: impl FnMut(Contest<'_>),
) {
    if let Some(class) = scored.positive {
        return visit(Contest {
            scored,
            class,
            rows: None,
            length,
        });
    }
    if scheme != Scheme::HandTill {
        return (0..scored.classes).for_each(|class| {
            visit(Contest {
                scored,
                class,
                rows: None,
                length,
            })
        });
    }
    let mut rows: Vec<usize> = (0..length).collect();
    rows.sort_by_key(|&row| scored.truth(row));
    let classes: Vec<&[usize]> = rows
        .chunk_by(|&a, &b| scored.truth(a) == scored.truth(b))
        .collect();
    for (at, &first) in classes.iter().enumerate() {
        for &second in &classes[..at] {
            let rows = [first, second].concat();
            for class in [scored.truth(first[0]), scored.truth(second[0])] {
                visit(Contest {
                    scored,
                    class,
                    rows: Some(&rows),
                    length: rows.len(),
                });
            }
        }
    }
}
