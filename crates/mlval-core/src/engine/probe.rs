//! The training rows that are predicted too, for the training score.

use mlval_split::{Splits, derive_seed};

/// Training scores come from at most this many rows per fold.
const MOST_PROBED_PER_FOLD: usize = 1_000;
/// With very many folds, such as leave-one-out, they share this many rows.
const MOST_PROBED_IN_ALL: usize = 100_000;

/// A seeded sample of the training rows of split `index`: one from each of as many equal stretches.
pub(super) fn rows(splits: &Splits, index: usize, seed: u64) -> Vec<usize> {
    let most = (MOST_PROBED_IN_ALL / splits.len()).clamp(1, MOST_PROBED_PER_FOLD);
    let places = |rows: usize| {
        let count = most.min(rows);
        (0..count).map(move |stretch| {
            let [start, end] = [stretch, stretch + 1].map(|s| s * rows / count);
            start + (derive_seed(!seed, stretch as u64) % (end - start) as u64) as usize
        })
    };
    if !splits.is_partition() {
        let train = splits.get(index).unwrap_or_default().train;
        return places(train.len()).map(|place| train[place]).collect();
    }
    // The training rows are the rest, so they can be counted off without listing them.
    let (test, mut passed) = (splits.test(index), 0);
    let row = |place: usize| {
        while test.get(passed).is_some_and(|&row| row <= place + passed) {
            passed += 1;
        }
        place + passed
    };
    places(splits.train_len(index)).map(row).collect()
}

#[cfg(test)]
mod tests {
    use mlval_split::{KFold, Rows, Splitter};

    use super::*;

    #[test]
    fn rows_that_are_counted_off_equal_listed_ones() {
        for count in [7, 1_500, 9_000] {
            let folds = KFold::new(3).split(&Rows::new(count), 1).unwrap();
            let alone = Splits::new(count, vec![folds.get(1).unwrap()]).unwrap();
            assert!(folds.is_partition() && !alone.is_partition());
            assert_eq!(rows(&folds, 1, 5), rows(&alone, 0, 5));
        }
    }
}
