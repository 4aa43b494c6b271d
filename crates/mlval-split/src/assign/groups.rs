//! Packs whole groups into parts, heaviest group first.
//!
//! A group goes where it adds least to the sum of `count² / (part's share × total)` over the parts
//! and the strata, with all rows together as one more stratum. That is Pearson's chi-squared
//! distance from a perfect split, up to a constant.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::codes::Codes;
use crate::seed::Generator;

/// A group chooses among this many of the smallest parts, so that time is not groups × parts.
const CHOICES: usize = 32;

/// Caps the table of parts × strata. The smallest strata that do not fit count only towards the
/// parts' sizes; each of them has fewer rows than one for every 16 parts.
const CELLS_PER_ROW: usize = 16;

/// Rows that must be assigned group by group.
pub(crate) struct Groups<'a> {
    group_of_row: &'a [u32],
    groups: Vec<Group>,
    holdings: Vec<Holding>,
    strata: usize,
}

#[derive(Clone)]
struct Group {
    code: u32,
    size: u32,
    /// Where the group's holdings lie in `Groups::holdings`.
    holdings: std::ops::Range<u32>,
    /// How much the group can upset the balance.
    weight: f64,
    /// The stratum that adds most to the weight.
    main_stratum: u32,
}

/// A group's rows of one stratum.
struct Holding {
    /// The stratum's rank, from the largest down.
    stratum: u32,
    count: u32,
    /// Their share of the stratum.
    share: f64,
}

impl Holding {
    fn weight(&self) -> f64 {
        f64::from(self.count) * self.share
    }
}

impl<'a> Groups<'a> {
    pub(crate) fn new(groups: &'a Codes, strata: &Codes) -> Self {
        let by_stratum = strata.members();
        let mut largest_first: Vec<usize> = (0..strata.distinct).collect();
        largest_first.sort_by_key(|&stratum| Reverse(by_stratum.get(stratum).len()));
        let mut rank_of_row = vec![0; strata.of_row.len()];
        for (rank, &stratum) in (0..).zip(&largest_first) {
            by_stratum
                .get(stratum)
                .iter()
                .for_each(|&row| rank_of_row[row] = rank);
        }
        let total = |rank: u32| by_stratum.get(largest_first[rank as usize]).len() as f64;

        let members = groups.members();
        let (mut holdings, mut held) = (Vec::new(), Vec::new());
        let describe = |code: usize| {
            held.clear();
            held.extend(members.get(code).iter().map(|&row| rank_of_row[row]));
            held.sort_unstable();
            let start = holdings.len();
            holdings.extend(held.chunk_by(u32::eq).map(|run| Holding {
                stratum: run[0],
                count: run.len() as u32,
                share: run.len() as f64 / total(run[0]),
            }));
            let own = &holdings[start..];
            let main = own.iter().max_by(|a, b| a.weight().total_cmp(&b.weight()));
            Group {
                code: code as u32,
                size: held.len() as u32,
                holdings: start as u32..holdings.len() as u32,
                weight: own.iter().map(Holding::weight).sum(),
                main_stratum: main.map_or(0, |holding| holding.stratum),
            }
        };
        let described = (0..groups.distinct).map(describe).collect();
        Self {
            group_of_row: &groups.of_row,
            groups: described,
            holdings,
            strata: strata.distinct,
        }
    }

    /// The fold of each row. There must be a group for each fold; then no fold is left empty.
    pub(crate) fn folds(&self, k: usize, generator: Option<&mut Generator>) -> Vec<u32> {
        self.pack(self.in_order(generator), &vec![1.0; k], || None)
    }

    /// The side of each row, for a few sides whose `shares` add up to 1, with a group for each.
    ///
    /// Packing alone would always put the heaviest group on the largest side, so that no seed ever
    /// tests it. The heavy groups therefore draw their sides, and the light ones restore the balance.
    pub(crate) fn sides(&self, shares: &[f64], generator: &mut Generator) -> Vec<u32> {
        let groups = self.in_order(Some(generator));
        let mut draws_left = groups.len().div_ceil(3);
        self.pack(groups, shares, || {
            draws_left = draws_left.checked_sub(1)?;
            let mut draw: f64 = generator.random();
            shares.iter().position(|share| {
                draw -= share;
                draw < 0.0
            })
        })
    }

