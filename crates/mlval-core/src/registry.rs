//! What a learner or a step states in order to be asked for by name. See `docs/extending.md`.

use std::sync::Arc;

pub use mlval_registry::{Entry, Given, Setting, Settings, Value, Values, register};

use crate::conformance::Suite;
use crate::{Learner, Result, Steps};

/// A learner that `--model` takes.
#[derive(Clone, Copy)]
pub struct LearnerEntry {
    /// Its name, summary and settings.
    pub entry: Entry,
    /// Decides which routine steps come before it.
    pub input: InputKind,
    /// Makes one candidate.
    pub build: fn(&Settings<'_>) -> Result<Arc<dyn Learner>>,
    /// A few quick candidates for the conformance suite, such as `k=1,4,9`.
    pub test_grid: &'static str,
    /// Tightens or loosens the suite for them.
    pub test_laws: fn(Suite) -> Suite,
}

/// The columns that a learner wants.
#[derive(Clone, Copy, PartialEq)]
pub enum InputKind {
    /// It ignores them, so it takes neither steps nor class weights.
    Any,
    /// Imputed and encoded.
    Numbers,
    /// Imputed, encoded and scaled.
    Standardised,
}

/// A step that `--step` takes.
#[derive(Clone, Copy)]
pub struct StepEntry {
    /// Its name, summary and settings.
    pub entry: Entry,
    /// Decides which routine steps come before it.
    pub kind: StepKind,
    /// Appends it to the steps so far.
    pub add: fn(Steps, &Settings<'_>) -> Result<Steps>,
}

/// What a step does, and so what it needs.
#[derive(Clone, Copy, PartialEq)]
pub enum StepKind {
    /// Needs classes, and takes categories as they are.
    Resamples,
    /// Needs numbers, in any unit.
    Selects,
    /// Needs numbers, and their units matter to a model that standardises.
    Expands,
}
