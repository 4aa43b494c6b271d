//! The tree-structured Parzen estimator: propose what is likely among the good trials and unlikely
//! among the rest.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Random, uniform};
use crate::space::Point;
use crate::{Domain, Space};

const GOOD_SHARE: f64 = 0.1;
const MOST_GOOD: usize = 25;
const DRAWS: usize = 24;
/// The bounds on a kernel's width, as shares of its range.
const NARROWEST: f64 = 0.01;
const WIDEST: f64 = 0.15;
/// This many widths from its centre, a kernel is lost in the rounding of the uniform density.
const REACH: f64 = 10.0;

/// Draws from the density of the good trials, the most promising first.
pub(super) fn proposals(space: &Space, trials: &[(Point, f64)], random: &mut Random) -> Vec<Point> {
    let mut ranked: Vec<&(Point, f64)> = trials.iter().collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let points: Vec<&Point> = ranked.iter().map(|(point, _)| point).collect();
    let good_count = ((GOOD_SHARE * trials.len() as f64).ceil() as usize).min(MOST_GOOD);
    let (good, rest) = points.split_at(good_count);
    // The better a good trial, the more it counts.
    let by_rank = |rank: usize| 3.0 / (rank as f64 + 1.0);
    let good = Mixture::new(space, good, by_rank, trials.len());
    let rest = Mixture::new(space, rest, |_| 1.0, trials.len());

    let mut drawn: Vec<(f64, Point)> = (0..DRAWS)
        .map(|_| good.draw(random))
        .map(|point| (good.density(&point) / rest.density(&point), point))
        .collect();
    drawn.sort_by(|a, b| b.0.total_cmp(&a.0));
    drawn.into_iter().map(|(_, point)| point).collect()
}

/// A mixture of a kernel around each of some points, and of the uniform density with weight 1.
struct Mixture<'a> {
    space: &'a Space,
    /// Each point, with its weight.
    centres: Vec<(&'a Point, f64)>,
    /// For each kind of model, a kernel for each of its settings.
    kernels: Vec<Vec<Kernel>>,
}

impl<'a> Mixture<'a> {
    fn new(
        space: &'a Space,
        points: &[&'a Point],
        weight: impl Fn(usize) -> f64,
        trials: usize,
    ) -> Self {
        let kernels = |kind: usize| {
            // The kernels narrow as trials accumulate, and more slowly for more settings.
            let settings = space.domains(kind).count() as f64;
            let width = 0.28 * (trials as f64 / 5.0).powf(-2.0 / (settings + 0.5));
            let kernel = |domain| Kernel::new(domain, width.clamp(NARROWEST, WIDEST));
            space.domains(kind).map(kernel).collect()
        };
        Self {
            space,
            centres: points.iter().copied().zip((0..).map(weight)).collect(),
            kernels: (0..space.kinds()).map(kernels).collect(),
        }
    }

    fn draw(&self, random: &mut Random) -> Point {
        let total: f64 = self.centres.iter().map(|(_, weight)| weight).sum();
        let mut left = random.random_range(0.0..total + 1.0);
        let drawn = self.centres.iter().find(|(_, weight)| {
            left -= weight;
            left < 0.0
        });
        match drawn {
            None => uniform(self.space, random),
            Some(&(centre, _)) => Point {
                kind: centre.kind,
                shares: (self.kernels[centre.kind].iter().zip(&centre.shares))
                    .map(|(kernel, &centre)| kernel.draw(centre, random))
                    .collect(),
            },
        }
    }

    /// Up to a factor that is the same for every point.
    fn density(&self, point: &Point) -> f64 {
        let same_kind = self
            .centres
            .iter()
            .filter(|(centre, _)| centre.kind == point.kind);
        let around = |&(centre, weight): &(&'a Point, f64)| {
            let pairs = centre.shares.iter().zip(&point.shares);
            let densities = (self.kernels[point.kind].iter().zip(pairs))
                .map(|(kernel, (&centre, &share))| kernel.density(centre, share));
            weight * densities.product::<f64>()
        };
        same_kind.map(around).sum::<f64>() + 1.0 / self.space.kinds() as f64
    }
}

/// A density on [0, 1] around any centre, for one setting.
enum Kernel {
    /// A normal density, folded back at both ends.
    Near { width: f64 },
    /// For a list of words, which have no order: any word, with a lead for the same one. A larger
    /// lead would keep the search on a word that merely had a lucky start.
    Same { choices: f64 },
}

impl Kernel {
    const OTHER_WORD: f64 = 0.75;

    fn new(domain: &Domain, width: f64) -> Self {
        let choices = domain.choices();
        match domain.is_ordered() {
            // Much narrower than one choice, a kernel would only repeat its trial.
            true => Self::Near {
                width: width.max(0.5 / choices),
            },
            false => Self::Same { choices },
        }
    }

    fn draw(&self, centre: f64, random: &mut Random) -> f64 {
        match *self {
            Self::Near { width } => {
                let unfolded = centre + width * random.sample::<f64, _>(StandardNormal);
                1.0 - (unfolded.rem_euclid(2.0) - 1.0).abs()
            }
            Self::Same { .. } if random.random_bool(Self::OTHER_WORD) => random.random(),
            Self::Same { .. } => centre,
        }
    }

    fn density(&self, centre: f64, share: f64) -> f64 {
        match *self {
            Self::Near { width } => {
                let bell = |image: f64| match image - centre {
                    gap if gap.abs() > REACH * width => 0.0,
                    gap => (-0.5 * (gap / width).powi(2)).exp(),
                };
                let images = [share, -share, 2.0 - share].map(bell);
                images.iter().sum::<f64>() / (width * std::f64::consts::TAU.sqrt())
            }
            Self::Same { choices } => {
                let same = (share * choices).floor() == (centre * choices).floor();
                Self::OTHER_WORD + f64::from(same) * (1.0 - Self::OTHER_WORD) * choices
            }
        }
    }
}
