//! Metrics of the order of the scores.
//!
//! Each is an area under a curve of two sides. With more than two classes it is the mean over
//! several contests between two sides, of those in which both sides have rows.

use crate::curve::sweep::{Entry, Sides, sort};
use crate::error::{ONE_CLASS, finite, ratio};
use crate::support::{add, others, pick, reweighting, with_buffer};
use crate::view::Scored;
use crate::{Float, Info, Metric, Resampler, Result, Sample, Truth};

pub(crate) use super::contest::Scheme;
use super::contest::each_contest;
use super::{Describe, implement_metric};

/// An area under a curve. Entries come sorted, and `weight` takes an entry's row.
pub(crate) trait Area: Describe + Copy + Send + Sync {
    /// What a resampler keeps of the sorted entries.
    type Prepared: Send + Sync;

    fn area(entries: &[Entry], weight: impl Fn(usize) -> f64) -> Result<(f64, Sides)>;

    /// The area without each entry; NaN where a side is left empty.
    fn without_each(entries: &[Entry], weight: impl Fn(usize) -> f64) -> Vec<f64>;

    fn prepare(entries: Vec<Entry>) -> Self::Prepared;

    fn prepared_area(
        prepared: &Self::Prepared,
        weight: impl Fn(usize) -> f64,
    ) -> Result<(f64, Sides)>;

    /// The area of entries in any order.
    fn unsorted_area(
        length: usize,
        entry: impl Fn(usize) -> Entry + Sync,
        weights: Option<&[f64]>,
    ) -> Result<(f64, Sides)> {
        sort_and_sweep::<Self>(length, entry, weights)
    }

    fn of_slices(truth: Truth<'_, bool>, scores: &[impl Float]) -> Result<f64> {
        truth.check_scores(scores)?;
        let sides = &truth.values[..scores.len()];
        let entry = move |row: usize| Entry::new(row, sides[row], scores[row].into());
        Ok(Self::unsorted_area(scores.len(), entry, truth.weights)?.0)
    }
}

pub(crate) fn sort_and_sweep<A: Area>(
    length: usize,
    entry: impl Fn(usize) -> Entry,
    weights: Option<&[f64]>,
) -> Result<(f64, Sides)> {
    with_buffer(length, |entries| {
        entries
            .iter_mut()
            .enumerate()
            .for_each(|(at, slot)| *slot = entry(at));
        sort(entries);
        A::area(entries, |row| weights.map_or(1.0, |weights| weights[row]))
    })
}

pub(crate) trait Ranking: Metric {
    type Area: Area;

    fn scheme(&self) -> Scheme;
}

impl<A: Area + Metric> Ranking for A {
    type Area = A;

    fn scheme(&self) -> Scheme {
        Scheme::Macro
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WithScheme<A>(pub A, pub Scheme);

impl<A: Area> Describe for WithScheme<A> {
    fn describe(&self) -> Info {
        let mut info = self.0.describe();
        for (name, _) in Scheme::NAMED.iter().filter(|(_, scheme)| *scheme == self.1) {
            info.name = format!("{} average={name}", info.name);
        }
        info
    }
}

impl<A: Area> Ranking for WithScheme<A> {
    type Area = A;

    fn scheme(&self) -> Scheme {
        self.1
    }
}

implement_metric!(ranking: WithScheme<A> where A: Area);

/// The running mean over the contests.
struct Mean {
    scheme: Scheme,
    binary: bool,
    sums: [f64; 2],
    last: Result<f64>,
}

impl Mean {
    fn new(scored: &Scored<'_>, scheme: Scheme) -> Self {
        Self {
            scheme,
            binary: scored.positive.is_some(),
            sums: [0.0; 2],
            last: Err(ONE_CLASS),
        }
    }

    /// Returns what the contest added.
    fn add(&mut self, area: Result<(f64, Sides)>) -> [f64; 2] {
        let terms = area.as_ref().map_or([0.0; 2], |(area, sides)| {
            self.scheme.terms(*area, sides.positives)
        });
        self.sums = add(self.sums, terms);
        self.last = area.map(|(area, _)| area);
        terms
    }

    fn finish(self) -> Result<f64> {
        if self.binary {
            self.last
        } else {
            ratio(self.sums[0], self.sums[1], ONE_CLASS)
        }
    }
}

pub(crate) fn score<M: Ranking>(metric: &M, sample: &Sample<'_>) -> Result<f64> {
    let scored = sample.scores_for(metric)?;
    let mut mean = Mean::new(&scored, metric.scheme());
    each_contest(&scored, sample.len(), metric.scheme(), |contest| {
        mean.add(M::Area::unsorted_area(
            contest.length,
            |at| contest.entry(at),
            sample.weights,
        ));
    });
    mean.finish()
}

pub(crate) fn without_each_row<M: Ranking>(metric: &M, sample: &Sample<'_>) -> Result<Vec<f64>> {
    let (scored, scheme) = (sample.scores_for(metric)?, metric.scheme());
    let weight = |row| sample.weight(row);
    if scored.positive.is_some() {
        let mut scores = vec![f64::NAN; sample.len()];
        each_contest(&scored, sample.len(), scheme, |contest| {
            let entries = contest.sorted();
            for (entry, area) in entries.iter().zip(M::Area::without_each(&entries, weight)) {
                scores[entry.row()] = finite(area).map_or(f64::NAN, |area| area.clamp(0.0, 1.0));
            }
        });
        return Ok(scores);
    }
    let mut mean = Mean::new(&scored, scheme);
    // For each row, the terms of the contests that it is in: with it, and without it.
    let mut changes = vec![([0.0; 2], [0.0; 2]); sample.len()];
    each_contest(&scored, sample.len(), scheme, |contest| {
        let entries = contest.sorted();
        let whole = mean.add(M::Area::area(&entries, weight));
        let areas = M::Area::without_each(&entries, weight);
        let positive = |entry: Entry| pick(entry.is_positive(), weight(entry.row()), 0.0);
        let positives = (scheme == Scheme::Weighted)
            .then(|| others::summed(entries.len(), |at| [positive(entries[at])]));
        for (at, (entry, area)) in entries.iter().zip(areas).enumerate() {
            let positives = positives.as_ref().map_or(0.0, |others| others[at][0]);
            let (with, without) = &mut changes[entry.row()];
            *with = add(*with, whole);
            *without = add(*without, scheme.terms(area, positives));
        }
    });
    let replace = |(with, without): ([f64; 2], [f64; 2])| {
        let [sum, total] = [0, 1].map(|at| mean.sums[at] - with[at] + without[at]);
        ratio(sum, total, ONE_CLASS).map_or(f64::NAN, |area| area.clamp(0.0, 1.0))
    };
    Ok(changes.into_iter().map(replace).collect())
}

pub(crate) fn resampler<'a, M: Ranking>(
    metric: &'a M,
    sample: &Sample<'a>,
) -> Result<Resampler<'a>> {
    let (scored, scheme) = (sample.scores_for(metric)?, metric.scheme());
    let mut contests = Vec::new();
    each_contest(&scored, sample.len(), scheme, |contest| {
        contests.push(M::Area::prepare(contest.sorted()))
    });
    Ok(reweighting(sample, move |drawn| {
        let mut mean = Mean::new(&scored, scheme);
        for contest in &contests {
            mean.add(M::Area::prepared_area(contest, |row| drawn.weight(row)));
        }
        mean.finish()
    }))
}
