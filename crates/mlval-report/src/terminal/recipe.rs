use std::fmt;

use super::Screen;
use super::numbers::{Digits, counted};
use crate::{ModelScores, Overview, Recipe};

impl Recipe {
    /// The opening lines of a result from fitted models.
    pub(super) fn introduce(&self, f: &mut Screen<'_>, overview: &Overview) -> fmt::Result {
        let features = counted(self.features.len(), "feature");
        f.paragraph("Data:   ", &format!("{}, {features}", overview.rows_read()))?;
        f.paragraph("Target: ", &overview.describe_target())?;
        f.paragraph(
            "Split:  ",
            &format!("{}, seed {}", self.split, overview.seed),
        )?;
        (self.in_words()).map_or(Ok(()), |steps| f.paragraph("Steps:  ", &steps))
    }

    pub(crate) fn in_words(&self) -> Option<String> {
        let mut parts = self.steps.clone();
        parts.push("the model".to_owned());
        parts.extend(self.calibration.iter().map(|c| format!("{c} calibration")));
        parts.extend(
            (self.threshold_tuned_for.iter()).map(|m| format!("a threshold tuned for {m}")),
        );
        (parts.len() > 1).then(|| parts.join(", then "))
    }
}

impl ModelScores {
    pub(super) fn threshold_remark(&self) -> Option<String> {
        let mut sorted = self.thresholds.clone();
        sorted.sort_by(f64::total_cmp);
        let middle = show_threshold(*sorted.get(sorted.len() / 2)?);
        let spread = match sorted[..] {
            [low, .., high] => format!(
                " in the middle fold ({} to {})",
                show_threshold(low),
                show_threshold(high)
            ),
            _ => String::new(),
        };
        Some(format!(
            "{}: the threshold was {middle}{spread}.",
            self.name
        ))
    }
}

pub(super) fn show_threshold(threshold: f64) -> String {
    match threshold.is_finite() {
        true => Digits::for_values([threshold]).show(threshold),
        false => "above every score".to_owned(),
    }
}
