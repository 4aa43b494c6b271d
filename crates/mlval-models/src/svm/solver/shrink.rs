//! Chooses the rows of a round.

use super::steps::MOST_ROWS;
use super::{Slopes, Solver};

/// The fewest rows at a bound that a round admits from each side, if so many want to move.
const LEAST_ADMITTED: usize = 64;

/// The free rows, and those at a bound that most want to leave it, in ascending order. They include
/// the pair that breaks the optimality conditions most.
pub(super) fn working_set(solver: &Solver<'_>, extremes: Slopes) -> Vec<usize> {
    let (mut free, mut rising, mut falling) = (Vec::new(), Vec::new(), Vec::new());
    for (row, variable) in solver.variables.iter().enumerate() {
        let (above, below) = solver.slopes(row);
        if variable.is_free() {
            free.push((above, row));
            continue;
        }
        if above > extremes.bottom {
            rising.push((-above, row));
        }
        if below < extremes.top {
            falling.push((below, row));
        }
    }

    let admitted = (LEAST_ADMITTED + free.len() / 4).min(MOST_ROWS / 8);
    for side in [&mut rising, &mut falling] {
        put_lowest_first(side, admitted);
        side.truncate(admitted);
    }
    let room = MOST_ROWS - rising.len() - falling.len();
    if free.len() > room {
        let (half, excess) = (room / 2, free.len() - room);
        put_lowest_first(&mut free, half);
        put_lowest_first(&mut free[half..], excess);
        free.drain(half..half + excess);
    }

    let chosen = [free, rising, falling].into_iter().flatten();
    let mut members: Vec<usize> = chosen.map(|(_, row)| row).collect();
    members.sort_unstable();
    members.dedup();
    members
}

fn put_lowest_first(rows: &mut [(f64, usize)], count: usize) {
    if count < rows.len() {
        rows.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    }
}
