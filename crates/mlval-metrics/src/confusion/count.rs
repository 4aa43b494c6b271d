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
            None => count(labels, predicted, |_| 1_u32),
            Some(weights) => count(labels, predicted, |at| weights[rows.start + at]),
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

struct Slot<'a, L, W> {
    truth: &'a L,
    predicted: &'a L,
    /// A slot with no weight is free, whichever labels it names.
    weight: W,
}

/// The first pair to reach a slot of a small table keeps it; pairs that collide go to a map.
fn count<'a, L: Label, W>(
    truth: &'a [L],
    predicted: &'a [L],
    weight: impl Fn(usize) -> W,
) -> Vec<((&'a L, &'a L), f64)>
where
    W: Copy + Default + PartialEq + AddAssign + Into<f64>,
{
    let free = |_| Slot {
        truth: &truth[0],
        predicted: &predicted[0],
        weight: W::default(),
    };
    let mut slots: Vec<_> = (0..truth.len().next_power_of_two().min(4096))
        .map(free)
        .collect();
    let mut collided = HashMap::new();
    let mut next = 0;
    while let Some((row, slot)) = count_known(&mut slots, truth, predicted, next, &weight) {
        let (truth, predicted, weight) = (&truth[row], &predicted[row], weight(row));
        if slots[slot].weight == W::default() {
            slots[slot] = Slot {
                truth,
                predicted,
                weight,
            };
        } else {
            *collided.entry((truth, predicted)).or_default() += weight;
        }
        next = row + 1;
    }
    let used = slots.into_iter().filter(|slot| slot.weight != W::default());
    let pairs = used
        .map(|slot| ((slot.truth, slot.predicted), slot.weight))
        .chain(collided);
    pairs.map(|(pair, weight)| (pair, weight.into())).collect()
}

/// Counts rows until one finds other labels in its slot, and returns that row and slot. The loop
/// makes no call, so that it stays in registers.
#[inline(never)]
fn count_known<L: Label, W: AddAssign>(
    slots: &mut [Slot<'_, L, W>],
    truth: &[L],
    predicted: &[L],
    first: usize,
    weight: impl Fn(usize) -> W,
) -> Option<(usize, usize)> {
    let mask = slots.len().checked_sub(1)?;
    for row in first..truth.len().min(predicted.len()) {
        let mut position = Position(0);
        (&truth[row], &predicted[row]).hash(&mut position);
        let at = position.0 as usize & mask;
        let slot = &mut slots[at];
        if *slot.truth != truth[row] || *slot.predicted != predicted[row] {
            return Some((row, at));
        }
        slot.weight += weight(row);
    }
    None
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
