//! The job that loads a CSV file.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Result;
use mlval::data::{ReadOptions, Table};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::data::uniform;
use crate::workload::Job;

struct Csv(NamedTempFile);

/// Numbers from -10 to 10 with six decimals. The scores are the table's shape, then the sum of its
/// last column in millionths, which is exact in any order.
pub fn csv(rows: usize, columns: usize) -> Result<Box<dyn Job>> {
    let file = NamedTempFile::new()?;
    let mut text = BufWriter::new(file.as_file());
    let end = |column| if column + 1 == columns { '\n' } else { ',' };
    for column in 0..columns {
        write!(text, "x{}{}", column + 1, end(column))?;
    }
    for cell in 0..rows * columns {
        let millionths = (2e7 * uniform(0, cell) - 1e7) as i64;
        let sign = if millionths < 0 { "-" } else { "" };
        let (whole, fraction) = (millionths.abs() / 1_000_000, millionths.abs() % 1_000_000);
        write!(text, "{sign}{whole}.{fraction:06}{}", end(cell % columns))?;
    }
    text.flush()?;
    drop(text);
    // Writing back must not overlap the timing.
    file.as_file().sync_all()?;
    Ok(Box::new(Csv(file)))
}

impl Job for Csv {
    fn run(&self) -> Result<Vec<f64>> {
        let table = Table::read(self.0.path(), &ReadOptions::default())?;
        let last = table.column("last")?.numbers()?;
        let sum = last.iter().map(|value| (value * 1e6).round()).sum();
        Ok(vec![table.rows() as f64, table.columns().len() as f64, sum])
    }

    fn export(&self, folder: &Path) -> Result<Value> {
        fs::copy(self.0.path(), folder.join("data.csv"))?;
        Ok(json!({}))
    }
}
