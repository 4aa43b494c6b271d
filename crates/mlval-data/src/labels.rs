use std::collections::{HashMap, HashSet};
use std::fmt::{Display, Write};

use unicode_normalization::UnicodeNormalization;

use crate::decimal::Decimal;

/// Labels as codes into a sorted list of levels.
///
/// Numbers sort and compare by their exact value, so `1` is `1.0`, and come before text.
///
/// ```
/// let labels = mlval_data::Labels::new(["10", "2", "2.0"]);
/// assert_eq!(labels.levels(), ["2", "10"]);
/// assert_eq!(labels.codes(), [1, 0, 0]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Labels {
    pub(crate) codes: Vec<u32>,
    pub(crate) levels: Vec<String>,
    pub(crate) notes: Vec<String>,
}

impl Labels {
    /// The code of a row that has no label.
    pub const MISSING: u32 = u32::MAX;

    /// Codes any labels by the way they print.
    pub fn new(labels: impl IntoIterator<Item: Display>) -> Self {
        let mut seen: HashMap<String, u32> = HashMap::new();
        let mut text = String::new();
        let mut code = |label| {
            text.clear();
            // Writing to a string cannot fail.
            let _ = write!(text, "{label}");
            seen.get(&text).copied().unwrap_or_else(|| {
                let code = seen.len() as u32;
                seen.insert(text.clone(), code);
                code
            })
        };
        let codes = labels.into_iter().map(&mut code).collect();
        let mut levels = vec![String::new(); seen.len()];
        for (level, code) in seen {
            levels[code as usize] = level;
        }
        Self::sorted(codes, levels)
    }

    /// Sorts the levels, merges equal ones and recodes the rows to match.
    pub(crate) fn sorted(codes: Vec<u32>, levels: Vec<String>) -> Self {
        Self::sorted_by(codes, levels, Key::new)
    }

    /// As `sorted`, for codes such as `01` and `1.10`, which keep their spelling.
    pub(crate) fn sorted_as_written(codes: Vec<u32>, levels: Vec<String>) -> Self {
        Self::sorted_by(codes, levels, Key::as_written)
    }

    fn sorted_by(mut codes: Vec<u32>, levels: Vec<String>, key: fn(String) -> Key) -> Self {
        let mut recoded = vec![0; levels.len()];
        let mut keyed: Vec<(Key, usize)> = levels.into_iter().map(key).zip(0..).collect();
        keyed.sort_unstable();
        let mut levels = Vec::new();
        for equal in keyed.chunk_by(|a, b| a.0 == b.0) {
            for (_, old) in equal {
                recoded[*old] = levels.len() as u32;
            }
            levels.push(equal[0].0.name());
        }
        recode(&mut codes, &recoded);
        Self {
            codes,
            levels,
            notes: Vec::new(),
        }
    }

    /// Each row's index into [`levels`](Self::levels), or [`MISSING`](Self::MISSING).
    pub fn codes(&self) -> &[u32] {
        &self.codes
    }

    /// The distinct labels, sorted.
    pub fn levels(&self) -> &[String] {
        &self.levels
    }

    /// Which spellings of a file were merged, in words for the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The same labels coded by someone else's levels, followed by those that they lack.
    ///
    /// A label with no exact match may match one that differs in padding, case or the spelling of
    /// a number, unless that one has an exact match of its own.
    ///
    /// ```
    /// use mlval_data::Labels;
    /// let truth = Labels::new(["no", "yes"]);
    /// let predicted = Labels::new(["Yes", "maybe"]).aligned_to(truth.levels());
    /// assert_eq!(predicted.levels(), ["no", "yes", "maybe"]);
    /// assert_eq!(predicted.codes(), [1, 2]);
    /// ```
    pub fn aligned_to(mut self, known: &[String]) -> Self {
        let finder = LevelFinder::new(known);
        let mut levels = known.to_vec();
        let own: HashSet<&String> = self.levels.iter().collect();
        let place = |level: &String| {
            let is_free = |&at: &usize| known[at] == *level || !own.contains(&known[at]);
            finder.find(level).filter(is_free).unwrap_or_else(|| {
                levels.push(level.clone());
                levels.len() - 1
            }) as u32
        };
        let recoded: Vec<u32> = self.levels.iter().map(place).collect();
        recode(&mut self.codes, &recoded);
        Self { levels, ..self }
    }
}

pub(crate) fn recode(codes: &mut [u32], recoded: &[u32]) {
    for code in codes.iter_mut().filter(|code| **code != Labels::MISSING) {
        *code = recoded[*code as usize];
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// With its spelling, where that counts.
    Number(Decimal, Option<String>),
    Text(String),
}

impl Key {
    fn new(label: String) -> Self {
        Decimal::parse(&label).map_or(Self::Text(label), |number| Self::Number(number, None))
    }

    fn as_written(label: String) -> Self {
        // Data frames write whole numbers so in a column with gaps.
        let whole = (label.strip_suffix(".0")).filter(|rest| rest.ends_with(char::is_numeric));
        let spelling = whole.unwrap_or(&label).to_owned();
        Decimal::parse(&label).map_or(Self::Text(label), |number| {
            Self::Number(number, Some(spelling))
        })
    }

    fn name(&self) -> String {
        match self {
            Self::Number(number, None) => number.to_string(),
            Self::Number(_, Some(text)) | Self::Text(text) => text.clone(),
        }
    }
}

/// A label without its padding, or the single quotes that some tools put around it.
pub(crate) fn bare(label: &str) -> &str {
    let label = label.trim();
    let inside = label
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''));
    inside.map_or(label, str::trim)
}

/// What is left of a label without its padding, its case and the spelling of its accents or number.
/// A single letter keeps its case, since `a` and `A` are often two classes.
pub(crate) fn folded(label: &str) -> String {
    let label = bare(label);
    if let Some(number) = Decimal::parse(label) {
        return number.to_string();
    }
    let label: String = if label.is_ascii() {
        label.into()
    } else {
        label.nfc().collect()
    };
    if label.chars().nth(1).is_none() {
        label
    } else {
        label.to_lowercase()
    }
}

/// Finds labels among known levels: as spelled, or else [`folded`].
pub(crate) struct LevelFinder<'a> {
    exact: HashMap<&'a str, usize>,
    folded: HashMap<String, usize>,
}

impl<'a> LevelFinder<'a> {
    pub(crate) fn new(levels: &'a [String]) -> Self {
        Self {
            exact: levels.iter().map(String::as_str).zip(0..).collect(),
            folded: levels.iter().map(|level| folded(level)).zip(0..).collect(),
        }
    }

    pub(crate) fn find(&self, label: &str) -> Option<usize> {
        let exact = self.exact.get(label);
        exact.or_else(|| self.folded.get(&folded(label))).copied()
    }
}
