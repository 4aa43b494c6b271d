use mlval_core::{Features, FnLearner, Predictions, Result, Training};
use mlval_data::{Dataset, Target};
use mlval_split::KFold;
use ndarray::Array2;

/// One feature, which is the row's number.
pub fn numbered(target: mlval_data::Result<Target>) -> Dataset {
    let target = target.unwrap();
    let x = Array2::from_shape_fn((target.len(), 1), |(row, _)| row as f64);
    Dataset::new(x, target).unwrap()
}

pub fn in_order(k: usize) -> KFold {
    KFold::new(k).shuffle(false).stratify(false)
}

pub fn always(class: u32) -> FnLearner {
    FnLearner::new(format!("always {class}"), move |_| {
        Ok(move |x: &Features| Ok(Predictions::from_labels(vec![class; x.rows()])))
    })
}

pub fn weighted_mean(train: &Training) -> Result<f64> {
    let weight = |row: usize| train.weights().map_or(1.0, |weights| weights[row]);
    let sum: f64 = (0..)
        .zip(train.values()?)
        .map(|(row, y)| weight(row) * y)
        .sum();
    Ok(sum / (0..train.rows()).map(weight).sum::<f64>())
}

pub fn constant(value: f64) -> impl Fn(&Features) -> Result<Predictions> + use<> {
    move |x| Ok(Predictions::Values(vec![value; x.rows()]))
}

pub fn mean() -> FnLearner {
    FnLearner::new("mean", |train| Ok(constant(weighted_mean(train)?)))
}

/// Predicts each class's share of the training rows.
pub fn shares() -> FnLearner {
    FnLearner::new("shares", |train| {
        let (codes, classes) = train.classes()?;
        let share =
            |class| codes.iter().filter(|&&c| c == class).count() as f64 / codes.len() as f64;
        let shares: Vec<f64> = (0..classes.len() as u32).map(share).collect();
        Ok(move |x: &Features| {
            Ok(Predictions::from_probabilities(
                shares.repeat(x.rows()),
                shares.len(),
            ))
        })
    })
}
