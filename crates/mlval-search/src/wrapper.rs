//! What the learners that adjust a classifier's scores have in common.

use std::collections::BTreeMap;

use mlval_core::{
    ClassScores, Error, Evaluation, Features, Learner, Models, Note, Predictions, Result, Training,
    fit_together,
};
use mlval_data::{Classes, Target};
use mlval_split::Splits;
use rayon::prelude::*;

use crate::inner::{self, InnerFolds};

/// A learner that learns from another's out-of-fold scores how to adjust them, then fits that other
/// on all of its rows.
pub(crate) trait Wrapper: Learner {
    type Adjustment: Adjustment;

    fn wrapped(&self) -> &dyn Learner;

    fn folds(&self) -> &InnerFolds;

    /// The classes, unless the task is not one for this wrapper.
    fn classes(train: &Training) -> Result<&Classes>;

    fn learn(&self, held_out: &HeldOut<'_>, train: &Training) -> Result<Self::Adjustment>;
}

pub(crate) trait Adjustment: Send + Sync + 'static {
    fn apply(&self, scores: ClassScores) -> Predictions;

    fn note(&self) -> Option<Note> {
        None
    }
}

/// The scores of inner folds, beside the truth.
pub(crate) struct HeldOut<'a> {
    pub classes: &'a Classes,
    pub codes: &'a [u32],
    pub weights: Option<&'a [f64]>,
    pub scores: &'a ClassScores,
}

impl HeldOut<'_> {
    /// Whether each row is of `class`, and its score for that class.
    pub fn one_against_rest(&self, class: usize) -> (Vec<bool>, Vec<f64>) {
        let rows = self
            .codes
            .iter()
            .zip(self.scores.values.chunks(self.classes.len()));
        rows.map(|(&code, scores)| (code as usize == class, scores[class]))
            .unzip()
    }
}

/// The fitted members of a family of wrappers.
pub(crate) struct Adjusted<A> {
    adjustments: Vec<Result<A>>,
    /// Only of the members that have an adjustment.
    models: Box<dyn Models>,
}

/// Members with the same inner splits share one inner loop, and all share the last fit, so the
/// wrapped learners keep their shortcuts.
pub(crate) fn fit_all<W: Wrapper>(
    members: &[&W],
    train: &Training,
) -> Result<Adjusted<W::Adjustment>> {
    let classes = W::classes(train)?;
    let mut adjustments: Vec<(usize, Result<W::Adjustment>)> = Vec::new();
    let mut by_splits: BTreeMap<u64, (Splits, Vec<usize>)> = BTreeMap::new();
    for (place, member) in members.iter().enumerate() {
        match member.folds().split(train) {
            Ok(splits) => {
                let alike = by_splits.entry(splits.fingerprint());
                alike.or_insert((splits, Vec::new())).1.push(place);
            }
            Err(error) => adjustments.push((place, Err(error))),
        }
    }
    for (splits, places) in by_splits.into_values() {
        let wrapped: Vec<_> = places.iter().map(|&at| members[at].wrapped()).collect();
        let evaluations = inner::validation(splits, train).run_on(&wrapped, train)?;
        let tested = evaluations[0].tested_facts();
        let Target::Classes { codes, .. } = &tested.target else {
            return Err(Error::fit("the inner folds lost their classes"));
        };
        let learn = |place: usize, evaluation: &Evaluation| {
            let scores = scores(evaluation.predictions().map_err(inner_failure)?)?;
            let held_out = HeldOut {
                classes,
                codes,
                weights: tested.weights.as_deref(),
                scores: &scores,
            };
            members[place].learn(&held_out, train)
        };
        let each = places.par_iter().zip(&evaluations[..]);
        adjustments.par_extend(each.map(|(&place, evaluation)| (place, learn(place, evaluation))));
    }
    adjustments.sort_by_key(|&(place, _)| place);
    let usable = adjustments.iter().filter(|(_, learnt)| learnt.is_ok());
    let wrapped: Vec<_> = usable.map(|&(at, _)| members[at].wrapped()).collect();
    Ok(Adjusted {
        models: fit_together(&wrapped, train)?,
        adjustments: adjustments.into_iter().map(|(_, learnt)| learnt).collect(),
    })
}

fn inner_failure(error: Error) -> Error {
    match error {
        Error::FailedFold {
            cause, fold, folds, ..
        } => match *cause {
            Error::Unsupported(_) | Error::TooLarge(_) => *cause,
            cause => Error::fit(format!("on inner fold {fold} of {folds}, {cause}")),
        },
        other => other,
    }
}

fn scores(made: Predictions) -> Result<ClassScores> {
    match made {
        Predictions::Classes {
            scores: Some(scores),
            ..
        } => Ok(scores),
        _ => Err(Error::Unsupported(
            "the model gives labels but no scores, so there is nothing to calibrate or to set a \
             threshold on; use another model"
                .to_owned(),
        )),
    }
}

impl<A: Adjustment> Models for Adjusted<A> {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        let mut made = self.models.predict(x)?.into_iter();
        let adjust = |adjustment: &Result<A>| {
            let adjustment = adjustment.as_ref().map_err(Error::clone)?;
            let made = made.next().expect("each adjustment has a model");
            Ok(adjustment.apply(scores(made?)?))
        };
        Ok(self.adjustments.iter().map(adjust).collect())
    }

    fn notes(&self, member: usize) -> Vec<Note> {
        let Some(Ok(adjustment)) = self.adjustments.get(member) else {
            return Vec::new();
        };
        let mut notes = (self.models).notes(self.adjustments[..member].iter().flatten().count());
        notes.extend(adjustment.note());
        notes
    }
}
