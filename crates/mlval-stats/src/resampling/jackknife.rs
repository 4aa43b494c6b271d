use rayon::prelude::*;

use super::units::{Kind, weight};
use super::{Spread, Statistic, Units};
use crate::{Error, Result};

/// Without a fast path each deletion scores all rows, so units are merged to visit about this many.
const ROW_VISITS: usize = 4_000_000;
/// With fewer deletions than this the standard error is itself too noisy.
const FEWEST_DELETIONS: usize = 64;

/// The spread of a statistic, from deleting one unit at a time.
pub(crate) fn jackknife(statistic: &Statistic<'_>, units: &Units) -> Result<Spread> {
    units.check_several()?;
    let scores = match by_fast_path(statistic, units) {
        Some(scores) if scores.iter().all(|score| score.is_finite()) => scores,
        _ => by_rescoring(statistic, units)?,
    };
    Ok(Spread::of_deletions(&scores))
}

/// Deletes a row from each repeat in turn and averages over the repeats, so that copies of one
/// repeat give what it gives alone.
fn by_fast_path(statistic: &Statistic<'_>, units: &Units) -> Option<Vec<f64>> {
    if units.are_single() {
        return statistic.without_each_of(None);
    }
    if units.kind != Kind::Row {
        return None;
    }
    let mut repeats: Vec<Vec<usize>> = Vec::new();
    let mut seen = vec![0; units.count];
    for (at, &unit) in units.of.iter().enumerate() {
        if weight(&statistic.sample, at) > 0.0 {
            let repeat = &mut seen[unit as usize];
            repeats.resize_with(repeats.len().max(*repeat + 1), Vec::new);
            repeats[*repeat].push(at);
            *repeat += 1;
        }
    }
    if repeats.iter().any(|rows| rows.len() != units.count) {
        return None;
    }
    let mut scores = vec![0.0; units.count];
    for rows in &repeats {
        for (&at, score) in rows.iter().zip(statistic.without_each_of(Some(rows))?) {
            scores[units.of[at] as usize] += score / repeats.len() as f64;
        }
    }
    Some(scores)
}

/// The statistic without each unit, where it is defined. Units may be merged, into `most` at most.
pub(crate) fn deletions(
    statistic: &Statistic<'_>,
    units: &Units,
    most: usize,
) -> Result<Vec<Option<f64>>> {
    let finite = |score: f64| score.is_finite().then_some(score);
    if let Some(scores) = by_fast_path(statistic, units) {
        return Ok(scores.into_iter().map(finite).collect());
    }
    let scores = rescored(statistic, units, most)?.into_iter();
    Ok(scores.map(|score| score.ok().and_then(finite)).collect())
}

fn rescored(
    statistic: &Statistic<'_>,
    units: &Units,
    most: usize,
) -> Result<Vec<mlval_metrics::Result<f64>>> {
    let affordable = (ROW_VISITS / units.of.len()).max(FEWEST_DELETIONS);
    let units = units.merged(&statistic.sample, most.min(affordable));
    if let Some(scores) = statistic.without_each_unit(&units) {
        return Ok(scores.into_iter().map(Ok).collect());
    }
    let rescore = statistic.resampler()?;
    Ok((0..units.count as u32)
        .into_par_iter()
        .map_init(Vec::new, |counts, deleted| {
            counts.clear();
            counts.extend(units.of.iter().map(|&unit| u32::from(unit != deleted)));
            rescore(counts)
        })
        .collect())
}

fn by_rescoring(statistic: &Statistic<'_>, units: &Units) -> Result<Vec<f64>> {
    let scores = rescored(statistic, units, usize::MAX)?;
    let fragile = |reason: &dyn std::fmt::Display| {
        Error::Undefined(format!(
            "the score rests on one {}: without it, {reason}",
            units.noun()
        ))
    };
    scores
        .into_iter()
        .map(|score| match score {
            Ok(score) if score.is_finite() => Ok(score),
            Ok(score) => Err(fragile(&format_args!("it is {score}"))),
            Err(error) if error.is_undefined() => Err(fragile(&error)),
            Err(error) => Err(error.into()),
        })
        .collect()
}
