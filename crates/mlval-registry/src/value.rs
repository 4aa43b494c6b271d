use std::fmt;

/// One value of a setting.
///
/// ```
/// use mlval_registry::Value;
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

    /// The number, if it is whole and not negative.
    pub fn as_count(&self) -> Option<usize> {
        let count = self.as_number().filter(|n| n.fract() == 0.0 && *n >= 0.0);
        count.map(|count| count as usize)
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
