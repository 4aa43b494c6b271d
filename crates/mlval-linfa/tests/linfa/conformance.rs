use mlval_core::conformance::{Suite, Violation};
use mlval_core::{Error, Learner, Model, Training};
use mlval_data::Task;
use mlval_linfa::{LinfaKnn, LinfaSvm, LinfaTree};
use mlval_prep::standardised;

use crate::support::*;

struct TwoClassesOnly(LinfaTree);

impl Learner for TwoClassesOnly {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>, Error> {
        match train.target().task() {
            Task::Binary => self.0.fit(train),
            task => Err(Error::Unsupported(task.to_string())),
        }
    }
}

#[test]
fn tree_is_exact_on_two_classes() -> Result<(), Violation> {
    let trees = [
        LinfaTree::new().depth(1),
        LinfaTree::new().depth(3),
        LinfaTree::new(),
    ];
    Suite::new(trees.map(TwoClassesOnly)).run()
}

/// Deep trees meet equally good splits, and linfa's choice among them is up to chance.
#[test]
fn shallow_tree_on_any_classes() -> Result<(), Violation> {
    Suite::new([1, 2].map(|depth| LinfaTree::new().depth(depth)))
        .not_repeatable()
        .run()
}

#[test]
fn svm() -> Result<(), Violation> {
    Suite::new([LinfaSvm::new(), LinfaSvm::new().c(10.0).gamma(0.1)]).run()?;
    Suite::new([standardised(LinfaSvm::new())]).run()
}

#[test]
fn knn() -> Result<(), Violation> {
    Suite::new([1, 4, 15].map(LinfaKnn::new)).run()?;
    Suite::new([standardised(LinfaKnn::default())]).run()
}

#[test]
fn wrapped_estimators() -> Result<(), Violation> {
    let learners = [logistic(), softmax(), softmax_labels(), elastic_net()];
    learners
        .into_iter()
        .try_for_each(|learner| Suite::new([learner]).run())
}
