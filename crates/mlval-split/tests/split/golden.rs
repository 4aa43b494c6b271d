//! The splits of a seed. A change here changes every result that users have recorded.

use mlval_split::{Holdout, KFold, Rows, Splitter, derive_seed};

use crate::support::{split, tests};

const STRATA: [u32; 12] = [0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0];
const GROUPS: [u32; 12] = [0, 0, 1, 1, 1, 2, 3, 3, 4, 5, 5, 6];

#[test]
fn seeds_are_pinned() {
    assert_eq!(
        [
            derive_seed(0, 0),
            derive_seed(0, 1),
            derive_seed(u64::MAX, u64::MAX)
        ],
        [
            12035550249420947055,
            3069472533636442495,
            5860843724407469298
        ]
    );
}

#[test]
fn folds_are_pinned() {
    let folds = |rows| KFold::new(3).split(&rows, 42).unwrap();
    let stratified = Rows::new(12).with_strata(&STRATA);
    assert_eq!(
        tests(&folds(Rows::new(12))),
        [[1, 3, 8, 9], [0, 2, 4, 6], [5, 7, 10, 11]]
    );
    assert_eq!(
        tests(&folds(stratified)),
        [[1, 5, 8, 11], [0, 2, 3, 10], [4, 6, 7, 9]]
    );
    assert_eq!(
        tests(&folds(stratified.with_groups(&GROUPS))),
        [[2, 3, 4, 5], [0, 1, 9, 10], [6, 7, 8, 11]]
    );
    assert_eq!(folds(stratified).fingerprint(), 6584806055228493619);
}

#[test]
fn holdouts_are_pinned() {
    let rows = Rows::new(12).with_strata(&STRATA);
    let holdout = Holdout::new().test(0.25).valid(0.25);
    let sides = |holdout: Holdout, rows| holdout.split(&rows, 42).unwrap().get(0).unwrap();
    assert_eq!(
        sides(holdout, rows),
        split(&[2, 3, 6, 7, 10, 11], &[1, 5, 9], &[0, 4, 8])
    );
    assert_eq!(
        sides(holdout.coin(true), rows),
        split(&[0, 1, 3, 4, 6, 11], &[2, 5, 7, 9], &[8, 10])
    );
    assert_eq!(
        sides(holdout, rows.with_groups(&GROUPS)),
        split(&[0, 1, 8, 9, 10, 11], &[5, 6, 7], &[2, 3, 4])
    );
}
