use mlval_audit::{Baseline, ConstantAnswer, Membership, Overlap, TestSet};
use mlval_metrics::Sample;
use mlval_metrics::metric::{FalseNegativeRate, Mae, Recall};

#[test]
fn subgroups_come_worst_first_in_either_direction_and_undefined_last() {
    let test = TestSet::new(Sample::classes(2, &[0, 1, 1, 1, 1], &[0, 1, 0, 1, 0]));
    let codes = [Some(0), Some(1), None, None, Some(2)];
    let expected = [
        Membership::Code(2),
        Membership::Missing,
        Membership::Code(1),
        Membership::Code(0),
    ];
    for parts in [
        test.subgroups(&codes, &Recall),
        test.subgroups(&codes, &FalseNegativeRate),
    ] {
        assert!(
            parts
                .unwrap()
                .iter()
                .map(|part| part.membership)
                .eq(expected)
        );
    }
    assert!(test.subgroups(&codes[1..], &Recall).is_err());
}

#[test]
fn the_smallest_of_very_many_subgroups_are_pooled_and_no_row_is_lost() {
    let values: Vec<f64> = (0..3000).map(f64::from).collect();
    let codes: Vec<_> = (0..3000)
        .map(|row| (row > 0).then_some(row.min(2900)))
        .collect();
    let parts = TestSet::new(Sample::values(&values, &values))
        .subgroups(&codes, &Mae)
        .unwrap();
    let sizes: Vec<_> = parts
        .iter()
        .map(|part| (part.membership, part.rows.view().sample.len()))
        .collect();
    assert_eq!(
        sizes[..2],
        [
            (Membership::Pooled(1900), 1900),
            (Membership::Code(2900), 100)
        ]
    );
    assert!(sizes.contains(&(Membership::Missing, 1)));
    assert_eq!(sizes.iter().map(|(_, rows)| rows).sum::<usize>(), 3000);
}

#[test]
fn the_baseline_follows_the_weights() {
    let answer = |sample: Sample<'_>| {
        Baseline::of(TestSet::new(sample.with_weights(&[1.0, 1.0, 6.0])))
            .unwrap()
            .answer()
    };
    assert_eq!(
        answer(Sample::classes(2, &[0, 0, 1], &[0, 0, 0])),
        ConstantAnswer::Class(1)
    );
    assert_eq!(
        answer(Sample::values(&[0.0, 0.0, 8.0], &[0.0; 3])),
        ConstantAnswer::Mean(6.0)
    );
}

#[test]
fn a_row_overlaps_only_if_one_training_row_has_all_its_cells() {
    let mut overlap = Overlap::new(4, 2);
    overlap.require_equal(&[1, 1, 2, 1], &[1, 2]).unwrap();
    overlap
        .require_equal(&['a', 'b', 'a', 'a'], &['a', 'b'])
        .unwrap();
    assert_eq!(
        (overlap.unseen_rows(), overlap.distinct_rows()),
        (vec![1, 2], 3)
    );
    assert!(overlap.require_equal(&[1], &[1]).is_err());
}
