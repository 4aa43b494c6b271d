//! Remedies for a rare class, side by side, on generated rows of which 3% are positive.

use mlval::data::generate::Classification;
use mlval::metrics::metric::{Accuracy, AveragePrecision, Brier, F1, Precision, Recall};
use mlval::prelude::*;

fn main() -> mlval::Result<()> {
    let data = Classification::new(10_000, 8)
        .informative(4)
        .shares(&[0.97, 0.03])
        .flip(0.0)
        .generate(1)?;

    let model = || Tree::new().depth(6).min_leaf(20);
    let learners = [
        ("baseline", Baseline.into_learner()),
        ("no remedy", model().into_learner()),
        (
            "oversample",
            Steps::new()
                .resample(Oversample)
                .then(model())
                .into_learner(),
        ),
        (
            "undersample",
            Steps::new()
                .resample(Undersample)
                .then(model())
                .into_learner(),
        ),
        (
            "smote",
            Steps::new()
                .resample(Smote::default())
                .then(model())
                .into_learner(),
        ),
        ("class weights", balanced(model()).into_learner()),
        (
            "weights, calibrated",
            Calibrated::new(balanced(model())).into_learner(),
        ),
        (
            "threshold for f1",
            TunedThreshold::new(model(), F1).into_learner(),
        ),
    ];
    let named = learners.map(|(name, learner)| Steps::new().then(learner).named(name));
    let results = CrossValidation::default().run_all(named, &data)?;

    let metrics: [&dyn Metric; 6] = [
        &Accuracy,
        &Recall,
        &Precision,
        &F1,
        &AveragePrecision,
        &Brier,
    ];
    let headings = metrics.map(|metric| format!("  {:>9}", metric.info().name));
    let columns = metrics.map(|metric| results.scores(metric));
    println!("{:<19}{}", "", headings.concat());
    for (row, result) in results.iter().enumerate() {
        print!("{:<19}", result.name());
        for (scores, heading) in columns.iter().zip(&headings) {
            let score = scores[row]
                .as_ref()
                .map_or("undefined".to_owned(), |s| format!("{s:.3}"));
            print!("{score:>width$}", width = heading.len());
        }
        println!();
    }
    println!();
    for result in &results[1..] {
        println!("{:<21}{}", result.name(), result.estimate(&F1)?);
    }
    Ok(())
}
