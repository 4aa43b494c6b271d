use mlval_data::generate::Regression;

use super::*;
use crate::svm::cache::MOST_BYTES;
use crate::svm::measure::Measure;

const WIDTH: usize = 4;
const RBF: Formula = Formula::Decay { gamma: 0.5 };

fn cells(rows: usize) -> Vec<f64> {
    let data = Regression::new(rows, WIDTH).generate(1).unwrap();
    data.features().iter().copied().collect()
}

/// The last column is noise. Classes are the targets' signs.
fn problem(cells: &[f64], measure: Measure, classes: bool, bytes: usize) -> Problem<'_> {
    let rows = cells.chunks(WIDTH);
    let (targets, bounds) = (rows.clone().enumerate())
        .map(|(index, row)| {
            let weight = 1.0 + (index % 3) as f64;
            match row[0] + row[1] * row[2] + 0.5 * row[3] {
                target if !classes => (target, [-weight, weight]),
                0.0.. => (1.0, [0.0, weight]),
                _ => (-1.0, [-weight, 0.0]),
            }
        })
        .unzip();
    Problem {
        gram: Gram::new(measure, rows.map(|row| &row[..3]).collect(), bytes),
        targets,
        bounds,
    }
}

/// Checks the optimality conditions with a kernel computed in the plainest way.
fn assert_optimal(cells: &[f64], solver: &Solver<'_>, solution: &Solution) {
    let Formula::Decay { gamma } = solver.formula else {
        unreachable!()
    };
    let (problem, betas) = (solver.problem, &solution.coefficients);
    assert!(solution.converged);
    assert!(betas.iter().sum::<f64>().abs() < 1e-7);
    for (row, x) in cells.chunks(WIDTH).enumerate() {
        let distance = |z: &[f64]| (0..3).map(|k| (x[k] - z[k]).powi(2)).sum::<f64>();
        let terms = cells.chunks(WIDTH).zip(betas);
        let sum: f64 = terms.map(|(z, b)| b * (-gamma * distance(z)).exp()).sum();
        let error = problem.targets[row] - sum - solution.intercept;
        let ([low, high], beta) = (problem.bounds[row].map(|b| b * solver.c), betas[row]);
        let tube = |outward: bool| solver.epsilon * if outward { 1.0 } else { -1.0 };
        assert!((low..=high).contains(&beta));
        assert!(beta == high || error <= tube(beta >= 0.0) + TOLERANCE);
        assert!(beta == low || -error <= tube(beta <= 0.0) + TOLERANCE);
    }
}

#[test]
fn every_solution_on_a_path_is_optimal() {
    let cells = cells(300);
    for (classes, epsilon) in [(true, 0.0), (false, 0.0), (false, 0.3)] {
        let problem = problem(&cells, Measure::Distance, classes, MOST_BYTES);
        let mut solver = Solver::new(&problem, RBF, epsilon);
        for c in [1e-6, 0.01, 0.3, 0.3, 7.0, 50.0] {
            let solution = solver.solve(c);
            assert_optimal(&cells, &solver, &solution);
        }
    }
}

#[test]
fn more_rows_can_be_free_than_a_round_holds() {
    let cells = cells(2_400);
    let problem = problem(&cells, Measure::Distance, false, MOST_BYTES);
    let mut solver = Solver::new(&problem, Formula::Decay { gamma: 200.0 }, 0.0);
    let solution = solver.solve(10.0);
    assert!(solver.variables.iter().filter(|v| v.is_free()).count() > steps::MOST_ROWS);
    assert_optimal(&cells, &solver, &solution);
}

#[test]
fn the_size_of_the_cache_changes_no_bit() {
    let cells = cells(300);
    let (gamma, degree) = (0.3, 2);
    let square = Formula::Power { gamma, degree };
    for (measure, formula) in [(Measure::Distance, RBF), (Measure::Dot, square)] {
        let [whole, part, none] = [MOST_BYTES, 40_000, 0].map(|bytes| {
            let problem = problem(&cells, measure, true, bytes);
            let solution = Solver::new(&problem, formula, 0.0).solve(3.0);
            (solution.coefficients, solution.intercept)
        });
        assert_eq!(whole, part);
        assert_eq!(whole, none);
    }
}

#[test]
fn running_out_of_steps_is_reported() {
    let cells = cells(300);
    let problem = problem(&cells, Measure::Distance, true, MOST_BYTES);
    let mut solver = Solver::new(&problem, RBF, 0.0);
    solver.most_steps = 1;
    assert!(!solver.solve(10.0).converged);
}
