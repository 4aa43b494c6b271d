//! A final test set, as one more split of the training and test rows together.

use std::sync::Arc;

use mlval_data::{Column, Dataset, Kind, RowFacts, Target};
use mlval_split::{FromFn, Split};
use ndarray::{Axis, concatenate};

use crate::{CrossValidation, Error, Evaluations, IntoLearner, Result, Training};

impl CrossValidation {
    /// Fits each learner on all of `data` and predicts `test`, once. The estimates have the
    /// intervals of a fixed test set, and a failed fit costs only its own learner's.
    ///
    /// `test` needs the columns and classes of `data`, as [`Table::dataset_like`] gives them. In
    /// the result, its rows are numbered after those of `data`.
    ///
    /// ```
    /// # use mlval_core::*;
    /// # let learner = FnLearner::new("150", |_| Ok(|x: &Features| Ok(Predictions::Values(vec![150.0; x.rows()]))));
    /// let all = mlval_data::demo::diabetes();
    /// let (data, test) = (all.select(&Vec::from_iter(0..400))?, all.select(&Vec::from_iter(400..442))?);
    /// let tested = CrossValidation::default().final_test([learner], &data, &test)?;
    /// assert!(tested[0].estimate(&mlval_metrics::metric::Mae)?.interval.is_ok());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// [`Table::dataset_like`]: mlval_data::Table::dataset_like
    pub fn final_test(
        &self,
        learners: impl IntoIterator<Item: IntoLearner>,
        data: &Dataset,
        test: &Dataset,
    ) -> Result<Evaluations> {
        check_columns(data.columns(), test.columns())?;
        let mut train = Training::from(data);
        // A search in the last fit must keep to row order if those in the folds did.
        if let Ok(splits) = self.splitter.split(&train.layout(), self.seed) {
            train = train.ordered_as(&splits);
        }
        let features = concatenate(Axis(0), &[data.features().view(), test.features().view()]);
        let both = Dataset::from_parts(
            features.map_err(Error::fit)?,
            test.columns().to_vec(),
            joined(train.facts(), test.facts())?,
        )?;
        let first = data.rows();
        let once = FromFn::new("final test set", move |rows, _| {
            let (train, test) = (0..rows.count).partition(|&row| row < first);
            let valid = Vec::new();
            Ok(vec![Split { train, valid, test }])
        });
        let validation = Self {
            splitter: Arc::new(once),
            ..self.clone()
        };
        validation.run_all(learners, &both)
    }
}

fn mismatch(what: String) -> Error {
    Error::Setting(format!(
        "the test set differs from the training data in {what}; read it with `Table::dataset_like`"
    ))
}

fn check_columns(train: &[Column], test: &[Column]) -> Result<()> {
    if train.len() != test.len() {
        let (own, wanted) = (test.len(), train.len());
        return Err(mismatch(format!("having {own} columns, not {wanted}")));
    }
    let differs = |(a, b): &(&Column, &Column)| match (&a.kind, &b.kind) {
        _ if a.name != b.name => true,
        (Kind::Categorical { levels: a }, Kind::Categorical { levels: b }) => !b.starts_with(a),
        (a, b) => a != b,
    };
    match train.iter().zip(test).find(differs) {
        Some((column, _)) => Err(mismatch(format!("column `{}`", column.name))),
        None => Ok(()),
    }
}

/// Where only one side has weights, groups or times, the other gets ones that change nothing.
fn joined(train: &RowFacts, test: &RowFacts) -> Result<RowFacts> {
    let mut target = train.target.clone();
    match (&mut target, &test.target) {
        (Target::Values(values), Target::Values(more)) => values.extend(more),
        (
            Target::Classes { codes, classes },
            Target::Classes {
                codes: more,
                classes: own,
            },
        ) if classes.names() == own.names() => codes.extend(more),
        _ => return Err(mismatch("its target's classes".to_owned())),
    }
    let weights = |side: &RowFacts| side.weights.clone().unwrap_or(vec![1.0; side.len()]);
    let groups = |side: &RowFacts| {
        side.groups
            .clone()
            .unwrap_or((0..side.len() as u32).collect())
    };
    let times = |side: &RowFacts| side.times.clone().unwrap_or(vec![0.0; side.len()]);
    let has_weights = train.weights.is_some() || test.weights.is_some();
    let has_groups = train.groups.is_some() || test.groups.is_some();
    Ok(RowFacts {
        target,
        weights: has_weights.then(|| [weights(train), weights(test)].concat()),
        groups: has_groups.then(|| [groups(train), groups(test)].concat()),
        times: train
            .times
            .is_some()
            .then(|| [times(train), times(test)].concat()),
    })
}
