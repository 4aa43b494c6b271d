#![doc = include_str!("../README.md")]

mod content;
mod html;
mod plot;
mod report;
mod terminal;

pub use content::audit::{
    Assessment, Confusion, JudgedClaim, ScoreReport, SubgroupScores, TrainingOverlap, Verdict,
};
pub use content::chance::{ChanceTest, Permutations};
pub use content::listing::{Listed, Listing};
pub use content::overview::{Finding, Overview};
pub use content::pictures::{ClassCurves, FoldMap, HeatMap, Pictures, RowRole};
pub use content::recipe::Recipe;
pub use content::score::{Comparison, Named, Score};
pub use content::split::SplitReport;
pub use content::tune::{CandidateScore, TuneReport};
pub use content::validate::{ModelScore, ModelScores, ValidateReport};
pub use content::views::{
    ColumnImportance, CurvePoint, Importance, LearningCurve, ValidationCurve, Views,
};
pub use html::Illustrated;
pub use plot::Plot;
pub use report::Report;
pub use terminal::plain_text;
