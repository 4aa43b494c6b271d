use mlval_core::{CrossValidation, Learner, Note, Training};
use mlval_data::generate::Classification;
use mlval_linfa::LinfaSvm;
use mlval_split::KFold;

use crate::support::*;

#[test]
fn the_memory_cap_gives_the_same_answer_on_any_number_of_threads() {
    let data = Classification::new(1000, 3).generate(0).unwrap();
    let kernel = 8 * 750 * 750;
    let run = |threads: usize, cap: u64| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let svm = LinfaSvm::new().memory(cap);
        pool.install(|| {
            CrossValidation::new(KFold::new(4))
                .run(&svm, &data)?
                .predictions()
        })
    };
    assert_eq!(run(4, kernel).unwrap(), run(1, u64::MAX).unwrap());
    let refusal = run(1, kernel - 1).unwrap_err();
    assert_eq!(run(4, kernel - 1).unwrap_err(), refusal);
    assert!(
        refusal
            .to_string()
            .contains("750 rows takes 5 MB, but the cap is 4 MB, which holds 749")
    );
}

#[test]
fn the_default_cap_refuses_a_large_regression() {
    let data = values(column(&vec![1.0; 100_000]), vec![0.5; 100_000]);
    let message = failure(&LinfaSvm::new(), &data).to_string();
    assert!(
        message.contains("80000 MB, but the cap is 4000 MB, which holds 22360"),
        "{message}"
    );
}

#[test]
fn the_cap_counts_the_largest_pair_of_classes() {
    let data = classes(column(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0]), [0, 1, 1, 2, 2, 2]);
    assert!(LinfaSvm::new().memory(200).fit(&(&data).into()).is_ok());
    assert!(
        failure(&LinfaSvm::new().memory(199), &data)
            .to_string()
            .contains("for 5 rows")
    );
}

#[test]
fn an_absent_class_scores_lowest() {
    let all = Training::from(&classes(column(&[0.0, 1.0, 2.0]), [0, 1, 2]));
    for (rows, labels) in [(&[0, 2][..], [0, 2]), (&[2], [2, 2])] {
        let model = LinfaSvm::new().fit(&all.select(rows).unwrap()).unwrap();
        let made = model.predict(&all.x().select(&[0, 2]).unwrap()).unwrap();
        assert_eq!(made.labels().unwrap(), labels);
        for row in numbers(&made).chunks(3) {
            assert!(row[1] <= row[0] && row[1] < row[2]);
        }
    }
}

#[test]
fn an_offset_in_the_target_only_shifts_a_regression() {
    let x: Vec<f64> = (0..30).map(f64::from).collect();
    let fit = |offset: f64| {
        let data = values(column(&x), x.iter().map(|x| (x / 4.0).floor() + offset));
        refit(&LinfaSvm::new(), &data)
    };
    let shifted: Vec<f64> = numbers(&fit(0.0))
        .iter()
        .map(|value| value + 1e15)
        .collect();
    assert_close(numbers(&fit(1e15)), &shifted, 0.125);
}

#[test]
fn a_solver_that_gives_up_says_so() {
    let x = column(&[0.0, 1.0, 2.0, 3.0]);
    let train = Training::from(&classes(x, [0, 1, 0, 1]));
    let notes = |svm: LinfaSvm| svm.fit(&train).unwrap().notes();
    assert_eq!(notes(LinfaSvm::new()), []);
    let notes = notes(LinfaSvm::new().c(1e12).gamma(1e-4));
    assert!(matches!(&notes[..], [Note::Warning(text)] if text.contains("converging")));
}
