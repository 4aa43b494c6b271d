#![doc = include_str!("../README.md")]

mod content;
mod html;
mod plot;
mod terminal;

pub use content::audit::{
    Assessment, Confusion, JudgedClaim, ScoreReport, SubgroupScores, TrainingOverlap, Verdict,
};
pub use content::chance::{ChanceTest, Permutations};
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
pub use terminal::plain_text;

/// The version of the JSON layout. Keys may be added without changing it.
const FORMAT: u32 = 1;

/// The result of a command. Printing it gives the text for a terminal.
pub trait Report: std::fmt::Display + serde::Serialize {
    /// The result as one JSON object.
    fn to_json(&self) -> String {
        #[derive(serde::Serialize)]
        struct Versioned<'a, T: ?Sized> {
            format: u32,
            #[serde(flatten)]
            content: &'a T,
        }
        let versioned = Versioned {
            format: FORMAT,
            content: self,
        };
        serde_json::to_string_pretty(&versioned).expect("reports have only text as keys")
    }
}

impl Report for ValidateReport {}
impl Report for TuneReport {}
impl Report for ScoreReport {}
impl Report for SplitReport {}
