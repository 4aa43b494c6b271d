//! What the checks share.

pub(super) mod case;
pub(super) mod columns;
pub(super) mod combination;
pub(super) mod numbers;
pub(super) mod refit;
pub(super) mod standing;
pub(super) mod subjects;
pub(super) mod words;
