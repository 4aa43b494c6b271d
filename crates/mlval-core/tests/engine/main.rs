//! The engine, tested with stub learners.

mod caches;
mod estimates;
mod failures;
mod moments;
mod sharing;
mod stubs;
mod suite;
mod travelling;
