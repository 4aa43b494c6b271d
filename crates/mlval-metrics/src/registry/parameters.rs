//! Reads the values of parameters from text.

use std::str::FromStr;

use crate::{Error, Result};

pub(crate) struct Parameters<'a>(pub &'a [(&'a str, &'a str)]);

impl Parameters<'_> {
    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(name, _)| *name == key)
    }

    fn read<T>(
        &self,
        key: &str,
        rule: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let read = |&(_, text): &(&str, &str)| {
            parse(text)
                .ok_or_else(|| Error::invalid(format!("`{key}` is `{text}`; it must be {rule}")))
        };
        self.0
            .iter()
            .find(|(name, _)| *name == key)
            .map(read)
            .transpose()
    }

    fn parsed<T: FromStr>(&self, key: &str, rule: &str, default: T) -> Result<T> {
        Ok(self
            .read(key, rule, |text| text.parse().ok())?
            .unwrap_or(default))
    }

    pub fn number(&self, key: &str, default: f64) -> Result<f64> {
        self.parsed(key, "one number", default)
    }

    pub fn count(&self, key: &str, default: usize) -> Result<usize> {
        self.parsed(key, "one whole number", default)
    }

    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
        let find = |text: &str| {
            choices
                .iter()
                .find(|choice| choice.0 == text)
                .map(|choice| choice.1)
        };
        self.read(key, &format!("one of {}", names.join(", ")), find)
    }

    pub fn matrix(&self, key: &str) -> Result<Option<Vec<Vec<f64>>>> {
        let row = |text: &str| text.split(':').map(|cell| cell.parse().ok()).collect();
        let rule = "numbers with `:` between columns and `/` between rows, such as 0:5/1:0";
        self.read(key, rule, |text| text.split('/').map(row).collect())
    }
}
