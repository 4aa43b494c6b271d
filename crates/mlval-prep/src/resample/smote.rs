use std::cmp::Reverse;

use mlval_core::registry::{Entry, Setting, StepEntry, StepKind};
use mlval_core::{Error, Features, Resampler, Result, Step, Training};
use mlval_neighbours::{BATCH, Search};
use mlval_split::derive_seed;
use ndarray::{Array2, ArrayView2};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::{Rng, shortfalls};
use crate::Encode;
use crate::scale::to_variance;

/// Adds synthetic rows to each smaller class until it has as many rows as the largest.
///
/// A new row lies at a random point between a random row and one of its `k` nearest neighbours in
/// the same class. In a categorical column it takes the commonest level among those `k`. Distances
/// are on standardised columns, where a differing category counts as one standard deviation. Rows of
/// weight 0 take no part, and missing values must be imputed first.
///
/// The nearer of the two rows is the new row's parent. The new row has its parent's weight, group
/// and time, and stays with it in any inner split. It also owes something to the other row, so for
/// inner scores that are free of all leaks, put the pipeline inside the learner with inner folds.
///
/// ```
/// use mlval_core::{Resampler, Training};
///
/// let classes_of_59_71_48 = Training::from(&mlval_data::demo::wine());
/// assert_eq!(mlval_prep::Smote::new(5).resample(&classes_of_59_71_48)?.rows(), 3 * 71);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Smote {
    k: usize,
}

impl Default for Smote {
    /// Five neighbours.
    fn default() -> Self {
        Self::new(5)
    }
}

impl Resampler for Smote {
    fn resample(&self, train: &Training) -> Result<Training> {
        self.check()?;
        let shortfalls = shortfalls(train, &self.name())?;
        let x = train.x();
        if x.has_missing() {
            let message = "smote cannot take missing values; put `Impute` before it";
            return Err(Error::Unsupported(message.to_owned()));
        }
        let Some((smallest, _)) = shortfalls.iter().min_by_key(|(class, _)| class.len()) else {
            return Ok(train.clone());
        };
        self.check_class(train, smallest)?;

        // Two one-hot rows differ by √2, so numbers are stretched to match.
        let stretched = train.with_features(x.scaled(&to_variance(train, 2.0))?)?;
        let mut parents: Vec<usize> = (0..x.rows()).collect();
        let (mut cells, _) = x.to_matrix().into_raw_vec_and_offset();
        for (class, lacking) in &shortfalls {
            let points = points(&stretched.select(class)?)?;
            let seed = derive_seed(train.seed(), class[0] as u64);
            for brood in self.broods(&x.select(class)?, &points, *lacking, seed) {
                parents.extend(brood.parents.iter().map(|&parent| class[parent]));
                cells.extend(brood.cells);
            }
        }
        let matrix = Array2::from_shape_vec((parents.len(), x.width()), cells);
        let features = Features::new(matrix.map_err(Error::fit)?, x.columns().clone())?;
        train.select(&parents)?.with_features(features)
    }

    fn name(&self) -> String {
        format!("smote k={}", self.k)
    }

    fn check(&self) -> Result<()> {
        match self.k {
            0 => Err(Error::setting("smote", "k", "at least 1", 0)),
            _ => Ok(()),
        }
    }

    fn key(&self) -> Option<String> {
        Some(self.name())
    }
}

impl Smote {
    /// Draws towards one of `k` neighbours. Each class that is added to needs more than `k` rows.
    pub fn new(k: usize) -> Self {
        Self { k }
    }

    fn check_class(&self, train: &Training, class: &[usize]) -> Result<()> {
        let (codes, classes) = train.classes()?;
        let remedy = match class.len() {
            rows if rows > self.k => return Ok(()),
            1 => "no k is usable, so use oversample or class weights".to_owned(),
            rows => format!("the largest usable k is {}", rows - 1),
        };
        Err(Error::fit(format!(
            "{} needs more than k training rows of class `{}`, but has {}; {remedy}",
            self.name(),
            classes.names()[codes[class[0]] as usize],
            class.len(),
        )))
    }

