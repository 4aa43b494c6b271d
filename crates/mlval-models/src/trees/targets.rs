//! The targets and weights of the rows that take part.

use mlval_core::{Error, Result, Training};
use mlval_data::Target;

/// A row's number leaves one of its 32 bits free, to mark the side of a split.
const MOST_ROWS: usize = i32::MAX as usize;

/// A lighter row counts as this share of the heaviest, so that a product of three weights is not 0.
const LIGHTEST: f64 = 1e-80;

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// A number, or the index of a class.
    pub target: f64,
    pub weight: f64,
}

impl Row {
    /// Adding 2⁵² leaves the index in the lowest bits, sooner than a cast would.
    #[inline(always)]
    pub fn class(&self) -> usize {
        (self.target + (1_u64 << 52) as f64).to_bits() as u32 as usize
    }
}

/// Each training row's place among the rows of positive weight, or `None` if it has weight 0.
pub(super) type Numbering = [Option<u32>];

pub(super) fn read(train: &Training) -> Result<(Vec<Row>, Box<Numbering>)> {
    if train.rows() > MOST_ROWS {
        return Err(Error::fit(format!(
            "a tree takes at most {} rows, but was given {}; fit it on a sample",
            MOST_ROWS,
            train.rows()
        )));
    }
    let target = |row: usize| match train.target() {
        Target::Classes { codes, .. } => f64::from(codes[row]),
        Target::Values(values) => values[row],
    };
    let weights = train.weights();
    let unit = weights.map_or(1.0, |weights| unit_for(weights.iter().copied()));
    let mut rows = Vec::with_capacity(train.rows());
    let number = |row: usize| {
        let weight = weights.map_or(1.0, |weights| weights[row]);
        (weight > 0.0).then(|| {
            let (target, weight) = (target(row), (weight / unit).max(LIGHTEST));
            rows.push(Row { target, weight });
            rows.len() as u32 - 1
        })
    };
    let numbering = (0..train.rows()).map(number).collect();
    Ok((rows, numbering))
}

/// A power of two near the largest magnitude. Dividing by it is exact, and makes squares safe.
pub(super) fn unit_for(values: impl Iterator<Item = f64>) -> f64 {
    let exponent = |value: f64| value.to_bits() & f64::INFINITY.to_bits();
    f64::from_bits(
        values
            .map(exponent)
            .fold(f64::MIN_POSITIVE.to_bits(), u64::max),
    )
}
