use std::collections::BTreeSet;
use std::sync::Arc;

use mlval_split::{
    Backtest, FromFn, Holdout, KFold, LeaveOneOut, MAX_SPLITS, Rows, Split, Splits, Splitter,
};

use crate::support::split;

#[test]
fn own_splits_are_sorted_and_may_repeat_training_rows() {
    let splits = Splits::new(5, vec![split(&[3, 0, 3], &[1], &[4, 2])]).unwrap();
    assert_eq!(splits.get(0), Some(split(&[0, 3, 3], &[1], &[2, 4])));
    assert_eq!(splits.train_len(0), 4);
    assert_eq!(
        (splits.get(1), splits.test(1), splits.train_len(1)),
        (None, &[][..], 0)
    );
}

#[test]
fn only_true_partitions_are_recognised() {
    let (a, b) = (split(&[2, 3], &[], &[0, 1]), split(&[0, 1], &[], &[2, 3]));
    let shape = |splits: &[&Split]| {
        let splits = Splits::new(4, Vec::from_iter(splits.iter().copied().cloned())).unwrap();
        (splits.is_partition(), splits.repeats())
    };
    assert_eq!(shape(&[&a, &b]), (true, 1));
    assert_eq!(shape(&[&a, &b, &b, &a]), (true, 2));
    assert_eq!(shape(&[&a]), (false, 1));
    assert_eq!(shape(&[&a, &a]), (false, 1));
    assert_eq!(shape(&[&a, &b, &a]), (false, 1));
    assert_eq!(shape(&[&a, &split(&[0, 0], &[], &[2, 3])]), (false, 1));
    assert_eq!(shape(&[&a, &split(&[0], &[1], &[2, 3])]), (false, 1));
}

#[test]
fn any_difference_changes_the_fingerprint() {
    let (a, b) = (split(&[0, 1, 2], &[], &[3]), split(&[0, 1, 3], &[], &[2]));
    let variants = [
        (4, vec![a.clone()]),
        (5, vec![a.clone()]),
        (4, vec![b.clone()]),
        (4, vec![a.clone(), b.clone()]),
        (4, vec![b, a]),
        (4, vec![split(&[0, 1], &[], &[3])]),
        (4, vec![split(&[0, 1, 1], &[], &[3])]),
        (4, vec![split(&[0, 1], &[2], &[3])]),
        (4, vec![split(&[0, 1], &[], &[2, 3])]),
    ];
    let fingerprints =
        variants.map(|(rows, splits)| Splits::new(rows, splits).unwrap().fingerprint());
    assert_eq!(BTreeSet::from(fingerprints).len(), fingerprints.len());
}

/// Stored in full, these training sets would take 8 TB.
#[test]
fn leave_one_out_is_lazy_up_to_the_limit() {
    let splits = LeaveOneOut.split(&Rows::new(MAX_SPLITS), 0).unwrap();
    assert_eq!((splits.len(), splits.test(77)), (MAX_SPLITS, &[77][..]));
    assert_eq!(splits.get(77).unwrap().train.len(), MAX_SPLITS - 1);
    assert_ne!(
        splits.fingerprint(),
        LeaveOneOut.split(&Rows::new(2), 0).unwrap().fingerprint()
    );
}

#[test]
fn splits_and_pointers_to_splitters_are_splitters() {
    fn fingerprint(splitter: impl Splitter) -> u64 {
        splitter.split(&Rows::new(9), 4).unwrap().fingerprint()
    }
    let k_fold = KFold::new(3);
    let splits = k_fold.split(&Rows::new(9), 4).unwrap();
    let closure = FromFn::new("copy", |rows, seed| {
        Ok(k_fold.split(rows, seed)?.iter().collect())
    });
    let fingerprints = [
        fingerprint(&splits),
        fingerprint(closure),
        fingerprint(Box::new(k_fold) as Box<dyn Splitter>),
        fingerprint(Arc::new(k_fold) as Arc<dyn Splitter>),
    ];
    assert_eq!(fingerprints, [splits.fingerprint(); 4]);
}

#[test]
fn descriptions_say_what_was_done() {
    let (strata, groups) = (
        Vec::from_iter((0..60).map(|row| row % 2)),
        Vec::from_iter(0..60),
    );
    let rows = Rows::new(60).with_strata(&strata).with_groups(&groups);
    let cases: [(&dyn Splitter, &str); 6] = [
        (
            &KFold::new(5).repeats(3).stratify(false),
            "grouped 5-fold, 3 repeats",
        ),
        (
            &KFold::new(2).shuffle(false),
            "unshuffled stratified grouped 2-fold",
        ),
        (
            &Holdout::new().test(0.07).valid(0.125),
            "stratified grouped holdout, 7% test, 12.5% validation",
        ),
        (
            &Holdout::new().coin(true),
            "grouped coin-toss holdout, 20% test",
        ),
        (&LeaveOneOut, "leave-one-group-out"),
        (
            &Backtest::new(3).window(9).gap(1),
            "grouped sliding 3-fold backtest, window 9, gap 1",
        ),
    ];
    for (splitter, description) in cases {
        assert_eq!(splitter.split(&rows, 0).unwrap().description(), description);
    }
}
