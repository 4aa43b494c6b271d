use mlval_data::{Dataset, Target};
use mlval_split::{KFold, Splits, Splitter};

use super::cases::changed;
use super::{Suite, odd_input};
use crate::engine::fit_seed;
use crate::{CrossValidation, Error, Evaluations, Features, Fold, Learner, Predictions, Training};

pub(super) type Verdict<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;
type Law = fn(&Suite, &Dataset) -> Verdict;

pub(super) const ALL: [(&str, Law); 6] = [
    ("seed", seed_fixes_the_result),
    ("no leak", held_out_rows_change_nothing),
    ("shortcut", shortcut_equals_plain_loop),
    ("weights", weights_reach_the_fit),
    ("classes", absent_class_keeps_its_column),
    ("no panic", odd_input::is_survived),
];

const SEED: u64 = 5;
/// Sums of weights and sums over copies round differently.
const ROUNDING: f64 = 1e-6;

fn seed_fixes_the_result(suite: &Suite, data: &Dataset) -> Verdict {
    let splits = three_folds(data)?;
    let on_threads = |threads| -> Verdict<Evaluations> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        pool.install(|| suite.evaluate(data, &splits))
    };
    let (one, three) = (on_threads(1)?, on_threads(3)?);
    for (a, b) in one.iter().zip(three.iter()) {
        suite.agree(a.name(), &a.predictions()?, &b.predictions()?, 0.0, 0)?;
    }
    Ok(())
}

fn held_out_rows_change_nothing(suite: &Suite, data: &Dataset) -> Verdict {
    let splits = three_folds(data)?;
    let held_out = splits.test(0);
    let wrecked = held_out.len() / 2;
    let corrupt = changed(data, |x, facts| {
        for &row in held_out {
            match &mut facts.target {
                Target::Classes { codes, .. } => codes[row] = u32::from(codes[row] == 0),
                Target::Values(values) => values[row] = 1e3 - values[row],
            }
        }
        for &row in &held_out[..wrecked] {
            for (cell, column) in x.row_mut(row).iter_mut().zip(data.columns().iter()) {
                *cell = if column.is_categorical() {
                    3.0
                } else {
                    40.0 - 9.0 * *cell
                };
            }
        }
    })?;
    let (before, after) = (
        suite.evaluate(data, &splits)?,
        suite.evaluate(&corrupt, &splits)?,
    );
    for (a, b) in before.iter().zip(after.iter()) {
        let (name, a, b): (_, Fold, Fold) =
            (a.name(), a.folds()[0].clone()?, b.folds()[0].clone()?);
        suite.agree(name, &a.predictions, &b.predictions, 0.0, wrecked)?;
        let (a, b) = a
            .training
            .zip(b.training)
            .ok_or("no training predictions")?;
        suite.agree(name, &a, &b, 0.0, 0)?;
    }
    Ok(())
}

fn shortcut_equals_plain_loop(suite: &Suite, data: &Dataset) -> Verdict {
    let splits = three_folds(data)?;
    let together = suite.evaluate(data, &splits)?;
    for (index, split) in splits.iter().enumerate() {
        // Copies have no link to the engine's caches.
        let train = Training::from(&data.select(&split.train)?).with_seed(fit_seed(SEED, index));
        let test = Features::from(&data.select(&split.test)?);
        for (learner, shared) in suite.learners.iter().zip(together.iter()) {
            let alone = learner.fit(&train)?.predict(&test)?;
            let shared = shared.folds()[index].clone()?.predictions;
            suite.agree(
                &learner.name(),
                &alone,
                &shared,
                suite.shortcut_tolerance,
                0,
            )?;
        }
    }
    Ok(())
}

