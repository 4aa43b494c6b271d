use crate::{Result, check};

/// Equal bins of [0, 1], each of which holds its upper edge.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bins(usize);

impl Bins {
    pub const TEN: Self = Self(10);

    pub fn new(count: usize) -> Result<Self> {
        check::parameter(
            "bins",
            count,
            (1..=10_000).contains(&count),
            "from 1 to 10000",
        )?;
        Ok(Self(count))
    }

    pub fn count(self) -> usize {
        self.0
    }

    #[inline]
    pub fn of(self, probability: f64) -> usize {
        let bin = ((probability * self.0 as f64) as usize).min(self.0 - 1);
        // The quotient is exact for a decimal edge such as 0.07, and the product is not.
        bin - usize::from(bin > 0 && probability <= bin as f64 / self.0 as f64)
    }
}
