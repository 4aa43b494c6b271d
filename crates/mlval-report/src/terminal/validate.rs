use std::fmt;

use super::numbers::Digits;
use super::table::Table;
use super::{Screen, Text, list};
use crate::{ModelScore, ModelScores, ValidateReport};

impl Text for ValidateReport {
    fn write(&self, f: &mut Screen<'_>) -> fmt::Result {
        self.recipe.introduce(f, &self.overview)?;
        let metrics = self.models.first().map(|model| model.scores.iter());
        for (metric, _) in metrics.into_iter().flatten() {
            writeln!(f)?;
            self.write_metric(f, metric)?;
        }
        if let Some(permutations) = &self.permutations {
            writeln!(f)?;
            permutations.write(f)?;
        }
        writeln!(f)?;
        if let Some(verdict) = self.verdict() {
            f.paragraph("", &verdict)?;
        }
        writeln!(f, "The baseline ignores the features.")?;
        for remark in self.models.iter().flat_map(ModelScores::remarks) {
            f.paragraph("- ", &remark)?;
        }
        (self.views.iter()).try_for_each(|views| views.write(f, &self.overview))?;
        self.overview.write_findings(f)
    }
}

impl ValidateReport {
    fn write_metric(&self, f: &mut Screen<'_>, metric: &str) -> fmt::Result {
        let (table, footnotes) = self.metric_table(metric);
        f.table(&table)?;
        f.footnotes(&footnotes)
    }

    /// With its footnotes.
    pub(crate) fn metric_table(&self, metric: &str) -> (Table, Vec<String>) {
        let models = self.models.iter();
        let rows: Vec<(&ModelScores, &ModelScore)> = models
            .filter_map(|model| Some((model, model.scores.get(metric)?)))
            .collect();
        let digits = Digits::for_values(rows.iter().filter_map(|(_, s)| s.score.estimate));
        let has_test = rows.iter().any(|(_, score)| score.test.is_some());
        let of_test = ["on the test set", "95% interval"]
            .into_iter()
            .filter(|_| has_test);
        let mut table = Table::new(
            ["model", metric, "95% interval", "on training rows"]
                .into_iter()
                .chain(of_test),
        );
        let mut footnotes = Vec::new();
        for (
            model,
            ModelScore {
                score, train, test, ..
            },
        ) in &rows
        {
            let estimate = match (score.estimate, &model.failure) {
                (Some(estimate), _) => digits.show(estimate),
                (None, Some(_)) => "failed".to_owned(),
                (None, None) => "undefined".to_owned(),
            };
            let (interval, train) = (digits.interval(score), digits.optional(*train));
            let of_test = test
                .iter()
                .flat_map(|test| [digits.optional(test.estimate), digits.interval(test)]);
            table.row(
                [model.name.clone(), estimate, interval, train]
                    .into_iter()
                    .chain(of_test),
            );
            let untested = test.iter().flat_map(|test| &test.reason);
            footnotes.extend(
                untested.map(|reason| format!("{}, on the test set: {reason}", model.name)),
            );
            if let (Some(reason), None) = (&score.reason, &model.failure) {
                footnotes.push(format!("{}: {reason}", model.name));
            }
        }
        if rows.iter().any(|(_, score)| score.pooled) {
            footnotes.push(format!(
                "{metric} scores all held-out predictions together, not fold by fold."
            ));
        }
        (table, footnotes)
    }

    /// Says whom the best model beats, and whom it may not.
    pub(crate) fn verdict(&self) -> Option<String> {
        let best = self.best.as_ref()?;
        let (mut beaten, mut close) = (Vec::new(), Vec::new());
        for comparison in &self.comparisons {
            let other = match (&comparison.a, &comparison.b) {
                (a, other) | (other, a) if a == best => other.as_str(),
                _ => continue,
            };
            let other = if other == "baseline" {
                "the baseline"
            } else {
                other
            };
            match comparison.better.as_ref() == Some(best) {
                true => beaten.push(other),
                false => close.push(other),
            }
        }
        let metric = &self.comparisons.first()?.metric;
        let relation = match (list(&beaten), list(&close)) {
            (beaten, close) if close.is_empty() => format!("better than {beaten}"),
            (beaten, close) if beaten.is_empty() => format!("too close to call against {close}"),
            (beaten, close) => format!("better than {beaten}; too close to call against {close}"),
        };
        let has_rivals = !(beaten.is_empty() && close.is_empty());
        has_rivals.then(|| format!("Best {metric}: {best}. It is {relation}."))
    }
}

impl ModelScores {
    pub(crate) fn remarks(&self) -> Vec<String> {
        let warnings = self.warnings.iter().map(|w| format!("{}: {w}", self.name));
        let remarks = self.failure.clone().into_iter().chain(warnings);
        let choices = [self.commonest_choice(), self.threshold_remark()];
        remarks.chain(choices.into_iter().flatten()).collect()
    }

    fn commonest_choice(&self) -> Option<String> {
        let mut sorted: Vec<&String> = self.chosen.iter().collect();
        sorted.sort();
        let commonest = sorted
            .chunk_by(|a, b| a == b)
            .rev()
            .max_by_key(|run| run.len())?;
        Some(format!(
            "{} was tuned inside each fold; {} of {} chose {}.",
            self.name,
            commonest.len(),
            self.chosen.len(),
            commonest[0]
        ))
    }
}
