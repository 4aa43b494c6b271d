use super::page::{Block, Page, Section, in_words, on_test_set};
use crate::plot::score_plot;
use crate::terminal::numbers::Digits;
use crate::{Score, TuneReport, Views};

impl TuneReport {
    pub(super) fn page(&self) -> Page<'_> {
        let own = Score {
            estimate: self.best.estimate,
            ..Score::default()
        };
        let entries = [
            ("the winner's own score", &own, None),
            ("honest score", &self.honest, None),
            ("baseline", &self.baseline, None),
        ];
        let test = self.test.iter().map(|test| ("on the test set", test, None));
        let entries = entries.into_iter().chain(test);
        let mut search = Section::of_plots("The search", [score_plot(&self.metric, entries)]);
        let (table, failures) = self.candidate_table();
        search
            .blocks
            .push(Block::Numbers("The best candidates".to_owned(), table));
        search
            .notes
            .extend(failures.into_iter().chain(self.honest.reason.clone()));
        if self.views.is_some() {
            search.notes.push("The plots below show the winner on the folds that chose it, so they flatter it as its own score does.".to_owned());
        }
        let (winner, digits) = (self.winner(), Digits::for_values(self.honest.estimate));
        let views = self.views.iter().flat_map(Views::sections);
        Page {
            question: "Which settings are best, and how good is the winner really?",
            overview: &self.overview,
            answer: match in_words(&self.metric, &self.honest, digits) {
                Some(score) => format!("The winner is {winner}; on new data, expect {score}."),
                None => format!("The winner is {winner}, but it has no honest score."),
            },
            context: on_test_set(&self.metric, self.test.as_ref())
                .into_iter()
                .chain([self.advice()])
                .collect(),
            facts: self.recipe.facts(),
            sections: [search].into_iter().chain(views).collect(),
        }
    }
}
