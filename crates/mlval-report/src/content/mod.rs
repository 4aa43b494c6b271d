//! What results hold. The field names are the JSON keys.

pub mod audit;
pub mod chance;
pub mod listing;
pub mod overview;
pub mod pictures;
pub mod recipe;
pub mod score;
pub mod split;
pub mod tune;
pub mod validate;
pub mod views;
