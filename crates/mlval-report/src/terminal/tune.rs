use std::fmt;

use super::numbers::{Digits, counted};
use super::recipe::show_threshold;
use super::table::Table;
use super::{Screen, Text};
use crate::{CandidateScore, TuneReport};

const SHOWN: usize = 8;

impl Text for TuneReport {
    fn write(&self, f: &mut Screen<'_>) -> fmt::Result {
        self.recipe.introduce(f, &self.overview)?;
        let (table, failures) = self.candidate_table();
        writeln!(f)?;
        f.table(&table)?;
        f.footnotes(&failures)?;

        writeln!(f)?;
        f.paragraph("Winner: ", &self.winner())?;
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
        f.table(&table)?;
        let test_reason = self.test.iter().flat_map(|test| &test.reason);
        f.footnotes(self.honest.reason.iter().chain(test_reason))?;
        writeln!(f)?;
        f.paragraph("", &self.advice())?;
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
