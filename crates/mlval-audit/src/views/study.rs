use mlval_core::{CrossValidation, Estimate, Evaluations, Learner, Result, Training};
use mlval_data::Dataset;
use mlval_metrics::Metric;
use mlval_split::{Split, Splits};

use super::{shuffled, spaced};

/// Enough held-out rows to draw a curve from; further folds would only cost time.
const ENOUGH_ROWS: usize = 15_000;
const FEWEST_SPLITS: usize = 3;
const MOST_SPLITS: usize = 500;

/// The views that need further fits, on the splits of a run.
///
/// On small data it uses every split. Beyond 15,000 held-out rows it uses as few as three, evenly
/// spaced, and a seeded sample of their test rows.
///
/// ```
/// use mlval_audit::views::Study;
/// use mlval_metrics::metric::Accuracy;
///
/// let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// let study = Study::new(&data, evaluation.splits(), &Accuracy);
/// assert_eq!(study.learning_curve(&knn, Some(&evaluation))?.points.last().unwrap().rows, 135);
/// assert!(study.importance(knn)?.columns[0].name.starts_with("petal"));
/// let curve = study.validation_curve(&[&mlval_models::Knn::new(1), &mlval_models::Knn::new(99)])?;
/// assert!(curve[0].clone()?.train > curve[1].clone()?.train);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Study<'a> {
    pub(super) data: Dataset,
    pub(super) metric: &'a dyn Metric,
    pub(super) seed: u64,
    splits: &'a Splits,
}

impl<'a> Study<'a> {
    /// A study with seed 0.
    pub fn new(data: &'a Dataset, splits: &'a Splits, metric: &'a dyn Metric) -> Self {
        // A backtest without times takes the rows to be in order, which its subsets must know too.
        let is_in_row_order = splits.is_backtest() && data.facts().times.is_none();
        let timed = || {
            data.clone()
                .with_times((0..data.rows()).map(|row| row as f64).collect())
                .ok()
        };
        Self {
            data: is_in_row_order
                .then(timed)
                .flatten()
                .unwrap_or_else(|| data.clone()),
            metric,
            seed: 0,
            splits,
        }
    }

    /// Sets the seed of the fits, the subsets and the shuffles.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many of the splits the curves use.
    pub fn splits_used(&self) -> usize {
        self.chosen(ENOUGH_ROWS).len()
    }

    /// Each candidate's training and test score. Candidates share what work they can.
    pub fn validation_curve(&self, candidates: &[&dyn Learner]) -> Result<Vec<Result<Estimate>>> {
        let splits = self.listed(self.curve_splits()?)?;
        Ok(self.run(splits, candidates, true)?.estimates(self.metric))
    }

    fn chosen(&self, rows: usize) -> Vec<usize> {
        let all: Vec<usize> = (0..self.splits.len()).collect();
        let tested: usize = all.iter().map(|&at| self.splits.test(at).len()).sum();
        let wanted = (rows * all.len()).div_ceil(tested.max(1));
        spaced(&all, wanted.clamp(FEWEST_SPLITS, MOST_SPLITS))
    }

    pub(super) fn curve_splits(&self) -> Result<Vec<Split>> {
        self.thinned(ENOUGH_ROWS)
    }

    /// Splits that test about `rows` rows in all, or fewer. Each trains on a row at most once.
    pub(super) fn thinned(&self, rows: usize) -> Result<Vec<Split>> {
        let layout = mlval_split::Rows::new(self.data.rows());
        mlval_split::Splitter::split(self.splits, &layout, self.seed)?;
        let chosen = self.chosen(rows);
        let mut splits: Vec<Split> = chosen.iter().filter_map(|&i| self.splits.get(i)).collect();
        let tested: usize = splits.iter().map(|split| split.test.len()).sum();
        for split in &mut splits {
            split.train.dedup();
            if tested > rows {
                let kept = (split.test.len() * rows).div_ceil(tested);
                split.test = shuffled(std::mem::take(&mut split.test), !self.seed);
                split.test.truncate(kept);
            }
        }
        Ok(splits)
    }

    pub(super) fn listed(&self, splits: Vec<Split>) -> Result<Splits> {
        Ok(Splits::new(self.data.rows(), splits)?)
    }

    pub(super) fn run(
        &self,
        splits: Splits,
        learners: &[&dyn Learner],
        training_scores: bool,
    ) -> Result<Evaluations> {
        (CrossValidation::new(splits).seed(self.seed))
            .training_scores(training_scores)
            .run_on(learners, &Training::from(&self.data))
    }
}
