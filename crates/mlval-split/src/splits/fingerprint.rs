use super::Plan;
use crate::derive_seed;

/// Hashes the held-out rows, and the training rows only where they are not simply all the others.
/// That keeps leave-one-out O(n), and the hash independent of how the splits are stored.
pub(super) fn of(plan: &Plan) -> u64 {
    (0..plan.tests.len()).fold(plan.rows as u64, |hash, index| {
        let (test, valid) = (plan.tests.get(index), plan.training.valid(index));
        let hash = absorb(absorb(hash, test), valid);
        if plan.training.is_rest() {
            return absorb(hash, &[]);
        }
        let train = plan.training.train(index, test);
        let is_rest = are_distinct(&train, plan.rows - test.len() - valid.len());
        absorb(hash, if is_rest { &[] } else { &train })
    })
}

/// Whether sorted `rows` are `count` different rows.
pub(super) fn are_distinct(rows: &[usize], count: usize) -> bool {
    rows.len() == count && rows.is_sorted_by(|a, b| a < b)
}

fn absorb(hash: u64, rows: &[usize]) -> u64 {
    let start = derive_seed(hash, rows.len() as u64);
    rows.iter()
        .fold(start, |hash, &row| derive_seed(row as u64, hash))
}
