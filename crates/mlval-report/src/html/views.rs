//! The parts that the pages of `validate` and `tune` share.

use super::page::Section;
use crate::plot::subgroup_plots;
use crate::{FoldMap, HeatMap, Importance, LearningCurve, Recipe, ValidationCurve, Views};

impl Views {
    pub(super) fn sections(&self) -> [Section; 4] {
        let (model, pictures) = (&self.model, &self.pictures);
        let mut predictions = Section::of_plots(
            format!("What {model} predicts"),
            pictures.prediction_plots(),
        );
        if !predictions.blocks.is_empty() {
            predictions.notes.push(
                "These plots put the held-out predictions of all folds together, each row once."
                    .to_owned(),
            );
        }
        let curves = self.validation_curves.iter().map(ValidationCurve::plot);
        let settings = pictures.heat_map.iter().map(HeatMap::plot).chain(curves);
        let data = (self.learning_curve.iter().map(LearningCurve::plot))
            .chain(self.importance.iter().map(Importance::plot))
            .chain(pictures.folds.iter().map(FoldMap::plot));
        let mut data = Section::of_plots(format!("How {model} uses the data"), data);
        data.notes.clone_from(&self.notes);
        [
            Section::of_plots("Settings", settings),
            predictions,
            Section::of_plots("Subgroups", subgroup_plots(&self.groups)),
            data,
        ]
    }
}

impl Recipe {
    pub(super) fn facts(&self) -> Vec<(&'static str, String)> {
        let features = format!("{}: {}", self.features.len(), self.features.join(", "));
        let mut facts = vec![("Features", features), ("Split", self.split.clone())];
        facts.extend(self.in_words().map(|steps| ("Steps", steps)));
        facts
    }
}
