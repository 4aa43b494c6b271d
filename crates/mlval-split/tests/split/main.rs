//! Tests of the splitters, through the public API.

mod backtest;
mod cases;
mod errors;
mod golden;
mod groups;
mod laws;
mod properties;
mod resampling;
mod scikit_learn;
mod splits;
mod support;
