//! The flags that say how to read a file.

use std::path::Path;

use clap::{Args, ValueEnum};
use mlval::data::{DateOrder, Format, ReadOptions};
use mlval::run::Input;

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The first row is data; name the columns by number
    #[arg(long)]
    no_header: bool,

    /// The first row names the columns, even if it looks like data
    #[arg(long, conflicts_with = "no_header")]
    header: bool,

    /// The encoding of the text, such as windows-1252 or shift_jis, where it cannot be told
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    /// Reads a column as categories, even if it holds numbers (repeats)
    #[arg(long, value_name = "COL")]
    categorical: Vec<String>,

    /// A further spelling of a missing value, such as -999 (repeats)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    na: Vec<String>,

    /// The kind of file, where neither its content nor its extension shows it
    #[arg(long)]
    format: Option<FormatName>,

    /// The sheet of a workbook that has several: a name or a number
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// Whether 01/02/2024 has the day or the month first
    #[arg(long, value_name = "ORDER")]
    date_order: Option<DateOrderName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    #[value(alias = "tsv")]
    Csv,
    Arff,
    #[value(alias = "svmlight")]
    Libsvm,
    Parquet,
    Xlsx,
}

#[derive(Clone, Copy, ValueEnum)]
enum DateOrderName {
    Dmy,
    Mdy,
}

impl Reading {
    pub fn input(&self, source: &Path) -> Input {
        Input {
            source: source.to_owned(),
            options: ReadOptions {
                header: (self.header || self.no_header).then_some(self.header),
                encoding: self.encoding.clone(),
                na: self.na.clone(),
                categorical: self.categorical.clone(),
                format: self.format.map(|name| match name {
                    FormatName::Csv => Format::Csv,
                    FormatName::Arff => Format::Arff,
                    FormatName::Libsvm => Format::Libsvm,
                    FormatName::Parquet => Format::Parquet,
                    FormatName::Xlsx => Format::Xlsx,
                }),
                sheet: self.sheet.clone(),
                date_order: self.date_order.map(|name| match name {
                    DateOrderName::Dmy => DateOrder::DayFirst,
                    DateOrderName::Mdy => DateOrder::MonthFirst,
                }),
            },
        }
    }
}
