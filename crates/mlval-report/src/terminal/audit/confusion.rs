use std::fmt;

use crate::terminal::Screen;
use crate::terminal::numbers::amount;
use crate::terminal::table::Table;
use crate::{Confusion, Overview, ScoreReport};

/// A larger matrix does not fit a terminal.
const MOST_CLASSES: usize = 10;
const MISTAKES_SHOWN: usize = 5;

impl ScoreReport {
    pub(super) fn write_confusion(&self, f: &mut Screen<'_>) -> fmt::Result {
        let Some(confusion @ Confusion { labels, counts }) = &self.all.confusion else {
            return Ok(());
        };
        if labels.len() > MOST_CLASSES {
            return write_commonest_mistakes(f, confusion);
        }
        let answers = labels.iter().map(|label| match labels.len() {
            2 => format!("called {label}"),
            _ => label.clone(),
        });
        let corner = if labels.len() == 2 { "" } else { "called:" };
        let mut table = Table::new([corner.to_owned()].into_iter().chain(answers));
        for (label, row) in labels.iter().zip(counts) {
            let cells = row.iter().map(|&count| amount(count));
            table.row([format!("truly {label}")].into_iter().chain(cells));
        }
        writeln!(f)?;
        f.table(&table)?;

        let (Some((yes, no)), Some([missed, alarms])) = (
            self.overview.two_classes(),
            self.overview.mistakes(confusion),
        ) else {
            return Ok(());
        };
        writeln!(f)?;
        let unit = if self.weight.is_some() {
            ", by weight,"
        } else {
            ""
        };
        for (lead, (wrong, of), truth, answer) in [
            ("False negatives: ", missed, yes, no),
            ("False positives: ", alarms, no, yes),
        ] {
            let (wrong, of) = (amount(wrong), amount(of));
            f.paragraph(
                lead,
                &format!("{wrong} of {of} '{truth}' rows{unit} were called '{answer}'."),
            )?;
        }
        Ok(())
    }
}

impl Overview {
    /// The false negatives and the false positives, each with the size of its true class.
    pub(super) fn mistakes(&self, confusion: &Confusion) -> Option<[(f64, f64); 2]> {
        let (positive, negative) = self.two_classes()?;
        let at = |class| confusion.labels.iter().position(|label| label == class);
        let wrong = |truth, answer| {
            let row = confusion.counts.get(at(truth)?)?;
            Some((*row.get(at(answer)?)?, row.iter().sum()))
        };
        Some([wrong(positive, negative)?, wrong(negative, positive)?])
    }
}

fn write_commonest_mistakes(f: &mut Screen<'_>, confusion: &Confusion) -> fmt::Result {
    let mut mistakes = Vec::new();
    for (truth, row) in confusion.labels.iter().zip(&confusion.counts) {
        let cells = confusion.labels.iter().zip(row);
        let wrong = cells.filter(|&(answer, &count)| answer != truth && count > 0.0);
        mistakes.extend(wrong.map(|(answer, &count)| (count, truth, answer)));
    }
    if mistakes.is_empty() {
        return writeln!(f, "\nThere are no mistakes.");
    }
    mistakes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut table = Table::new(["truly", "called", "times"]);
    for (count, truth, answer) in mistakes.into_iter().take(MISTAKES_SHOWN) {
        table.row([truth, answer, &amount(count)]);
    }
    writeln!(f, "\nThe commonest mistakes (--json has the whole matrix)")?;
    f.table(&table)
}
