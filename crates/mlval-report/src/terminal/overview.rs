use std::fmt;

use super::numbers::counted;
use super::paragraph;
use crate::Overview;

impl Overview {
    /// The opening lines of a result from fitted models.
    pub(super) fn introduce(
        &self,
        f: &mut fmt::Formatter<'_>,
        features: usize,
        split: &str,
    ) -> fmt::Result {
        let read = format!("{}, {}", self.rows_read(), counted(features, "feature"));
        paragraph(f, "Data:   ", &read)?;
        paragraph(f, "Target: ", &self.describe_target())?;
        paragraph(f, "Split:  ", &format!("{split}, seed {}", self.seed))
    }

    pub(crate) fn rows_read(&self) -> String {
        let rows = format!("{}, {}", self.data, counted(self.rows, "row"));
        match self.rows_without_target {
            0 => rows,
            left_out => format!("{rows} ({left_out} more left out for lack of a target)"),
        }
    }

    pub(crate) fn describe_target(&self) -> String {
        let detail = match (&self.positive, self.classes.len()) {
            (Some(positive), _) => format!(", positive class '{positive}'"),
            (None, 0) => String::new(),
            (None, classes) => format!(", {}", counted(classes, "class")),
        };
        format!("{} ({}{detail})", self.target, self.task)
    }

    pub(super) fn write_findings(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.findings.is_empty() {
            writeln!(f, "\nFindings")?;
        }
        self.findings.iter().try_for_each(|finding| {
            paragraph(f, "- ", &format!("{}: {}", finding.kind, finding.message))
        })
    }
}
