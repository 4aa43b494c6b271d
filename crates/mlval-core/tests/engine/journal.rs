use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mlval_core::*;
use mlval_data::{Dataset, Target};

use crate::stubs::{constant, in_order, mean, numbered, weighted_mean};

#[derive(Default)]
struct Memory {
    units: Mutex<HashMap<u128, (bool, Vec<u8>)>>,
    /// The number of units that fit, if there is a limit.
    room: Option<usize>,
}

impl Store for Memory {
    fn load(&self, unit: u128) -> Option<Vec<u8>> {
        Some(self.units.lock().unwrap().get(&unit)?.1.clone())
    }

    fn save(&self, unit: u128, outer: bool, bytes: &[u8]) {
        (self.units.lock().unwrap()).insert(unit, (outer, bytes.to_vec()));
    }

    fn check(&self) -> Result<()> {
        match self
            .room
            .is_some_and(|room| self.units.lock().unwrap().len() >= room)
        {
            true => Err(Error::Stopped("full".to_owned())),
            false => Ok(()),
        }
    }
}

fn data() -> Dataset {
    numbered(Target::values((0..12).map(|row| f64::from(row).sqrt())))
}

fn journalled(store: &Arc<Memory>) -> CrossValidation {
    CrossValidation::new(in_order(3)).journal(Journal::new(store.clone(), "test"))
}

/// Slow enough for an inner loop to keep.
fn slow(fits: &Arc<AtomicUsize>) -> FnLearner {
    let fits = fits.clone();
    FnLearner::new("slow", move |train| {
        fits.fetch_add(1, Relaxed);
        std::thread::sleep(Duration::from_millis(10));
        Ok(constant(weighted_mean(train)?))
    })
}

/// Predicts the inner error of `inner`, or -1 if that failed.
fn nested(inner: FnLearner) -> FnLearner {
    FnLearner::new("nested", move |train| {
        let found = CrossValidation::new(in_order(2)).run_on(&[&inner], train)?;
        let score = found.scores(&mlval_metrics::metric::Mae).remove(0);
        Ok(constant(score.unwrap_or(-1.0)))
    })
}

struct Counted(Arc<AtomicUsize>);

impl Step for Counted {
    fn fit(&self, _: &Training) -> Result<Box<dyn Transform>> {
        self.0.fetch_add(1, Relaxed);
        Ok(Box::new(|x: &Features| Ok(x.clone())))
    }
}

#[test]
fn a_kept_unit_skips_its_steps_and_its_fit() {
    let (store, steps, fits) = (Arc::default(), Arc::default(), Arc::default());
    let pipeline = Steps::new()
        .step(Counted(Arc::clone(&steps)))
        .then(slow(&fits));
    let first = journalled(&store).run(&pipeline, &data()).unwrap();
    let second = journalled(&store).run(&pipeline, &data()).unwrap();
    assert_eq!(first.folds(), second.folds());
    assert_eq!((steps.load(Relaxed), fits.load(Relaxed)), (3, 3));
}

#[test]
fn an_unfinished_outer_fold_reuses_its_inner_folds() {
    let (store, fits) = (Arc::<Memory>::default(), Arc::default());
    let learner = nested(slow(&fits));
    let first = journalled(&store).run(&learner, &data()).unwrap();
    store.units.lock().unwrap().retain(|_, (outer, _)| !*outer);
    let second = journalled(&store).run(&learner, &data()).unwrap();
    assert_eq!((first.folds(), fits.load(Relaxed)), (second.folds(), 6));
}

#[test]
fn a_failure_is_retried_and_so_is_the_fit_around_it() {
    let (store, broken) = (Arc::<Memory>::default(), Arc::new(AtomicBool::new(true)));
    let flaky = || {
        let broken = broken.clone();
        FnLearner::new("flaky", move |train| match broken.load(Relaxed) {
            true => Err(Error::fit("out of memory")),
            false => Ok(constant(weighted_mean(train)?)),
        })
    };
    let run = |validation: CrossValidation| {
        let found = validation
            .run_all([flaky(), nested(flaky())], &data())
            .unwrap();
        Vec::from_iter(found.iter().map(|one| one.folds().to_vec()))
    };
    run(journalled(&store));
    assert!(store.units.lock().unwrap().is_empty());
    broken.store(false, Relaxed);
    assert_eq!(
        run(journalled(&store)),
        run(CrossValidation::new(in_order(3)))
    );
}

#[test]
fn namesakes_and_other_rows_are_kept_apart() {
    let (store, named) = (Arc::default(), |y| {
        FnLearner::new("same", move |_| Ok(constant(y)))
    });
    for _ in 0..2 {
        let validation = journalled(&store);
        for y in [1.0, 2.0] {
            let made = validation.run(&named(y), &data()).unwrap().predictions();
            assert_eq!(made, Ok(Predictions::Values(vec![y; 12])));
        }
    }
    journalled(&store).run(&mean(), &data()).unwrap();
    let sevens = numbered(Target::values([7.0; 12]));
    let made = journalled(&store)
        .run(&mean(), &sevens)
        .unwrap()
        .predictions();
    assert_eq!(made, Ok(Predictions::Values(vec![7.0; 12])));
}

#[test]
fn what_follows_a_failure_is_not_reused_once_the_retry_succeeds() {
    let store = Arc::default();
    for (fails, winner) in [(true, 1.0), (false, 2.0)] {
        let validation = journalled(&store);
        let trial = FnLearner::new("trial", move |_| match fails {
            true => Err(Error::fit("out of memory")),
            false => Ok(constant(0.0)),
        });
        validation.run_all([trial], &data()).unwrap();
        let chosen = FnLearner::new("winner", move |_| Ok(constant(winner)));
        let made = validation.run(&chosen, &data()).unwrap().predictions();
        assert_eq!(made, Ok(Predictions::Values(vec![winner; 12])));
    }
}

#[test]
fn a_store_that_fails_ends_the_run() {
    let fits = Arc::default();
    let store = Arc::new(Memory {
        room: Some(1),
        ..Memory::default()
    });
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let stopped = pool.install(|| journalled(&store).run(&nested(slow(&fits)), &data()));
    assert_eq!(stopped.unwrap_err(), Error::Stopped("full".to_owned()));
    assert_eq!(fits.load(Relaxed), 1);
}
