use std::fmt;

use super::screen::{HEADING, PLAIN};
use super::{Screen, Text};
use crate::{Listed, Listing};

impl Text for Listing {
    fn write(&self, f: &mut Screen<'_>) -> fmt::Result {
        for (index, (topic, entries)) in self.topics.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            f.spans("", &[(HEADING, topic)])?;
            write_entries(f, entries)?;
        }
        Ok(())
    }
}

/// The summaries line up, and each entry's settings stand indented below its summary.
fn write_entries(f: &mut Screen<'_>, entries: &[Listed]) -> fmt::Result {
    let names = widest(entries.iter().map(|entry| entry.name.as_str()));
    let settings = entries.iter().flat_map(|entry| entry.settings.iter());
    let keys = widest(settings.map(|(key, _)| key));
    for entry in entries {
        let lead = f.paint(PLAIN, &format!("  {:names$}  ", entry.name));
        f.paragraph(&lead, &entry.summary)?;
        for (key, summary) in entry.settings.iter() {
            let lead = f.paint(PLAIN, &format!("  {:names$}    {key:keys$}  ", ""));
            f.paragraph(&lead, summary)?;
        }
    }
    Ok(())
}

fn widest<'a>(names: impl Iterator<Item = &'a str>) -> usize {
    names.map(str::len).max().unwrap_or(0)
}
