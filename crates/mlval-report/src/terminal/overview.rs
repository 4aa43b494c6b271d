use std::fmt;

use super::numbers::counted;
use super::screen::{DOUBTFUL, HEADING, PLAIN, Screen};
use crate::Overview;

impl Overview {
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

    pub(super) fn write_findings(&self, f: &mut Screen<'_>) -> fmt::Result {
        if !self.findings.is_empty() {
            let heading = f.paint(HEADING, "Findings");
            writeln!(f, "\n{heading}")?;
        }
        self.findings.iter().try_for_each(|finding| {
            f.spans(
                "- ",
                &[
                    (DOUBTFUL, &finding.kind),
                    (PLAIN, ": "),
                    (PLAIN, &finding.message),
                ],
            )
        })
    }
}
