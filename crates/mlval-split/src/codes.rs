use std::collections::HashMap;

use crate::lists::Lists;
use crate::{Error, Result, Rows};

/// A column renumbered to `0..distinct`, so that its codes can index a table.
pub(crate) struct Codes {
    pub(crate) of_row: Vec<u32>,
    pub(crate) distinct: usize,
}

impl Codes {
    /// Numbers the values as they first appear, so that their names cannot affect a split.
    pub(crate) fn by_appearance(values: &[u32]) -> Self {
        const UNSEEN: u32 = u32::MAX;
        let mut distinct = 0;
        let mut number = |slot: &mut u32| {
            if *slot == UNSEEN {
                *slot = distinct;
                distinct += 1;
            }
            *slot
        };
        let largest = values.iter().copied().max().unwrap_or(0) as usize;
        let of_row = if largest / 16 <= values.len() {
            let mut table = vec![UNSEEN; largest + 1];
            values
                .iter()
                .map(|&value| number(&mut table[value as usize]))
                .collect()
        } else {
            let mut table = HashMap::new();
            values
                .iter()
                .map(|&value| number(table.entry(value).or_insert(UNSEEN)))
                .collect()
        };
        Self {
            of_row,
            distinct: distinct as usize,
        }
    }

    /// Numbers finite values from the smallest up.
    pub(crate) fn by_rank<T: Copy + Into<f64>>(values: &[T]) -> Self {
        let mut sorted: Vec<(f64, usize)> =
            values.iter().map(|&value| value.into()).zip(0..).collect();
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut codes = Self {
            of_row: vec![0; values.len()],
            distinct: 0,
        };
        for ties in sorted.chunk_by(|a, b| a.0 == b.0) {
            for &(_, row) in ties {
                codes.of_row[row] = codes.distinct as u32;
            }
            codes.distinct += 1;
        }
        codes
    }

    /// Bins of about equal size. Equal values share the bin of their middle rank.
    fn by_quantile(values: &[f64]) -> Self {
        const MOST_BINS: usize = 10;
        const ROWS_PER_BIN: usize = 10;
        let bins = (values.len() / ROWS_PER_BIN).clamp(2, MOST_BINS) as u64;
        let ranks = Self::by_rank(values);
        let (ties, mut below) = (ranks.members(), 0);
        let bin = |rank: usize| {
            let size = ties.get(rank).len() as u64;
            below += size;
            ((2 * below - size) * bins / (2 * values.len() as u64)) as u32
        };
        let bin_of_rank: Vec<u32> = (0..ranks.distinct).map(bin).collect();
        let bins = ranks.of_row.iter().map(|&rank| bin_of_rank[rank as usize]);
        Self::by_appearance(&bins.collect::<Vec<_>>())
    }

    /// For each of the `units`, the code that most of its rows have.
    pub(crate) fn commonest_in(&self, units: &Self) -> Self {
        let (members, mut held) = (units.members(), Vec::new());
        let commonest = |unit: usize| {
            held.clear();
            held.extend(members.get(unit).iter().map(|&row| self.of_row[row]));
            held.sort_unstable();
            let runs = held.chunk_by(u32::eq);
            runs.max_by_key(|run| run.len()).map_or(0, |run| run[0])
        };
        Self {
            of_row: (0..units.distinct).map(commonest).collect(),
            distinct: self.distinct,
        }
    }

    /// Every row has a code of its own.
    pub(crate) fn each_row(rows: usize) -> Self {
        Self {
            of_row: (0..rows as u32).collect(),
            distinct: rows,
        }
    }

    /// The strata, or one stratum of all rows where there are none to respect.
    pub(crate) fn strata(rows: &Rows<'_>, stratify: Option<bool>) -> Self {
        match (rows.strata, rows.values, stratify) {
            (Some(strata), _, None | Some(true)) => Self::by_appearance(strata),
            (None, Some(values), Some(true)) => Self::by_quantile(values),
            _ => Self {
                of_row: vec![0; rows.count],
                distinct: 1,
            },
        }
    }

    /// The groups, if the rows have any. No split can be made of a single group.
    pub(crate) fn groups(rows: &Rows<'_>) -> Result<Option<Self>> {
        match rows.groups.map(Self::by_appearance) {
            Some(groups) if groups.distinct < 2 => Err(Error::new(
                "a grouped split needs at least 2 groups, but all rows are in one",
                "use finer groups, or none",
            )),
            groups => Ok(groups),
        }
    }

    /// The rows of each code, ascending.
    pub(crate) fn members(&self) -> Lists {
        let mut lists = Lists::new();
        lists.push_by_code(&self.of_row, self.distinct);
        lists
    }
}
