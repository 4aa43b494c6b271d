//! Small statistics on slices.

use mlval_split::derive_seed;

/// At most `most` places below `count`, in order: one from each of as many equal stretches.
pub fn spread(count: usize, most: usize, seed: u64) -> Vec<usize> {
    let taken = count.min(most);
    let pick = |stretch: usize| {
        let [start, end] = [stretch, stretch + 1].map(|s| s * count / taken);
        start + (derive_seed(seed, stretch as u64) % (end - start) as u64) as usize
    };
    (0..taken).map(pick).collect()
}

/// The same bits for equal cells, and for all missing ones, which sort last.
pub fn canonical(cell: f64) -> f64 {
    if cell.is_nan() {
        f64::NAN.abs()
    } else {
        cell + 0.0
    }
}

pub fn same(a: f64, b: f64) -> bool {
    a == b || (a.is_nan() && b.is_nan())
}

pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted: Vec<f64> = values.iter().map(|&value| canonical(value)).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted
}

pub fn distinct(values: &[f64]) -> usize {
    runs(&sorted(values))
}

/// The number of stretches of equal values.
pub fn runs(values: &[f64]) -> usize {
    values.chunk_by(|&a, &b| same(a, b)).count()
}

pub fn is_monotone(values: &[f64]) -> bool {
    values.is_sorted() || values.iter().rev().is_sorted()
}

/// Each value with its place, in order of value and then of place.
pub fn ordered(values: &[f64]) -> Vec<(f64, usize)> {
    let mut pairs: Vec<(f64, usize)> = values.iter().map(|&v| canonical(v)).zip(0..).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    pairs
}

/// The stretches of equal values in what [`ordered`] gave.
pub fn ties(ordered: &[(f64, usize)]) -> impl Iterator<Item = &[(f64, usize)]> {
    ordered.chunk_by(|a, b| same(a.0, b.0))
}

/// Ties share their mean rank.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let (mut ranks, mut before) = (vec![0.0; values.len()], 0);
    for tie in ties(&ordered(values)) {
        let rank = before as f64 + tie.len() as f64 / 2.0;
        tie.iter().for_each(|&(_, place)| ranks[place] = rank);
        before += tie.len();
    }
    ranks
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    ndarray::aview1(a).dot(&ndarray::aview1(b))
}

/// Centred and of length 1. It is all NaN if the values are constant or any is missing.
pub fn unit(values: &[f64]) -> Vec<f64> {
    let mean = mean(values);
    let mut centred: Vec<f64> = values.iter().map(|value| value - mean).collect();
    let varies = values.iter().any(|&value| value != values[0]);
    let length = if varies {
        dot(&centred, &centred).sqrt()
    } else {
        f64::NAN
    };
    centred.iter_mut().for_each(|value| *value /= length);
    centred
}

pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    dot(&unit(a), &unit(b))
}
