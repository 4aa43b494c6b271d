//! Work is done once, and few folds are under way at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use mlval_core::*;
use mlval_data::demo;
use mlval_split::KFold;
use rayon::prelude::*;

use crate::stubs::*;

struct Counted(Arc<AtomicUsize>, Option<&'static str>);

impl Step for Counted {
    fn fit(&self, _: &Training) -> Result<Box<dyn Transform>> {
        self.0.fetch_add(1, SeqCst);
        Ok(Box::new(|x: &Features| Ok(x.clone())))
    }

    fn key(&self) -> Option<String> {
        self.1.map(str::to_owned)
    }
}

#[test]
fn a_common_prefix_is_fitted_once_per_fold() {
    let fits_for = |keys: [Option<&'static str>; 3]| {
        let fits = Arc::new(AtomicUsize::new(0));
        let steps = keys.map(|key| Steps::new().step(Counted(fits.clone(), key)));
        let pipelines = steps
            .iter()
            .flat_map(|steps| [steps.then(mean()), steps.then(mean())]);
        CrossValidation::new(KFold::new(4))
            .run_all(pipelines, &demo::diabetes())
            .unwrap();
        fits.load(SeqCst)
    };
    assert_eq!(fits_for([Some("a"), Some("a"), Some("a")]), 4);
    assert_eq!(fits_for([Some("a"), Some("b"), Some("a")]), 8);
    assert_eq!(fits_for([None, None, None]), 12);
}

#[test]
fn no_more_folds_are_open_than_there_are_threads() {
    static OPEN: AtomicUsize = AtomicUsize::new(0);
    static MOST: AtomicUsize = AtomicUsize::new(0);
    let nesting = FnLearner::new("nesting", |_| {
        MOST.fetch_max(OPEN.fetch_add(1, SeqCst) + 1, SeqCst);
        (0..16)
            .into_par_iter()
            .for_each(|_| std::thread::yield_now());
        rayon::yield_now();
        OPEN.fetch_sub(1, SeqCst);
        Ok(constant(0.0))
    });
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    pool.install(|| CrossValidation::new(KFold::new(200)).run(&nesting, &demo::diabetes()))
        .unwrap();
    assert!((1..=2).contains(&MOST.load(SeqCst)));
}

#[test]
fn progress_ends_at_its_total() {
    let done = Arc::new(AtomicUsize::new(0));
    let seen = done.clone();
    let validation = CrossValidation::default().progress(move |done, total| {
        assert_eq!(total, 20);
        seen.fetch_max(done, SeqCst);
    });
    validation
        .run_all([mean(), shares()], &demo::diabetes())
        .unwrap();
    assert_eq!(done.load(SeqCst), 20);
}
