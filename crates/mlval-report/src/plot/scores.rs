//! Plots of scores by model, subgroup and column.

use super::Plot;
use super::intervals::{Row, intervals};
use crate::terminal::numbers::counted;
use crate::{Importance, Score, SubgroupScores};

const MOST_MODELS: usize = 30;
const MOST_ROWS: usize = 12;

/// Says how many are left out, if any are.
fn first_of(count: usize, most: usize, which: &str) -> String {
    match count > most {
        true => format!(" Only the {most} {which} of {count} are shown."),
        false => String::new(),
    }
}

/// Each entry is a name, its score and its score on training rows.
pub fn score_plot<'a>(
    metric: &str,
    entries: impl IntoIterator<Item = (&'a str, &'a Score, Option<f64>)>,
) -> Plot {
    let row = |(name, score, train): (&str, _, _)| Row {
        name: name.to_owned(),
        score,
        train,
    };
    let rows: Vec<Row<'_>> = entries.into_iter().map(row).collect();
    let caption = format!(
        "Lines are 95% intervals.{}",
        first_of(rows.len(), MOST_MODELS, "first")
    );
    let svg = intervals(&rows[..rows.len().min(MOST_MODELS)], metric, None);
    Plot::new("scores", format!("Scores: {metric}"), caption, svg)
}

/// One for each column, on the first metric.
pub fn subgroup_plots(groups: &[SubgroupScores]) -> Vec<Plot> {
    let plot = |groups: &[SubgroupScores]| {
        let (metric, _) = groups[0].assessment.scores.iter().next()?;
        let mut rows = Vec::new();
        for group in groups.iter().take(MOST_ROWS) {
            rows.push(Row {
                name: format!("{} ({})", group.name(), counted(group.rows, "row")),
                score: group.assessment.scores.get(metric)?,
                train: None,
            });
        }
        let caption = format!(
            "Worst first, with 95% intervals. Among many subgroups, some look bad by chance.{}",
            first_of(groups.len(), MOST_ROWS, "worst")
        );
        let title = format!("By {}", groups[0].column);
        Some(Plot::new(
            "subgroups",
            title,
            caption,
            intervals(&rows, metric, None),
        ))
    };
    groups
        .chunk_by(|a, b| a.column == b.column)
        .filter_map(plot)
        .collect()
}

impl Importance {
    /// The columns that matter most.
    pub fn plot(&self) -> Plot {
        let shown = self.columns.iter().take(MOST_ROWS);
        let scores: Vec<Score> = (shown
            .clone()
            .map(|c| Score::new(c.loss, Ok((c.least, c.most)))))
        .collect();
        let rows: Vec<Row<'_>> = (shown.zip(&scores))
            .map(|(column, score)| Row {
                name: column.column.clone(),
                score,
                train: None,
            })
            .collect();
        let caption = self.reading() + &first_of(self.columns.len(), MOST_ROWS, "most important");
        let svg = intervals(&rows, &format!("loss in {}", self.metric), Some(0.0));
        Plot::new("importance", "Which columns does it rely on?", caption, svg)
    }
}
