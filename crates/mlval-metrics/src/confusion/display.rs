use std::fmt::{self, Display};

use super::ConfusionMatrix;

/// A table of counts, each with its share of the row.
impl<L: Display> Display for ConfusionMatrix<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.weights.iter().all(|weight| weight.fract() == 0.0);
        let decimals = f.precision().unwrap_or(if whole { 0 } else { 2 });
        let names = || self.labels.iter().map(L::to_string);
        let header = std::iter::once("truth \\ predicted".to_owned())
            .chain(names())
            .chain(["total".to_owned()]);
        let mut table: Vec<Vec<String>> = vec![header.collect()];
        for (name, counts) in names().zip(self.counts()) {
            let total: f64 = counts.iter().sum();
            let cell = |count: &f64| {
                let share = if total > 0.0 {
                    format!("({:.1}%)", 100.0 * count / total)
                } else {
                    "(-)".to_owned()
                };
                format!("{count:.decimals$} {share:>8}")
            };
            table.push(
                std::iter::once(name)
                    .chain(counts.iter().map(cell))
                    .chain([format!("{total:.decimals$}")])
                    .collect(),
            );
        }
        let width = |column: usize| {
            table
                .iter()
                .map(|row| row[column].chars().count())
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..table[0].len()).map(width).collect();
        for (at, row) in table.iter().enumerate() {
            write!(
                f,
                "{}{:<2$}",
                if at == 0 { "" } else { "\n" },
                row[0],
                widths[0]
            )?;
            for (cell, width) in row.iter().zip(&widths).skip(1) {
                write!(f, "  {cell:>width$}")?;
            }
        }
        Ok(())
    }
}

/// Written as `{"labels": [...], "counts": [[...]]}`, with the truth in the rows.
#[cfg(feature = "serde")]
impl<L: serde::Serialize> serde::Serialize for ConfusionMatrix<L> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut object = serializer.serialize_struct("ConfusionMatrix", 2)?;
        object.serialize_field("labels", &self.labels)?;
        object.serialize_field("counts", &self.counts())?;
        object.end()
    }
}
