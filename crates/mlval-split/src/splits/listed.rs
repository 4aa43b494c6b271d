//! Splits that a user wrote out in full.

use super::fingerprint::are_distinct;
use super::{Plan, Split, Training};
use crate::lists::Lists;
use crate::{Error, Result, Rows, limits};

struct Listed {
    trains: Lists,
    valids: Lists,
}

impl Training for Listed {
    fn train(&self, index: usize, _test: &[usize]) -> Vec<usize> {
        self.trains.get(index).to_vec()
    }

    fn len(&self, index: usize, _test: &[usize]) -> usize {
        self.trains.get(index).len() + self.valids.get(index).len()
    }

    fn valid(&self, index: usize) -> &[usize] {
        self.valids.get(index)
    }
}

pub(super) fn plan(rows: usize, splits: Vec<Split>, name: &str) -> Result<Plan> {
    Rows::new(rows).check()?;
    if splits.is_empty() {
        return Err(Error::new(
            "the list of splits is empty",
            "give at least one split",
        ));
    }
    limits::check_splits(splits.len(), 1, "give fewer splits")?;
    let (mut trains, mut valids, mut tests) = (Lists::new(), Lists::new(), Lists::new());
    let mut roles = vec![None; rows];
    let mut trains_on_rest = true;
    for (index, mut split) in splits.into_iter().enumerate() {
        for list in [&mut split.train, &mut split.valid, &mut split.test] {
            list.sort_unstable();
        }
        check(index, &split, &mut roles)?;
        trains_on_rest &= are_distinct(&split.train, rows - split.test.len());
        trains.push(&split.train);
        valids.push(&split.valid);
        tests.push(&split.test);
    }
    let repeats = trains_on_rest.then(|| partitions(rows, &tests)).flatten();
    Ok(Plan {
        rows,
        tests,
        training: Box::new(Listed { trains, valids }),
        repeats: repeats.unwrap_or(1),
        is_partition: repeats.is_some(),
        description: name.to_owned(),
    })
}

/// `roles` is scratch space with one `None` per row, and is left so on success.
fn check(index: usize, split: &Split, roles: &mut [Option<u8>]) -> Result<()> {
    let lists = [
        ("train", &split.train),
        ("valid", &split.valid),
        ("test", &split.test),
    ];
    let fail =
        |problem: String, remedy| Err(Error::new(format!("split {index} {problem}"), remedy));
    let rows = roles.len();
    for (role, (name, list)) in (0..).zip(lists) {
        if list.is_empty() && name != "valid" {
            return fail(
                format!("has no {name} rows"),
                "give every split train and test rows",
            );
        }
        for &row in list {
            let Some(slot) = roles.get_mut(row) else {
                let problem = format!("has row {row} in {name}, but the data has {rows} rows");
                return fail(problem, "number the rows from 0");
            };
            match slot
                .replace(role)
                .map(|earlier| lists[usize::from(earlier)].0)
            {
                Some(earlier) if earlier != name => {
                    let problem = format!("has row {row} in both {earlier} and {name}");
                    return fail(problem, "give each row one role");
                }
                Some(_) if name != "train" => {
                    return fail(
                        format!("has row {row} twice in {name}"),
                        "repeat only train rows",
                    );
                }
                _ => {}
            }
        }
    }
    lists
        .iter()
        .flat_map(|(_, list)| *list)
        .for_each(|&row| roles[row] = None);
    Ok(())
}

/// The number of repeats, if the test sets form equally long runs that each hold every row once.
fn partitions(rows: usize, tests: &Lists) -> Option<usize> {
    let folds = (1..=tests.len()).find(|&folds| tests.span(0..folds).len() >= rows)?;
    let repeats = tests.len() / folds;
    let covers = |repeat: usize| {
        let tested = tests.span(repeat * folds..(repeat + 1) * folds);
        let mut seen = vec![false; rows];
        tested.len() == rows
            && tested
                .iter()
                .all(|&row| !std::mem::replace(&mut seen[row], true))
    };
    (repeats * folds == tests.len() && (0..repeats).all(covers)).then_some(repeats)
}
