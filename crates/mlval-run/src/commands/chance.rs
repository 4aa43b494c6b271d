//! The permutation test of a run.

use std::sync::Arc;

use mlval_core::Learner;
use mlval_report::{ChanceTest, Permutations};

use super::convert::SIGNIFICANCE;
use super::setup::Setup;
use crate::Result;

/// `learners` ends with the baseline, which is scored alike but not reported.
pub(super) fn test(
    setup: &Setup<'_>,
    learners: &[Arc<dyn Learner>],
    count: usize,
) -> Result<Permutations> {
    let learners: Vec<&dyn Learner> = learners.iter().map(Arc::as_ref).collect();
    let metric = &setup.metrics[0];
    let validation = setup.validation().splitter(setup.splitter.clone());
    let mut tests = validation.permutation_test(&learners, setup.data(), metric, count)?;
    tests.pop();
    let tested = Vec::from_iter(
        (learners.iter().zip(tests)).filter_map(|(l, test)| Some((l.name(), test.ok()?))),
    );
    let corrected = mlval_stats::holm(&Vec::from_iter(tested.iter().map(|(_, test)| test.p)));
    let models = tested
        .into_iter()
        .zip(corrected)
        .map(|((model, test), p_holm)| ChanceTest {
            model,
            estimate: test.score,
            chance: test.chance,
            as_good: test.as_good,
            p: test.p,
            p_holm,
            better: p_holm <= SIGNIFICANCE,
        });
    Ok(Permutations {
        count,
        metric: metric.info().name,
        models: models.collect(),
    })
}
