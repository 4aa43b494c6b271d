//! Times one fit and prediction through each adapter against linfa alone, on one thread.
//! Each line has a name, the seconds through the adapter and those of linfa alone.

use std::hint::black_box;
use std::time::Instant;

use mlval_core::{Features, Learner, Training};
use mlval_data::generate::Classification;
use mlval_linfa::linfa::traits::{Fit, Predict};
use mlval_linfa::{Linfa, LinfaKnn, LinfaSvm, LinfaTree, linfa};
use ndarray::Array1;

use linfa_logistic::LogisticRegression;
use linfa_nn::{KdTree, NearestNeighbour, distance::L2Dist};
use linfa_svm::Svm;
use linfa_trees::DecisionTree;

const FEWEST_ROUNDS: usize = 15;
const FEWEST_SECONDS: f64 = 2.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()?;
    for (rows, width) in [(200, 20), (2000, 20), (2000, 4)] {
        let all = Training::from(&Classification::new(rows + rows / 4, width).generate(0)?);
        let train = all.select(&Vec::from_iter(0..rows))?;
        let test = all.x().select(&Vec::from_iter(rows..all.rows()))?;
        let (x, queries) = (train.x().to_matrix(), test.to_matrix());
        let labels: Array1<usize> = train.classes()?.0.iter().map(|&c| c as usize).collect();
        let sides = linfa::Dataset::new(x.clone(), labels.mapv(|label| label == 1));
        let data = linfa::Dataset::new(x.clone(), labels);

        compare(&LinfaTree::new().depth(5), &train, &test, || {
            let tree = DecisionTree::params().max_depth(Some(5)).fit(&data);
            black_box(tree.unwrap().predict(&queries));
        });
        compare(&LinfaSvm::new().gamma(0.05), &train, &test, || {
            let svm = Svm::<f64, bool>::params().eps(1e-3).gaussian_kernel(20.0);
            black_box::<Array1<bool>>(svm.fit(&sides).unwrap().predict(&queries));
        });
        compare(&LinfaKnn::new(5), &train, &test, || {
            let index = KdTree.from_batch(&x, L2Dist).unwrap();
            for query in queries.rows() {
                black_box(index.k_nearest(query, 5).unwrap());
            }
        });
        let logistic = Linfa::binary(
            "logistic",
            |data| LogisticRegression::new().fit(data),
            |model, x| (model.labels().pos.class, model.predict_probabilities(&x)),
        );
        compare(&logistic, &train, &test, || {
            let model = LogisticRegression::new().fit(&data).unwrap();
            black_box(model.predict_probabilities(&queries));
        });
    }
    Ok(())
}

/// Takes turns, so that a busy machine slows both alike, and keeps the best time of each.
fn compare(adapter: &dyn Learner, train: &Training, test: &Features, linfa_alone: impl Fn()) {
    let adapted = || {
        drop(black_box(
            adapter.fit(train).unwrap().predict(test).unwrap(),
        ))
    };
    let mut best = [f64::INFINITY; 2];
    let (started, mut rounds) = (Instant::now(), 0);
    while rounds < FEWEST_ROUNDS || started.elapsed().as_secs_f64() < FEWEST_SECONDS {
        rounds += 1;
        for (best, work) in best.iter_mut().zip([&linfa_alone as &dyn Fn(), &adapted]) {
            let start = Instant::now();
            work();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    let ([alone, adapted], name) = (best, adapter.name());
    let (rows, width) = (train.rows(), test.width());
    println!("{name}, {rows} × {width}\t{adapted}\t{alone}");
}
