use std::fmt;

use mlval_core::{Error, Result};

/// One value of a setting.
///
/// ```
/// use mlval_search::Value;
///
/// assert_eq!(Value::from(5.0).to_string(), "5");
/// assert_eq!(Value::from("rbf"), Value::Text("rbf".to_owned()));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A number, whole or not.
    Number(f64),
    /// A word, such as a kernel's name.
    Text(String),
}

impl Value {
    /// The number, unless this is a word.
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(_) => None,
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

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
        match self.value(name)? {
            Value::Number(n) if n.fract() == 0.0 && *n >= 0.0 => Ok(*n as usize),
            other => Err(Error::Setting(format!(
                "{name} must be a whole number that is not negative, but is `{other}`"
            ))),
        }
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
