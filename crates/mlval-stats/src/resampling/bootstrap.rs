use mlval_metrics::{Metric, Outcomes, Sample};
use mlval_split::derive_seed;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use super::units::weight;
use super::{Statistic, Units};
use crate::{Error, Result};

/// How often a replicate is drawn again before the score is given up as too fragile.
const ATTEMPTS: usize = 200;
const MOST_REPLICATES: usize = 100_000_000;

/// Scores on rows, or whole groups, drawn with replacement.
///
/// A replicate that loses one of two classes, or whose score is undefined, is drawn again.
/// The seed fixes the result on any number of threads.
///
/// ```
/// use mlval_metrics::{Sample, metric};
/// use mlval_stats::Bootstrap;
///
/// let sample = Sample::classes(2, &[1, 0, 1, 0, 1, 0], &[1, 0, 0, 0, 1, 1]);
/// let bootstrap = Bootstrap::new(7).replicates(500).groups(&[0, 0, 1, 1, 2, 2]);
/// assert_eq!(bootstrap.scores(&metric::Accuracy, &sample)?.len(), 500);
/// assert_eq!(bootstrap.differences(&metric::Accuracy, &sample, &sample)?, [0.0; 500]);
/// # Ok::<(), mlval_stats::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Bootstrap<'a> {
    seed: u64,
    replicates: usize,
    groups: Option<&'a [u32]>,
}

impl<'a> Bootstrap<'a> {
    /// 2,000 replicates of single rows.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            replicates: 2000,
            groups: None,
        }
    }

    /// Sets the number of replicates.
    pub fn replicates(self, replicates: usize) -> Self {
        Self { replicates, ..self }
    }

    /// Draws whole groups, given the group of each row.
    pub fn groups(self, groups: &'a [u32]) -> Self {
        Self {
            groups: Some(groups),
            ..self
        }
    }

    /// The score on each replicate.
    pub fn scores(&self, metric: &dyn Metric, sample: &Sample<'_>) -> Result<Vec<f64>> {
        self.run(
            &Statistic::score(metric, sample)?,
            &Units::groups_or_rows(sample, self.groups)?,
        )
    }

    /// a's score minus b's on each replicate; both are scored on the same draw.
    pub fn differences(
        &self,
        metric: &dyn Metric,
        a: &Sample<'_>,
        b: &Sample<'_>,
    ) -> Result<Vec<f64>> {
        self.run(
            &Statistic::difference(metric, a, b)?,
            &Units::groups_or_rows(a, self.groups)?,
        )
    }

    pub(crate) fn run(&self, statistic: &Statistic<'_>, units: &Units) -> Result<Vec<f64>> {
        if !(1..=MOST_REPLICATES).contains(&self.replicates) {
            return Err(Error::Invalid(format!(
                "`replicates` is {}; ask for 1 to {MOST_REPLICATES}",
                self.replicates
            )));
        }
        units.check_several()?;
        let rescore = statistic.resampler()?;
        let classes = units_of_two_classes(&statistic.sample, units);
        let replicate = |draw: &mut Draw<'_>, index: usize| {
            let mut random =
                Xoshiro256PlusPlus::seed_from_u64(derive_seed(self.seed, index as u64));
            for _ in 0..ATTEMPTS {
                draw.renew(&mut random);
                if !classes.iter().all(|class| draw.holds_any(class)) {
                    continue;
                }
                match rescore(draw.row_counts()) {
                    Ok(score) if score.is_finite() => return Ok(score),
                    Err(error) if !error.is_undefined() => return Err(error.into()),
                    _ => {}
                }
            }
            Err(Error::Undefined(
                "the score is undefined on nearly every resample of the rows".into(),
            ))
        };
        (0..self.replicates)
            .into_par_iter()
            .map_init(|| Draw::new(units), replicate)
            .collect()
    }
}

/// The units in which each class occurs, if the rows show just two classes.
fn units_of_two_classes(sample: &Sample<'_>, units: &Units) -> Vec<Vec<u32>> {
    let Outcomes::Classes { truth, .. } = sample.outcomes else {
        return Vec::new();
    };
    let mut classes: Vec<(u32, Vec<u32>)> = Vec::new();
    for at in (0..truth.len()).filter(|&at| weight(sample, at) > 0.0) {
        match classes.iter().position(|(class, _)| *class == truth[at]) {
            Some(known) => classes[known].1.push(units.of[at]),
            None if classes.len() == 2 => return Vec::new(),
            None => classes.push((truth[at], vec![units.of[at]])),
        }
    }
    classes.into_iter().map(|(_, units)| units).collect()
}

/// How often each unit was drawn.
struct Draw<'a> {
    units: &'a Units,
    per_unit: Vec<u32>,
    per_row: Vec<u32>,
}

impl<'a> Draw<'a> {
    fn new(units: &'a Units) -> Self {
        Self {
            units,
            per_unit: vec![0; units.count],
            per_row: Vec::new(),
        }
    }

    /// Takes two draws from each random word, by multiplying where `%` would divide. That favours
    /// some units by at most one part in 2³²/units, far below the noise of the replicates.
    fn renew(&mut self, random: &mut Xoshiro256PlusPlus) {
        let counts = self.per_unit.as_mut_slice();
        let units = counts.len() as u64;
        let pick = |bits: u32| ((u64::from(bits) * units) >> 32) as usize;
        counts.fill(0);
        for _ in 0..units / 2 {
            let word = random.next_u64();
            counts[pick(word as u32)] += 1;
            counts[pick((word >> 32) as u32)] += 1;
        }
        if units % 2 == 1 {
            counts[pick(random.next_u32())] += 1;
        }
    }

    fn holds_any(&self, units: &[u32]) -> bool {
        units.iter().any(|&unit| self.per_unit[unit as usize] > 0)
    }

    fn row_counts(&mut self) -> &[u32] {
        if self.units.are_single() {
            return &self.per_unit;
        }
        self.per_row.clear();
        self.per_row.extend(
            self.units
                .of
                .iter()
                .map(|&unit| self.per_unit[unit as usize]),
        );
        &self.per_row
    }
}
