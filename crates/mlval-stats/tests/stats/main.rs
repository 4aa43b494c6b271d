//! The crate as its users see it.

mod bad_input;
mod bootstrap;
mod coverage;
mod cross_validation;
mod order_statistics;
mod reference;
mod support;
mod test_set;