fn weights_reach_the_fit(suite: &Suite, data: &Dataset) -> Verdict {
    let (plain, x) = (Training::from(data), Features::from(data));
    let counts: Vec<usize> = (0..data.rows())
        .map(|row| [1, 0, 7, 2, 1, 0, 3][row % 7])
        .collect();
    let weighted = plain.with_weights(counts.iter().map(|&count| count as f64).collect())?;
    let copies = counts
        .iter()
        .enumerate()
        .flat_map(|(row, &count)| vec![row; count]);
    let copied = plain.select(&copies.collect::<Vec<_>>())?;
    for learner in &suite.learners {
        let with_weights = match learner.fit(&weighted) {
            Err(Error::Unsupported(_)) => continue,
            fitted => fitted?.predict(&x)?,
        };
        if with_weights == learner.fit(&plain)?.predict(&x)? {
            return Err(format!("{} neither uses nor refuses weights", learner.name()).into());
        }
        if suite.weights_are_counts {
            let with_copies = learner.fit(&copied)?.predict(&x)?;
            let tolerance = suite.shortcut_tolerance.max(ROUNDING);
            suite.agree(&learner.name(), &with_weights, &with_copies, tolerance, 0)?;
        }
    }
    Ok(())
}

fn absent_class_keeps_its_column(suite: &Suite, data: &Dataset) -> Verdict {
    let all = Training::from(data);
    let Some((codes, classes)) = all.classes().ok().filter(|(_, classes)| classes.len() > 2) else {
        return Ok(());
    };
    let others: Vec<usize> = (0..all.rows()).filter(|&row| codes[row] != 1).collect();
    let train = all.select(&others)?;
    for learner in &suite.learners {
        let name = learner.name();
        let made = learner
            .fit(&train)?
            .predict(all.x())?
            .checked(all.rows(), all.target())?;
        if made.labels().unwrap_or_default().contains(&1) {
            return Err(format!("{name} predicts a class that it never saw").into());
        }
        let probabilities = made.scores().filter(|scores| scores.probabilities);
        for row in probabilities
            .iter()
            .flat_map(|p| p.values.chunks(classes.len()))
        {
            let in_range = row.iter().all(|p| (0.0..=1.0).contains(p));
            if !in_range || (row.iter().sum::<f64>() - 1.0).abs() > 1e-9 {
                return Err(format!("{name} gives the probabilities {row:?}").into());
            }
        }
    }
    Ok(())
}

fn three_folds(data: &Dataset) -> Verdict<Splits> {
    Ok(KFold::new(3).split(&Training::from(data).layout(), SEED)?)
}

impl Suite {
    fn evaluate(&self, data: &Dataset, splits: &Splits) -> Verdict<Evaluations> {
        let learners: Vec<&dyn Learner> = self.learners.iter().map(AsRef::as_ref).collect();
        let validation = CrossValidation::new(splits.clone()).seed(SEED);
        Ok(validation.run_on(&learners, &data.into())?)
    }

    /// Fails if `a` and `b` differ on the rows from `first` on.
    fn agree(
        &self,
        name: &str,
        a: &Predictions,
        b: &Predictions,
        tolerance: f64,
        first: usize,
    ) -> Verdict {
        let numbers = |made: &Predictions, row: usize| -> Vec<f64> {
            match made {
                Predictions::Values(values) => vec![values[row]],
                Predictions::Classes {
                    labels,
                    scores: None,
                } => vec![f64::from(labels[row])],
                Predictions::Classes {
                    labels,
                    scores: Some(scores),
                } => {
                    let classes = scores.values.len() / labels.len();
                    let row_scores = scores.values[row * classes..][..classes].iter().copied();
                    // Within a tolerance, a near tie may fall either way.
                    let label = (tolerance == 0.0).then_some(f64::from(labels[row]));
                    row_scores.chain(label).collect()
                }
            }
        };
        let close = |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance * a.abs().max(1.0);
        let pairs = (first..a.rows()).map(|row| (row, numbers(a, row), numbers(b, row)));
        let mut differing =
            pairs.filter(|(_, a, b)| a.len() != b.len() || !a.iter().zip(b).all(close));
        let allowed = if self.repeatable { 0 } else { a.rows() / 10 };
        match differing.nth(allowed) {
            None => Ok(()),
            Some((row, a, b)) => Err(format!("{name} gives {a:?} and {b:?} for row {row}").into()),
        }
    }
}
