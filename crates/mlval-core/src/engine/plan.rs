use std::any::TypeId;
use std::collections::HashMap;

use crate::learner::Stage;
use crate::{Family, Learner, Pipeline};

/// The candidates as a tree: each branch is a stage that all below it share, and each leaf a family.
#[derive(Default)]
pub(super) struct Plan<'a> {
    pub branches: Vec<Branch<'a>>,
    pub leaves: Vec<Leaf<'a>>,
    branch_of: HashMap<(TypeId, String), usize>,
    leaf_of: HashMap<(TypeId, String), usize>,
}

pub(super) struct Branch<'a> {
    pub stage: &'a Stage,
    /// The stage's place in its pipelines.
    pub position: usize,
    pub rest: Plan<'a>,
}

/// With a fold, one unit of work.
pub(super) struct Leaf<'a> {
    /// `None` for a single learner that shares nothing.
    pub family: Option<Family>,
    pub members: Vec<&'a dyn Learner>,
    /// Each member's place among the candidates.
    pub candidates: Vec<usize>,
}

impl<'a> Plan<'a> {
    pub fn new(learners: &[&'a dyn Learner]) -> Self {
        let mut root = Self::default();
        for (candidate, &learner) in learners.iter().enumerate() {
            let (stages, learner) = Pipeline::parts(learner);
            let stages = stages.iter().enumerate();
            let plan = stages.fold(&mut root, |plan, (at, stage)| plan.branch(stage, at));
            let leaf = plan.leaf(learner.family());
            leaf.members.push(learner);
            leaf.candidates.push(candidate);
        }
        root
    }

    fn branch(&mut self, stage: &'a Stage, position: usize) -> &mut Self {
        let new = self.branches.len();
        let index = *self.branch_of.entry(stage.identity()).or_insert(new);
        if index == new {
            self.branches.push(Branch {
                stage,
                position,
                rest: Self::default(),
            });
        }
        &mut self.branches[index].rest
    }

    fn leaf(&mut self, family: Option<Family>) -> &mut Leaf<'a> {
        let new = self.leaves.len();
        let index = match &family {
            Some(family) => *self.leaf_of.entry(family.identity.clone()).or_insert(new),
            None => new,
        };
        if index == new {
            self.leaves.push(Leaf {
                family,
                members: Vec::new(),
                candidates: Vec::new(),
            });
        }
        &mut self.leaves[index]
    }

    /// The number of units of work per fold.
    pub fn units(&self) -> usize {
        let below = self.branches.iter().map(|branch| branch.rest.units());
        self.leaves.len() + below.sum::<usize>()
    }

    /// The units of work of one fold, in a fixed order.
    pub fn all_leaves(&self) -> Vec<&Leaf<'a>> {
        let below = self.branches.iter().flat_map(|b| b.rest.all_leaves());
        self.leaves.iter().chain(below).collect()
    }

    /// Every candidate at or below this point.
    pub fn candidates(&self) -> Vec<usize> {
        let leaves = self.all_leaves().into_iter();
        leaves.flat_map(|leaf| leaf.candidates.clone()).collect()
    }

    /// Whether any family has announced that it asks for moments.
    pub fn reads_moments(&self) -> bool {
        let mut families = self.leaves.iter().flat_map(|leaf| &leaf.family);
        families.any(|family| family.reads_moments)
            || self.branches.iter().any(|b| b.rest.reads_moments())
    }
}
