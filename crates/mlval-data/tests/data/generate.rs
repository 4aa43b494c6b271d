use mlval_data::generate::{Classification, Regression};
use mlval_data::{Dataset, Target};
use ndarray::{Array1, Axis};

use crate::{assert_refused, contents};

fn rows_of(data: &Dataset, class: u32) -> Vec<usize> {
    let Target::Classes { codes, .. } = data.target() else {
        panic!("not classes")
    };
    (0..codes.len())
        .filter(|&row| codes[row] == class)
        .collect()
}

#[test]
fn a_seed_fixes_the_data() {
    let classes = |seed| contents(&Classification::new(30, 4).flip(0.1).generate(seed).unwrap());
    let values = |seed| contents(&Regression::new(30, 4).generate(seed).unwrap());
    assert!(classes(1) == classes(1) && classes(1) != classes(2));
    assert!(values(1) == values(1) && values(1) != values(2));
}

#[test]
fn shares_are_met_and_no_class_is_empty() {
    let data = Classification::new(100, 2)
        .shares(&[1e-6, 3.0, 1.0])
        .generate(0)
        .unwrap();
    assert_eq!(
        [0, 1, 2].map(|class| rows_of(&data, class).len()),
        [1, 74, 25]
    );
}

#[test]
fn centres_lie_twice_the_separation_apart_less_what_flips_blur() {
    for (flip, informative, expected) in [(0.0, 2, 3.0), (0.25, 2, 1.5), (0.0, 0, 0.0)] {
        let settings = Classification::new(20_000, 3)
            .informative(informative)
            .separation(1.5)
            .flip(flip);
        let data = settings.generate(3).unwrap();
        let centre = |class| {
            data.features()
                .select(Axis(0), &rows_of(&data, class))
                .mean_axis(Axis(0))
                .unwrap()
        };
        let gap = centre(0) - centre(1);
        assert!((gap.dot(&gap).sqrt() - expected).abs() < 0.07, "{gap}");
        assert!(gap[2].abs() < 0.05);
    }
}

#[test]
fn a_regression_is_linear_in_its_informative_features_plus_noise() {
    let data = Regression::new(20_000, 3)
        .informative(2)
        .noise(0.5)
        .generate(0)
        .unwrap();
    let Target::Values(values) = data.target() else {
        panic!("not values")
    };
    let (x, y) = (data.features(), Array1::from(values.clone()));
    let slopes = x.t().dot(&y) / 20_000.0;
    assert!(
        slopes[0].abs() > 0.95 && slopes[1].abs() > 0.95 && slopes[2].abs() < 0.06,
        "{slopes}"
    );
    assert!(((y - x.dot(&slopes)).std(0.0) - 0.5).abs() < 0.02);
}

#[test]
fn bad_settings_are_refused() {
    let base = || Classification::new(10, 2);
    assert_refused(base().classes(11).generate(0), &["classes", "11"]);
    assert_refused(base().informative(3).generate(0), &["informative", "3"]);
    assert_refused(base().flip(f64::NAN).generate(0), &["flip"]);
    assert_refused(
        base().classes(3).shares(&[1.0, 1.0]).generate(0),
        &["shares"],
    );
    assert_refused(Regression::new(usize::MAX, 2).generate(0), &["rows"]);
    assert_refused(Regression::new(10, 2).noise(-1.0).generate(0), &["noise"]);
}
