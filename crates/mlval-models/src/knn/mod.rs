//! k nearest neighbours.

mod tally;

use std::sync::Arc;

use mlval_core::registry::{Entry, Given, InputKind, LearnerEntry, Setting};
use mlval_core::{Error, Family, Features, Learner, Model, Models, Predictions, Result, Training};
use mlval_data::Target;
use mlval_neighbours::{BATCH, Search};
use rayon::prelude::*;

use crate::tasks::share_out;
use tally::Voters;

/// Below this many differences of cells, waking another thread costs more than it saves.
const LEAST_PARALLEL_WORK: usize = 1 << 18;

/// Predicts from the `k` training rows nearest in Euclidean distance: their classes' shares of the
/// vote, or the mean of their numbers.
///
/// The search is exact. Of rows equally far, the earlier is nearer, and a tied vote goes to the first
/// class. A row's weight multiplies its vote; a row of weight 0 is nobody's neighbour. A `k` above
/// the number of training rows is a failed fit.
///
/// All candidates in a grid share one search. Distances depend on the columns' units, so most data
/// needs `standardised`.
///
/// ```
/// use mlval_core::CrossValidation;
/// use mlval_metrics::metric::Accuracy;
/// use mlval_models::Knn;
///
/// let grid = (1..=30).map(|k| mlval_prep::standardised(Knn::new(k)));
/// let results = CrossValidation::default().run_all(grid, &mlval_data::demo::wine())?;
/// assert!(results[results.best(&Accuracy)?].score(&Accuracy)? > 0.95);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Knn {
    k: usize,
    votes: Votes,
}

/// How much each of [`Knn`]'s neighbours counts.
///
/// ```
/// use mlval_core::Learner;
/// use mlval_models::{Knn, Votes};
///
/// assert_eq!(Knn::new(9).weights(Votes::Distance).name(), "knn k=9 weights=distance");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Votes {
    /// All count alike.
    #[default]
    Uniform,
    /// Each counts by the inverse of its distance. If any are at distance 0, only those count.
    Distance,
}

impl Default for Knn {
    /// Five neighbours that count alike.
    fn default() -> Self {
        Self::new(5)
    }
}

impl Knn {
    /// `k` neighbours that count alike.
    pub fn new(k: usize) -> Self {
        let votes = Votes::Uniform;
        Self { k, votes }
    }

    /// Sets how much each neighbour counts.
    #[must_use]
    pub fn weights(self, votes: Votes) -> Self {
        Self { votes, ..self }
    }
}

impl Learner for Knn {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn name(&self) -> String {
        match self.votes {
            Votes::Uniform => format!("knn k={}", self.k),
            Votes::Distance => format!("knn k={} weights=distance", self.k),
        }
    }

    fn check(&self) -> Result<()> {
        match self.k {
            0 => Err(Error::setting("knn", "k", "at least 1", 0)),
            _ => Ok(()),
        }
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new("", Fitted::new))
    }
}

/// One search, for as many neighbours as any member needs.
struct Fitted {
    members: Vec<Result<Knn>>,
    search: Search,
    voters: Voters,
}

impl Fitted {
    fn new(members: &[&Knn], train: &Training) -> Result<Self> {
        let voting = &train.counted()?;
        voting.x().check_numeric()?;
        let (rows, width) = (voting.rows(), voting.x().width());
        if width == 0 {
            return Err(Error::fit("knn needs at least one feature column"));
        }
        let which = if rows < train.rows() {
            " of a weight above 0"
        } else {
            ""
        };
        let usable = |&&member: &&Knn| match member.k {
            k if k <= rows => Ok(member),
            k => Err(Error::fit(format!(
                "k is {k}, which is more than the training rows{which}; the largest usable k is {rows}"
            ))),
        };
        let members: Vec<_> = members.iter().map(usable).collect();
        let most = members.iter().flatten().map(|member| member.k).max();
        Ok(Self {
            search: Search::new(cells(voting.x(), 0, rows)?, width, most.unwrap_or(1)),
            voters: Voters::new(voting.facts().clone()),
            members,
        })
    }
}

impl Models for Fitted {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        x.check_width(self.search.width())?;
        x.check_numeric()?;
        let (rows, outputs) = (x.rows(), self.voters.outputs());
        self.search.expect(rows);
        // Cells that are too large are refused below.
        let route = self.search.route(|| cells(x, 0, rows).unwrap_or_default());
        let route = route.filter(|route| route.len() == rows);
        let routed = route.as_ref().map(|route| x.select(route)).transpose()?;
        let x = routed.as_ref().unwrap_or(x);
        let mut answers: Vec<Result<(Knn, Vec<f64>)>> = (self.members.iter())
            .map(|member| Ok((member.clone()?, vec![0.0; rows * outputs])))
            .collect();

        let mut by_k: Vec<_> = answers.iter_mut().flatten().collect();
        by_k.sort_by_key(|(member, _)| member.k);
        let members: Vec<Knn> = by_k.iter().map(|(member, _)| *member).collect();
        let batches = share_out(by_k.into_iter().map(|(_, answer)| answer), BATCH * outputs);

        let fewest = LEAST_PARALLEL_WORK.div_ceil(BATCH * self.search.cells());
        let batches = batches.into_par_iter().enumerate().with_min_len(fewest);
        batches.try_for_each(|(batch, mut parts)| -> Result<()> {
            let first = batch * BATCH;
            let nearest = self
                .search
                .nearest(cells(x, first, BATCH.min(rows - first))?);
            self.voters
                .vote(&nearest, self.search.k(), &members, &mut parts);
            Ok(())
        })?;

        let predictions = |(_, mut answer): (_, Vec<f64>)| {
            if let Some(route) = &route {
                for (found, row) in answer.clone().chunks_exact(outputs).zip(route) {
                    answer[row * outputs..][..outputs].copy_from_slice(found);
                }
            }
            match self.voters.target() {
                Target::Classes { .. } => Predictions::from_probabilities(answer, outputs),
                Target::Values(_) => Predictions::Values(answer),
            }
        };
        Ok(answers
            .into_iter()
            .map(|answer| answer.map(predictions))
            .collect())
    }
}

/// `count` rows of `x`, end to end.
fn cells(x: &Features, first: usize, count: usize) -> Result<Vec<f64>> {
    let mut cells = vec![0.0; count * x.width()];
    x.copy_rows(first, &mut cells);
    // Features hold no infinity, but scaling them can overflow.
    match cells.iter().fold(true, |all, cell| all & cell.is_finite()) {
        true => Ok(cells),
        false => Err(Error::fit("a scaled feature is too large to compute with")),
    }
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "knn",
        summary: "nearest neighbours, on standardised columns",
        settings: &[
            Setting::count("k", "the number of neighbours (5)").regularising(),
            Setting::new("weights", "uniform or distance (uniform)"),
        ],
    },
    input: InputKind::Standardised,
    build: |s| {
        let votes = [("uniform", Votes::Uniform), ("distance", Votes::Distance)];
        let knn = (s.count("k")?.map_or_else(Knn::default, Knn::new))
            .given(s.choice("weights", &votes)?, Knn::weights);
        Ok(Arc::new(knn))
    },
    test_grid: "k=1,4,9 weights=uniform,distance",
    test_laws: |laws| laws,
}];
