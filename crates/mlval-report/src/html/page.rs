//! What the template is given. It escapes everything but the plots.

use askama::Template;

use crate::terminal::numbers::{Digits, counted};
use crate::terminal::table::Table;
use crate::{Overview, Plot, Score, plain_text};

/// Limits that keep a page small whatever the data holds.
const MOST_CHARACTERS: usize = 1_500;
const MOST_ITEMS: usize = 40;
const MOST_LINES: usize = 400;

pub struct Page<'a> {
    /// The question that the command answers.
    pub question: &'static str,
    pub overview: &'a Overview,
    pub answer: String,
    /// What qualifies the answer.
    pub context: Vec<String>,
    /// Rows of the closing table, after the data and the target.
    pub facts: Vec<(&'static str, String)>,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
    /// Small print below the blocks.
    pub notes: Vec<String>,
}

pub enum Block {
    Figure(Plot),
    /// With its title.
    Numbers(String, Table),
}

#[derive(Template)]
#[template(path = "page.html")]
struct Document<'a> {
    page: Page<'a>,
    command: &'a str,
    text: Vec<String>,
}

impl Section {
    pub fn of_plots(title: impl Into<String>, plots: impl IntoIterator<Item = Plot>) -> Self {
        Self {
            title: title.into(),
            blocks: plots.into_iter().map(Block::Figure).collect(),
            notes: Vec::new(),
        }
    }
}

impl Page<'_> {
    pub fn into_plots(self) -> Vec<Plot> {
        let blocks = self.sections.into_iter().flat_map(|section| section.blocks);
        let plot = |block| match block {
            Block::Figure(plot) => Some(plot),
            Block::Numbers(..) => None,
        };
        blocks.filter_map(plot).collect()
    }

    pub fn into_html(mut self, command: &str, text: &str) -> String {
        self.sections
            .retain(|section| !(section.blocks.is_empty() && section.notes.is_empty()));
        let mut lines: Vec<String> = text.lines().take(MOST_LINES).map(shown).collect();
        if let more @ 1.. = text.lines().count() - lines.len() {
            lines.push(format!("and {} more", counted(more, "line")));
        }
        Document {
            page: self,
            command,
            text: lines,
        }
        .to_string()
    }
}

/// Text from the data, with control characters spelled out and at a bounded length.
fn shown(text: impl AsRef<str>) -> String {
    let text = text.as_ref();
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => plain_text(&text[..end]) + "…",
        None => plain_text(text),
    }
}

/// Such as `accuracy 0.961 (95% interval 0.940 to 0.975)`; `None` for an undefined score.
pub fn in_words(metric: &str, score: &Score, digits: Digits) -> Option<String> {
    let estimate = digits.show(score.estimate?);
    Some(match score.low {
        Some(_) => format!(
            "{metric} {estimate} (95% interval {})",
            digits.interval(score)
        ),
        None => format!("{metric} {estimate} (with no interval)"),
    })
}

/// The sentence about a final test set, if there was one.
pub fn on_test_set(metric: &str, test: Option<&Score>) -> Option<String> {
    let score = in_words(metric, test?, Digits::for_values(test?.estimate))?;
    Some(format!("On the final test set, it has {score}."))
}
