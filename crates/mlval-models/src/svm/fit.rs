//! Turns training rows into problems, and solves each for all members of a family.

use mlval_core::{Error, Result, Training};
use mlval_data::Target;
use rayon::prelude::*;

use super::Svm;
use super::cache::MOST_BYTES;
use super::gram::Gram;
use super::kernel::Formula;
use super::measure::{Measure, squared_norm};
use super::predict::{Fitted, Machine, Member, Outputs};
use super::solver::{Problem, Solver};

/// Measures and kernel values must lie between these for `f32` to hold them.
const SMALLEST: f64 = 1e-24;
const LARGEST: f64 = 1e24;

/// The most coefficients in one member's machines together.
const MOST_COEFFICIENTS: usize = 1 << 25;

/// Members that differ only in C.
struct Path {
    formula: Formula,
    epsilon: f64,
    /// Each C in ascending order, with its member's number.
    stops: Vec<(f64, usize)>,
}

struct Rows<'a> {
    cells: Vec<&'a [f64]>,
    weights: Vec<f64>,
    /// The rows of a weight above 0.
    used: Vec<usize>,
}

pub(super) fn fit(settings: &[&Svm], train: &Training) -> Result<Fitted> {
    let x = train.x().numeric()?;
    let cells = x.as_slice().filter(|_| x.ncols() > 0);
    let cells = cells.ok_or_else(|| Error::fit("svm needs at least one feature column"))?;
    let weights = (train.weights()).map_or_else(|| vec![1.0; x.nrows()], <[f64]>::to_vec);
    let rows = Rows {
        cells: cells.chunks(x.ncols()).collect(),
        used: train.counted_rows().collect(),
        weights,
    };
    let mut members = members(settings, &rows)?;
    let paths = paths(settings, &members, train.target());
    // The family's key gives all members one measure.
    let measure = settings[0].kernel.measure();

    let (outputs, solved) = match train.target() {
        Target::Values(values) => {
            if let Some(value) = rows.used.iter().find(|&&row| values[row].abs() > LARGEST) {
                return Err(Error::fit(format!(
                    "svm cannot compute with a target of {:e}; rescale the target",
                    values[*value]
                )));
            }
            let goal = |row: usize| (values[row], [-1.0, 1.0]);
            let solved = rows.solve(&rows.used, goal, measure, &paths);
            (Outputs::Value, vec![solved])
        }
        Target::Classes { codes, classes } => {
            let mut by_class = vec![Vec::new(); classes.len()];
            for &row in &rows.used {
                by_class[codes[row] as usize].push(row);
            }
            let seen: Vec<bool> = by_class.iter().map(|rows| !rows.is_empty()).collect();
            let pairs = pairs(&seen, rows.used.len())?;
            let solve = |&[first, second]: &[usize; 2]| {
                let goal = |row: usize| match codes[row] as usize == first {
                    true => (1.0, [0.0, 1.0]),
                    false => (-1.0, [-1.0, 0.0]),
                };
                let chosen = [&by_class[first][..], &by_class[second]].concat();
                rows.solve(&chosen, goal, measure, &paths)
            };
            let solved = pairs.par_iter().map(solve).collect();
            (Outputs::Classes { seen, pairs }, solved)
        }
    };
    for (number, machine) in solved.into_iter().flatten() {
        if let Ok(member) = &mut members[number] {
            member.machines.push(machine);
        }
    }
    Ok(Fitted::new(members, outputs, measure, &rows.cells))
}

