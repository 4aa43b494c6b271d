use rand::seq::SliceRandom;

use crate::codes::Codes;
use crate::lists::Lists;
use crate::seed::Generator;

/// Rows that may be assigned one by one, stratum by stratum.
pub(crate) struct Strata {
    members: Lists,
    rows: usize,
}

impl Strata {
    pub(crate) fn new(strata: &Codes) -> Self {
        Self {
            members: strata.members(),
            rows: strata.of_row.len(),
        }
    }

    /// The part of each row. `deal` appends the parts for the next stratum, given its size.
    ///
    /// Without a generator, a stratum's rows take those parts in ascending order.
    pub(crate) fn assign(
        &self,
        mut generator: Option<&mut Generator>,
        mut deal: impl FnMut(usize, &mut Vec<u32>),
    ) -> Vec<u32> {
        let mut order: Vec<usize> = (0..self.members.len()).collect();
        if let Some(generator) = &mut generator {
            // Otherwise a stratum of one row would get the same part under every seed.
            order.shuffle(generator);
        }
        let mut part_of_row = vec![0; self.rows];
        let mut parts = Vec::new();
        for stratum in order {
            let members = self.members.get(stratum);
            parts.clear();
            deal(members.len(), &mut parts);
            match &mut generator {
                Some(generator) => parts.shuffle(generator),
                None => parts.sort_unstable(),
            }
            for (&row, &part) in members.iter().zip(&parts) {
                part_of_row[row] = part;
            }
        }
        part_of_row
    }
}
