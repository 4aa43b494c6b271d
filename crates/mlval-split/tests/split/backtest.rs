use mlval_split::{Backtest, Rows, Split, Splitter};

use crate::support::{Draws, assert_sound, split};

/// The definition, row by row. `None` where a split would have nothing to train on.
fn by_definition(rows: &Rows<'_>, [k, gap, window, horizon]: [usize; 4]) -> Option<Vec<Split>> {
    let times = rows.times?;
    let mut distinct = times.to_vec();
    distinct.sort_by(f64::total_cmp);
    distinct.dedup();
    let within = |times_wanted: &[f64]| {
        Vec::from_iter((0..rows.count).filter(|&row| times_wanted.contains(&times[row])))
    };
    let one = |from_end: usize| {
        let start = distinct.len().checked_sub(from_end * horizon)?;
        let end = start.checked_sub(gap)?;
        let test = within(&distinct[start..start + horizon]);
        let mut train = within(&distinct[end.saturating_sub(window)..end]);
        if let Some(groups) = rows.groups {
            train.retain(|&row| test.iter().all(|&tested| groups[tested] != groups[row]));
        }
        (!train.is_empty()).then(|| split(&train, &[], &test))
    };
    (1..=k).rev().map(one).collect()
}

#[test]
fn shuffled_rows_with_ties_and_groups_follow_the_definition() {
    let (mut made, mut refused) = (0, 0);
    for seed in 0..1000 {
        let mut draws = Draws(seed);
        let n = 10 + draws.below(70);
        let times = Vec::from_iter(
            draws
                .codes(n, 30)
                .iter()
                .map(|&time| f64::from(time) * 0.7 - 5.0),
        );
        let groups = draws.codes(n, 15);
        let rows = Rows {
            groups: (seed % 2 == 0).then_some(&groups),
            ..Rows::new(n).with_times(&times)
        };
        let settings = [
            1 + draws.below(5),
            draws.below(3),
            1 + draws.below(20),
            1 + draws.below(4),
        ];
        let [k, gap, window, horizon] = settings;
        let result = Backtest::new(k)
            .gap(gap)
            .window(window)
            .horizon(horizon)
            .split(&rows, 0)
            .ok();
        assert_eq!(
            result.as_ref().map(|splits| splits.iter().collect()),
            by_definition(&rows, settings)
        );
        let Some(splits) = result else {
            refused += 1;
            continue;
        };
        made += 1;
        assert_sound(&splits, &rows);
        for Split { train, test, .. } in splits.iter() {
            assert!(
                train
                    .iter()
                    .all(|&past| test.iter().all(|&tested| times[past] < times[tested]))
            );
        }
    }
    assert!(made > 500 && refused > 50, "{made} made, {refused} refused");
}

#[test]
fn a_tested_group_is_left_out_of_that_split_only() {
    let rows = Rows::new(6).with_groups(&[1, 2, 3, 1, 4, 2]);
    let splits = Backtest::new(2).split(&rows, 0).unwrap();
    assert_eq!(
        Vec::from_iter(splits.iter()),
        [split(&[1], &[], &[2, 3]), split(&[0, 2, 3], &[], &[4, 5])]
    );
}

#[test]
fn both_zeros_are_one_time() {
    let rows = Rows::new(3).with_times(&[0.0, -1.0, -0.0]);
    assert_eq!(
        Backtest::new(1).split(&rows, 0).unwrap().get(0),
        Some(split(&[1], &[], &[0, 2]))
    );
}
