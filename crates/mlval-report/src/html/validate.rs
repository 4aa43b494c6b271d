use super::page::{Block, Page, Section, in_words, on_test_set};
use crate::plot::score_plot;
use crate::terminal::numbers::Digits;
use crate::{ModelScore, ModelScores, ValidateReport, Views};

impl ValidateReport {
    pub(super) fn page(&self) -> Page<'_> {
        let mut models = Section::of_plots("Models", []);
        for (metric, _) in self.models.iter().take(1).flat_map(|m| m.scores.iter()) {
            let entries = self.models.iter().filter_map(|model| {
                let own = model.scores.get(metric)?;
                Some((model.name.as_str(), &own.score, own.train))
            });
            let (table, footnotes) = self.metric_table(metric);
            models
                .blocks
                .push(Block::Figure(score_plot(metric, entries)));
            models
                .blocks
                .push(Block::Numbers("In numbers".to_owned(), table));
            models.notes.extend(footnotes);
        }
        models
            .notes
            .push("The baseline ignores the features.".to_owned());
        models
            .notes
            .extend(self.models.iter().flat_map(ModelScores::remarks));
        let views = self.views.iter().flat_map(Views::sections);
        let test =
            (self.best_score()).and_then(|(_, metric, own)| on_test_set(metric, own.test.as_ref()));
        Page {
            question: "How well will these models do on new data?",
            overview: &self.overview,
            answer: self
                .answer()
                .unwrap_or_else(|| "No model has a score.".to_owned()),
            context: test.into_iter().chain(self.verdict()).collect(),
            facts: self.recipe.facts(),
            sections: [models].into_iter().chain(views).collect(),
        }
    }

    /// The best model's name, the first metric, and its score there.
    fn best_score(&self) -> Option<(&str, &str, &ModelScore)> {
        let name = self.best.as_deref()?;
        let best = self.models.iter().find(|model| model.name == name)?;
        let (metric, own) = best.scores.iter().next()?;
        Some((name, metric, own))
    }

    fn answer(&self) -> Option<String> {
        let (name, metric, own) = self.best_score()?;
        let score = in_words(metric, &own.score, Digits::for_values(own.score.estimate))?;
        Some(match name {
            "baseline" => {
                format!("No model does better than ignoring the features, which gives {score}.")
            }
            name => format!("On new data, expect {score} from {name}."),
        })
    }
}
