//! Hands a node's rows and lanes to its children, in place and in order.

use rayon::prelude::*;

use super::lane::{self, Entry, Lane};
use crate::trees::targets::Row;

/// The bit of a destination that marks the right child.
const RIGHT: u32 = 1 << 31;

/// Buffers that serve node after node.
#[derive(Default)]
pub(super) struct Partition {
    /// Each row's child, and its place there.
    destinations: Vec<u32>,
    spare_rows: Vec<Row>,
    spare_entries: Vec<Entry>,
}

impl Partition {
    /// Parts the first `taken` entries of `lane` from the other rows. The lower values go left.
    pub fn rows<'a>(
        &mut self,
        rows: &'a mut [Row],
        lane: &Lane<'_>,
        taken: usize,
    ) -> [&'a mut [Row]; 2] {
        let rest = if lane.scale.descending { 0 } else { RIGHT };
        self.destinations.clear();
        self.destinations.resize(rows.len(), rest);
        for entry in &lane.entries[..taken] {
            self.destinations[entry.row as usize] = rest ^ RIGHT;
        }
        let mut rights = 0;
        for (destination, row) in self.destinations.iter_mut().zip(0..) {
            let is_right = *destination / RIGHT;
            *destination |= std::hint::select_unpredictable(is_right == 1, rights, row - rights);
            rights += is_right;
        }
        let destinations = &self.destinations[..];
        let route = |index: usize, row| (row, destinations[index] >= RIGHT);
        let lefts = part(rows, &mut self.spare_rows, route);
        rows.split_at_mut(lefts).into()
    }

    /// Parts the lanes as the [`rows`](Self::rows) were. `growing` holds the number of rows of
    /// each child that needs lanes.
    pub fn lanes<'a>(
        &mut self,
        mut lanes: Vec<Lane<'a>>,
        growing: [Option<usize>; 2],
    ) -> [Vec<Lane<'a>>; 2] {
        if growing == [None; 2] {
            return Default::default();
        }
        let destinations = &self.destinations[..];
        let part_lane = |lane: &mut Lane<'_>, spare: &mut Vec<Entry>| {
            part(lane.entries, spare, |_, entry| {
                let destination = destinations[entry.row as usize];
                let row = destination & !RIGHT;
                (Entry { row, ..entry }, destination >= RIGHT)
            })
        };
        let shared: Option<Vec<usize>> = lane::per_task(&lanes).map(|count| {
            let lanes = lanes.par_iter_mut().with_min_len(count);
            let lefts = lanes.map_init(Vec::new, |spare, lane| part_lane(lane, spare));
            lefts.collect()
        });
        let mut children = growing.map(|rows| Vec::with_capacity(rows.map_or(0, |_| lanes.len())));
        for (index, mut lane) in lanes.into_iter().enumerate() {
            let lefts = match &shared {
                Some(lefts) => lefts[index],
                None => part_lane(&mut lane, &mut self.spare_entries),
            };
            let halves: [_; 2] = lane.entries.split_at_mut(lefts).into();
            for (side, entries) in halves.into_iter().enumerate() {
                if let Some(lane) = growing[side].and_then(|n| Lane::new(lane.scale, entries, n)) {
                    children[side].push(lane);
                }
            }
        }
        children
    }
}

/// A stable partition that returns the size of the left part. `route` rewrites an item and says
/// whether it goes right.
#[inline]
fn part<T: Copy + Default>(
    items: &mut [T],
    spare: &mut Vec<T>,
    route: impl Fn(usize, T) -> (T, bool),
) -> usize {
    if spare.len() < items.len() {
        spare.resize(items.len(), T::default());
    }
    let spare = &mut spare[..items.len()];
    let mut rights = 0;
    for index in 0..items.len() {
        // Writing to both sides and keeping one avoids an unpredictable branch.
        let (item, is_right) = route(index, items[index]);
        items[index - rights] = item;
        spare[rights] = item;
        rights += usize::from(is_right);
    }
    let lefts = items.len() - rights;
    items[lefts..].copy_from_slice(&spare[..rights]);
    lefts
}