/// Each member's kernel, unless its numbers would be out of range.
fn members(settings: &[&Svm], rows: &Rows<'_>) -> Result<Vec<Result<Member>>> {
    let norms = rows.used.iter().map(|&row| squared_norm(rows.cells[row]));
    let norm = norms.fold(0.0, f64::max);
    let cells = rows.used.iter().flat_map(|&row| rows.cells[row]);
    if !(SMALLEST..=LARGEST).contains(&norm)
        && let size = cells.fold(0.0, |size, cell| cell.abs().max(size))
        && size > 0.0
    {
        return Err(Error::fit(format!(
            "svm cannot compute with features whose largest size is {size:.1e}; \
             standardise the columns"
        )));
    }
    let weight = rows.weights.iter().copied().fold(0.0, f64::max);
    let lightest = rows.used.iter().map(|&row| rows.weights[row]);
    let lightest = lightest.fold(weight, f64::min);
    let scale = rows.scale();
    let member = |svm: &&Svm| {
        let formula = Formula::new(svm.kernel, svm.gamma.unwrap_or(scale), svm.degree);
        let (largest, price) = (formula.largest(norm), svm.c * weight);
        if largest > LARGEST {
            return Err(Error::fit(format!(
                "the kernel reaches {largest:.1e}, but must stay below {LARGEST:e}; \
                 lower gamma or degree"
            )));
        }
        if price > LARGEST || svm.c * lightest == 0.0 {
            return Err(Error::fit(format!(
                "c times a row's weight runs from {:.1e} to {price:.1e}, but must be above 0 and \
                 below {LARGEST:e}; move c towards 1, or rescale the weights",
                svm.c * lightest
            )));
        }
        let machines = Vec::new();
        Ok(Member { formula, machines })
    };
    Ok(settings.iter().map(member).collect())
}

fn paths(settings: &[&Svm], members: &[Result<Member>], target: &Target) -> Vec<Path> {
    let mut order: Vec<usize> = (0..settings.len()).collect();
    order.sort_by(|&a, &b| settings[a].c.total_cmp(&settings[b].c));
    let mut paths: Vec<Path> = Vec::new();
    for number in order {
        let Ok(Member { formula, .. }) = members[number] else {
            continue;
        };
        let epsilon = match target {
            Target::Values(_) => settings[number].epsilon,
            Target::Classes { .. } => 0.0,
        };
        let stop = (settings[number].c, number);
        let alike = |path: &&mut Path| (path.formula, path.epsilon) == (formula, epsilon);
        match paths.iter_mut().find(alike) {
            Some(path) => path.stops.push(stop),
            None => paths.push(Path {
                formula,
                epsilon,
                stops: vec![stop],
            }),
        }
    }
    paths
}

/// Every pair of the classes that training has.
fn pairs(seen: &[bool], rows: usize) -> Result<Vec<[usize; 2]>> {
    let classes: Vec<usize> = (0..seen.len()).filter(|&class| seen[class]).collect();
    let (count, coefficients) = (classes.len(), rows.saturating_mul(classes.len() - 1));
    if coefficients > MOST_COEFFICIENTS {
        return Err(Error::fit(format!(
            "svm fits a machine to each pair of {count} classes, which takes up to {coefficients} \
             coefficients, and the most is {MOST_COEFFICIENTS}; merge classes or use another model"
        )));
    }
    let places = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
    Ok(places.map(|pair| pair.map(|at| classes[at])).collect())
}

impl Rows<'_> {
    /// 1 / (columns × the weighted variance of all cells), or 1 if they do not vary.
    fn scale(&self) -> f64 {
        let total: f64 = self.weights.iter().sum();
        let average = |of: &dyn Fn(&[f64]) -> f64| -> f64 {
            let share = |&row: &usize| self.weights[row] / total * of(self.cells[row]);
            self.used.iter().map(share).sum()
        };
        let mean = average(&|row| row.iter().sum()) / self.cells[0].len() as f64;
        let spread = average(&|row| row.iter().map(|cell| (cell - mean).powi(2)).sum());
        if spread.is_normal() {
            1.0 / spread
        } else {
            1.0
        }
    }

    /// One machine on the `chosen` rows for each member, with the member's number. `goal` gives a
    /// row's target, and its bounds at a weight of 1.
    fn solve(
        &self,
        chosen: &[usize],
        goal: impl Fn(usize) -> (f64, [f64; 2]),
        measure: Measure,
        paths: &[Path],
    ) -> Vec<(usize, Machine)> {
        let weighted = |&row: &usize| {
            let (target, bounds) = goal(row);
            (target, bounds.map(|bound| bound * self.weights[row]))
        };
        let (targets, bounds) = chosen.iter().map(weighted).unzip();
        let cells = chosen.iter().map(|&row| self.cells[row]).collect();
        let problem = Problem {
            gram: Gram::new(measure, cells, MOST_BYTES),
            targets,
            bounds,
        };
        let machines = paths.par_iter().flat_map_iter(|path| {
            let mut solver = Solver::new(&problem, path.formula, path.epsilon);
            let stops = path.stops.iter();
            stops.map(move |&(c, number)| (number, Machine::new(solver.solve(c), chosen)))
        });
        machines.collect()
    }
}
