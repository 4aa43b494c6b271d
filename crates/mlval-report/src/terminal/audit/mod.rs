//! The text of `mlval score`.

mod claims;
mod confusion;
mod subgroups;

use std::fmt;

use super::numbers::{Digits, counted, thousands};
use super::table::Table;
use super::{Screen, Text, list};
use crate::{Named, Overview, Score, ScoreReport};

impl Text for ScoreReport {
    fn write(&self, f: &mut Screen<'_>) -> fmt::Result {
        let roles = [("weighted by", &self.weight), ("grouped by", &self.group)];
        let roles = (roles.iter())
            .filter_map(|(role, column)| Some(format!(", {role} {}", column.as_ref()?)));
        f.paragraph(
            "Data:    ",
            &(self.overview.rows_read() + &roles.collect::<String>()),
        )?;
        f.paragraph("Truth:   ", &self.overview.describe_target())?;
        f.paragraph("Answers: ", &self.predictions)?;
        self.write_confusion(f)?;
        writeln!(f)?;
        self.write_scores(f, &self.all.scores, Some(&self.baseline))?;
        self.write_against_baseline(f)?;
        self.write_comparisons(f)?;
        self.overview.write_subgroups(f, &self.groups)?;
        self.write_prevalence(f)?;
        self.write_overlap(f)?;
        self.write_claims(f)?;
        self.overview.write_findings(f)
    }
}

impl Overview {
    /// Scores of classes get four decimals, since audits turn on the gap between 0.990 and 0.992.
    pub(crate) fn digits(&self, values: impl IntoIterator<Item = f64>) -> Digits {
        let values = Vec::from_iter(values);
        let tenths = values.iter().chain(&[1.0]).map(|value| value / 10.0);
        match self.classes.is_empty() {
            true => Digits::for_values(values),
            false => Digits::for_largest(tenths).keeping(&values),
        }
    }

    /// The positive class and the other one.
    fn two_classes(&self) -> Option<(&String, &String)> {
        let positive = self.positive.as_ref()?;
        Some((
            positive,
            self.classes.iter().find(|class| *class != positive)?,
        ))
    }
}

impl ScoreReport {
    fn explained(&self, metric: &str) -> String {
        let meaning = match (metric, self.overview.two_classes()) {
            ("accuracy", _) => "answers that are right".to_owned(),
            ("sensitivity" | "recall", Some((yes, _))) => format!("'{yes}' rows found"),
            ("specificity", Some((_, no))) => format!("'{no}' rows cleared"),
            ("precision", Some((yes, _))) => format!("'{yes}' answers that are right"),
            ("npv", Some((_, no))) => format!("'{no}' answers that are right"),
            _ => return metric.to_owned(),
        };
        format!("{metric} ({meaning})")
    }

    fn baseline_name(&self) -> String {
        match self.overview.classes.is_empty() {
            true => "the mean".to_owned(),
            false => format!("'{}'", self.baseline_answer),
        }
    }

    fn write_scores(
        &self,
        f: &mut Screen<'_>,
        scores: &Named<Score>,
        baseline: Option<&Named<Score>>,
    ) -> fmt::Result {
        f.table(&self.score_table(scores, baseline))?;
        write_reasons(f, scores.iter())
    }

    pub(crate) fn score_table(
        &self,
        scores: &Named<Score>,
        baseline: Option<&Named<Score>>,
    ) -> Table {
        let always = format!("always {}", self.baseline_name());
        let header = ["", "score", "95% interval"].into_iter();
        let mut table = Table::new(header.chain(baseline.map(|_| always.as_str())));
        for (metric, score) in scores.iter() {
            let other = baseline.and_then(|scores| scores.get(metric));
            let digits = self.overview.digits(
                score
                    .estimate
                    .into_iter()
                    .chain(other.and_then(|s| s.estimate)),
            );
            let cells = [
                self.explained(metric),
                estimate(digits, score),
                digits.interval(score),
            ];
            table.row(
                cells
                    .into_iter()
                    .chain(other.map(|other| estimate(digits, other))),
            );
        }
        table
    }

    fn write_against_baseline(&self, f: &mut Screen<'_>) -> fmt::Result {
        let Some(text) = self.baseline_verdict() else {
            return Ok(());
        };
        writeln!(f)?;
        f.paragraph("", &text)
    }

