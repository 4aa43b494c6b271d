//! Carries out a plan on one training set, and keeps the models.

use mlval_data::Target;
use rayon::prelude::*;

use super::plan::{Branch, Leaf, Plan};
use super::unit::caught;
use crate::{
    Error, Features, Journal, Learner, Model, Models, Note, Predictions, Result, Training,
    Transform,
};

/// Fits any learners on the same rows, sharing their steps and families as cross-validation does.
/// A learner whose fit failed has its error in place of predictions.
///
/// ```
/// # use mlval_core::*;
/// # let always = |y: f64| FnLearner::new(y.to_string(), move |_| Ok(move |x: &Features| Ok(Predictions::Values(vec![y; x.rows()]))));
/// let train = Training::from(&mlval_data::demo::diabetes());
/// let models = fit_together(&[&always(1.0), &always(2.0)], &train)?;
/// assert_eq!(models.predict(&train.x().select(&[0])?)?[1], Ok(Predictions::Values(vec![2.0])));
/// # Ok::<(), Error>(())
/// ```
#[doc(hidden)]
pub fn fit_together(learners: &[&dyn Learner], train: &Training) -> Result<Box<dyn Models>> {
    learners.iter().try_for_each(|learner| learner.check())?;
    // These fits run side by side, so their inner loops have no stable order.
    let train = &train.with_journal(train.journal().map(Journal::muted).as_ref());
    let parts = fit_plan(&Plan::new(learners), train);
    let mut notes = vec![Vec::new(); learners.len()];
    parts.iter().for_each(|part| part.gather_notes(&mut notes));
    Ok(Box::new(Together {
        width: train.x().width(),
        target: train.target().select(&[]),
        parts,
        notes,
    }))
}

struct Together {
    width: usize,
    /// Of no rows: only its kind and classes matter.
    target: Target,
    parts: Vec<Part>,
    notes: Vec<Vec<Note>>,
}

/// A fitted branch or leaf, and the candidates that it serves.
struct Part {
    candidates: Vec<usize>,
    fitted: Result<Fitted>,
}

enum Fitted {
    Stage(Box<dyn Transform>, Vec<Part>),
    Family(Box<dyn Models>),
    Alone(Box<dyn Model>),
}

fn fit_plan(plan: &Plan<'_>, train: &Training) -> Vec<Part> {
    let branch = |branch: &Branch<'_>| Part {
        candidates: branch.rest.candidates(),
        fitted: caught(|| branch.stage.fit(train, branch.position))
            .map(|(train, transform)| Fitted::Stage(transform, fit_plan(&branch.rest, &train))),
    };
    let leaf = |leaf: &Leaf<'_>| Part {
        candidates: leaf.candidates.clone(),
        fitted: caught(|| match &leaf.family {
            Some(family) => family.fit(&leaf.members, train).map(Fitted::Family),
            None => leaf.members[0].fit(train).map(Fitted::Alone),
        }),
    };
    let branches = plan.branches.par_iter().map(branch);
    branches.chain(plan.leaves.par_iter().map(leaf)).collect()
}

impl Part {
    fn gather_notes(&self, notes: &mut [Vec<Note>]) {
        match &self.fitted {
            Ok(Fitted::Stage(_, rest)) => rest.iter().for_each(|part| part.gather_notes(notes)),
            Ok(Fitted::Family(models)) => (self.candidates.iter().enumerate())
                .for_each(|(member, &candidate)| notes[candidate] = models.notes(member)),
            Ok(Fitted::Alone(model)) => notes[self.candidates[0]] = model.notes(),
            Err(_) => {}
        }
    }

    fn predict(&self, x: &Features, answers: &mut [Result<Predictions>]) {
        let made = caught(|| match self.fitted.as_ref().map_err(Error::clone)? {
            Fitted::Stage(transform, rest) => {
                let x = transform.apply(x)?;
                rest.iter().for_each(|part| part.predict(&x, answers));
                Ok(Vec::new())
            }
            Fitted::Family(models) => models.predict(x),
            Fitted::Alone(model) => Ok(vec![model.predict(x)]),
        });
        let made = made.unwrap_or_else(|error| vec![Err(error); self.candidates.len()]);
        for (&candidate, made) in self.candidates.iter().zip(made) {
            answers[candidate] = made;
        }
    }
}

impl Models for Together {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        x.check_width(self.width)?;
        let missing = Err(Error::fit("the family returned no predictions"));
        let mut answers = vec![missing; self.notes.len()];
        (self.parts.iter()).for_each(|part| part.predict(x, &mut answers));
        let check = |made: Result<Predictions>| made?.checked(x.rows(), &self.target);
        Ok(answers.into_iter().map(check).collect())
    }

    fn notes(&self, member: usize) -> Vec<Note> {
        self.notes.get(member).cloned().unwrap_or_default()
    }
}
