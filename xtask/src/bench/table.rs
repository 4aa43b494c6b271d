//! The results, and how they are shown.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;
use tabwriter::TabWriter;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    UnderMicroseconds(f64),
    AtLeastTimes(f64),
    AddsUnderPercent(f64),
}

#[derive(Default, Serialize)]
pub struct Row {
    pub name: String,
    seconds: f64,
    against: Option<String>,
    their_seconds: Option<f64>,
    pub ratio: Option<f64>,
    target: Option<Target>,
    met: Option<bool>,
    /// Between one of our scores and the peer's.
    pub largest_gap: Option<f64>,
    pub disagreements: Vec<String>,
}

impl Row {
    pub fn alone(name: &str, seconds: f64) -> Self {
        Self {
            name: name.to_owned(),
            seconds,
            ..Self::default()
        }
    }

    pub fn against(self, description: &str, seconds: f64) -> Self {
        Self {
            against: Some(description.to_owned()),
            their_seconds: Some(seconds),
            ratio: Some(seconds / self.seconds),
            ..self
        }
    }

    /// Speed counts only at an equal score.
    pub fn held_to(self, target: Target) -> Self {
        let fast_enough = match target {
            Target::UnderMicroseconds(limit) => self.seconds * 1e6 < limit,
            Target::AtLeastTimes(times) => self.ratio.is_some_and(|ratio| ratio >= times),
            Target::AddsUnderPercent(limit) => self
                .ratio
                .is_some_and(|ratio| 100.0 / ratio < 100.0 + limit),
        };
        Self {
            target: Some(target),
            met: Some(fast_enough && self.disagreements.is_empty()),
            ..self
        }
    }

    fn cells(&self) -> [Option<String>; 8] {
        let target = self.target.map(|target| match target {
            Target::UnderMicroseconds(limit) => format!("< {limit} µs"),
            Target::AtLeastTimes(times) => format!("{times}×"),
            Target::AddsUnderPercent(limit) => format!("< +{limit}%"),
        });
        let verdict = |met| match (met, self.disagreements.is_empty()) {
            (true, _) => "yes",
            (false, true) => "NO",
            (false, false) => "SCORES DIFFER",
        };
        [
            Some(self.name.clone()),
            Some(duration(self.seconds)),
            self.their_seconds.map(duration),
            self.ratio.map(|ratio| format!("{ratio:.2}×")),
            target,
            self.met.map(|met| verdict(met).to_owned()),
            self.largest_gap.map(|gap| format!("{gap:.0e}")),
            self.against.clone(),
        ]
    }
}

pub fn render(rows: &[Row]) -> Result<String> {
    let mut table = TabWriter::new(Vec::new());
    writeln!(
        table,
        "benchmark\tours\ttheirs\tratio\ttarget\tmet\tscore gap\tagainst"
    )?;
    for row in rows {
        let cells = row.cells().map(|cell| cell.unwrap_or_else(|| "-".into()));
        writeln!(table, "{}", cells.join("\t"))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

fn duration(seconds: f64) -> String {
    format!("{:.2?}", std::time::Duration::from_secs_f64(seconds))
}

#[cfg(test)]
mod tests {
    use super::{Row, Target};

    #[test]
    fn a_target_is_met_only_when_fast_enough_at_an_equal_score() {
        let met = |row: Row, target| row.held_to(target).met.unwrap();
        let beside = |theirs| Row::alone("", 1.0).against("", theirs);
        let twice = Target::AtLeastTimes(2.0);
        assert!(met(beside(2.0), twice));
        assert!(!met(beside(1.9), twice));
        let mut wrong = beside(9.0);
        wrong.disagreements.push(String::new());
        assert!(!met(wrong, twice));
        assert!(met(beside(0.96), Target::AddsUnderPercent(5.0)));
        assert!(!met(beside(0.95), Target::AddsUnderPercent(5.0)));
        assert!(met(Row::alone("", 4e-6), Target::UnderMicroseconds(5.0)));
        assert!(!met(Row::alone("", 6e-6), Target::UnderMicroseconds(5.0)));
    }
}
