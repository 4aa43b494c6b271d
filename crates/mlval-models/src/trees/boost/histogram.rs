//! Adds up a node's gradients for every split that it could make.

use super::WORK_PER_TASK;
use super::direct::Blocks;
use super::gradients::Pair;
use super::lanes::{self, Lane, Member};
use crate::trees::bins::{Binned, MAX_BINS};

/// The most lanes that are added up in one pass over the rows. Their sums fill the nearest cache.
const WIDEST: usize = 20;

/// A lane's sums, and a cache line more, so that equal slots of all lanes do not evict each other.
type Sums = [Pair; MAX_BINS + 8];

/// Fewer rows do not repay a second set of sums.
const ROWS_PER_TASK: usize = 1 << 14;

/// The training rows as bins.
///
/// A *cut* parts one column after one of its bins. A *histogram* holds the sum of the rows to the
/// left of each cut, so that a sibling's needs only a subtraction before it is searched.
pub(super) struct Table {
    columns: Vec<Binned>,
    groups: Vec<Group>,
    pub blocks: Blocks,
    /// Each cut's column and last bin on the left.
    cuts: Vec<(u32, u8)>,
    rows: usize,
    lanes: usize,
}

/// Up to [`WIDEST`] lanes.
struct Group {
    /// One row after another.
    slots: Vec<u8>,
    lanes: Vec<Vec<Member>>,
    cuts: usize,
}

/// Sends a row to the left if its code is at most `bin`, or its cell at most `threshold`.
pub(super) struct Cut<'a> {
    pub column: u32,
    pub threshold: f64,
    pub codes: &'a [u8],
    pub bin: u8,
}

/// The rows of a node, the pairs of all rows, and the sum of the node's.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub rows: &'a [u32],
    pub pairs: &'a [Pair],
    pub total: Pair,
}

impl Table {
    pub fn new(columns: Vec<Binned>, rows: usize) -> Self {
        let mut packed = lanes::pack(&columns);
        let members = packed.iter().flat_map(|lane| &lane.members);
        let cuts =
            |&Member { column, bins, .. }| (0..bins - 1).map(move |b| (column as u32, b as u8));
        let cuts: Vec<_> = members.flat_map(cuts).collect();
        let lanes = packed.len();
        let firsts = cuts.iter().zip(0..).filter(|&(&(_, bin), _)| bin == 0);
        let firsts = firsts.map(|(&(column, _), place)| (&columns[column as usize], place));
        let blocks = Blocks::new(firsts.collect(), lanes);
        let width = lanes.div_ceil(lanes.div_ceil(WIDEST).max(1)).max(1);
        let groups = packed.chunks_mut(width).map(Group::new).collect();
        Self {
            columns,
            groups,
            blocks,
            cuts,
            rows,
            lanes,
        }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    /// About how many additions a histogram of so many rows takes.
    pub fn work(&self, rows: usize) -> usize {
        rows * self.lanes + self.cuts.len()
    }

    /// The cut at one place of a histogram.
    pub fn cut(&self, place: usize) -> Cut<'_> {
        let (column, bin) = self.cuts[place];
        let Binned { thresholds, codes } = &self.columns[column as usize];
        Cut {
            column,
            threshold: thresholds[usize::from(bin)],
            codes,
            bin,
        }
    }

    /// The histogram of `rows`, whose pairs add up to `total`.
    pub fn histogram(&self, rows: &[u32], pairs: &[Pair], total: Pair) -> Vec<Pair> {
        if rows.len() >= 2 * ROWS_PER_TASK && self.groups.len() == 1 {
            // A histogram is linear in the total, so either half may have all of it.
            let (first, second) = rows.split_at(rows.len() / 2);
            let (mut sum, more) = rayon::join(
                || self.histogram(first, pairs, total),
                || self.histogram(second, pairs, 0),
            );
            sum.iter_mut()
                .zip(more)
                .for_each(|(sum, more)| *sum += more);
            return sum;
        }
        let mut histogram = vec![0; self.cuts.len()];
        fill(&self.groups, Node { rows, pairs, total }, &mut histogram);
        histogram
    }
}

fn fill(groups: &[Group], node: Node<'_>, histogram: &mut [Pair]) {
    match groups {
        [] => {}
        [group] => group.fill(node, histogram),
        _ => {
            let work = node.rows.len() * groups.len() * WIDEST + histogram.len();
            let (first, second) = groups.split_at(groups.len() / 2);
            let (left, right) = histogram.split_at_mut(first.iter().map(|g| g.cuts).sum());
            super::join_if(
                work >= 2 * WORK_PER_TASK,
                || fill(first, node, left),
                || fill(second, node, right),
            );
        }
    }
}

impl Group {
    fn new(lanes: &mut [Lane]) -> Self {
        let mut slots = vec![0; lanes.len() * lanes[0].slots.len()];
        let width = lanes.len();
        for (place, lane) in lanes.iter_mut().enumerate() {
            let rows = slots.chunks_exact_mut(width);
            for (row, slot) in rows.zip(std::mem::take(&mut lane.slots)) {
                row[place] = slot;
            }
        }
        let members = |lane: &mut Lane| std::mem::take(&mut lane.members);
        let lanes: Vec<_> = lanes.iter_mut().map(members).collect();
        let cuts = lanes.iter().flatten().map(|member| member.bins - 1).sum();
        Self { slots, lanes, cuts }
    }

    fn fill(&self, node: Node<'_>, histogram: &mut [Pair]) {
        macro_rules! for_widths {
            ($($width:literal)*) => { [$(Self::fill_unrolled::<$width>),*] };
        }
        let by_width: [fn(&Self, Node<'_>, &mut [Pair]); WIDEST] =
            for_widths!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20);
        by_width[self.lanes.len() - 1](self, node, histogram);
    }

    fn fill_unrolled<const WIDTH: usize>(&self, node: Node<'_>, histogram: &mut [Pair]) {
        let mut sums: [Sums; WIDTH] = [[0; _]; _];
        let slots = &self.slots.as_chunks::<WIDTH>().0[..node.pairs.len()];
        for &row in node.rows {
            let (pair, slots) = (node.pairs[row as usize], &slots[row as usize]);
            for lane in 0..WIDTH {
                sums[lane][usize::from(slots[lane])] += pair;
            }
        }
        self.accumulate(&mut sums, node.total, histogram);
    }

    /// Turns the sums of the slots into the sums to the left of the cuts.
    #[inline(never)]
    fn accumulate(&self, sums: &mut [Sums], total: Pair, mut histogram: &mut [Pair]) {
        for (members, sums) in self.lanes.iter().zip(sums) {
            for member in members {
                let bins = &mut sums[member.first..][..member.bins];
                if members.len() > 1 {
                    // The lane does not record a member's commonest bin, which holds the rest.
                    bins[member.commonest] += total - bins.iter().sum::<Pair>();
                }
                let cuts;
                (cuts, histogram) = histogram.split_at_mut(member.bins - 1);
                let mut left = 0;
                for (cut, bin) in cuts.iter_mut().zip(bins) {
                    left += *bin;
                    *cut = left;
                }
            }
        }
    }
}
