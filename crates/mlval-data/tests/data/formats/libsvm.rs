use mlval_data::{Format, ReadOptions, Roles, Table};
use ndarray::array;
use rand::RngExt;

use super::{any_number, copied, fixture, numbers, pick, read, seeds};
use crate::{assert_refused, class_names, names};

#[test]
fn a_file_from_scikit_learn_counts_from_zero_and_has_queries() {
    let roles = Roles {
        group: Some("qid".into()),
        ..Roles::default()
    };
    let table = fixture("ranked.txt").unwrap();
    let data = table.dataset(&roles).unwrap().dataset;
    assert_eq!(
        **data.features(),
        array![[0.5, 0.0, -2.0], [0.0, 0.0, 0.0], [0.0, 1e-5, 3.0]]
    );
    assert_eq!(class_names(&data), ["-1", "1"]);
    assert_eq!(data.facts().groups, Some(vec![0, 0, 1]));
    assert_eq!(
        names(&table.dataset(&Roles::default()).unwrap().dataset),
        ["x0", "x1", "x2"]
    );
}

#[test]
fn a_test_file_matches_whatever_its_highest_index() {
    let train = read("+1 0:1 3:2\n-1 2:4\n")
        .unwrap()
        .dataset(&Roles::default())
        .unwrap();
    let like = |text: &str| read(text).unwrap().dataset_like(&train);
    assert_eq!(
        **like("1 1:7\n-1\n").unwrap().dataset.features(),
        array![[0.0, 7.0, 0.0, 0.0], [0.0, 0.0, 0.0, 0.0]]
    );
    let wider = like("1 3:7 4:1\n").unwrap();
    assert_eq!(**wider.dataset.features(), array![[0.0, 0.0, 0.0, 7.0]]);
    assert!(wider.notes[0].contains("`x4`"));
    assert_refused(
        like("label,x0,x1,x2\n1,0,0,0\n"),
        &["lacks the column `x3`"],
    );
}

#[test]
fn faults_name_their_line() {
    let options = ReadOptions {
        format: Some(Format::Libsvm),
        ..Default::default()
    };
    for (row, cause) in [
        ("1 4000000000:1", "over the limit"),
        ("1 99999999999999999999999:1", "over the limit"),
        ("1 2:1 2:1", "higher index"),
        ("1 2:", "`index:value`"),
        ("1 -2:1", "`index:value`"),
        ("1 2:1,5", "where a number is expected"),
        ("1,2 2:1", "single label"),
        ("2:1", "single label"),
    ] {
        let text = format!("1 1:1\n\n{row}\n");
        assert_refused(
            Table::from_reader(text.as_bytes(), &options),
            &["line 3", cause],
        );
    }
    assert_refused(read("1 90000:1\n".repeat(90_000)), &["90000 rows", "limit"]);
    assert_refused(
        read("1 1:inf\n2 1:1\n").unwrap().dataset(&Roles::default()),
        &["line 1", "infinite"],
    );
}

#[test]
fn a_copy_is_dense_and_keeps_long_integers() {
    assert_eq!(
        copied("+1 2:9007199254740993\n-1 1:nan\n"),
        "label,x1,x2,fold\n1,0,9007199254740993,0\n-1,,0,1\n"
    );
}

#[test]
fn any_matrix_comes_back() {
    for mut rng in seeds() {
        let (rows, width) = (rng.random_range(1..12), rng.random_range(2..9));
        let mut matrix = ndarray::Array2::from_shape_fn((rows, width), |_| any_number(&mut rng));
        matrix[[0, width - 1]] = 1.0;
        let (mut text, end) = (
            String::new(),
            pick(&mut rng, &["\n", "\r\n", "\r", " # 9:9\n\n"]),
        );
        for row in matrix.rows() {
            text += &format!("{:+}", row[0]);
            for (index, value) in row.iter().enumerate().skip(1).filter(|(_, x)| **x != 0.0) {
                text += &format!("{}{index}:{value:?}", pick(&mut rng, &[" ", "\t", "  "]));
            }
            text += end;
        }
        let table = read(&text).unwrap();
        assert_eq!(table.columns().len(), width);
        for (column, expected) in table.columns().zip(matrix.columns()) {
            assert_eq!(
                numbers(&table, column.name()),
                expected.mapv(Some).to_vec(),
                "{text}"
            );
        }
    }
}
