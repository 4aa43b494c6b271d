use std::sync::Arc;

use mlval_core::{CrossValidation, Error, Evaluations, Learner, Result, Training, default_metric};
use mlval_data::Dataset;
use mlval_metrics::Metric;
use mlval_split::{Split, Splits, derive_seed};

use crate::choose::{Rule, loss};
use crate::strategy::Sampler;
use crate::{Candidate, Choose, MAX_CANDIDATES, Space, Tuning};

/// TPE begins with this many random trials.
const FIRST_TRIALS: usize = 10;
/// Each proposal of TPE looks at every earlier trial.
const MOST_TPE_TRIALS: usize = 10_000;
/// Keeps the proposals apart from all else that the seed fixes.
const PROPOSALS: u64 = u64::MAX - 1;

/// A way to pick the best candidate of a [`Space`].
///
/// ```
/// use mlval_core::CrossValidation;
/// use mlval_search::{Choose, Domain, Search, Space};
///
/// let space = Space::new("knn", |p| Ok(mlval_models::Knn::new(p.count("k")?)))
///     .with("k", Domain::log(1.0, 130.0).whole().regularising());
/// let search = Search::random(space, 12).metric(mlval_metrics::metric::F1).choose(Choose::OneStandardError);
/// let tuning = search.run(&CrossValidation::default(), &mlval_data::demo::iris())?;
/// println!("{}: {}", tuning.winner().params, tuning.honest()?);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Search {
    space: Space,
    /// Checked, and for a grid built, only once, since a nested search runs in every fold.
    strategy: Result<Strategy>,
    metric: Option<Arc<dyn Metric>>,
    choose: Choose,
}

#[derive(Clone)]
enum Strategy {
    Grid(Arc<[Candidate]>),
    /// Of `trials` in all, the first `random` are drawn blindly and the rest by TPE.
    Sampled {
        trials: usize,
        random: usize,
    },
}

impl Search {
    /// Tries every candidate of the space's [grid](Space::grid).
    pub fn grid(space: impl Into<Space>) -> Self {
        let space = space.into();
        let strategy = space.grid().map(|grid| Strategy::Grid(grid.into()));
        Self::new(space, strategy)
    }

    /// Tries `trials` different candidates at random, or all if there are fewer. They come from
    /// anywhere in a range, not only from its grid.
    pub fn random(space: impl Into<Space>, trials: usize) -> Self {
        Self::sampled(space.into(), trials, trials, MAX_CANDIDATES)
    }

    /// Like [`random`](Self::random), but after ten trials each proposal learns from the scores so
    /// far, by the tree-structured Parzen estimator.
    pub fn tpe(space: impl Into<Space>, trials: usize) -> Self {
        Self::sampled(
            space.into(),
            trials,
            trials.min(FIRST_TRIALS),
            MOST_TPE_TRIALS,
        )
    }

    fn sampled(space: Space, trials: usize, random: usize, most: usize) -> Self {
        let strategy = match (1..=most).contains(&trials) {
            true => space.check().map(|()| Strategy::Sampled { trials, random }),
            false => Err(Error::setting(
                "search",
                "trials",
                &format!("from 1 to {most}"),
                trials,
            )),
        };
        Self::new(space, strategy)
    }

    fn new(space: Space, strategy: Result<Strategy>) -> Self {
        Self {
            space,
            strategy,
            metric: None,
            choose: Choose::Best,
        }
    }

    /// Sets the metric to tune for, instead of accuracy or RMSE.
    #[must_use]
    pub fn metric(mut self, metric: impl Metric + 'static) -> Self {
        self.metric = Some(Arc::new(metric));
        self
    }

    /// Sets the rule that picks the winner.
    #[must_use]
    pub fn choose(mut self, rule: Choose) -> Self {
        self.choose = rule;
        self
    }

    /// Rejects a space or a number of trials that no data could make right.
    pub fn check(&self) -> Result<()> {
        self.strategy.as_ref().map(drop).map_err(Error::clone)
    }

