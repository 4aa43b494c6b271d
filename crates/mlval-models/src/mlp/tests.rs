use mlval_core::Training;
use mlval_data::demo;
use mlval_data::generate::{Classification, Regression};
use ndarray::{ArrayView2, aview1};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;
use serde_json::Value;

use super::Mlp;
use super::network::Network;
use super::objective::{Examples, Objective};
use super::output::Output;
use super::train::Run;

fn uneven(train: &Training) -> Training {
    let weights = (0..train.rows()).map(|row| 0.5 + (row % 4) as f64);
    train.with_weights(weights.collect()).unwrap()
}

fn standard(train: &Training) -> Training {
    let (shift, scale) = (train.summary().iter())
        .map(|column| (column.mean, column.variance.sqrt()))
        .unzip();
    let x = train
        .x()
        .scaled(&mlval_core::columns::Scaling { shift, scale }.into());
    train.with_features(x.unwrap()).unwrap()
}

/// The objective by its definition. `f64` allows steps too small to cross the kink of a unit.
fn plain_loss(train: &Training, sizes: &[usize], parameters: &[f64], alpha: f64) -> f64 {
    let (weights, truth) = (train.weights().unwrap(), Output::new(train).1);
    let (mut values, mut rest, mut loss) = (train.x().to_matrix(), parameters, 0.0);
    for &[from, to] in sizes.array_windows() {
        let link =
            ArrayView2::from_shape((from, to), rest.split_off(..from * to).unwrap()).unwrap();
        values = values.dot(&link) + aview1(rest.split_off(..to).unwrap());
        if !rest.is_empty() {
            values.mapv_inplace(|value| value.max(0.0));
        }
        loss += 0.5 * alpha * link.pow2().sum();
    }
    for (row, outputs) in values.outer_iter().enumerate() {
        let (first, truth) = (outputs[0], f64::from(truth[row]));
        loss += weights[row]
            * match (train.classes().is_ok(), outputs.len()) {
                (false, _) => 0.5 * (first - truth).powi(2),
                (true, 1) => first.exp().ln_1p() - truth * first,
                (true, _) => outputs.exp().sum().ln() - outputs[truth as usize],
            };
    }
    loss / weights.iter().sum::<f64>()
}

#[test]
fn gradient_equals_finite_differences() {
    const STEP: f64 = 1e-7;
    const ALPHA: f64 = 5.0;
    let classes = |count| Classification::new(199, 5).informative(3).classes(count);
    let sets = [
        classes(2).generate(1),
        classes(3).generate(2),
        Regression::new(199, 5).generate(3),
    ];
    for data in sets {
        let train = uneven(&standard(&Training::from(&data.unwrap())));
        let examples = Examples::new(&train).unwrap();
        let batch: Vec<usize> = (0..train.rows()).collect();
        // The last two are large enough to be computed in two and in four parts.
        for (hidden, stride) in [
            (&[7][..], 1),
            (&[16, 4, 3], 1),
            (&[50, 30], 97),
            (&[220, 200], 9973),
        ] {
            let network = Network::new(examples.sizes(hidden), &mut Random::seed_from_u64(4));
            let mut objective = Objective::new(&examples, &network, ALPHA);
            let (loss, gradient) = objective.at(&network, &batch);
            let moved = |at: usize, step: f64| {
                let mut parameters: Vec<f64> =
                    network.parameters.iter().map(|&p| p.into()).collect();
                parameters[at] += step;
                plain_loss(&train, &network.sizes, &parameters, ALPHA)
            };
            assert!((loss / moved(0, 0.0) - 1.0).abs() < 1e-5);
            let first_biases = network.weights().map(|range| range.end);
            for at in (0..gradient.len()).step_by(stride).chain(first_biases) {
                let slope = (moved(at, STEP) - moved(at, -STEP)) / (2.0 * STEP);
                let gap = slope - f64::from(gradient[at]);
                assert!(
                    gap.abs() < 2e-6,
                    "{hidden:?}, {at}: {slope} is off by {gap}"
                );
            }
        }
    }
}

#[test]
fn from_the_same_start_the_loss_follows_scikit_learns() {
    let fixture: Value =
        serde_json::from_str(include_str!("../../tests/fixtures/mlp.json")).unwrap();
    let cases = fixture["curves"].as_array().unwrap();
    assert_eq!(cases.len(), 6);
    for case in cases {
        let data = demo::find(case["data"].as_str().unwrap())
            .unwrap()
            .dataset();
        let rows: Vec<usize> = (0..data.rows()).step_by(3).collect();
        let mut train = standard(&Training::from(&data.select(&rows).unwrap()));
        if case["weighted"] == true {
            train = uneven(&train);
        }
        let examples = Examples::new(&train).unwrap();
        let mut random = Random::seed_from_u64(0);
        let mut network = Network::new(examples.sizes(&[8, 5]), &mut random);
        for (at, value) in network.parameters.iter_mut().enumerate() {
            *value = 0.5 * ((at * at) as f64).sin() as f32;
        }
        let mut run = Run::new(
            &Mlp::new().rate(0.01).alpha(10.0),
            &examples,
            network,
            random,
        );
        let mut losses = Vec::new();
        while !run.has_converged() {
            losses.push(run.epoch().unwrap());
        }
        let (name, expected) = (&case["data"], case["losses"].as_array().unwrap());
        assert_eq!(expected.len(), 30);
        for (loss, expected) in losses.iter().zip(expected) {
            let ratio = loss / expected.as_f64().unwrap();
            assert!((ratio - 1.0).abs() < 1e-4, "{name}: {loss} and {expected}");
        }
        assert_eq!(case["epochs"], run.epochs, "{name}");
    }
}

#[test]
fn initial_values_fill_glorots_range() {
    let network = Network::new(vec![50, 100, 500], &mut Random::seed_from_u64(0));
    let (first, second) = network.parameters.split_at(51 * 100);
    for (values, bound) in [(first, 0.2), (second, 0.1)] {
        let lowest = values.iter().copied().fold(0.0, f32::min);
        let highest = values.iter().copied().fold(0.0, f32::max);
        assert!((lowest + bound).abs() < 1e-3 && (highest - bound).abs() < 1e-3);
    }
}

#[test]
fn dead_units_leave_no_subnormal_weights() {
    let iris = Training::from(&demo::iris());
    let examples = Examples::new(&iris).unwrap();
    let mut random = Random::seed_from_u64(0);
    let network = Network::new(examples.sizes(&[20]), &mut random);
    let mut run = Run::new(
        &Mlp::new().rate(0.01).alpha(1.0),
        &examples,
        network,
        random,
    );
    for _ in 0..3000 {
        run.epoch().unwrap();
        assert!(!run.network.parameters.iter().any(|p| p.is_subnormal()));
    }
    assert!(run.network.parameters.iter().any(|p| p.abs() < 1e-9));
}
