use std::fmt;

use super::numbers::{Digits, counted};
use super::paragraph;
use super::table::Table;
use crate::Permutations;

impl fmt::Display for Permutations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        write!(f, "{table}")?;
        if self.models.len() > 1 {
            paragraph(
                f,
                "  * ",
                "The last column allows for testing several models; p does not.",
            )?;
        }
        if self
            .models
            .iter()
            .any(|test| test.as_good == 0 && !test.better)
        {
            paragraph(
                f,
                "  * ",
                "So few shuffles can prove nothing; raise --permutations.",
            )?;
        }
        Ok(())
    }
}
