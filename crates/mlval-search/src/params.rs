use std::fmt;

use mlval_core::{Error, Result};
pub use mlval_registry::Value;

/// One value for each setting of a [`Space`](crate::Space).
///
/// ```
/// let params: mlval_search::Params = [("k".to_owned(), 5.into())].into_iter().collect();
/// assert_eq!(params.count("k")?, 5);
/// assert_eq!(params.to_string(), "k=5");
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params(Vec<(String, Value)>);

impl Params {
    /// The settings, in the order in which they were declared.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// A setting's value.
    pub fn value(&self, name: &str) -> Result<&Value> {
        let found = self.iter().find(|&(known, _)| known == name);
        let unknown = || Error::Setting(format!("there is no setting `{name}` among: {self}"));
        found.map(|(_, value)| value).ok_or_else(unknown)
    }

    /// A setting that must be a number.
    pub fn number(&self, name: &str) -> Result<f64> {
        match self.value(name)? {
            Value::Number(number) => Ok(*number),
            text => Err(Error::Setting(format!(
                "{name} must be a number, but is `{text}`"
            ))),
        }
    }

    /// A setting that must be a whole number, 0 or more.
    pub fn count(&self, name: &str) -> Result<usize> {
        let value = self.value(name)?;
        value.as_count().ok_or_else(|| {
            Error::Setting(format!(
                "{name} must be a whole number that is not negative, but is `{value}`"
            ))
        })
    }
}

impl FromIterator<(String, Value)> for Params {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(settings: I) -> Self {
        Self(settings.into_iter().collect())
    }
}

impl fmt::Display for Params {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings: Vec<String> = self.iter().map(|(k, v)| format!("{k}={v}")).collect();
        f.write_str(&settings.join(" "))
    }
}
