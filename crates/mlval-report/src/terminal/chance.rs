use std::fmt;

use super::numbers::{Digits, counted};
use super::table::Table;
use super::{Screen, Text};
use crate::Permutations;

impl Text for Permutations {
    fn write(&self, f: &mut Screen<'_>) -> fmt::Result {
        writeln!(
            f,
            "Against chance, with the target shuffled {}:",
            counted(self.count, "time")
        )?;
        let digits = Digits::for_values(self.models.iter().map(|test| test.estimate));
        let mut table = Table::new(["model", &self.metric, "shuffled", "p", "better than chance"]);
        for test in &self.models {
            table.row([
                test.model.as_str(),
                &digits.show(test.estimate),
                &digits.optional(test.chance),
                &Digits::for_values([test.p]).show(test.p),
                if test.better { "yes" } else { "not shown" },
            ]);
        }
        f.table(&table)?;
        if self.models.len() > 1 {
            f.paragraph(
                "  * ",
                "The last column allows for testing several models; p does not.",
            )?;
        }
        if self
            .models
            .iter()
            .any(|test| test.as_good == 0 && !test.better)
        {
            f.paragraph(
                "  * ",
                "So few shuffles can prove nothing; raise --permutations.",
            )?;
        }
        Ok(())
    }
}
