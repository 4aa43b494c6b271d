use std::sync::Arc;

use mlval_core::{
    Error, Family, Features, IntoLearner, Learner, Model, Models, Predictions, Result, Training,
};
use mlval_metrics::Direction;
use mlval_split::derive_seed;
use rayon::prelude::*;

use super::{Study, shuffled};

const SHUFFLES: usize = 5;
/// Held-out rows times columns: the predictions that one shuffle of every column may cost.
const MOST_PREDICTIONS: usize = 100_000;
const FEWEST_ROWS: usize = 100;
const MOST_ROWS: usize = 10_000;
/// Each column's shuffle copies all columns, so the work grows with their square.
const MOST_COLUMNS: usize = 1_000;

/// How much a model relies on each column. See [`Study`].
///
/// ```
/// # let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// # let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// # let accuracy = mlval_metrics::metric::Accuracy;
/// let study = mlval_audit::views::Study::new(&data, evaluation.splits(), &accuracy);
/// assert_eq!(study.importance(knn)?.columns.len(), 4);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Importance {
    /// The largest loss first.
    pub columns: Vec<ColumnImportance>,
    /// How many held-out predictions each score rests on.
    pub rows: usize,
    /// How often each column was shuffled.
    pub shuffles: usize,
}

/// One column of an [`Importance`].
///
/// ```
/// # let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// # let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// # let accuracy = mlval_metrics::metric::Accuracy;
/// let study = mlval_audit::views::Study::new(&data, evaluation.splits(), &accuracy);
/// let first = &study.importance(knn)?.columns[0];
/// assert!(first.name.starts_with("petal") && first.loss > 0.1);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColumnImportance {
    /// The column of the data set, however the pipeline encodes it.
    pub name: String,
    /// How much worse the score gets when the column is shuffled, on average.
    pub loss: f64,
    /// The least and the greatest loss among the shuffles. It is not a confidence interval.
    pub range: (f64, f64),
}

impl Study<'_> {
    /// Permutation importance on held-out rows, from one fit for each split.
    ///
    /// Values are shuffled among the held-out rows of all splits, so it also works where a split
    /// tests one row or one group. More than 1,000 columns are an error.
    pub fn importance(&self, learner: impl IntoLearner) -> Result<Importance> {
        let columns = self.data.columns();
        if columns.len() > MOST_COLUMNS {
            return Err(Error::TooLarge(format!(
                "importance takes at most {MOST_COLUMNS} columns, but there are {}; drop some",
                columns.len()
            )));
        }
        // Each stored prediction has a score for every class.
        let classes = self.data.target().as_classes().map_or(1, |all| all.len());
        let affordable = MOST_PREDICTIONS / (columns.len().max(1) * classes.div_ceil(20));
        let splits = self.thinned(affordable.clamp(FEWEST_ROWS, MOST_ROWS))?;
        let tested: Vec<usize> = splits.iter().flat_map(|s| s.test.clone()).collect();
        let shared = Arc::new(Shared {
            learner: learner.into_learner(),
            held_out: Features::from(&self.data).select(&tested)?,
        });
        let shuffles = (0..columns.len()).flat_map(|c| (0..SHUFFLES).map(move |s| Some((c, s))));
        let variant = |shuffle| Variant(shared.clone(), shuffle);
        let variants: Vec<Variant> = [None].into_iter().chain(shuffles).map(variant).collect();
        let learners: Vec<&dyn Learner> = variants.iter().map(|v| v as &dyn Learner).collect();
        let evaluations = self.run(self.listed(splits)?, &learners, false)?;
        let scores = (evaluations.scores(self.metric).into_iter()).collect::<Result<Vec<_>>>()?;

        let loss = |&score: &f64| match self.metric.info().direction {
            Direction::Higher => scores[0] - score,
            Direction::Lower => score - scores[0],
        };
        let mut ranked = Vec::new();
        for (column, shuffled) in columns.iter().zip(scores[1..].chunks(SHUFFLES)) {
            let mut losses: Vec<f64> = shuffled.iter().map(loss).collect();
            losses.sort_by(f64::total_cmp);
            ranked.push(ColumnImportance {
                name: column.name.clone(),
                loss: losses.iter().sum::<f64>() / SHUFFLES as f64,
                range: (losses[0], losses[SHUFFLES - 1]),
            });
        }
        ranked.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        Ok(Importance {
            columns: ranked,
            rows: tested.len(),
            shuffles: SHUFFLES,
        })
    }
}

struct Shared {
    learner: Arc<dyn Learner>,
    /// Where shuffled values come from. No fit sees them.
    held_out: Features,
}

/// A column and the number of its shuffle, or nothing for the rows as they are.
type Shuffle = Option<(usize, usize)>;

/// The learner, made to predict shuffled rows. All variants are one family, so they share its fit.
struct Variant(Arc<Shared>, Shuffle);

struct Fitted {
    model: Box<dyn Model>,
    held_out: Features,
    shuffles: Vec<Shuffle>,
    seed: u64,
}

impl Learner for Variant {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn name(&self) -> String {
        self.0.learner.name()
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new("", |members: &[&Self], train| {
            Ok(Fitted {
                model: members[0].0.learner.fit(train)?,
                held_out: members[0].0.held_out.clone(),
                shuffles: members.iter().map(|member| member.1).collect(),
                seed: train.seed(),
            })
        }))
    }
}

impl Models for Fitted {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        let donors = |shuffle: usize| {
            let all = (0..self.held_out.rows()).collect();
            let rows = shuffled(all, derive_seed(self.seed, shuffle as u64));
            self.held_out.select(&rows[..x.rows().min(rows.len())])
        };
        let donors = (0..SHUFFLES).map(donors).collect::<Result<Vec<_>>>()?;
        let predict = |shuffle: &Shuffle| {
            let mut matrix = x.to_matrix();
            if let &Some((column, shuffle)) = shuffle {
                let cells = matrix.column_mut(column).into_iter();
                (cells.zip(donors[shuffle].column(column))).for_each(|(cell, new)| *cell = new);
            }
            self.model
                .predict(&Features::new(matrix, x.columns().clone())?)
        };
        Ok(self.shuffles.par_iter().map(predict).collect())
    }
}
