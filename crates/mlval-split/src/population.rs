use std::fmt::Display;

use rand::seq::SliceRandom;

use crate::codes::Codes;
use crate::error::one_per_row;
use crate::lists::Lists;
use crate::seed::generator;
use crate::{Error, Result, derive_seed};

/// Lets three shares of 0.333 pass.
const SUM_TOLERANCE: f64 = 0.0015;
/// Keeps the draw independent of splits that are made with the same seed.
const SAMPLING: u64 = u64::MAX - 1;

/// The share that each stratum is known to have where the model will be used.
///
/// A row's stratum is given as its place in the list of shares.
///
/// ```
/// let population = mlval_split::Population::new([("urban", 0.5), ("rural", 0.5)])?;
/// let strata = [0, 0, 0, 0, 1, 0];
/// assert_eq!(population.weights(&strata, None)?, [0.6, 0.6, 0.6, 0.6, 3.0, 0.6]);
/// assert!(population.sample(&strata, Some(2), 0)?.contains(&4));
/// # Ok::<(), mlval_split::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Population {
    names: Vec<String>,
    shares: Vec<f64>,
}

impl Population {
    /// Takes each stratum's name and share. The shares must add up to 1, to three decimals.
    pub fn new(shares: impl IntoIterator<Item = (impl Display, f64)>) -> Result<Self> {
        let named = shares.into_iter().map(|(name, s)| (name.to_string(), s));
        let (names, mut shares): (Vec<String>, Vec<f64>) = named.unzip();
        if let Some(at) = shares.iter().position(|s| !(0.0..=1.0).contains(s)) {
            let (name, share) = (&names[at], shares[at]);
            return Err(Error::new(
                format!("the share of `{name}` must be from 0 to 1, but is {share}"),
                "give a share, such as 0.2 for 20%",
            ));
        }
        let sum = shares.iter().fold(0.0, |sum, share| sum + share);
        if (sum - 1.0).abs() > SUM_TOLERANCE {
            let sum = (sum * 1e9).round() / 1e9;
            return Err(Error::new(
                format!("the shares must add up to 1, but add up to {sum}"),
                "correct them, or give one for every stratum",
            ));
        }
        shares.iter_mut().for_each(|share| *share /= sum);
        Ok(Self { names, shares })
    }

    /// Row weights under which each stratum has its share, with no row dropped.
    ///
    /// They add up to the number of rows, or to the sum of the `earlier` weights, whose
    /// proportions they keep within each stratum.
    pub fn weights(&self, strata: &[u32], earlier: Option<&[f64]>) -> Result<Vec<f64>> {
        let members = self.members(strata)?;
        let count = earlier.map_or(strata.len(), <[_]>::len);
        one_per_row("weights", count, strata.len())?;
        let weight = |row: usize| earlier.map_or(1.0, |weights| weights[row]);
        if let Some(row) = (0..count).find(|&row| !(0.0..f64::INFINITY).contains(&weight(row))) {
            let weight = weight(row);
            return Err(Error::new(
                format!("weights must be finite and at least 0, but index {row} has {weight}"),
                "correct it or leave the row out",
            ));
        }
        let total: f64 = (0..count).map(weight).sum();
        let factor = |(stratum, &share): (usize, &f64)| {
            let own: f64 = members.get(stratum).iter().map(|&row| weight(row)).sum();
            match share {
                0.0 => Ok(0.0),
                _ if own > 0.0 => Ok(share * total / own),
                _ => Err(self.lacks(stratum, "only rows of weight 0")),
            }
        };
        let factors = self.shares.iter().enumerate().map(factor);
        let factors = factors.collect::<Result<Vec<f64>>>()?;
        let weigh = |(row, &stratum): (usize, &u32)| weight(row) * factors[stratum as usize];
        Ok(strata.iter().enumerate().map(weigh).collect())
    }

    /// `size` rows, ascending and drawn without replacement, in which each stratum has its share
    /// to within one row. Without a size, as many as the scarcest stratum allows.
    pub fn sample(&self, strata: &[u32], size: Option<usize>, seed: u64) -> Result<Vec<usize>> {
        let members = self.members(strata)?;
        // The small addition keeps 3 / 0.1 from rounding down to 29.
        let allows = |at: usize| (members.get(at).len() as f64 / self.shares[at] + 1e-6) as usize;
        let wanted = (0..self.shares.len()).filter(|&at| self.shares[at] > 0.0);
        let scarcest = wanted.min_by_key(|&at| allows(at)).unwrap_or_default();
        let most = allows(scarcest);
        let size = size.unwrap_or(most);
        if !(1..=most).contains(&size) {
            return Err(Error::new(
                format!(
                    "the sample size must be from 1 to {most}, all that the {} rows of `{}` allow, but is {size}",
                    members.get(scarcest).len(),
                    self.names[scarcest]
                ),
                "change the size, or use weights, which keep every row",
            ));
        }
        let mut generator = generator(derive_seed(seed, SAMPLING), 0);
        let mut sample = Vec::with_capacity(size);
        for (stratum, count) in self.apportion(size).into_iter().enumerate() {
            let mut rows = members.get(stratum).to_vec();
            sample.extend_from_slice(rows.partial_shuffle(&mut generator, count).0);
        }
        sample.sort_unstable();
        Ok(sample)
    }

    /// Rounds each stratum's count down, and then up for those with the largest remainders.
    fn apportion(&self, size: usize) -> Vec<usize> {
        let exact: Vec<f64> = self.shares.iter().map(|s| s * size as f64).collect();
        let mut counts: Vec<usize> = exact.iter().map(|&exact| exact as usize).collect();
        let mut order: Vec<usize> = (0..exact.len()).collect();
        order.sort_by(|&a, &b| exact[b].fract().total_cmp(&exact[a].fract()));
        let short = size.saturating_sub(counts.iter().sum());
        order.iter().take(short).for_each(|&at| counts[at] += 1);
        counts
    }

    fn members(&self, strata: &[u32]) -> Result<Lists> {
        let distinct = self.shares.len();
        if let Some(row) = strata.iter().position(|&code| code as usize >= distinct) {
            return Err(Error::new(
                format!(
                    "the row at index {row} is in stratum {}, but there are shares for only {distinct}",
                    strata[row]
                ),
                "number the strata from 0, in the order of their shares",
            ));
        }
        let of_row = strata.to_vec();
        let members = Codes { of_row, distinct }.members();
        match (0..distinct).find(|&at| self.shares[at] > 0.0 && members.get(at).is_empty()) {
            Some(stratum) => Err(self.lacks(stratum, "no rows")),
            None => Ok(members),
        }
    }

    fn lacks(&self, stratum: usize, what: &str) -> Error {
        let (name, share) = (&self.names[stratum], self.shares[stratum]);
        let share = (share * 1e9).round() / 1e9;
        Error::new(
            format!("the stratum `{name}` has a share of {share} but {what}"),
            "check its spelling, add rows of it, or merge it with another stratum",
        )
    }
}
