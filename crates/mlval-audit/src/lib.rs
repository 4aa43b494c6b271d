#![doc = include_str!("../README.md")]

mod baseline;
mod claim;
mod findings;
mod overlap;
mod prevalence;
mod rows_needed;
mod subgroups;
mod test_set;
pub mod views;

pub use baseline::{Baseline, ConstantAnswer};
pub use claim::{Claim, Judgement, Relation, Verdict};
pub use findings::{Finding, Review};
pub use mlval_stats::{Error, Result};
pub use overlap::Overlap;
pub use subgroups::{Membership, Subgroup};
pub use test_set::{Estimate, Subset, TestSet};
