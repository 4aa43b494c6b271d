use std::sync::Arc;

use crate::Result;
use crate::labels::{Labels, LevelFinder, folded};
use crate::names::unknown;

/// Pairs of labels, negative first, whose positive class needs no asking.
const CONVENTIONS: [(&str, &str); 4] = [("0", "1"), ("-1", "1"), ("false", "true"), ("no", "yes")];

/// The classes of a target, in sorted order, and which of them is positive. Cheap to clone.
///
/// ```
/// let target = mlval_data::Target::classes(["well", "ill", "well"])?;
/// let classes = target.as_classes().unwrap();
/// assert_eq!(classes.names(), ["ill", "well"]);
/// assert_eq!(classes.positive(), 0); // the rarer one
/// assert_eq!(classes.with_positive("well")?.positive(), 1);
/// # Ok::<(), mlval_data::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Classes {
    names: Arc<[String]>,
    positive: usize,
}

impl Classes {
    /// Takes the conventional positive class, or else the rarest, the last on a tie.
    pub(crate) fn new(names: Vec<String>, codes: &[u32]) -> Self {
        let mut counts = vec![0_usize; names.len()];
        for &code in codes {
            counts[code as usize] += 1;
        }
        let rarest = (0..names.len()).rev().min_by_key(|&class| counts[class]);
        let mut classes = Self {
            names: names.into(),
            positive: 0,
        };
        classes.positive = classes.conventional_positive().or(rarest).unwrap_or(0);
        classes
    }

    /// The names; a class's code is its index here.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The number of classes.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are no classes, which is never so in a [`Dataset`](crate::Dataset).
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The code of the positive class. It has a meaning only for two classes.
    pub fn positive(&self) -> usize {
        self.positive
    }

    /// The code of `1`, `true` or `yes`, where the other class is `0` or `-1`, `false` or `no`.
    pub fn conventional_positive(&self) -> Option<usize> {
        if self.len() != 2 {
            return None;
        }
        let is = |class: usize, name| folded(&self.names[class]).eq_ignore_ascii_case(name);
        (0..2).find(|&class| {
            CONVENTIONS
                .iter()
                .any(|&(no, yes)| is(class, yes) && is(1 - class, no))
        })
    }

    /// The classes of these names, sorted. No two spellings are merged, since a column's labels already were.
    #[doc(hidden)]
    pub fn named(names: &[String]) -> Self {
        let labels = Labels::sorted_as_written((0..names.len() as u32).collect(), names.to_vec());
        Self::new(labels.levels, &labels.codes)
    }

    /// The code of a class. Padding and case are forgiven, and numbers compare by value.
    pub fn code(&self, label: &str) -> Result<usize> {
        let found = LevelFinder::new(&self.names).find(label);
        found.ok_or_else(|| unknown("class", label, self.names.iter().map(String::as_str)))
    }

    /// The same two classes with `label` as the positive one.
    pub fn with_positive(&self, label: &str) -> Result<Self> {
        let positive = self.code(label)?;
        if self.len() > 2 {
            let problem = format!(
                "only a target of two classes has a positive one, and this has {}; leave it out",
                self.len()
            );
            return Err(crate::Error::invalid("positive", problem));
        }
        Ok(Self {
            names: self.names.clone(),
            positive,
        })
    }
}
