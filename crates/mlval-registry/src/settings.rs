use crate::{Error, Result, Value};

/// Typed access to the settings that the user gave. A key that is absent reads as `None`.
///
/// ```
/// use mlval_registry::{Settings, Value};
///
/// let (k, depth) = (Value::from(3), Value::from("none"));
/// let settings = Settings::new("model", [("k", &k), ("depth", &depth)]);
/// assert_eq!(settings.count("k"), Ok(Some(3)));
/// assert_eq!(settings.number("rate"), Ok(None));
/// assert_eq!(settings.or_default("depth", "none", Settings::count), Ok(None));
/// ```
#[derive(Clone, Debug)]
pub struct Settings<'a> {
    owner: &'a str,
    given: Vec<(&'a str, &'a Value)>,
}

impl<'a> Settings<'a> {
    /// Errors begin with `owner`.
    pub fn new(owner: &'a str, given: impl IntoIterator<Item = (&'a str, &'a Value)>) -> Self {
        let given = given.into_iter().collect();
        Self { owner, given }
    }

    /// Every key and its value, in the order given.
    pub fn iter(&self) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.given.iter().copied()
    }

    /// A value as it was given.
    pub fn value(&self, key: &str) -> Option<&'a Value> {
        let found = self.iter().find(|&(known, _)| known == key);
        found.map(|(_, value)| value)
    }

    /// Any type. Where `convert` gives `None`, the error says that the value must be `rule`.
    pub fn read<T>(
        &self,
        key: &str,
        rule: &str,
        convert: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let wrong = |value| Error::setting(self.owner, key, rule, format!("`{value}`"));
        let read = |value| convert(value).ok_or_else(|| wrong(value));
        self.value(key).map(read).transpose()
    }

    /// Any number.
    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.read(key, "a number", Value::as_number)
    }

    /// A whole number, 0 or more.
    pub fn count(&self, key: &str) -> Result<Option<usize>> {
        self.read(key, "a whole number that is not negative", Value::as_count)
    }

    /// One of a few words.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        self.read(key, &names.join(" or "), |value| {
            let found = choices.iter().find(|(name, _)| *name == value.to_string());
            found.map(|&(_, choice)| choice)
        })
    }

    /// `true` or `false`.
    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.choice(key, &[("true", true), ("false", false)])
    }

    /// Takes `word` as a way to spell out the default, so that a list can hold it: `depth=2,4,none`.
    pub fn or_default<T>(
        &self,
        key: &str,
        word: &str,
        read: fn(&Self, &str) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        match self.value(key) {
            Some(Value::Text(text)) if text == word => Ok(None),
            _ => read(self, key),
        }
    }
}

/// Calls a builder's method only for a setting that was given, so that the builder keeps its defaults.
///
/// ```
/// use mlval_registry::Given;
///
/// assert_eq!(2_u32.given(Some(3), u32::pow).given(None, u32::pow), 8);
/// ```
pub trait Given: Sized {
    /// `set(self, value)` if there is a value, else `self`.
    #[must_use]
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<B> Given for B {}
