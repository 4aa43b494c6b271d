use std::sync::Arc;

use mlval_core::{Error, Evaluation, Result};
use mlval_metrics::{Direction, Metric};
use rayon::prelude::*;

use super::held_out::{HeldOut, split_of_each};
use crate::subgroups::divide;
use crate::{Estimate, Membership, Subgroup};

/// One of the parts that [`by_subgroup`] gives.
///
/// ```
/// # let (data, knn) = (mlval_data::demo::iris(), mlval_models::Knn::new(5));
/// # let evaluation = mlval_core::cross_validate(&knn, &data)?;
/// let accuracy = [mlval_core::default_metric(data.task())];
/// let all = &mlval_audit::views::by_subgroup(&evaluation, &[None; 150], &accuracy, 0)?[0];
/// assert!(all.rows == 150 && all.estimates[0].clone()?.value > 0.9);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SubgroupEstimates {
    /// Who is in it.
    pub membership: Membership,
    /// How many of its rows were held out, once or more.
    pub rows: usize,
    /// For each metric.
    pub estimates: Vec<Result<Estimate>>,
}

/// Scores the held-out predictions of each subgroup, worst first on the first metric, without
/// another fit. `codes` has an entry for each row of the data set.
///
/// The parts are those of [`TestSet::subgroups`](crate::TestSet::subgroups), and the intervals
/// those of cross-validation, which count a row once however often it was tested.
///
/// ```
/// let data = mlval_data::demo::iris();
/// let evaluation = mlval_core::cross_validate(&mlval_models::Knn::new(5), &data)?;
/// let codes: Vec<_> = (0..150).map(|row| Some(row / 50)).collect();
/// let accuracy = [mlval_core::default_metric(data.task())];
/// let parts = mlval_audit::views::by_subgroup(&evaluation, &codes, &accuracy, 0)?;
/// assert_eq!(parts[2].membership, mlval_audit::Membership::Code(0));
/// # Ok::<(), mlval_core::Error>(())
/// ```
pub fn by_subgroup(
    evaluation: &Evaluation,
    codes: &[Option<u32>],
    metrics: &[Arc<dyn Metric>],
    seed: u64,
) -> Result<Vec<SubgroupEstimates>> {
    let (count, given) = (evaluation.splits().rows(), codes.len());
    if given != count {
        let rule = format!("{count} long, one for each row");
        return Err(Error::setting("by_subgroup", "codes", &rule, given));
    }
    let first = (metrics.first())
        .ok_or_else(|| Error::setting("by_subgroup", "metrics", "at least one", "empty"))?;
    let (all, splits) = (evaluation.predictions()?, split_of_each(evaluation));
    let tested: Vec<_> = evaluation.tested_rows().iter().map(|&r| codes[r]).collect();
    let ranked = |(membership, places): (Membership, Vec<usize>)| {
        let part = HeldOut::some(evaluation, &all, &splits, &places)?;
        let merit = match (part.score(first), first.info().direction) {
            (Ok(score), Direction::Higher) => score,
            (Ok(score), Direction::Lower) => -score,
            (Err(_), _) => f64::INFINITY,
        };
        Ok((merit, membership, part))
    };
    let parts: Vec<Result<_>> = divide(&tested).into_par_iter().map(ranked).collect();
    let mut parts = parts.into_iter().collect::<Result<Vec<_>>>()?;
    parts.sort_by(|a, b| a.0.total_cmp(&b.0));

    // Where all rows together have no honest interval, a part of them has none.
    let refusal = |metric: &Arc<dyn Metric>| evaluation.estimate(metric).ok()?.interval.err();
    let refusals: Vec<Option<Error>> = metrics.iter().map(refusal).collect();
    let assess = |(rank, (_, membership, part)): (usize, &(f64, Membership, HeldOut<'_>))| {
        let estimate = |(metric, refusal): (&Arc<dyn Metric>, &Option<Error>)| {
            let value = part.score(metric)?;
            let interval = match refusal {
                Some(reason) => Err(crate::Error::Undefined(reason.to_string())),
                None if !Subgroup::is_worth_resampling(rank, tested.len()) => {
                    Err(crate::Error::Undefined(
                        "on large data, only the worst subgroups get one".into(),
                    ))
                }
                None => part.interval(metric, value, seed),
            };
            Ok(Estimate { value, interval })
        };
        SubgroupEstimates {
            membership: *membership,
            rows: part.distinct_rows(),
            estimates: metrics.iter().zip(&refusals).map(estimate).collect(),
        }
    };
    Ok(parts.par_iter().enumerate().map(assess).collect())
}
