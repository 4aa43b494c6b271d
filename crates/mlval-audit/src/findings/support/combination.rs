//! A search for two or three columns whose weighted sum is the target.

use std::collections::HashMap;

use super::numbers::{dot, sorted, unit};

const MOST_TERMS: usize = 3;
/// The share of the target's variance that may be left, for rounding.
const MOST_UNEXPLAINED: f64 = 1e-4;
/// Starting from every column finds differences whose parts say nothing alone. Each start costs
/// a pass over the columns, so wide data get only the likeliest.
const MOST_STARTS: usize = 48;

/// The columns, in order, and the share of the target's variance that they explain.
pub fn find(columns: &[(usize, Vec<f64>)], target: &[f64]) -> Option<(Vec<usize>, f64)> {
    let target = unit(target);
    let units = columns.iter().map(|(place, values)| (*place, unit(values)));
    let (places, units): (Vec<usize>, Vec<Vec<f64>>) = units
        .filter(|(_, unit)| dot(unit, &target).is_finite())
        .unzip();
    let with_target: Vec<f64> = units.iter().map(|unit| dot(unit, &target)).collect();
    let mut starts: Vec<usize> = (0..units.len()).collect();
    starts.sort_by(|&a, &b| with_target[b].abs().total_cmp(&with_target[a].abs()));

    let mut search = Search {
        units: &units,
        with_target,
        products: HashMap::new(),
    };
    let (terms, left) = (starts.into_iter().take(MOST_STARTS))
        .filter_map(|start| search.grow(start))
        .filter(|(terms, _)| fits_typical_rows(terms, &units, &target))
        .min_by_key(|(terms, _)| terms.len())?;
    let mut found: Vec<usize> = terms.into_iter().map(|term| places[term]).collect();
    found.sort_unstable();
    Some((found, 1.0 - left.max(0.0)))
}

struct Search<'a> {
    units: &'a [Vec<f64>],
    with_target: Vec<f64>,
    /// The rows of the correlation matrix that have been needed.
    products: HashMap<usize, Vec<f64>>,
}

impl Search<'_> {
    /// Forward selection, as a pivoted Cholesky factorisation of the correlations.
    fn grow(&mut self, start: usize) -> Option<(Vec<usize>, f64)> {
        let units = self.units;
        let (mut with_target, mut lengths) = (self.with_target.clone(), vec![1.0; units.len()]);
        let (mut terms, mut factors) = (vec![start], Vec::<Vec<f64>>::new());
        loop {
            let term = terms[terms.len() - 1];
            let length = f64::sqrt(lengths[term]);
            let explained = with_target[term] / length;
            let before: f64 = factors
                .iter()
                .map(|factor| factor[units.len()].powi(2))
                .sum();
            let left = 1.0 - before - explained.powi(2);
            if left < MOST_UNEXPLAINED {
                return Some((terms, left));
            } else if terms.len() == MOST_TERMS {
                return None;
            }
            let products = (self.products.entry(term))
                .or_insert_with(|| units.iter().map(|unit| dot(unit, &units[term])).collect());
            let mut factor = Vec::with_capacity(units.len() + 1);
            for (other, product) in products.iter().enumerate() {
                let shared: f64 = factors.iter().map(|f| f[other] * f[term]).sum();
                let part = (product - shared) / length;
                with_target[other] -= part * explained;
                lengths[other] -= part * part;
                factor.push(part);
            }
            // The target is the factor's last column.
            factor.push(explained);
            factors.push(factor);
            let gain = |other: usize| with_target[other].powi(2) / lengths[other];
            let free = (0..units.len()).filter(|&other| lengths[other] > 1e-10);
            terms.push(free.max_by(|&a, &b| gain(a).total_cmp(&gain(b)))?);
        }
    }
}

/// One huge row can hold nearly all the variance, and any column that shares it explains that.
fn fits_typical_rows(terms: &[usize], units: &[Vec<f64>], target: &[f64]) -> bool {
    let remove = |from: &mut Vec<f64>, axis: &Vec<f64>| {
        let weight = dot(from, axis);
        from.iter_mut()
            .zip(axis)
            .for_each(|(value, a)| *value -= weight * a);
    };
    let (mut residuals, mut axes) = (target.to_vec(), Vec::new());
    for &term in terms {
        let mut axis = units[term].clone();
        axes.iter().for_each(|earlier| remove(&mut axis, earlier));
        axes.push(unit(&axis));
        remove(&mut residuals, &axes[axes.len() - 1]);
    }
    let middle_range = |values: &[f64]| {
        let sorted = sorted(values);
        sorted[sorted.len() * 9 / 10] - sorted[sorted.len() / 10]
    };
    middle_range(&residuals) <= 0.02 * middle_range(target) + 1e-9
}
