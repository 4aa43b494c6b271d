//! Carries out a plan on one fold.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;

use super::journal::Page;
use super::plan::{Branch, Leaf, Plan};
use crate::{Error, Features, Fold, Learner, Note, Predictions, Result, Training};

/// One fold's rows, as they stand at some point of a pipeline.
pub(super) struct Job {
    pub train: Training,
    pub test: Features,
    /// The training rows that give the training score.
    pub probe: Option<Features>,
}

/// Returns each pending candidate's number and result. Models are dropped as soon as they have predicted.
pub(super) fn run(
    plan: &Plan<'_>,
    job: Result<Job>,
    page: &Page<'_>,
    finished: &(impl Fn(usize) + Sync),
) -> Vec<(usize, Result<Fold>)> {
    if !page.has_pending(plan) {
        return Vec::new();
    }
    let job = match job {
        Ok(job) => job,
        Err(error) => {
            let mut leaves = plan.all_leaves();
            leaves.retain(|leaf| page.is_pending(leaf));
            finished(leaves.len());
            let fail = |candidate| (candidate, Err(error.clone()));
            let candidates = leaves.iter().flat_map(|leaf| &leaf.candidates);
            return candidates.copied().map(fail).collect();
        }
    };
    if let ([branch], []) = (&plan.branches[..], &plan.leaves[..]) {
        // Nothing else needs this stage's input, so it need not outlive the stage.
        let next = caught(|| advance(branch, &job));
        drop(job);
        return run(&branch.rest, next, page, finished);
    }
    let branches = (plan.branches.par_iter()).filter(|branch| page.has_pending(&branch.rest));
    let branches = branches.flat_map_iter(|branch| {
        let next = caught(|| advance(branch, &job));
        run(&branch.rest, next, page, finished)
    });
    let leaves = plan.leaves.par_iter().filter(|leaf| page.is_pending(leaf));
    let leaves = leaves.flat_map_iter(|leaf| {
        let folds = page.compute(leaf, &job.train, |train| {
            caught(|| fit_leaf(leaf, train, &job))
                .unwrap_or_else(|error| vec![Err(error); leaf.members.len()])
        });
        finished(1);
        leaf.candidates.iter().copied().zip(folds)
    });
    match plan.branches.is_empty() {
        true => leaves.collect(),
        false => branches.chain(leaves).collect(),
    }
}

fn advance(branch: &Branch<'_>, job: &Job) -> Result<Job> {
    let (train, transform) = branch.stage.fit(&job.train, branch.position)?;
    let apply = |x: &Features| match transform.apply(x)? {
        applied if applied.rows() == x.rows() => Ok(applied),
        _ => Err(Error::fit("a step changed the number of rows to predict")),
    };
    Ok(Job {
        train,
        test: apply(&job.test)?,
        probe: job.probe.as_ref().map(apply).transpose()?,
    })
}

fn fit_leaf(leaf: &Leaf<'_>, train: &Training, job: &Job) -> Result<Vec<Result<Fold>>> {
    let Some(family) = &leaf.family else {
        return Ok(vec![fit_one(leaf.members[0], train, job)]);
    };
    let models = family.fit(&leaf.members, train)?;
    let predict = |x: &Features| match models.predict(x)? {
        all if all.len() == leaf.members.len() => Ok(all.into_iter()),
        all => Err(Error::fit(format!(
            "a family of {} gave {} sets of predictions",
            leaf.members.len(),
            all.len()
        ))),
    };
    let tests = predict(&job.test)?;
    let mut probes = job.probe.as_ref().map(predict).transpose()?;
    let member = |(member, test)| {
        let probe = probes.as_mut().and_then(Iterator::next);
        job.fold(test, probe, models.notes(member))
    };
    Ok(tests.enumerate().map(member).collect())
}

fn fit_one(learner: &dyn Learner, train: &Training, job: &Job) -> Result<Fold> {
    let model = learner.fit(train)?;
    let made = match &job.probe {
        Some(probe) => model.predict_sets(&[&job.test, probe])?,
        None => vec![model.predict(&job.test)?],
    };
    let mut made = made.into_iter();
    let test = made
        .next()
        .ok_or_else(|| Error::fit("the model made no predictions"));
    job.fold(test, made.next().map(Ok), model.notes())
}

impl Job {
    fn fold(
        &self,
        test: Result<Predictions>,
        probe: Option<Result<Predictions>>,
        notes: Vec<Note>,
    ) -> Result<Fold> {
        let target = self.train.kind_of_target();
        let check = |(made, x): (Result<Predictions>, &Features)| made?.checked(x.rows(), target);
        Ok(Fold {
            predictions: check((test, &self.test))?,
            training: probe.zip(self.probe.as_ref()).map(check).transpose()?,
            notes,
            features: self.train.x().width(),
        })
    }
}

/// A panic in someone's learner is one failed fit, and not the end of the run.
pub(super) fn caught<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let message = owned.or_else(|| panic.downcast_ref::<&str>().copied());
        Err(Error::fit(format!(
            "it panicked: {}",
            message.unwrap_or("no message")
        )))
    })
}
