use mlval_search::{Params, Value};

use crate::{Error, Result};

/// Typed access to the settings that the user gave. A key that is absent keeps its default.
pub struct Settings<'a> {
    pub owner: &'a str,
    pub params: &'a Params,
}

impl Settings<'_> {
    fn read<T>(
        &self,
        key: &str,
        rule: &str,
        convert: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let Ok(value) = self.params.value(key) else {
            return Ok(None);
        };
        let wrong = || Error::setting(self.owner, key, rule, format!("`{value}`"));
        convert(value).map(Some).ok_or_else(wrong)
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        self.read(key, "a number", |_| self.params.number(key).ok())
    }

    pub fn count(&self, key: &str) -> Result<Option<usize>> {
        self.read(key, "a whole number that is not negative", |_| {
            self.params.count(key).ok()
        })
    }

    /// Takes `word` as a way to spell out the default, so that a list can hold it: `depth=2,4,none`.
    pub fn or_default<T>(
        &self,
        key: &str,
        word: &str,
        read: fn(&Self, &str) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        match self.params.value(key) {
            Ok(Value::Text(text)) if text == word => Ok(None),
            _ => read(self, key),
        }
    }

    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        self.read(key, &names.join(" or "), |value| {
            let found = choices.iter().find(|(name, _)| *name == value.to_string());
            found.map(|&(_, choice)| choice)
        })
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>> {
        self.choice(key, &[("true", true), ("false", false)])
    }
}

/// Calls a builder's method only for a setting that was given.
pub trait Given: Sized {
    fn given<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<B> Given for B {}