    /// `count` new rows for one class, whose rows lie at `points` for the purpose of distances.
    fn broods(
        &self,
        class: &Features,
        points: &Array2<f64>,
        count: usize,
        seed: u64,
    ) -> Vec<Brood> {
        let (mut rng, mut draws) = (Rng::seed_from_u64(seed), vec![0; class.rows()]);
        (0..count).for_each(|_| draws[rng.random_range(0..class.rows())] += 1);
        let drawn: Vec<usize> = (0..class.rows()).filter(|&row| draws[row] > 0).collect();
        let search = Search::new(points.iter().copied().collect(), points.ncols(), self.k + 1);
        search.expect(drawn.len());
        let categorical: Vec<usize> = (0..class.width())
            .filter(|&column| class.columns()[column].is_categorical())
            .collect();
        let x = class.matrix();
        let brood = |(batch, rows): (usize, &[usize])| {
            let mut rng = Rng::seed_from_u64(derive_seed(seed, batch as u64));
            let queries = rows.iter().flat_map(|&row| points.row(row)).copied();
            let nearest = search.nearest(queries.collect());
            let mut brood = Brood::default();
            for (&row, nearest) in rows.iter().zip(nearest.chunks(self.k + 1)) {
                // Among many equal rows, a row need not be its own nearest.
                let others = nearest.iter().map(|n| n.row).filter(|&other| other != row);
                let neighbours: Vec<usize> = others.take(self.k).collect();
                let level = |&column: &usize| (column, commonest(x, &neighbours, column));
                let levels: Vec<(usize, f64)> = categorical.iter().map(level).collect();
                for _ in 0..draws[row] {
                    let other = neighbours[rng.random_range(0..self.k)];
                    brood.add(x, [row, other], rng.random(), &levels);
                }
            }
            brood
        };
        drawn.par_chunks(BATCH).enumerate().map(brood).collect()
    }
}

/// New rows end to end, and the parent of each.
#[derive(Default)]
struct Brood {
    parents: Vec<usize>,
    cells: Vec<f64>,
}

impl Brood {
    fn add(
        &mut self,
        x: ArrayView2<'_, f64>,
        [from, to]: [usize; 2],
        way: f64,
        levels: &[(usize, f64)],
    ) {
        let start = self.cells.len();
        let ends = x.row(from).into_iter().zip(x.row(to));
        self.cells.extend(ends.map(|(a, b)| a + way * (b - a)));
        for &(column, level) in levels {
            self.cells[start + column] = level;
        }
        self.parents.push(if way < 0.5 { from } else { to });
    }
}

/// The rows as finite numbers, in at least one column.
fn points(class: &Training) -> Result<Array2<f64>> {
    let encoded = Encode.fit(class)?.apply(class.x())?.to_matrix();
    if encoded.ncols() == 0 {
        return Err(Error::fit("smote needs at least one feature column"));
    }
    match encoded.iter().all(|cell| cell.is_finite()) {
        true => Ok(encoded),
        false => Err(Error::fit("a scaled feature is too large to compute with")),
    }
}

/// Of equally common levels, the one that comes first in `rows`.
fn commonest(x: ArrayView2<'_, f64>, rows: &[usize], column: usize) -> f64 {
    let levels = rows.iter().map(|&row| x[[row, column]]);
    let mut ranked: Vec<(f64, usize)> = levels.zip(0..).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    let runs = ranked.chunk_by(|a, b| a.0 == b.0);
    let longest = runs.max_by_key(|run| (run.len(), Reverse(run[0].1)));
    longest.map_or(0.0, |run| run[0].0)
}

pub(crate) const ENTRIES: &[StepEntry] = &[StepEntry {
    entry: Entry {
        name: "smote",
        summary: "adds rows between neighbours until every class is as large as the largest",
        settings: &[Setting::count("k", "the number of neighbours (5)")],
    },
    kind: StepKind::Resamples,
    add: |steps, s| Ok(steps.resample(s.count("k")?.map_or_else(Smote::default, Smote::new))),
}];
