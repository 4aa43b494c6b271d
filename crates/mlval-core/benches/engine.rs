//! What the engine itself costs, and how it scales, on a learner that learns nothing.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Bencher, Criterion, Throughput};
use mlval_core::{CrossValidation, Features, Learner, Model, Predictions, Result, Training};
use mlval_data::generate::Classification;
use mlval_metrics::metric::Accuracy;
use mlval_split::{KFold, derive_seed};
use rayon::ThreadPoolBuilder;

const ROWS: usize = 100;
const FOLDS: usize = 10;

/// Predicts the first class, after `steps` rounds of arithmetic.
struct Stub {
    steps: u64,
}

impl Learner for Stub {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        black_box((0..self.steps).fold(train.seed(), derive_seed));
        let predict = |x: &Features| Ok(Predictions::from_labels(vec![0; x.rows()]));
        Ok(Box::new(predict))
    }
}

/// Times all that a search asks of the engine: splitting, fits, predictions and scores.
fn search(bencher: &mut Bencher<'_>, candidates: usize, steps: u64, threads: usize) {
    let data = Classification::new(ROWS, 10).generate(0).unwrap();
    let stubs: Vec<Stub> = (0..candidates).map(|_| Stub { steps }).collect();
    let learners: Vec<&dyn Learner> = stubs.iter().map(|stub| stub as _).collect();
    let validation = CrossValidation::new(KFold::new(FOLDS)).training_scores(false);
    let run = || {
        let evaluations = validation.run_on(&learners, &(&data).into()).unwrap();
        evaluations.best(&Accuracy).unwrap()
    };
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.unwrap().install(|| bencher.iter(run));
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();

    let mut group = criterion.benchmark_group("overhead");
    for (name, candidates) in [("1-candidate", 1), ("100-candidates", 100)] {
        group.throughput(Throughput::Elements((candidates * FOLDS) as u64));
        // One thread, since a second would hide half of the cost.
        group.bench_function(name, |bencher| search(bencher, candidates, 0, 1));
    }
    group.finish();

    for threads in [1, 2] {
        let name = format!("scaling/stub/{threads}");
        criterion.bench_function(&name, |bencher| search(bencher, 20, 20_000, threads));
    }
    criterion.final_summary();
}
