/// Takes exactly `wanted` of `total` rows that arrive in batches, by carrying each rounding error
/// on to the next batch.
pub(crate) struct Quota {
    wanted: u64,
    total: u64,
    carry: u64,
}

impl Quota {
    /// Rounds to the nearest row.
    pub(crate) fn new(wanted: usize, total: usize) -> Self {
        Self::starting_at(wanted, total, total as u64 / 2)
    }

    /// `carry` is below `total`.
    pub(crate) fn starting_at(wanted: usize, total: usize, carry: u64) -> Self {
        Self {
            wanted: wanted as u64,
            total: total as u64,
            carry,
        }
    }

    pub(crate) fn take(&mut self, batch: usize) -> usize {
        let owed = self.carry + batch as u64 * self.wanted;
        self.carry = owed % self.total;
        (owed / self.total) as usize
    }
}
