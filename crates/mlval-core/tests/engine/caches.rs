//! The caches show a fit only what its own rows would give.

use mlval_core::{CrossValidation, Features, FnLearner, Predictions, Training};
use mlval_data::{Dataset, Target};
use mlval_split::{KFold, Splitter, derive_seed};
use ndarray::Array2;

use crate::stubs::constant;

/// Large enough for the folds to share their statistics; with ties, gaps, a constant and an offset.
fn large() -> Dataset {
    let x = Array2::from_shape_fn((30_000, 9), |(row, column)| {
        let random = (derive_seed(row as u64, column as u64) % 1001) as f64 / 100.0 - 5.0;
        match column {
            0 => 0.1,
            1 => random.round(),
            2 if row % 7 == 0 => f64::NAN,
            3 => 1e6 + random,
            _ => random,
        }
    });
    let data = Dataset::new(x, Target::values((0..30_000).map(f64::from)).unwrap()).unwrap();
    data.with_weights((0..30_000).map(|row| f64::from(row % 3)).collect())
        .unwrap()
}

#[test]
fn shared_sorts_and_summaries_equal_direct_ones() {
    let learner = FnLearner::new("checks", |train| {
        let weights = train.weights().unwrap();
        for (index, summary) in train.summary().into_iter().enumerate() {
            let column = train.x().column(index);
            let mut order: Vec<u32> = (0..column.len() as u32).collect();
            order.sort_by(|&a, &b| {
                (column[a as usize] + 0.0).total_cmp(&(column[b as usize] + 0.0))
            });
            assert!(train.x().sorted_column(index).rows == order);

            let present = || {
                column
                    .iter()
                    .zip(weights)
                    .filter(|(cell, _)| !cell.is_nan())
            };
            let total: f64 = present().map(|(_, w)| w).sum();
            let mean = present().map(|(cell, w)| w * cell).sum::<f64>() / total;
            let variance = present()
                .map(|(cell, w)| w * (cell - mean).powi(2))
                .sum::<f64>()
                / total;
            assert_eq!(summary.weight, total);
            assert!((summary.mean - mean).abs() < 1e-11 * mean.abs().max(1.0));
            assert!((summary.variance - variance).abs() < 1e-9);
        }
        assert_eq!(
            (train.summary()[0].mean, train.summary()[0].variance),
            (0.1, 0.0)
        );
        Ok(constant(0.0))
    });
    let evaluation = CrossValidation::new(KFold::new(3).repeats(2)).run(&learner, &large());
    assert_eq!(evaluation.unwrap().folds().len(), 6);
}

#[test]
fn shared_summaries_keep_no_trace_of_held_out_rows() {
    let data = large();
    let splits = KFold::new(4)
        .split(&Training::from(&data).layout(), 0)
        .unwrap();
    let mut x = Array2::clone(data.features());
    splits
        .test(1)
        .iter()
        .for_each(|&row| x.row_mut(row).fill(1e30));
    let corrupt =
        Dataset::from_parts(x, data.columns().to_vec(), (**data.facts()).clone()).unwrap();
    let reveals = FnLearner::new("summary", |train| {
        let numbers: Vec<f64> = train
            .summary()
            .iter()
            .flat_map(|s| [s.mean, s.variance])
            .collect();
        Ok(move |x: &Features| {
            Ok(Predictions::Values(
                numbers.iter().copied().cycle().take(x.rows()).collect(),
            ))
        })
    });
    let run = |data| {
        CrossValidation::new(splits.clone())
            .run(&reveals, data)
            .unwrap()
    };
    let (clean, corrupt) = (run(&data), run(&corrupt));
    assert!(clean.folds()[1] == corrupt.folds()[1]);
    assert!(clean.folds()[0] != corrupt.folds()[0]);
}
