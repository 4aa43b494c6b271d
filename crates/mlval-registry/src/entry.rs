/// Something that can be asked for by name.
///
/// ```
/// let entry = mlval_registry::Entry { name: "loo", summary: "leaves out each row", settings: &[] };
/// assert!(entry.setting("k").is_none());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// The `NAME` of `NAME key=value ...`.
    pub name: &'static str,
    /// What it is, in a line.
    pub summary: &'static str,
    /// The keys that it takes.
    pub settings: &'static [Setting],
}

impl Entry {
    /// The setting that `key` belongs to.
    pub fn setting(&self, key: &str) -> Option<&'static Setting> {
        let named = |name| self.settings.iter().find(|setting| setting.name == name);
        named(key).or_else(|| named(Setting::ANY))
    }
}

/// One key of an [`Entry`].
///
/// ```
/// let k = mlval_registry::Setting::count("k", "the number of neighbours (5)").regularising();
/// assert!(k.regularising);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The key.
    pub name: &'static str,
    /// What it does, and its default in brackets.
    pub summary: &'static str,
    /// How the text after the key is read.
    pub values: Values,
    /// Whether a higher value makes a simpler model.
    pub regularising: bool,
}

/// How the text after a key is read.
///
/// ```
/// use mlval_registry::{Setting, Values};
///
/// assert_eq!(Setting::count("k", "the number of folds (10)").values, Values::Whole);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// A range holds whole numbers only.
    Whole,
    /// A range holds fractions too.
    Any,
    /// A range holds whole numbers if its ends are written without a point.
    AsWritten,
    /// One text, whatever it holds.
    Text,
}

impl Setting {
    /// The name of a setting that stands for every key that is not listed.
    pub const ANY: &'static str = "...";

    /// A number or a word.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            values: Values::Any,
            regularising: false,
        }
    }

    /// A whole number or a word.
    pub const fn count(name: &'static str, summary: &'static str) -> Self {
        Self::new(name, summary).taking(Values::Whole)
    }

    /// Reads the text after the key in another way.
    #[must_use]
    pub const fn taking(self, values: Values) -> Self {
        Self { values, ..self }
    }

    /// Says that a higher value makes a simpler model.
    #[must_use]
    pub const fn regularising(self) -> Self {
        Self {
            regularising: true,
            ..self
        }
    }
}
