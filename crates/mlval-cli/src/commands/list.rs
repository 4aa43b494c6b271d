//! `mlval list`.

use std::process::ExitCode;

use clap::{Args, ValueEnum};
use mlval::data::demo::{self, Demo};
use mlval::report::{Listed, Listing};
use mlval::run::catalogue::{self, Entry};

use crate::Outcome;
use crate::flags::Output;

const AFTER_HELP: &str = "\
Write an entry as 'NAME key=value ...'; the brackets hold each key's default. For a model or a \
step, a value may be a list (c=0.1,1,10), a range (k=1..50) or a log range (c=log:0.01..100, or \
c=log:0.01..100/9 for nine points).

Examples:
  mlval list
  mlval list models
  mlval list metrics --json";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct List {
    /// What to list [default: all]
    topic: Option<Topic>,

    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Topic {
    Models,
    Steps,
    Splits,
    Searches,
    Metrics,
    Demos,
}

impl List {
    pub fn execute(&self) -> Outcome {
        let topics = match &self.topic {
            Some(topic) => std::slice::from_ref(topic),
            None => Topic::value_variants(),
        };
        let topics = topics.iter().map(|topic| (topic.name(), topic.entries()));
        let topics = topics.collect();
        self.output.present(&Listing { topics }, &[])?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Topic {
    fn name(self) -> String {
        let value = self.to_possible_value().expect("no topic is hidden");
        value.get_name().to_owned()
    }

    fn entries(self) -> Vec<Listed> {
        match self {
            Self::Models => catalogue::models().map(of_entry).collect(),
            Self::Steps => catalogue::steps().map(of_entry).collect(),
            Self::Splits => catalogue::splits().map(of_entry).collect(),
            Self::Searches => catalogue::searches().map(of_entry).collect(),
            Self::Metrics => catalogue::metrics().map(of_entry).collect(),
            Self::Demos => demo::all().iter().map(of_demo).collect(),
        }
    }
}

fn of_entry(entry: Entry) -> Listed {
    let settings = entry.settings.iter();
    Listed {
        name: entry.name.to_owned(),
        summary: entry.summary.to_owned(),
        settings: (settings.map(|key| (key.name.to_owned(), key.summary.to_owned()))).collect(),
    }
}

fn of_demo(demo: &Demo) -> Listed {
    let (rows, target) = (demo.table().rows(), demo.target);
    Listed {
        name: format!("demo:{}", demo.name),
        summary: format!("{rows} rows, with the target `{target}`. {}", demo.credit),
        ..Listed::default()
    }
}
