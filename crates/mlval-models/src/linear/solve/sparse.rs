//! Proximal Newton steps on a working set, for objectives with a lasso penalty.

use mlval_core::{Error, Result};

use super::descent::Descent;
use super::lasso::Lasso;

const MOST_STEPS: usize = 200;
/// The Hessian of this many terms takes 128 MB.
const LARGEST_SET: usize = 4_096;
/// At least this many zero terms may join the set in one step.
const FEWEST_NEWCOMERS: usize = 64;

/// Returns the best terms, or `None` if it gives up.
pub fn minimise(descent: &mut Descent<'_>) -> Result<Option<Vec<f64>>> {
    let mut room = FEWEST_NEWCOMERS;
    for _ in 0..MOST_STEPS {
        let gradient = descent.gradient();
        let (set, complete) = working_set(descent, &gradient, room)?;
        let among = |all: &[f64]| set.iter().map(|&term| all[term]).collect::<Vec<_>>();
        let thresholds = set.iter().map(|&term| descent.l1 * descent.penalised[term]);
        let hessian = descent.regularised(descent.loss.hessian(&descent.point, &set), &set);
        let (terms, slopes) = (among(&descent.terms), among(&gradient));
        let mut lasso = Lasso::new(hessian, terms, slopes, thresholds.collect());
        let solved = lasso.solve(1e-3 * descent.negligible());

        let (mut step, mut promised) = (vec![0.0; gradient.len()], 0.0);
        for (&term, new) in set.iter().zip(lasso.terms()) {
            let (old, threshold) = (descent.terms[term], descent.l1 * descent.penalised[term]);
            step[term] = new - old;
            promised -= gradient[term] * step[term] + threshold * (new.abs() - old.abs());
        }
        if promised > descent.negligible() {
            if !descent.advance(&step, promised) {
                break;
            }
        } else if complete || room >= LARGEST_SET {
            return Ok(solved.then(|| descent.moved(1.0, &step)));
        } else {
            room *= 2;
        }
    }
    Ok(None)
}

/// The terms in use and those that pull hardest away from zero, and whether none other pulls away.
fn working_set(descent: &Descent<'_>, gradient: &[f64], room: usize) -> Result<(Vec<usize>, bool)> {
    let in_use = |&term: &usize| descent.terms[term] != 0.0 || descent.penalised[term] == 0.0;
    let (mut set, mut waiting): (Vec<usize>, Vec<usize>) = (0..gradient.len()).partition(in_use);
    waiting.retain(|&term| gradient[term].abs() > descent.l1);
    if set.len() + waiting.len().min(1) > LARGEST_SET {
        return Err(Error::fit(format!(
            "with l1 above 0 a linear model holds at most {LARGEST_SET} non-zero coefficients, \
             and this one needs more of its {}; raise alpha or l1, or set l1 to 0",
            gradient.len()
        )));
    }
    let room = room.max(set.len() / 2).min(LARGEST_SET - set.len());
    waiting.sort_by(|&a, &b| gradient[b].abs().total_cmp(&gradient[a].abs()));
    set.extend(waiting.iter().take(room));
    set.sort_unstable();
    Ok((set, waiting.len() <= room))
}
