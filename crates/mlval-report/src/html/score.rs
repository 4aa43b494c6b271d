use super::page::{Block, Page, Section, in_words};
use crate::plot::{score_plot, subgroup_plots};
use crate::terminal::audit::reasons;
use crate::terminal::numbers::counted;
use crate::{ScoreReport, Verdict};

impl ScoreReport {
    pub(super) fn page(&self) -> Page<'_> {
        let roles = [("Weights", &self.weight), ("Groups", &self.group)];
        let roles = roles
            .into_iter()
            .filter_map(|(role, column)| Some((role, column.clone()?)));
        let claims = (!self.all.claims.is_empty()).then(|| self.conclusion());
        Page {
            question: "How good are these predictions?",
            overview: &self.overview,
            answer: self
                .answer()
                .unwrap_or_else(|| "The predictions have no score.".to_owned()),
            context: claims.into_iter().chain(self.baseline_verdict()).collect(),
            facts: [("Answers", self.predictions.clone())]
                .into_iter()
                .chain(roles)
                .collect(),
            sections: vec![
                self.scores(),
                Section::of_plots("The predictions", self.pictures.prediction_plots()),
                Section::of_plots("Subgroups", subgroup_plots(&self.groups)),
            ],
        }
    }

    fn answer(&self) -> Option<String> {
        let score = (self.all.scores.iter()).find_map(|(metric, score)| {
            in_words(metric, score, self.overview.digits(score.estimate))
        })?;
        Some(format!(
            "On {}, the predictions have {score}.",
            counted(self.overview.rows, "row")
        ))
    }

    fn scores(&self) -> Section {
        let mut section = Section::of_plots("Scores", []);
        let mut add = |title: String, scores, baseline| {
            section
                .blocks
                .push(Block::Numbers(title, self.score_table(scores, baseline)));
        };
        add(
            "All rows".to_owned(),
            &self.all.scores,
            Some(&self.baseline),
        );
        if let Some(rate) = self.base_rate {
            add(format!("At a prevalence of {rate}"), &self.prevalence, None);
        }
        if let Some(overlap) = self.overlap.as_ref().filter(|overlap| overlap.rows > 0) {
            let title = format!(
                "Without the {} also in {}",
                counted(overlap.rows, "row"),
                overlap.train
            );
            add(title, &overlap.scores, None);
        }
        if let Some(first) = self.comparisons.first() {
            let models = self.models.iter().map(|(name, score)| (name, score, None));
            section
                .blocks
                .push(Block::Figure(score_plot(&first.metric, models)));
        }
        section.notes = reasons(self.all.scores.iter());
        for (index, claim) in self.all.claims.iter().enumerate() {
            (section.notes).push(format!("Claim {}: {}", claim.claim, self.evidence(claim)));
            for group in &self.groups {
                let own = group.assessment.claims.get(index);
                if let Some(own) = own.filter(|own| own.verdict == Verdict::Refuted) {
                    let (column, name, evidence) =
                        (&group.column, group.name(), self.evidence(own));
                    section
                        .notes
                        .push(format!("It is refuted for {column} {name}: {evidence}"));
                }
            }
        }
        section
    }
}
