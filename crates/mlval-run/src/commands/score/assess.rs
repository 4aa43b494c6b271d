//! From the audit's results to a report's plain data.

use mlval_audit::{Claim, Estimate, TestSet};
use mlval_metrics::{ConfusionMatrix, Metric};
use mlval_report::{Assessment, Comparison, Confusion, JudgedClaim, Named, Score, Verdict};
use mlval_stats::Difference;
use rayon::prelude::*;

use super::super::convert;
use super::questions::Questions;
use crate::Result;

/// An undefined score is part of the report; bad input is not.
pub fn score(estimate: mlval_audit::Result<Estimate>) -> Result<Score> {
    match estimate {
        Ok(Estimate { value, interval }) => {
            let interval = interval.map(|interval| (interval.low, interval.high));
            Ok(Score::new(
                value,
                interval.map_err(|error| error.to_string()),
            ))
        }
        Err(error) if error.is_undefined() => Ok(Score::undefined(error)),
        Err(error) => Err(error.into()),
    }
}

/// Maps in parallel, yet fails with the first error in order, whatever the threads do.
pub fn each<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let results: Vec<Result<U>> = items.par_iter().map(&work).collect();
    results.into_iter().collect()
}

impl Questions {
    pub fn scores(
        &self,
        estimate: impl Fn(&dyn Metric) -> mlval_audit::Result<Estimate> + Sync,
    ) -> Result<Named<Score>> {
        each(&self.metrics, |metric| {
            Ok((metric.info().name, score(estimate(metric))?))
        })
        .map(Named)
    }

    /// `among` counts the subgroups that are judged together, and `classes` asks for the matrix.
    /// Unless it is `thorough`, only proportions get intervals, since those need no resampling.
    pub fn assess(
        &self,
        test: &TestSet<'_>,
        classes: Option<&[String]>,
        among: usize,
        thorough: bool,
    ) -> Result<Assessment> {
        let scores = self.scores(|metric| {
            if thorough || metric.trials(&test.sample).is_some() {
                return test.estimate(metric);
            }
            let reason = "in a large file, only the worst subgroups get this interval";
            Ok(Estimate {
                value: metric.score(&test.sample)?,
                interval: Err(mlval_audit::Error::Undefined(reason.into())),
            })
        })?;
        let confusion = |labels: &[String]| match ConfusionMatrix::from_sample(&test.sample, labels)
        {
            Ok(matrix) => Ok(Some(Confusion {
                labels: labels.to_vec(),
                counts: matrix.counts(),
            })),
            Err(error) if error.is_undefined() => Ok(None),
            Err(error) => Err(error),
        };
        Ok(Assessment {
            scores,
            confusion: classes.map_or(Ok(None), confusion)?,
            claims: each(&self.claims, |(text, claim)| {
                judge(test, text, claim, among)
            })?,
        })
    }
}

fn judge(test: &TestSet<'_>, text: &str, claim: &Claim, among: usize) -> Result<JudgedClaim> {
    let judgement = test.judge(claim, among)?;
    Ok(JudgedClaim {
        claim: text.to_owned(),
        verdict: match judgement.verdict {
            mlval_audit::Verdict::Supported => Verdict::Supported,
            mlval_audit::Verdict::Refuted => Verdict::Refuted,
            mlval_audit::Verdict::Inconclusive => Verdict::Inconclusive,
        },
        metric: claim.metric().info().name,
        score: score(judgement.estimate)?,
        level: judgement.level,
        rows_needed: judgement.rows_needed,
    })
}

/// Tests each pair of named models, with Holm's correction. A pair with no test gets a note.
pub fn compare(
    models: &[(&str, TestSet<'_>)],
    metric: &dyn Metric,
    notes: &mut Vec<String>,
) -> Result<Vec<Comparison>> {
    let pairs: Vec<_> = (models.iter().enumerate())
        .flat_map(|(at, a)| models[at + 1..].iter().map(move |b| (a, b)))
        .collect();
    let results = each(&pairs, |(a, b)| Ok(a.1.lead_over(&b.1.sample, metric)))?;
    let info = metric.info();
    let mut tests = Vec::new();
    for (((a, _), (b, _)), result) in pairs.into_iter().zip(results) {
        match result {
            Ok(test) => tests.push((*a, *b, test)),
            Err(error) if error.is_undefined() => {
                notes.push(format!(
                    "`{a}` and `{b}` cannot be compared on {}: {error}",
                    info.name
                ));
            }
            Err(error) => return Err(error.into()),
        }
    }
    let corrected = mlval_stats::holm(&tests.iter().map(|(.., test)| test.p).collect::<Vec<_>>());
    let comparison = |((a, b, test), p): ((&str, &str, Difference), f64)| Comparison {
        a: a.to_owned(),
        b: b.to_owned(),
        metric: info.name.clone(),
        difference: test.difference,
        low: test.low,
        high: test.high,
        p,
        better: convert::better([a, b], test.difference, p, info.direction),
    };
    Ok(tests.into_iter().zip(corrected).map(comparison).collect())
}