    /// Scores candidates on the splits of `validation`. Where a split sets validation rows aside,
    /// they are scored on those, and its test rows stay untouched. It is an error if none has a score.
    pub fn run(&self, validation: &CrossValidation, data: &Dataset) -> Result<Tuning> {
        self.run_on(validation, &data.into())
    }

    /// Whether it proposes candidates after seeing scores, as TPE does.
    #[doc(hidden)]
    pub fn is_adaptive(&self) -> bool {
        matches!(self.strategy, Ok(Strategy::Sampled { trials, random }) if trials > random)
    }

    pub(crate) fn space(&self) -> &Space {
        &self.space
    }

    pub(crate) fn run_on(&self, validation: &CrossValidation, rows: &Training) -> Result<Tuning> {
        let metric = (self.metric.clone()).unwrap_or_else(|| default_metric(rows.target().task()));
        let splits = validation.splits(rows)?;
        let on_validation_rows = validation_splits(&splits).transpose()?;
        let has_spare_rows = on_validation_rows.is_some();
        let scoring = (validation.clone().training_scores(false))
            .splitter(on_validation_rows.unwrap_or(splits));
        let evaluate = |candidates: &[Candidate]| {
            let learners: Vec<&dyn Learner> = candidates.iter().map(|c| &*c.learner).collect();
            scoring.run_on(&learners, rows)
        };

        let (candidates, evaluations) = match self.strategy.clone()? {
            Strategy::Grid(grid) => (grid.clone(), evaluate(&grid)?),
            Strategy::Sampled { trials, random } => {
                let seed = derive_seed(validation.root_seed(), PROPOSALS);
                let (candidates, evaluations) =
                    self.sample(trials, random, seed, &metric, evaluate)?;
                (candidates.into(), evaluations)
            }
        };
        let scores = evaluations.scores(&metric);
        let top = &evaluations[Evaluations::best_of(&scores, &metric)?];
        let rule = Rule::new(self.choose, &candidates, top, &metric)?;
        let defined: Vec<Option<f64>> = scores.iter().map(|s| s.as_ref().ok().copied()).collect();
        Ok(Tuning {
            best: rule.apply(&defined),
            candidates,
            evaluations,
            scores,
            search: self.clone(),
            validation: validation.clone(),
            rows: rows.clone(),
            metric,
            rule,
            has_spare_rows,
        })
    }

    fn sample(
        &self,
        trials: usize,
        random: usize,
        seed: u64,
        metric: &dyn Metric,
        evaluate: impl Fn(&[Candidate]) -> Result<Evaluations>,
    ) -> Result<(Vec<Candidate>, Evaluations)> {
        let direction = metric.info().direction;
        let mut sampler = Sampler::new(&self.space, seed);
        let mut points: Vec<_> = (0..random).map_while(|_| sampler.any()).collect();
        let (mut candidates, mut losses) = (Vec::new(), Vec::new());
        let mut all = Evaluations::default();
        // After the first batch, one trial at a time: its folds keep the threads busy.
        while !points.is_empty() {
            let batch: Vec<Candidate> =
                (points.iter().map(|p| self.space.candidate(p))).collect::<Result<_>>()?;
            let evaluations = evaluate(&batch)?;
            candidates.extend(batch);
            if candidates.len() < trials {
                let loss = |score: Result<f64>| score.map_or(f64::INFINITY, |s| loss(direction, s));
                losses.extend(
                    points
                        .drain(..)
                        .zip(evaluations.scores(metric).into_iter().map(loss)),
                );
                points.extend(sampler.promising(&losses));
            } else {
                points.clear();
            }
            all.append(evaluations)?;
        }
        Ok((candidates, all))
    }
}

/// The same training rows against the validation rows, if the splits have any.
fn validation_splits(splits: &Splits) -> Option<Result<Splits>> {
    splits.get(0).filter(|first| !first.valid.is_empty())?;
    let inner = splits.iter().map(|split| Split {
        train: split.train,
        valid: Vec::new(),
        test: split.valid,
    });
    Some(Splits::new(splits.rows(), inner.collect()).map_err(Error::from))
}
