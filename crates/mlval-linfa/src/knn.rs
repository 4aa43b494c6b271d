use std::sync::Arc;

use linfa_nn::distance::Distance;
use linfa_nn::{KdTree, NearestNeighbour, NearestNeighbourIndex};
use mlval_core::registry::{Entry, InputKind, LearnerEntry, Setting};
use mlval_core::{Error, Learner, Model, Predictions, Result, Training};
use mlval_data::Target;
use mlval_split::derive_seed;
use ndarray::{Array2, ArrayView, ArrayView1, ArrayView2, Dimension};
use rayon::prelude::*;

use crate::guard;

/// Fewer queries than this are not worth another thread.
const QUERIES_PER_TASK: usize = 16;

/// The `k` nearest neighbours by Euclidean distance, found with linfa's k-d tree.
///
/// It predicts their mean, or their commonest class with the classes' shares as probabilities. Of
/// equally distant rows the earlier is nearer, and a tied vote goes to the first class. Weights are
/// refused, and a `k` above the number of training rows is a failed fit.
///
/// ```
/// use mlval_linfa::LinfaKnn;
/// use mlval_metrics::metric::Accuracy;
///
/// let knn = mlval_prep::standardised(LinfaKnn::new(7));
/// assert!(mlval_core::cross_validate(&knn, &mlval_data::demo::wine())?.score(&Accuracy)? > 0.9);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct LinfaKnn {
    k: usize,
}

impl LinfaKnn {
    /// Uses `k` neighbours, at least 1. The default is 5.
    pub fn new(k: usize) -> Self {
        Self { k }
    }
}

impl Default for LinfaKnn {
    fn default() -> Self {
        Self::new(5)
    }
}

impl Learner for LinfaKnn {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        self.check()?;
        let cells = guard::unweighted_cells("linfa-knn", train)?;
        let (k, rows) = (self.k, train.rows());
        if k > rows {
            return Err(Error::fit(format!(
                "k must be at most {rows}, the number of training rows, but is {k}"
            )));
        }
        let (search, facts) = (Search::new(cells)?, train.facts().clone());
        Ok(guard::model(train, Vec::new(), move |x| {
            guard::check_not_huge(x)?;
            match &facts.target {
                Target::Values(values) => {
                    let add = |mean: &mut [f64], row: usize| mean[0] += values[row] / k as f64;
                    Ok(Predictions::Values(search.tally(x, k, 1, add)?))
                }
                Target::Classes { codes, classes } => {
                    let vote = |votes: &mut [f64], row: usize| votes[codes[row] as usize] += 1.0;
                    let mut shares = search.tally(x, k, classes.len(), vote)?;
                    shares.iter_mut().for_each(|votes| *votes /= k as f64);
                    Ok(Predictions::from_probabilities(shares, classes.len()))
                }
            }
        }))
    }

    fn name(&self) -> String {
        format!("linfa-knn k={}", self.k)
    }

    fn check(&self) -> Result<()> {
        match self.k {
            0 => Err(Error::setting("linfa-knn", "k", "at least 1", 0)),
            _ => Ok(()),
        }
    }
}

type Index<'a> = Box<dyn NearestNeighbourIndex<f64> + Send + Sync + 'a>;

self_cell::self_cell!(
    /// linfa's index borrows its points.
    struct OwnedIndex {
        owner: Array2<f64>,
        #[not_covariant]
        dependent: Index,
    }
);

struct Search {
    index: OwnedIndex,
    /// The training row of each indexed point.
    rows: Vec<usize>,
}

impl Search {
    fn new(cells: ArrayView2<f64>) -> Result<Self> {
        // The tree grows point by point and is never rebalanced. Sorted rows would make it a list,
        // which takes quadratic time to build and overflows the stack.
        let mut rows: Vec<usize> = (0..cells.nrows()).collect();
        for last in 1..rows.len() {
            let other = derive_seed(0, last as u64) % (last as u64 + 1);
            rows.swap(last, other as usize);
        }
        let points = guard::gather(cells, &rows);
        let index = OwnedIndex::try_new(points, |points| KdTree.from_batch(points, Euclidean));
        let index = index.map_err(Error::fit)?;
        Ok(Self { index, rows })
    }

    /// `width` numbers for each row of `x`, to which `add` has added each of its neighbours.
    fn tally(
        &self,
        x: ArrayView2<f64>,
        k: usize,
        width: usize,
        add: impl Fn(&mut [f64], usize) + Sync,
    ) -> Result<Vec<f64>> {
        let mut totals = vec![0.0; x.nrows() * width];
        let queries = totals.par_chunks_mut(width).with_min_len(QUERIES_PER_TASK);
        queries.enumerate().try_for_each(|(query, total)| {
            self.visit_nearest(x.row(query), k, |row| add(total, row))
        })?;
        Ok(totals)
    }

    /// Visits the first `k` rows in the order of distance, then row.
    fn visit_nearest(
        &self,
        query: ArrayView1<f64>,
        k: usize,
        mut visit: impl FnMut(usize),
    ) -> Result<()> {
        self.index.with_dependent(|_, index| {
            let squared = |point: ArrayView1<f64>| Euclidean.rdistance(query, point);
            // One more neighbour shows whether the k-th is tied with a row that was left out.
            let found = index.k_nearest(query, k + 1).map_err(Error::fit)?;
            let reach = squared(found[k - 1].0);
            if found.get(k).is_none_or(|next| squared(next.0) > reach) {
                found[..k].iter().for_each(|&(_, at)| visit(self.rows[at]));
                return Ok(());
            }
            // linfa squares the radius again, which may round down.
            let radius = reach.sqrt() * (1.0 + 1e-12);
            let found = index.within_range(query, radius).map_err(Error::fit)?;
            let ranked = found.iter().map(|&(p, at)| (squared(p), self.rows[at]));
            let mut ranked: Vec<(f64, usize)> = ranked.collect();
            ranked.select_nth_unstable_by(k - 1, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            ranked[..k].iter().for_each(|&(_, row)| visit(row));
            Ok(())
        })
    }
}

/// linfa's `L2Dist` without its checks of shape on each call, which pays for the test for ties.
#[derive(Clone)]
struct Euclidean;

impl Distance<f64> for Euclidean {
    fn distance<D: Dimension>(&self, a: ArrayView<f64, D>, b: ArrayView<f64, D>) -> f64 {
        self.rdistance(a, b).sqrt()
    }

    #[inline]
    fn rdistance<D: Dimension>(&self, a: ArrayView<f64, D>, b: ArrayView<f64, D>) -> f64 {
        let (a, b) = a.as_slice().zip(b.as_slice()).expect("rows are contiguous");
        a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
    }

    fn rdist_to_dist(&self, squared: f64) -> f64 {
        squared.sqrt()
    }

    fn dist_to_rdist(&self, distance: f64) -> f64 {
        distance * distance
    }
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "linfa-knn",
        summary: "nearest neighbours from linfa's k-d tree, on standardised columns",
        settings: &[Setting::count("k", "the number of neighbours (5)").regularising()],
    },
    input: InputKind::Standardised,
    build: |s| {
        let knn = s.count("k")?.map_or_else(LinfaKnn::default, LinfaKnn::new);
        Ok(Arc::new(knn))
    },
    test_grid: "k=1,5",
    test_laws: |laws| laws,
}];
