//! What each step does to small tables.

mod columns;
mod samplers;
mod usual;
