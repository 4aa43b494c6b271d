//! From neighbours to predictions, for every k in one pass.

use std::sync::Arc;

use mlval_data::{RowFacts, Target};
use mlval_neighbours::Neighbour;

use super::{Knn, Votes};

/// The targets and weights of the training rows.
pub(super) struct Voters(Arc<RowFacts>);

impl Voters {
    pub fn new(facts: Arc<RowFacts>) -> Self {
        Self(facts)
    }

    pub fn target(&self) -> &Target {
        &self.0.target
    }

    /// How many numbers make one prediction.
    pub fn outputs(&self) -> usize {
        self.target()
            .as_classes()
            .map_or(1, |classes| classes.len())
    }

    /// Fills in each member's predictions from `nearest`, which holds `each` neighbours per query.
    /// The members come in ascending order of k.
    pub fn vote(
        &self,
        nearest: &[Neighbour],
        each: usize,
        members: &[Knn],
        answers: &mut [&mut [f64]],
    ) {
        let (queries, outputs) = (nearest.len() / each, self.outputs());
        for votes in [Votes::Uniform, Votes::Distance] {
            let mut sums = vec![0.0; queries * outputs];
            // Repeated for each output, so that the division is one vectorised loop.
            let mut totals = sums.clone();
            let mut counted = 0;
            for (member, answer) in members
                .iter()
                .zip(&mut *answers)
                .filter(|(m, _)| m.votes == votes)
            {
                let tallies =
                    (sums.chunks_exact_mut(outputs)).zip(totals.chunks_exact_mut(outputs));
                for (nearest, (sums, totals)) in nearest.chunks_exact(each).zip(tallies) {
                    let mut total = totals[0];
                    for neighbour in &nearest[counted..member.k] {
                        let vote =
                            self.weight(neighbour) * closeness(votes, neighbour, &nearest[0]);
                        match self.target() {
                            Target::Classes { codes, .. } => {
                                sums[codes[neighbour.row] as usize] += vote
                            }
                            Target::Values(values) => sums[0] += vote * values[neighbour.row],
                        }
                        total += vote;
                    }
                    totals.fill(total);
                }
                counted = member.k;
                for (answer, (sum, total)) in answer.iter_mut().zip(sums.iter().zip(&totals)) {
                    *answer = sum / total;
                }
            }
        }
    }

    fn weight(&self, neighbour: &Neighbour) -> f64 {
        self.0
            .weights
            .as_ref()
            .map_or(1.0, |weights| weights[neighbour.row])
    }
}

/// Inverse distances are taken relative to the nearest neighbour's. They then cannot overflow, and a
/// neighbour at distance 0 silences all that are further.
fn closeness(votes: Votes, neighbour: &Neighbour, nearest: &Neighbour) -> f64 {
    match votes {
        Votes::Distance if neighbour.squared > nearest.squared => {
            nearest.squared.sqrt() / neighbour.squared.sqrt()
        }
        _ => 1.0,
    }
}
