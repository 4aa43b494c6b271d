//! Ways to propose candidates without trying them all.

mod tpe;

use std::collections::HashSet;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use crate::Space;
use crate::space::Point;

/// How often a proposal is drawn again because it has been tried, before the space counts as used up.
const ATTEMPTS: usize = 1000;

/// Proposes points of a space, never the same candidate twice.
pub(crate) struct Sampler<'a> {
    space: &'a Space,
    random: Random,
    proposed: HashSet<(usize, String)>,
}

impl<'a> Sampler<'a> {
    pub fn new(space: &'a Space, seed: u64) -> Self {
        Self {
            space,
            random: Random::seed_from_u64(seed),
            proposed: HashSet::new(),
        }
    }

    /// Any kind of model with equal chance, then each of its settings at random.
    pub fn any(&mut self) -> Option<Point> {
        (0..ATTEMPTS).find_map(|_| {
            let point = uniform(self.space, &mut self.random);
            self.accept(point)
        })
    }

    /// A point like those with the lowest losses so far; a failed trial has an infinite loss.
    pub fn promising(&mut self, trials: &[(Point, f64)]) -> Option<Point> {
        let ranked = tpe::proposals(self.space, trials, &mut self.random);
        (ranked.into_iter().find_map(|point| self.accept(point))).or_else(|| self.any())
    }

    fn accept(&mut self, point: Point) -> Option<Point> {
        let identity = (point.kind, self.space.params(&point).to_string());
        self.proposed.insert(identity).then_some(point)
    }
}

fn uniform(space: &Space, random: &mut Random) -> Point {
    let kind = random.random_range(0..space.kinds());
    let shares = space.domains(kind).map(|_| random.random()).collect();
    Point { kind, shares }
}
