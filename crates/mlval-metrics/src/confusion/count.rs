//! Counts the pairs of labels of any type, at the speed of counting small integers.

use std::collections::{BTreeMap, HashMap};
use std::hash::{Hash, Hasher};
use std::ops::{AddAssign, Range};

use crate::support::run_chunks;
use crate::{Label, Truth};

/// The weight of each pair of a true and a predicted label that occurs.
pub(super) fn count_pairs<'a, L: Label>(
    truth: &Truth<'a, L>,
    predicted: &'a [L],
) -> BTreeMap<(&'a L, &'a L), f64> {
    let labels = truth.values;
    let chunks = run_chunks(predicted.len(), |rows: Range<usize>| {
        let (labels, predicted) = (&labels[rows.clone()], &predicted[rows.clone()]);
        match truth.weights {
            None => count(labels, predicted, std::iter::repeat(1_u32)),
            Some(weights) => count(labels, predicted, weights[rows].iter().copied()),
        }
    });
    let mut cells = BTreeMap::new();
    for (pair, weight) in chunks
        .into_iter()
        .flatten()
        .filter(|&(_, weight)| weight > 0.0)
    {
        *cells.entry(pair).or_default() += weight;
    }
    cells
}

/// The first pair to reach a slot of a small table keeps it; pairs that collide go to a map.
fn count<'a, L: Label, W>(
    truth: &'a [L],
    predicted: &'a [L],
    weights: impl Iterator<Item = W>,
) -> Vec<((&'a L, &'a L), f64)>
where
    W: Copy + Default + PartialEq + AddAssign + Into<f64>,
{
    let mask = truth.len().next_power_of_two().min(4096) - 1;
    // A slot with no weight is free, whichever pair it names.
    let mut slots = vec![((&truth[0], &predicted[0]), W::default()); mask + 1];
    let mut collided = HashMap::new();
    for (pair, weight) in truth.iter().zip(predicted).zip(weights) {
        let mut position = Position(0);
        pair.hash(&mut position);
        let slot = &mut slots[position.0 as usize & mask];
        if slot.0 == pair {
            slot.1 += weight;
        } else {
            place(slot, &mut collided, pair, weight);
        }
    }
    let used = slots.into_iter().filter(|slot| slot.1 != W::default());
    used.chain(collided)
        .map(|(pair, weight)| (pair, weight.into()))
        .collect()
}

#[cold]
fn place<P: Hash + Eq, W: Default + PartialEq + AddAssign>(
    slot: &mut (P, W),
    collided: &mut HashMap<P, W>,
    pair: P,
    weight: W,
) {
    if slot.1 == W::default() {
        *slot = (pair, weight);
    } else {
        *collided.entry(pair).or_default() += weight;
    }
}

/// Reads its input as the digits of a number, so that small integers never collide.
struct Position(u64);

impl Hasher for Position {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u16(&mut self, digit: u16) {
        self.write_u64(digit.into());
    }

    #[inline]
    fn write_u32(&mut self, digit: u32) {
        self.write_u64(digit.into());
    }

    #[inline]
    fn write_usize(&mut self, digit: usize) {
        self.write_u64(digit as u64);
    }

    #[inline]
    fn write_u64(&mut self, digit: u64) {
        self.0 = self.0.wrapping_mul(61).wrapping_add(digit);
    }
}