    /// Each group in turn takes the part that `wish` names if it fits there, else its cheapest.
    fn pack(
        &self,
        groups: Vec<Group>,
        shares: &[f64],
        mut wish: impl FnMut() -> Option<usize>,
    ) -> Vec<u32> {
        let (rows, parts) = (self.group_of_row.len(), shares.len());
        let strata = self.strata.min(rows.saturating_mul(CELLS_PER_ROW) / parts);
        let cells_of = |holding: &Holding| holding.stratum as usize * parts;
        let mut counts = vec![0_u32; strata * parts];
        let mut sizes = vec![0_u32; parts];
        let mut empty_parts = parts;

        let mut open: Vec<usize> = (0..parts.min(CHOICES)).collect();
        let mut waiting: BinaryHeap<_> = (open.len()..parts)
            .map(|part| Reverse((0, 0, part)))
            .collect();
        let mut costs = vec![0.0; open.len()];
        let mut part_of_group = vec![0; self.groups.len()];

        for (turn, group) in groups.into_iter().enumerate() {
            let holdings =
                &self.holdings[group.holdings.start as usize..group.holdings.end as usize];
            let holdings = &holdings
                [..holdings.partition_point(|holding| (holding.stratum as usize) < strata)];
            let mut add_costs = |present: &[u32], count: u32, share: f64| {
                for (cost, &part) in costs.iter_mut().zip(&open) {
                    *cost += (2.0 * f64::from(present[part]) + f64::from(count)) * share;
                }
            };
            add_costs(&sizes, group.size, f64::from(group.size) / rows as f64);
            for holding in holdings {
                add_costs(&counts[cells_of(holding)..], holding.count, holding.share);
            }

            let must_fill_empty = self.groups.len() - turn == empty_parts;
            let (mut slot, mut least) = (0, f64::INFINITY);
            for (candidate, (cost, &part)) in costs.iter_mut().zip(&open).enumerate() {
                let cost = std::mem::take(cost) / shares[part];
                if cost < least && (!must_fill_empty || sizes[part] == 0) {
                    (slot, least) = (candidate, cost);
                }
            }

            let fits = |&part: &usize| {
                f64::from(sizes[part] + group.size) <= shares[part] * rows as f64
                    && holdings.iter().all(|holding| {
                        let after = f64::from(counts[cells_of(holding) + part] + holding.count);
                        after * holding.share <= shares[part] * f64::from(holding.count)
                    })
            };
            if let Some(wished) = wish().filter(|part| !must_fill_empty && fits(part)) {
                slot = open.iter().position(|&part| part == wished).unwrap_or(slot);
            }

            let part = open[slot];
            part_of_group[group.code as usize] = part as u32;
            empty_parts -= usize::from(sizes[part] == 0);
            sizes[part] += group.size;
            for holding in holdings {
                counts[cells_of(holding) + part] += holding.count;
            }
            // Among parts of one size, the one that has waited longest opens first.
            waiting.push(Reverse((sizes[part], turn, part)));
            if let Some(Reverse((_, _, smallest))) = waiting.pop() {
                open[slot] = smallest;
            }
        }
        self.group_of_row
            .iter()
            .map(|&group| part_of_group[group as usize])
            .collect()
    }

    /// Heaviest first, so that the light groups can even out what the heavy ones leave.
    fn in_order(&self, generator: Option<&mut Generator>) -> Vec<Group> {
        let mut groups = self.groups.clone();
        let mut ignored_bits = 0;
        if let Some(generator) = generator {
            groups.shuffle(generator);
            // Weights with one binary exponent tie, or groups of different sizes would never move.
            ignored_bits = f64::MANTISSA_DIGITS - 1;
        }
        groups.sort_by_key(|group| {
            (
                Reverse(group.weight.to_bits() >> ignored_bits),
                group.main_stratum,
            )
        });
        groups
    }
}
