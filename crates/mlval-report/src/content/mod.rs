//! What results hold. The field names are the JSON keys.

pub mod overview;
pub mod score;
pub mod tune;
pub mod validate;
