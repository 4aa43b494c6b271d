#![doc = include_str!("../README.md")]

mod convert;
mod guard;
mod present;
mod wrap;

pub use convert::{LinfaTarget, from_linfa};
/// The release of linfa that the adapters are built on.
pub use linfa;
pub use wrap::Linfa;

use mlval_core::registry::{LearnerEntry, register};

register! {
    pub static LEARNERS: [LearnerEntry] = [
        tree::LinfaTree,
        svm::LinfaSvm,
        knn::LinfaKnn,
    ];
}
