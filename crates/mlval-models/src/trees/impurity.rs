//! What a node predicts, and how much a split of it would gain.

use std::hint::select_unpredictable;

use super::targets::{Row, unit_for};

/// One node's targets, in the form that makes a sweep along a lane cheapest.
/// The buffers serve node after node.
#[derive(Default)]
pub(super) struct Impurity {
    has_classes: bool,
    /// The weight of the node.
    pub total: f64,
    /// The weight of each row, unless all are 1.
    pub weights: Option<Vec<f64>>,
    /// The weight of each class of the data set.
    by_class: Vec<f64>,
    /// The weight of each class that the node holds.
    present: Vec<f64>,
    /// Each class's place in `present`.
    place_of: Vec<u32>,
    /// With three classes or more, each row's place in `present`.
    places: Vec<u32>,
    /// Otherwise, each row's weighted distance from the mean, in any unit.
    residuals: Vec<f64>,
    mean: Mean,
}

/// The mean is `(first + shift) * unit`. Kept apart, the terms neither overflow nor lose small
/// differences beside a large offset.
#[derive(Clone, Copy, Default)]
struct Mean {
    unit: f64,
    first: f64,
    shift: f64,
}

pub(super) enum Criterion<'a> {
    /// Also serves two classes, whose Gini impurity is twice the variance of a 0/1 target.
    SquaredError { residuals: &'a [f64] },
    Gini {
        places: &'a [u32],
        totals: &'a [f64],
    },
}

impl Impurity {
    pub fn new(has_classes: bool, weighted: bool) -> Self {
        Self {
            has_classes,
            weights: weighted.then(Vec::new),
            ..Self::default()
        }
    }

    /// Moves on to the node of these `rows`, and writes its class shares or its mean over zeros.
    pub fn summarise(&mut self, rows: &[Row], output: &mut [f64]) {
        if self.has_classes {
            add_class_weights(rows, output);
            output.clone_into(&mut self.by_class);
            self.total = output.iter().sum();
            output.iter_mut().for_each(|share| *share /= self.total);
        } else {
            let unit = unit_for(rows.iter().map(|row| row.target));
            let first = rows[0].target / unit;
            let (total, sum) = rows.iter().fold((0.0, 0.0), |(total, sum), row| {
                let distance = row.target * unit.recip() - first;
                (total + row.weight, sum + row.weight * distance)
            });
            let shift = sum / total;
            (self.total, self.mean) = (total, Mean { unit, first, shift });
            output[0] = ((first + shift) * unit).clamp(f64::MIN, f64::MAX);
        }
    }

    /// Makes the node just summarised ready for [`criterion`](Self::criterion).
    pub fn prepare(&mut self, rows: &[Row]) {
        if let Some(weights) = &mut self.weights {
            weights.clear();
            weights.extend(rows.iter().map(|row| row.weight));
        }
        self.residuals.clear();
        self.places.clear();
        if !self.has_classes {
            let Mean { unit, first, shift } = self.mean;
            let residual = |row: &Row| row.weight * (row.target * unit.recip() - first - shift);
            return self.residuals.extend(rows.iter().map(residual));
        }
        self.present.clear();
        self.place_of.clear();
        for &weight in &self.by_class {
            self.place_of.push(self.present.len() as u32);
            self.present.extend((weight > 0.0).then_some(weight));
        }
        if let [first, second] = self.present[..] {
            // In this unit, sums over rows of whole weights are exact.
            let unit = unit_for([self.total].into_iter());
            let (own, other) = (second / unit, -first / unit);
            let class = self
                .by_class
                .iter()
                .take_while(|&&weight| weight == 0.0)
                .count() as f64;
            let residual =
                |row: &Row| row.weight * select_unpredictable(row.target == class, own, other);
            self.residuals.extend(rows.iter().map(residual));
        } else {
            let place_of = &self.place_of[..];
            self.places
                .extend(rows.iter().map(|row| place_of[row.class()]));
        }
    }

    pub fn rows(&self) -> usize {
        self.residuals.len().max(self.places.len())
    }

    pub fn criterion(&self) -> Criterion<'_> {
        let (residuals, places, totals) = (&self.residuals, &self.places, &self.present);
        match places.is_empty() {
            true => Criterion::SquaredError { residuals },
            false => Criterion::Gini { places, totals },
        }
    }
}

fn add_class_weights(rows: &[Row], by_class: &mut [f64]) {
    // These sums stay in registers, where no row waits for the last one's store.
    if let [first, second] = by_class {
        let terms = |row: &Row| [row.weight * (1.0 - row.target), row.weight * row.target];
        let add = |a: [f64; 2], b: [f64; 2]| [a[0] + b[0], a[1] + b[1]];
        let (fours, rest) = rows.as_chunks();
        let fours = fours
            .iter()
            .map(|[a, b, c, d]| add(add(terms(a), terms(b)), add(terms(c), terms(d))));
        [*first, *second] = rest.iter().map(terms).fold(fours.fold([0.0; 2], add), add);
    } else {
        for row in rows {
            by_class[row.class()] += row.weight;
        }
    }
}
