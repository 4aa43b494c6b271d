use mlval_metrics::{Average, ConfusionMatrix, accuracy, metric, recall, weighted};

use crate::support::{close, invalid, undefined};

/// From Max Bramer, *Principles of Data Mining*.
#[test]
fn bramers_matrices() {
    let votes =
        ConfusionMatrix::from_counts(&["democrat", "republican"], &[[81.0, 2.0], [6.0, 46.0]])
            .unwrap();
    close(votes.score(&metric::Accuracy), 127.0 / 135.0);
    let recalls = votes
        .per_class(&metric::Recall)
        .into_iter()
        .map(|recall| format!("{:.1}", 100.0 * recall.unwrap()));
    assert_eq!(recalls.collect::<Vec<_>>(), ["97.6", "88.5"]);

    let glass = [
        [52, 10, 7, 0, 0, 1],
        [15, 50, 6, 2, 1, 2],
        [5, 6, 6, 0, 0, 0],
        [0, 2, 0, 10, 0, 1],
        [0, 1, 0, 0, 7, 1],
        [1, 3, 0, 1, 0, 24],
    ];
    let glass =
        ConfusionMatrix::from_counts(&[1, 2, 3, 5, 6, 7], &glass.map(|row| row.map(f64::from)))
            .unwrap();
    close(glass.score(&metric::Accuracy), 149.0 / 214.0);
    close(glass.score_class(&3, &metric::Precision), 6.0 / 19.0);
}

#[test]
fn prints_counts_and_row_shares() {
    let matrix =
        ConfusionMatrix::from_counts(&["ill", "well"], &[[81.0, 2.0], [6.0, 46.0]]).unwrap();
    let table = [
        r"truth \ predicted          ill         well  total",
        r"ill                81  (97.6%)   2   (2.4%)     83",
        r"well                6  (11.5%)  46  (88.5%)     52",
    ];
    assert_eq!(matrix.to_string(), table.join("\n"));

    let matrix = ConfusionMatrix::new(weighted(&['a', 'a'], &[0.5, 1.0]), &['a', 'b']).unwrap();
    let table = [
        r"truth \ predicted              a              b  total",
        r"a                  0.50  (33.3%)  1.00  (66.7%)   1.50",
        r"b                  0.00      (-)  0.00      (-)   0.00",
    ];
    assert_eq!(matrix.to_string(), table.join("\n"));
}

#[test]
fn takes_any_container_and_label_type() {
    #[derive(Debug, PartialEq)]
    enum Animal {
        Cat,
        Dog,
    }
    let owned = vec!["a".to_owned(), "b".to_owned()];
    let boxed: Box<[u8]> = Box::new([1, 2]);
    let borrowed: &[bool] = &[true, false];
    close(accuracy(&owned, &owned), 1.0);
    close(accuracy(&owned[..1], &owned[..1]), 1.0);
    close(accuracy(&boxed, &[1, 1]), 0.5);
    close(accuracy(borrowed, &[true, true]), 0.5);
    close(accuracy(&[1.0, 0.0], &[1.0, 1.0]), 0.5);
    close(
        accuracy(&[Animal::Cat, Animal::Dog], &[Animal::Cat, Animal::Cat]),
        0.5,
    );
    close(recall(&owned, &owned, &"b".to_owned()), 1.0);
}

#[test]
fn never_guesses_the_positive_class() {
    let matrix = ConfusionMatrix::new(&["a", "a", "b"], &["a", "b", "b"]).unwrap();
    invalid(
        matrix.score(&metric::Recall),
        r#"`recall` depends on which of "a", "b" is positive"#,
    );
    invalid(
        matrix.score_class(&"B", &metric::Recall),
        r#"`positive` is "B""#,
    );
    close(matrix.score(&metric::Recall.average(Average::Macro)), 0.75);
    undefined(recall(&["a"], &["a"], &"b"), "no positive rows");
}

#[test]
fn labels_can_be_reordered_but_not_lost() {
    let matrix = ConfusionMatrix::new(&[1, 1, 2], &[1, 2, 2]).unwrap();
    assert_eq!(
        matrix.clone().with_labels(&[2, 1]).unwrap().counts(),
        [[1.0, 0.0], [1.0, 1.0]]
    );
    invalid(matrix.clone().with_labels(&[1, 3]), "`labels` lacks 2");
    invalid(matrix.with_labels(&[1, 2, 1]), "`labels[2]` repeats 1");
}

#[cfg(feature = "serde")]
#[test]
fn serialises_as_labels_and_counts() {
    let matrix = ConfusionMatrix::new(&["a", "b"], &["a", "a"]).unwrap();
    assert_eq!(
        serde_json::to_string(&matrix).unwrap(),
        r#"{"labels":["a","b"],"counts":[[1.0,0.0],[1.0,0.0]]}"#
    );
}
