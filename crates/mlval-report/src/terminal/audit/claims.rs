use std::fmt;

use anstyle::Style;

use crate::terminal::numbers::{counted, thousands};
use crate::terminal::screen::{BAD, DOUBTFUL, GOOD, PLAIN, Screen};
use crate::{JudgedClaim, ScoreReport, Verdict};

/// Of the subgroups with one verdict.
const SHOWN: usize = 5;

impl ScoreReport {
    pub(super) fn write_claims(&self, f: &mut Screen<'_>) -> fmt::Result {
        for (index, claim) in self.all.claims.iter().enumerate() {
            writeln!(f)?;
            f.paragraph("Claim: ", &claim.claim)?;
            let (style, word) = styled(claim.verdict);
            let lead = format!("  All rows: {}. ", f.paint(style, word));
            f.paragraph(&lead, &self.evidence(claim))?;
            self.write_in_subgroups(f, index)?;
        }
        if self.all.claims.is_empty() {
            return Ok(());
        }
        writeln!(f)?;
        f.paragraph("Verdict: ", &self.conclusion())
    }

    fn write_in_subgroups(&self, f: &mut Screen<'_>, index: usize) -> fmt::Result {
        let judged = (self.groups.iter())
            .filter_map(|group| Some((group, group.assessment.claims.get(index)?)));
        if self.groups.is_empty() {
            return Ok(());
        }
        let count = counted(self.groups.len(), "subgroup");
        writeln!(f, "  In {count}, with intervals widened for their number:")?;
        for verdict in [Verdict::Refuted, Verdict::Inconclusive, Verdict::Supported] {
            let mut alike = judged.clone().filter(|(_, claim)| claim.verdict == verdict);
            for (group, claim) in alike.by_ref().take(SHOWN) {
                let place = format!("{} {}: ", group.column, group.name());
                let evidence = format!(". {}", self.evidence(claim));
                f.spans(
                    "  - ",
                    &[(PLAIN, &place), styled(verdict), (PLAIN, &evidence)],
                )?;
            }
            if let more @ 1.. = alike.count() {
                let more = format!(" in {} more", thousands(more));
                f.spans("  - ", &[styled(verdict), (PLAIN, &more)])?;
            }
        }
        Ok(())
    }

    pub(crate) fn evidence(&self, claim: &JudgedClaim) -> String {
        let reason = claim.score.reason.as_deref().unwrap_or_default();
        let Some(estimate) = claim.score.estimate else {
            return format!("The score is undefined: {reason}.");
        };
        let digits = self.overview.digits([estimate]);
        let score = digits.show(estimate);
        if claim.score.low.is_none() {
            return format!("{score}, with no interval: {reason}.");
        }
        let sequel = match (claim.verdict, claim.rows_needed) {
            (_, Some(rows)) => format!("; about {} would settle it", counted(rows, "row")),
            (Verdict::Inconclusive, None) => {
                "; no number of rows settles a score on the bound".to_owned()
            }
            _ => String::new(),
        };
        format!("{score} ({}){sequel}.", digits.interval(&claim.score))
    }

    pub(crate) fn conclusion(&self) -> String {
        let verdict = |(index, claim): (usize, &JudgedClaim)| {
            let subgroups = |verdict| {
                let claims = self
                    .groups
                    .iter()
                    .filter_map(|group| group.assessment.claims.get(index));
                claims.filter(|claim| claim.verdict == verdict).count()
            };
            let (overall, joint) = match claim.verdict {
                Verdict::Supported => ("is supported", "but"),
                Verdict::Refuted => ("is refuted", "and"),
                Verdict::Inconclusive => ("is not proven", "and"),
            };
            let exception = match (
                subgroups(Verdict::Refuted),
                subgroups(Verdict::Inconclusive),
            ) {
                (0, open @ 1..) if claim.verdict == Verdict::Supported => {
                    format!(
                        " overall, though not proven in {}",
                        counted(open, "subgroup")
                    )
                }
                (0, _) => String::new(),
                (refuted, _) => format!(
                    " overall, {joint} is refuted in {}",
                    counted(refuted, "subgroup")
                ),
            };
            format!("'{}' {overall}{exception}.", claim.claim)
        };
        let sentences: Vec<String> = self.all.claims.iter().enumerate().map(verdict).collect();
        sentences.join(" ")
    }
}

fn styled(verdict: Verdict) -> (Style, &'static str) {
    match verdict {
        Verdict::Supported => (GOOD, "supported"),
        Verdict::Refuted => (BAD, "refuted"),
        Verdict::Inconclusive => (DOUBTFUL, "inconclusive"),
    }
}
