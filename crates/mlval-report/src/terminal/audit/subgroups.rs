use std::fmt;

use super::{estimate, write_reasons};
use crate::terminal::Screen;
use crate::terminal::numbers::{amount, thousands};
use crate::terminal::table::Table;
use crate::{Overview, SubgroupScores};

const SHOWN: usize = 10;

impl SubgroupScores {
    pub(crate) fn name(&self) -> &str {
        self.value.as_deref().unwrap_or("(none)")
    }
}

impl Overview {
    pub(crate) fn write_subgroups(
        &self,
        f: &mut Screen<'_>,
        groups: &[SubgroupScores],
    ) -> fmt::Result {
        let Some((metric, _)) = groups
            .iter()
            .flat_map(|g| g.assessment.scores.iter())
            .next()
        else {
            return Ok(());
        };
        (groups.chunk_by(|a, b| a.column == b.column))
            .try_for_each(|groups| self.write_column(f, groups, metric))
    }

    fn write_column(
        &self,
        f: &mut Screen<'_>,
        groups: &[SubgroupScores],
        metric: &str,
    ) -> fmt::Result {
        let shown = (groups.iter().take(SHOWN))
            .filter_map(|group| Some((group, group.assessment.scores.get(metric)?)));
        let digits = self.digits(shown.clone().filter_map(|(_, score)| score.estimate));
        let mistakes = |group: &SubgroupScores| self.mistakes(group.assessment.confusion.as_ref()?);
        let kinds = mistakes(&groups[0]).map(|_| ["false negatives", "false positives"]);
        let header = [&groups[0].column, "rows", metric, "95% interval"];
        let mut table = Table::new(header.into_iter().chain(kinds.into_iter().flatten()));
        for (group, score) in shown.clone() {
            let cells = [
                group.name().to_owned(),
                thousands(group.rows),
                estimate(digits, score),
                digits.interval(score),
            ];
            let wrong = mistakes(group).into_iter().flatten();
            let wrong = wrong.map(|(wrong, of)| format!("{} of {}", amount(wrong), amount(of)));
            table.row(cells.into_iter().chain(wrong));
        }
        writeln!(f)?;
        f.paragraph(
            "",
            &format!("By {}, worst {metric} first", groups[0].column),
        )?;
        f.table(&table)?;
        if groups.len() > SHOWN {
            writeln!(
                f,
                "  and {} more, which --json lists",
                thousands(groups.len() - SHOWN)
            )?;
        }
        write_reasons(f, shown.map(|(group, score)| (group.name(), score)))
    }
}
