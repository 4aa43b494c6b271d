use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// One of several equal shares of a run's work, for [`Run::shard`](crate::Run::shard).
///
/// ```
/// assert_eq!("2/3".parse(), mlval_run::Shard::new(2, 3));
/// assert!("0/3".parse::<mlval_run::Shard>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    /// Share `number` of `count`, counted from 1.
    pub fn new(number: usize, count: usize) -> Result<Self> {
        match (1..=count).contains(&number) {
            true => Ok(Self { number, count }),
            false => Err(invalid(&format!("{number}/{count}"))),
        }
    }

    /// Which of `count` shards computes a unit.
    pub(crate) fn owner(unit: usize, count: usize) -> usize {
        unit % count + 1
    }

    pub(crate) fn has(self, unit: usize) -> bool {
        Self::owner(unit, self.count) == self.number
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('/');
        let numbers = parts.and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        numbers.map_or(Err(invalid(text)), |(number, count)| {
            Self::new(number, count)
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

fn invalid(text: &str) -> Error {
    Error::Setting(format!(
        "a shard must be I/N with I from 1 to N, such as 2/3, but is {text}"
    ))
}
