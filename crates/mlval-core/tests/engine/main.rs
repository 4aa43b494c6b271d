//! The engine, tested with stub learners.

mod bootstrap;
mod caches;
mod estimates;
mod failures;
mod final_test;
mod journal;
mod moments;
mod permutations;
mod sharing;
mod stubs;
mod suite;
mod travelling;
