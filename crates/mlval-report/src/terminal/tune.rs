use std::fmt;

use super::numbers::{Digits, counted};
use super::paragraph;
use super::recipe::show_threshold;
use super::table::Table;
use crate::{CandidateScore, TuneReport};

const SHOWN: usize = 8;

impl fmt::Display for TuneReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.overview
            .introduce(f, self.features.len(), &self.split)?;
        self.recipe.introduce(f)?;
        let (mut scored, failed): (Vec<&CandidateScore>, Vec<_>) =
            self.candidates.iter().partition(|c| c.estimate.is_some());
        scored.sort_by_key(|candidate| candidate.rank);
        let estimates = [self.best.estimate, self.baseline.estimate];
        let digits = Digits::for_values(estimates.into_iter().flatten());

        let mut table = Table::new(["candidate", &self.metric]);
        for candidate in scored.iter().take(SHOWN) {
            table.row([candidate.name(), digits.optional(candidate.estimate)]);
        }
        if scored.len() > SHOWN {
            table.row([format!("and {} more", scored.len() - SHOWN)]);
        }
        write!(f, "\n{table}")?;
        if let Some(reason) = failed.first().and_then(|first| first.reason.as_ref()) {
            let count = counted(failed.len(), "candidate");
            paragraph(
                f,
                "  * ",
                &format!("{count} had no score. The first: {reason}"),
            )?;
        }

        writeln!(f)?;
        let threshold = (self.threshold.map(show_threshold)).map_or(String::new(), |shown| {
            format!(", with the threshold {shown}")
        });
        paragraph(f, "Winner: ", &(self.best.name() + &threshold))?;
        let mut table = Table::new(["", &self.metric, "95% interval"]);
        table.row(["its own score", &digits.optional(self.best.estimate)]);
        for (name, score) in [("honest score", &self.honest), ("baseline", &self.baseline)] {
            table.row([
                name,
                &digits.optional(score.estimate),
                &digits.interval(score),
            ]);
        }
        write!(f, "{table}")?;
        if let Some(reason) = &self.honest.reason {
            paragraph(f, "  * ", reason)?;
        }
        writeln!(f)?;
        let advice = format!(
            "Expect the honest score on new data: it comes from {}. A winner's own score tends \
             to be too good, because it was picked for it.",
            self.honest_method
        );
        paragraph(f, "", &advice)?;
        self.overview.write_findings(f)
    }
}
