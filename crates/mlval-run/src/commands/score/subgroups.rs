//! The audit again, for each value of the `--by` columns.

use mlval_audit::{Subgroup, TestSet};
use mlval_data::Labels;
use mlval_report::SubgroupScores;

use super::super::views::subgroup_name;
use super::assess::each;
use super::questions::Questions;
use super::sheet::Sheet;
use crate::Result;

/// Keeps many classes times many subgroups from filling the memory with confusion matrices.
pub const MOST_CELLS: usize = 4_000_000;

pub fn assess(
    by: &[String],
    sheet: &mut Sheet<'_>,
    test: &TestSet<'_>,
    questions: &Questions,
    classes: Option<&[String]>,
) -> Result<Vec<SubgroupScores>> {
    let mut parts = Vec::new();
    for column in sheet.columns("--by", by)? {
        let labels = column.labels();
        sheet.notes.extend_from_slice(labels.notes());
        let code = |code| (code != Labels::MISSING).then_some(code);
        let codes: Vec<_> = labels.codes().iter().copied().map(code).collect();
        for (rank, subgroup) in test
            .subgroups(&codes, &questions.metrics[0])?
            .into_iter()
            .enumerate()
        {
            let value = subgroup_name(
                subgroup.membership,
                column.name(),
                &labels,
                &mut sheet.notes,
            );
            parts.push((column.name(), value, rank, subgroup.rows));
        }
    }
    let classes =
        classes.filter(|classes| classes.len().pow(2).saturating_mul(parts.len()) <= MOST_CELLS);
    each(&parts, |(column, value, rank, rows)| {
        let thorough = Subgroup::is_worth_resampling(*rank, test.sample.len());
        Ok(SubgroupScores {
            column: (*column).to_owned(),
            value: value.clone(),
            rows: rows.view().sample.len(),
            assessment: questions.assess(&rows.view(), classes, parts.len(), thorough)?,
        })
    })
}
