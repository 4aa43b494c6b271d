use std::cmp::{Ordering, Reverse};

use mlval_metrics::{Direction, Metric};
use rayon::prelude::*;

use crate::{Result, Subset, TestSet};

/// A column with more values than this is nearer to an id than to a set of subgroups.
const MOST_SUBGROUPS: usize = 1000;

/// Resampling every subgroup of more rows than this would take minutes.
const MOST_THOROUGH_ROWS: usize = 50_000;
/// There, this many of the worst subgroups still get every interval.
const WORST: usize = 20;

/// What the rows of a [`Subgroup`] have in common.
///
/// ```
/// use mlval_audit::{Membership, TestSet};
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// let test = TestSet::new(Sample::classes(2, &[0, 1, 1], &[0, 1, 0]));
/// let worst = &test.subgroups(&[Some(7), Some(8), Some(8)], &Accuracy)?[0];
/// assert_eq!(worst.membership, Membership::Code(8));
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Membership {
    /// They have this code.
    Code(u32),
    /// They have none.
    Missing,
    /// They belong to this many subgroups, all smaller than the thousand largest.
    Pooled(usize),
}

/// One of the parts that [`TestSet::subgroups`] gives.
///
/// ```
/// use mlval_audit::{TestSet};
/// use mlval_metrics::{Sample, metric::Accuracy};
///
/// let test = TestSet::new(Sample::classes(2, &[0, 1, 1], &[0, 1, 0]));
/// let worst = &test.subgroups(&[Some(7), Some(8), Some(8)], &Accuracy)?[0];
/// assert_eq!(worst.rows.view().estimate(&Accuracy)?.value, 0.5);
/// # Ok::<(), mlval_audit::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Subgroup {
    /// Who is in it.
    pub membership: Membership,
    /// Its rows.
    pub rows: Subset,
}

impl Subgroup {
    /// Whether the subgroup at `rank`, from the worst, of `rows` rows in all is worth resampling.
    #[doc(hidden)]
    pub fn is_worth_resampling(rank: usize, rows: usize) -> bool {
        rank < WORST || rows <= MOST_THOROUGH_ROWS
    }
}

impl TestSet<'_> {
    /// Divides the rows by their codes, worst `metric` first. Equal scores put the larger subgroup
    /// first, and undefined ones come last.
    ///
    /// Every row is in one part: those without a code make one, and so do all subgroups beyond
    /// the thousand largest.
    ///
    /// ```
    /// use mlval_audit::{Membership, TestSet};
    /// use mlval_metrics::{Sample, metric::Accuracy};
    ///
    /// let test = TestSet::new(Sample::classes(2, &[0, 1, 1], &[0, 1, 0]));
    /// let parts = test.subgroups(&[Some(7), Some(7), None], &Accuracy)?;
    /// assert_eq!(parts[0].membership, Membership::Missing);
    /// # Ok::<(), mlval_audit::Error>(())
    /// ```
    pub fn subgroups(&self, codes: &[Option<u32>], metric: &dyn Metric) -> Result<Vec<Subgroup>> {
        self.check_length("codes", codes.len())?;
        let sign = match metric.info().direction {
            Direction::Higher => 1.0,
            Direction::Lower => -1.0,
        };
        let scored = |(membership, rows): (Membership, Vec<usize>)| {
            let rows = self.select(&rows)?;
            let merit = match metric.score(&rows.view().sample) {
                Ok(score) => sign * score,
                Err(error) if error.is_undefined() => f64::INFINITY,
                Err(error) => return Err(error.into()),
            };
            Ok((merit, Subgroup { membership, rows }))
        };
        let parts: Vec<Result<_>> = divide(codes).into_par_iter().map(scored).collect();
        let mut parts = parts.into_iter().collect::<Result<Vec<_>>>()?;
        parts.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal));
        Ok(parts.into_iter().map(|(_, subgroup)| subgroup).collect())
    }
}

/// The rows of each part, in their own order, and the largest part first.
pub(crate) fn divide(codes: &[Option<u32>]) -> Vec<(Membership, Vec<usize>)> {
    let mut rows: Vec<usize> = (0..codes.len()).collect();
    rows.par_sort_by_key(|&row| codes[row]);
    let mut runs: Vec<&[usize]> = rows.chunk_by(|&a, &b| codes[a] == codes[b]).collect();
    runs.sort_by_key(|run| (codes[run[0]].is_some(), Reverse(run.len())));
    let kept = MOST_SUBGROUPS + usize::from(codes.contains(&None));
    let (large, small) = runs.split_at(kept.min(runs.len()));
    let part = |run: &&[usize]| {
        (
            codes[run[0]].map_or(Membership::Missing, Membership::Code),
            run.to_vec(),
        )
    };
    let mut parts: Vec<_> = large.iter().map(part).collect();
    if !small.is_empty() {
        let mut pooled = small.concat();
        pooled.sort_unstable();
        parts.push((Membership::Pooled(small.len()), pooled));
    }
    parts.sort_by_key(|(_, rows)| Reverse(rows.len()));
    parts
}
