use mlval_audit::views::by_subgroup;
use mlval_audit::{Estimate, Membership};
use mlval_core::Evaluation;
use mlval_data::{Labels, Table};
use mlval_report::{Assessment, Score, SubgroupScores};

use super::super::setup::Setup;
use crate::Result;

/// A `--by` column, for every row of the table.
pub struct ByColumn {
    name: String,
    labels: Labels,
}

impl ByColumn {
    pub fn read(table: &Table, names: &[String]) -> Result<Vec<Self>> {
        let mut columns: Vec<Self> = Vec::new();
        for name in names {
            let column = table.column(name)?;
            if columns.iter().all(|known| known.name != column.name()) {
                let (name, labels) = (column.name().to_owned(), column.labels());
                columns.push(Self { name, labels });
            }
        }
        Ok(columns)
    }

    pub(super) fn assess(
        &self,
        setup: &Setup<'_>,
        evaluation: &Evaluation,
        notes: &mut Vec<String>,
    ) -> Result<Vec<SubgroupScores>> {
        let code =
            |&row: &usize| Some(self.labels.codes()[row]).filter(|&code| code != Labels::MISSING);
        let codes: Vec<_> = setup.loaded.source_rows.iter().map(code).collect();
        let parts = by_subgroup(evaluation, &codes, &setup.metrics, setup.run.seed)?;
        let names = setup.metrics.iter().map(|metric| metric.info().name);
        let scored = parts.into_iter().map(|part| SubgroupScores {
            column: self.name.clone(),
            value: subgroup_name(part.membership, &self.name, &self.labels, notes),
            rows: part.rows,
            assessment: Assessment {
                scores: (names.clone().zip(part.estimates.into_iter().map(score))).collect(),
                ..Assessment::default()
            },
        });
        Ok(scored.collect())
    }
}

fn score(estimate: Result<Estimate>) -> Score {
    estimate.map_or_else(Score::undefined, |Estimate { value, interval }| {
        Score::new(
            value,
            interval.map(|i| (i.low, i.high)).map_err(|e| e.to_string()),
        )
    })
}

/// `None` for the rows that have no value in the column.
pub fn subgroup_name(
    membership: Membership,
    column: &str,
    labels: &Labels,
    notes: &mut Vec<String>,
) -> Option<String> {
    match membership {
        Membership::Code(code) => Some(labels.levels()[code as usize].clone()),
        Membership::Missing => None,
        Membership::Pooled(count) => {
            notes.push(format!(
                "column `{column}` has so many values that the {count} rarest are scored as one subgroup"
            ));
            Some(format!("({count} rarest values)"))
        }
    }
}
