use std::collections::HashMap;

use mlval_metrics::Sample;
use mlval_split::derive_seed;

use crate::error::{check_finite, check_length};
use crate::{Error, Result};

/// Blocks of time must be long to be nearly independent, yet enough to show a spread.
const TIME_BLOCKS: (usize, usize) = (5, 30);

/// The predictions, sorted into the pieces that are taken to be independent.
#[derive(Clone)]
pub(crate) struct Units {
    /// The unit of each prediction, numbered from 0 in order of appearance. Predictions of no
    /// weight ride along in unit 0, so that they neither count nor change a score.
    pub of: Vec<u32>,
    pub count: usize,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Row,
    Group,
    Block,
}

impl Units {
    /// Each prediction is its own row.
    pub fn each_row(sample: &Sample<'_>) -> Self {
        if sample.weights.is_some() {
            return Self::number(sample, Kind::Row, |at| at);
        }
        Self {
            of: (0..sample.len() as u32).collect(),
            count: sample.len(),
            kind: Kind::Row,
        }
    }

    pub fn rows(sample: &Sample<'_>, rows: &[usize]) -> Result<Self> {
        check_length("rows", rows.len(), sample.len())?;
        Ok(Self::number(sample, Kind::Row, |at| rows[at]))
    }

    pub fn groups(sample: &Sample<'_>, groups: &[u32]) -> Result<Self> {
        check_length("groups", groups.len(), sample.len())?;
        Ok(Self::number(sample, Kind::Group, |at| groups[at] as usize))
    }

    pub fn groups_or_rows(sample: &Sample<'_>, groups: Option<&[u32]>) -> Result<Self> {
        groups.map_or_else(
            || Ok(Self::each_row(sample)),
            |groups| Self::groups(sample, groups),
        )
    }

    /// About √(distinct times) contiguous blocks; equal times stay together.
    pub fn time_blocks(sample: &Sample<'_>, times: &[f64]) -> Result<Self> {
        check_length("times", times.len(), sample.len())?;
        check_finite("times", times)?;
        let mut distinct = times.to_vec();
        distinct.sort_unstable_by(f64::total_cmp);
        distinct.dedup();
        let blocks = distinct
            .len()
            .isqrt()
            .clamp(TIME_BLOCKS.0, TIME_BLOCKS.1)
            .min(distinct.len());
        let starts: Vec<f64> = (1..blocks)
            .map(|block| distinct[block * distinct.len() / blocks])
            .collect();
        Ok(Self::number(sample, Kind::Block, |at| {
            starts.partition_point(|&start| start <= times[at])
        }))
    }

    /// At most `most` units, merged by a hash so that no order of the rows lines up with them.
    pub fn merged(&self, sample: &Sample<'_>, most: usize) -> Self {
        if self.count <= most {
            return self.clone();
        }
        Self::number(sample, self.kind, |at| {
            (derive_seed(0, self.of[at].into()) % most as u64) as usize
        })
    }

    fn number(sample: &Sample<'_>, kind: Kind, key: impl Fn(usize) -> usize) -> Self {
        const UNSEEN: u32 = u32::MAX;
        // Keys are nearly always small; the map takes those that are not.
        let mut small = vec![UNSEEN; sample.len()];
        let mut large = HashMap::new();
        let mut count = 0;
        let unit_of = |at: usize| {
            if weight(sample, at) <= 0.0 {
                return 0;
            }
            let key = key(at);
            let unit = small
                .get_mut(key)
                .unwrap_or_else(|| large.entry(key).or_insert(UNSEEN));
            if *unit == UNSEEN {
                *unit = count;
                count += 1;
            }
            *unit
        };
        let of = (0..sample.len()).map(unit_of).collect();
        Self {
            of,
            count: count as usize,
            kind,
        }
    }

    /// Whether each prediction has weight and is a unit of its own, which then has its number.
    pub fn are_single(&self) -> bool {
        self.count == self.of.len()
    }

    pub fn noun(&self) -> &'static str {
        match self.kind {
            Kind::Row => "row",
            Kind::Group => "group",
            Kind::Block => "block of time",
        }
    }

    pub fn check_several(&self) -> Result<()> {
        if self.count >= 2 {
            return Ok(());
        }
        Err(Error::Undefined(format!(
            "one {} cannot show how much the score varies",
            self.noun()
        )))
    }
}

pub(super) fn weight(sample: &Sample<'_>, at: usize) -> f64 {
    sample.weights.map_or(1.0, |weights| weights[at])
}
