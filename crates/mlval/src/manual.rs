//! The pages of the manual that hold Rust, so that `cargo test` runs it.

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/own-models.md")]
struct OwnModels;

#[doc = include_str!("../../../docs/reports.md")]
struct Reports;
