//! The `NAME key=value ...` notation.

use mlval_search::{Domain, Params, Value};

use crate::{Error, Result};

/// A name with settings, still as text.
#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub name: String,
    pub settings: Vec<(String, String)>,
    /// As the user wrote it.
    pub text: String,
}

impl Spec {
    /// A value with spaces goes in quotes, as in a shell.
    pub fn parse(text: &str) -> Result<Self> {
        let wrong = |problem: String| Error::Setting(format!("cannot read `{text}`: {problem}"));
        let words = shlex::split(text).ok_or_else(|| wrong("a quote is not closed".to_owned()))?;
        let (name, words) = (words.split_first())
            .ok_or_else(|| wrong("write a name, then any settings as key=value".to_owned()))?;
        let mut settings: Vec<(String, String)> = Vec::new();
        for word in words {
            let (key, value) = match word.split_once('=') {
                Some((key, value)) if !key.is_empty() && !value.is_empty() => (key, value),
                _ => {
                    return Err(wrong(format!(
                        "`{word}` is not a setting; write key=value, with no spaces in it"
                    )));
                }
            };
            if settings.iter().any(|(known, _)| known == key) {
                return Err(wrong(format!(
                    "{key} is given twice; for several values, write {key}=1,2"
                )));
            }
            settings.push((key.to_owned(), value.to_owned()));
        }
        Ok(Self {
            name: name.clone(),
            settings,
            text: text.trim().to_owned(),
        })
    }

    /// The settings, for something that takes one value of each.
    pub fn params(&self) -> Params {
        let settings = self.settings.iter();
        settings.map(|(k, v)| (k.clone(), parse_value(v))).collect()
    }
}

/// Reads one value, a list (`1,2,4`), a range (`1..50`) or a log range (`log:0.01..100/9`).
pub fn parse_domain(key: &str, text: &str, whole: bool) -> Result<Domain> {
    let (log, range) = text
        .strip_prefix("log:")
        .map_or((false, text), |r| (true, r));
    if !log && !text.contains("..") {
        return Ok(Domain::list(text.split(',').map(parse_value)));
    }
    let read = || {
        let (range, points) = range
            .split_once('/')
            .map_or((range, None), |(r, p)| (r, Some(p)));
        let (low, high) = range.split_once("..")?;
        let (low, high) = (low.parse().ok()?, high.parse().ok()?);
        let domain = if log {
            Domain::log(low, high)
        } else {
            Domain::linear(low, high)
        };
        let domain = if whole { domain.whole() } else { domain };
        match points {
            Some(points) => Some(domain.points(points.parse().ok()?)),
            None => Some(domain),
        }
    };
    read().ok_or_else(|| {
        Error::Setting(format!(
            "cannot read the range {key}={text}; write it like 1..50, log:0.01..100 or, for 9 \
             points, log:0.01..100/9"
        ))
    })
}

pub fn parse_value(text: &str) -> Value {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.map_or_else(|| text.into(), Value::Number)
}

/// Whole numbers become integers, since many programs take no float for a count.
pub fn to_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Number(whole) if *whole == f64::from(*whole as i32) => (*whole as i32).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
    }
}
