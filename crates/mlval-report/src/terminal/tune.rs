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
        let (table, failures) = self.candidate_table();
        write!(f, "\n{table}")?;
        (failures.iter()).try_for_each(|note| paragraph(f, "  * ", note))?;

        writeln!(f)?;
        paragraph(f, "Winner: ", &self.winner())?;
        let digits = self.digits();
        let mut table = Table::new(["", &self.metric, "95% interval"]);
        table.row(["its own score", &digits.optional(self.best.estimate)]);
        let test = self.test.as_ref().map(|test| ("on the test set", test));
        let scores = [("honest score", &self.honest), ("baseline", &self.baseline)];
        for (name, score) in scores.into_iter().chain(test) {
            table.row([
                name,
                &digits.optional(score.estimate),
                &digits.interval(score),
            ]);
        }
        write!(f, "{table}")?;
        let test_reason = self.test.iter().flat_map(|test| &test.reason);
        for reason in self.honest.reason.iter().chain(test_reason) {
            paragraph(f, "  * ", reason)?;
        }
        writeln!(f)?;
        paragraph(f, "", &self.advice())?;
        (self.views.iter()).try_for_each(|views| views.write(f, &self.overview))?;
        self.overview.write_findings(f)
    }
}

impl TuneReport {
    fn digits(&self) -> Digits {
        let estimates = [self.best.estimate, self.baseline.estimate];
        Digits::for_values(estimates.into_iter().flatten())
    }

    /// The best few, and a note on those that have no score.
    pub(crate) fn candidate_table(&self) -> (Table, Option<String>) {
        let (mut scored, failed): (Vec<&CandidateScore>, Vec<_>) =
            self.candidates.iter().partition(|c| c.estimate.is_some());
        scored.sort_by_key(|candidate| candidate.rank);
        let mut table = Table::new(["candidate", &self.metric]);
        for candidate in scored.iter().take(SHOWN) {
            table.row([candidate.name(), self.digits().optional(candidate.estimate)]);
        }
        if scored.len() > SHOWN {
            table.row([format!("and {} more", scored.len() - SHOWN)]);
        }
        let count = counted(failed.len(), "candidate");
        let reason = failed.first().and_then(|first| first.reason.as_ref());
        let note = reason.map(|reason| format!("{count} had no score. The first: {reason}"));
        (table, note)
    }

    pub(crate) fn winner(&self) -> String {
        match self.threshold.map(show_threshold) {
            Some(shown) => format!("{}, with the threshold {shown}", self.best.name()),
            None => self.best.name(),
        }
    }

    pub(crate) fn advice(&self) -> String {
        format!(
            "Expect the honest score on new data: it comes from {}. A winner's own score tends \
             to be too good, because it was picked for it.",
            self.honest_method
        )
    }
}
