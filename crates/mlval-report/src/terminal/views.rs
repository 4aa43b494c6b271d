use std::fmt;

use serde_json::Value;

use super::Screen;
use super::numbers::{Digits, counted, thousands};
use super::table::Table;
use crate::{CurvePoint, Importance, LearningCurve, Overview, ValidationCurve, Views};

const COLUMNS_SHOWN: usize = 10;

impl Views {
    pub(super) fn write(&self, f: &mut Screen<'_>, overview: &Overview) -> fmt::Result {
        writeln!(f)?;
        f.paragraph("More on ", &self.model)?;
        overview.write_subgroups(f, &self.groups)?;
        if let Some(curve) = &self.learning_curve {
            let table = curve_table("training rows", &curve.metric, &curve.points, |&n| {
                thousands(n)
            });
            writeln!(f, "\nLearning curve")?;
            f.table(&table)?;
            f.paragraph("  ", &curve.reading())?;
        }
        for curve in &self.validation_curves {
            writeln!(f)?;
            f.paragraph("Validation curve: ", &curve.reading())?;
            let table = curve_table(&curve.setting, &curve.metric, &curve.points, setting_value);
            f.table(&table)?;
        }
        if let Some(importance) = &self.importance {
            writeln!(f, "\nImportance")?;
            f.table(&importance.table())?;
            f.paragraph("  ", &importance.reading())?;
        }
        f.footnotes(&self.notes)
    }
}

fn curve_table<T>(
    name: &str,
    metric: &str,
    points: &[CurvePoint<T>],
    show: impl Fn(&T) -> String,
) -> Table {
    let digits = Digits::for_values(points.iter().filter_map(|point| point.score.estimate));
    let mut table = Table::new([name, metric, "95% interval", "on training rows"]);
    for CurvePoint { at, score, train } in points {
        let (estimate, train) = (digits.optional(score.estimate), digits.optional(*train));
        table.row([show(at), estimate, digits.interval(score), train]);
    }
    table
}

/// A value of a setting, to three significant digits unless it is whole.
pub fn setting_value(value: &Value) -> String {
    match (value.as_str(), value.as_f64()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(number)) if !value.is_i64() => {
            let rounded: f64 = format!("{number:.2e}").parse().unwrap_or(number);
            match rounded.abs() {
                0.0 | 1e-3..1e6 => rounded.to_string(),
                _ => format!("{rounded:e}"),
            }
        }
        _ => value.to_string(),
    }
}

impl LearningCurve {
    pub(crate) fn reading(&self) -> String {
        let (gain, reason) = (&self.last_gain, self.last_gain.reason.as_deref());
        let (Some(change), Some(high), [.., before, last]) =
            (gain.estimate, gain.high, &self.points[..])
        else {
            return format!(
                "It cannot tell whether more data would help: {}.",
                reason.unwrap_or("too few sizes")
            );
        };
        let digits = Digits::for_largest([change, high].into_iter().chain(last.score.estimate));
        let advice = match self.still_improving {
            true => "The model is still improving, so more data is likely to help.",
            false => "That is no gain beyond chance, so more data may not help.",
        };
        format!(
            "From {} to {} training rows, {} changed by {} (95% interval {}). {advice}",
            thousands(before.at),
            thousands(last.at),
            self.metric,
            digits.show(change),
            digits.interval(gain),
        )
    }
}

impl ValidationCurve {
    pub(crate) fn reading(&self) -> String {
        let others = match self.others_fixed {
            true => "Nothing else changes along the curve",
            false => "Other settings differ from point to point too",
        };
        format!(
            "The winner has {}={}. {others}.",
            self.setting,
            setting_value(&self.best)
        )
    }
}

impl Importance {
    fn table(&self) -> Table {
        let digits = Digits::for_largest(self.columns.iter().map(|column| column.loss));
        let mut table = Table::new(["column", "loss", "range"]);
        for column in self.columns.iter().take(COLUMNS_SHOWN) {
            let range = format!(
                "{} to {}",
                digits.show(column.least),
                digits.show(column.most)
            );
            table.row([&column.column, &digits.show(column.loss), &range]);
        }
        if let more @ 1.. = self.columns.len().saturating_sub(COLUMNS_SHOWN) {
            table.row([format!("and {more} more")]);
        }
        table
    }

    pub(crate) fn reading(&self) -> String {
        format!(
            "How much worse {} gets on {} when a column is shuffled: the mean and range of {} \
             shuffles. Columns that carry the same information hide each other.",
            self.metric,
            counted(self.rows, "held-out row"),
            self.shuffles,
        )
    }
}