    pub(crate) fn baseline_verdict(&self) -> Option<String> {
        let test = self.against_baseline.as_ref()?;
        let relation = match &test.better {
            Some(better) if *better == test.a => "better than",
            Some(_) => "worse than",
            None => "not shown to be better than",
        };
        let digits = self.overview.digits([test.difference]);
        let [difference, low, high] =
            [test.difference, test.low, test.high].map(|v| digits.show(v));
        Some(format!(
            "On {}, the model is {relation} always answering {}: the difference is {difference} ({low} to {high}), p {}.",
            test.metric,
            self.baseline_name(),
            if test.p < LEAST_P {
                p_value(test.p)
            } else {
                format!("= {}", p_value(test.p))
            },
        ))
    }

    fn write_comparisons(&self, f: &mut Screen<'_>) -> fmt::Result {
        let Some(first) = self.comparisons.first() else {
            return Ok(());
        };
        let digits = self
            .overview
            .digits(self.models.iter().filter_map(|(_, score)| score.estimate));
        let mut table = Table::new(["model", &first.metric, "95% interval"]);
        for (name, score) in self.models.iter() {
            table.row([name, &estimate(digits, score), &digits.interval(score)]);
        }
        writeln!(
            f,
            "\nModels compared, with p corrected for the number of pairs"
        )?;
        f.table(&table)?;
        let mut table = Table::new(["pair", "difference", "95% interval", "p", "better"]);
        for test in &self.comparisons {
            table.row([
                format!("{} - {}", test.a, test.b),
                digits.show(test.difference),
                format!("{} to {}", digits.show(test.low), digits.show(test.high)),
                p_value(test.p),
                test.better
                    .as_deref()
                    .unwrap_or("too close to call")
                    .to_owned(),
            ]);
        }
        writeln!(f)?;
        f.table(&table)
    }

    fn write_prevalence(&self, f: &mut Screen<'_>) -> fmt::Result {
        let (Some(rate), Some((positive, _))) = (self.base_rate, self.overview.two_classes())
        else {
            return Ok(());
        };
        writeln!(f)?;
        f.paragraph("", &format!("At a prevalence of {rate}"))?;
        self.write_scores(f, &self.prevalence, None)?;
        let Some(precision) = self
            .prevalence
            .get("precision")
            .and_then(|score| score.estimate)
        else {
            return Ok(());
        };
        let right = thousands((precision * 1000.0).round() as usize);
        f.paragraph(
            "  ",
            &format!("Of 1,000 '{positive}' answers, about {right} would be right."),
        )
    }

    fn write_overlap(&self, f: &mut Screen<'_>) -> fmt::Result {
        let Some(overlap) = &self.overlap else {
            return Ok(());
        };
        let rest = self.overview.rows.saturating_sub(overlap.rows);
        let sequel = match (overlap.rows, rest) {
            (0, _) => String::new(),
            (_, 0) => " No row is left to test the model on.".to_owned(),
            _ => format!(" On the other {}:", counted(rest, "row")),
        };
        let text = format!(
            "Also in the training data, {}: {} of {}, matched on {}.{sequel}",
            overlap.train,
            thousands(overlap.rows),
            counted(self.overview.rows, "row"),
            list(&overlap.columns),
        );
        writeln!(f)?;
        f.paragraph("", &text)?;
        match overlap.rows.min(rest) {
            0 => Ok(()),
            _ => self.write_scores(f, &overlap.scores, None),
        }
    }
}

const LEAST_P: f64 = 0.0001;

fn p_value(p: f64) -> String {
    if p < LEAST_P {
        format!("< {LEAST_P}")
    } else {
        format!("{p:.4}")
    }
}

fn estimate(digits: Digits, score: &Score) -> String {
    (score.estimate).map_or_else(|| "undefined".to_owned(), |value| digits.show(value))
}

fn write_reasons<'a>(
    f: &mut Screen<'_>,
    scores: impl Iterator<Item = (impl AsRef<str>, &'a Score)>,
) -> fmt::Result {
    f.footnotes(reasons(scores))
}

/// One footnote for each reason why scores, or their intervals, are absent.
pub fn reasons<'a>(scores: impl Iterator<Item = (impl AsRef<str>, &'a Score)>) -> Vec<String> {
    let mut reasons: Vec<(&String, Vec<_>)> = Vec::new();
    for (name, reason) in scores.filter_map(|(name, score)| Some((name, score.reason.as_ref()?))) {
        match reasons.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, names)) => names.push(name),
            None => reasons.push((reason, vec![name])),
        }
    }
    (reasons.iter())
        .map(|(reason, names)| format!("{}: {reason}", list(names)))
        .collect()
}
