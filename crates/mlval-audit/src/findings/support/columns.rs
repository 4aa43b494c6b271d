//! Cheap looks at columns: a bounded sample of each, and what their names suggest.

use mlval_data::{Dataset, Kind, Target};
use rayon::prelude::*;

use super::numbers::{distinct, spread};

/// Screens look at no more rows than this.
pub const MOST_SAMPLED: usize = 2_000;
const FEWEST_ROWS_FOR_AN_ID: usize = 20;

const ID_WORDS: [&str; 8] = [
    "id", "uuid", "guid", "key", "index", "idx", "row", "rownames",
];
const SUBJECT_WORDS: [&str; 16] = [
    "id",
    "subject",
    "subj",
    "patient",
    "participant",
    "person",
    "individual",
    "user",
    "customer",
    "speaker",
    "writer",
    "student",
    "animal",
    "donor",
    "session",
    "pid",
];
const COUNT_WORDS: [&str; 7] = ["age", "count", "type", "score", "rating", "total", "n"];
const TIME_WORDS: [&str; 14] = [
    "t",
    "time",
    "timestamp",
    "datetime",
    "date",
    "year",
    "yr",
    "quarter",
    "month",
    "week",
    "day",
    "hour",
    "period",
    "epoch",
];

/// Some rows of a data set, column by column.
pub struct Sampled {
    pub columns: Vec<Vec<f64>>,
    /// Classes are given as their codes.
    pub target: Vec<f64>,
}

impl Sampled {
    pub fn of(data: &Dataset, seed: u64) -> Self {
        Self::at(data, &spread(data.rows(), MOST_SAMPLED, seed))
    }

    pub fn at(data: &Dataset, rows: &[usize]) -> Self {
        let x = data.features();
        let column = |column| rows.iter().map(|&row| x[[row, column]]).collect();
        Self {
            columns: (0..x.ncols()).map(column).collect(),
            target: as_numbers(&data.target().select(rows)),
        }
    }
}

pub fn as_numbers(target: &Target) -> Vec<f64> {
    match target {
        Target::Classes { codes, .. } => codes.iter().map(|&code| f64::from(code)).collect(),
        Target::Values(values) => values.clone(),
    }
}

pub fn whole_column(data: &Dataset, column: usize) -> Vec<f64> {
    data.features().column(column).to_vec()
}

pub fn is_whole(values: &[f64]) -> bool {
    values
        .iter()
        .all(|value| value.is_nan() || value.fract() == 0.0)
}

/// The features that are a new label in nearly every row, or that number the rows.
pub fn ids(data: &Dataset, sample: &Sampled) -> Vec<usize> {
    let rows = data.rows();
    let is_id = |&place: &usize| {
        let (column, sampled) = (&data.columns()[place], &sample.columns[place]);
        if let Kind::Categorical { levels } = &column.kind {
            return levels.len() >= 10 && 10 * levels.len() >= 9 * rows && !column.holds_dates();
        }
        if rows < FEWEST_ROWS_FOR_AN_ID
            || !is_whole(sampled)
            || names_a_time(&column.name)
            || 100 * distinct(sampled) < 98 * sampled.len()
        {
            return false;
        }
        let all = whole_column(data, place);
        let span = all.iter().copied().fold(f64::MIN, f64::max)
            - all.iter().copied().fold(f64::MAX, f64::min);
        // Measurements that never repeat are spread thinly; row numbers leave few gaps.
        (span <= 1.25 * rows as f64 || has_word(&column.name, &ID_WORDS))
            && 100 * distinct(&all) >= 98 * rows
    };
    (0..sample.columns.len())
        .into_par_iter()
        .filter(is_id)
        .collect()
}

pub fn names_a_subject(name: &str) -> bool {
    has_word(name, &SUBJECT_WORDS) && !has_word(name, &COUNT_WORDS)
}

pub fn names_a_time(name: &str) -> bool {
    has_word(name, &TIME_WORDS)
}

/// Words end at anything but a letter, and before a capital: `patientID` and `subject#`.
fn has_word(name: &str, words: &[&str]) -> bool {
    let (mut spaced, mut after_lower) = (String::new(), false);
    for letter in name.chars() {
        if letter.is_uppercase() && after_lower {
            spaced.push(' ');
        }
        after_lower = letter.is_lowercase();
        spaced.extend(letter.to_lowercase());
    }
    spaced
        .split(|c: char| !c.is_alphabetic())
        .any(|word| words.contains(&word))
}
