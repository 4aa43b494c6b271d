#![doc = include_str!("../README.md")]

mod command;
mod present;
mod series;
mod tasks;

pub use command::Command;

use mlval_core::registry::{LearnerEntry, register};

register! {
    pub static LEARNERS: [LearnerEntry] = [
        baseline::Baseline,
        linear::{Linear, LinearModel},
        knn::{Knn, Votes},
        trees::*,
        svm::{Kernel, Svm},
        mlp::Mlp,
    ];
}
