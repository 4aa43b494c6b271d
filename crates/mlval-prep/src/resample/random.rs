use mlval_core::registry::{Entry, StepEntry, StepKind};
use mlval_core::{Resampler, Result, Training};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::{Rng, rows_by_class, shortfalls};

/// Repeats randomly drawn rows of each smaller class until it has as many rows as the largest.
///
/// A copy has its row's weight, group and time, and stays with it in any inner split. Rows of weight
/// 0 are neither counted nor copied.
///
/// ```
/// use mlval_core::{Resampler, Training};
///
/// let classes_of_59_71_48 = Training::from(&mlval_data::demo::wine());
/// assert_eq!(mlval_prep::Oversample.resample(&classes_of_59_71_48)?.rows(), 3 * 71);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Oversample;

impl Resampler for Oversample {
    fn resample(&self, train: &Training) -> Result<Training> {
        let mut rng = Rng::seed_from_u64(train.seed());
        let mut rows: Vec<usize> = (0..train.rows()).collect();
        for (class, lacking) in shortfalls(train, &self.name())? {
            rows.extend((0..lacking).map(|_| class[rng.random_range(0..class.len())]));
        }
        train.select(&rows)
    }

    fn name(&self) -> String {
        "oversample".to_owned()
    }

    fn key(&self) -> Option<String> {
        Some(String::new())
    }
}

/// Keeps as many randomly drawn rows of each class as the smallest has. Rows of weight 0 are dropped.
///
/// ```
/// use mlval_core::{Resampler, Training};
///
/// let classes_of_59_71_48 = Training::from(&mlval_data::demo::wine());
/// assert_eq!(mlval_prep::Undersample.resample(&classes_of_59_71_48)?.rows(), 3 * 48);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Undersample;

impl Resampler for Undersample {
    fn resample(&self, train: &Training) -> Result<Training> {
        let mut rng = Rng::seed_from_u64(train.seed());
        let by_class = rows_by_class(train, &self.name())?;
        let smallest = by_class.iter().map(Vec::len).min().unwrap_or(0);
        let mut rows = Vec::new();
        for mut class in by_class {
            rows.extend_from_slice(class.partial_shuffle(&mut rng, smallest).0);
        }
        rows.sort_unstable();
        train.select(&rows)
    }

    fn name(&self) -> String {
        "undersample".to_owned()
    }

    fn key(&self) -> Option<String> {
        Some(String::new())
    }
}

pub(crate) const ENTRIES: &[StepEntry] = &[
    StepEntry {
        entry: Entry {
            name: "oversample",
            summary: "repeats random rows until every class is as large as the largest",
            settings: &[],
        },
        kind: StepKind::Resamples,
        add: |steps, _| Ok(steps.resample(Oversample)),
    },
    StepEntry {
        entry: Entry {
            name: "undersample",
            summary: "drops random rows until every class is as small as the smallest",
            settings: &[],
        },
        kind: StepKind::Resamples,
        add: |steps, _| Ok(steps.resample(Undersample)),
    },
];
