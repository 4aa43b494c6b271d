//! Files that cannot be read with certainty stop with the cause, and the named setting settles it.

use mlval_data::{Dataset, ReadOptions, Roles};

use crate::{assert_refused, feature, load, load_with, names};

#[test]
fn each_flaw_is_named() {
    let cases: &[(&str, &[&str])] = &[
        ("", &["empty"]),
        (" \n,,\n", &["empty"]),
        ("a,y\n", &["no rows"]),
        ("a\0,\0y\0", &["NUL"]),
        ("a,y\n1\n", &["line 2", "1 cell"]),
        ("a,y\n1,0\n\n2,1,9\n", &["line 4", "3 cells", "have 2"]),
        ("a,y\n1,0,\n2,1,9\n", &["line 3", "3 cells"]),
        ("a,y\n\"x\ny\",0\n2\n", &["line 4"]),
        ("a,y\n1,0\n\"2,1\n3,0\n", &["line 3", "never closed"]),
        ("a,y\n\"p,0\nq,1\n\"r\",0\n", &["line 2", "not closed"]),
        ("a,\"y\n1,0\n2,1\n", &["line 1", "never closed"]),
        ("1.5,2,a\n2.5,3,b\n", &["line 1", "--no-header"]),
        ("1,2,3\n4,5,6\n", &["--no-header"]),
        ("y,n,left\nn,n,right\ny,y,left\n", &["--no-header"]),
        ("1.5,gap,0\n2,4,1\n3,gap,0\n4,5,1\n", &["--no-header"]),
        (
            "a,y\n1,0\n-inf,1\n",
            &["line 3", "`a`", "infinite", "--na -inf"],
        ),
        ("a,y\n1,0\n1e999,1\n", &["line 3", "infinite"]),
        (
            "a,y\n1,0\n2,1\na,y\n3,0\n4,1\n",
            &["line 4", "copy of the header"],
        ),
        ("a,y\n$5,0\n€7,1\n", &["line 3", "`€7`", "`$5` on line 2"]),
        ("a,y\n5%,0\n0.07,1\n", &["line 3", "`5%` on line 2"]),
        ("a;y\n1,23.5;0\n7;1\n", &["line 2", "not a plain number"]),
        ("a;y\n1.250 €;0\n7 €;1\n", &["line 2", "thousands"]),
        ("a;y\n1,250;0\n7.5;1\n", &["line 2", "`1,250`", "thousands"]),
        ("a;y\n1,250.5;0\n2,500;1\n3000;0\n", &["thousands"]),
        ("a;y\n1,250.5;0\n2.500,5;1\n", &["disagree"]),
        ("a,b,y\n1,2,0\n3,4", &["line 3", "cut off"]),
        (
            "a,y\n1,yes\n2,no\n3,yes\n4,ye",
            &["line 5", "`yes` cut off"],
        ),
        ("a,y\np,1\nq,2\nTotal,9\n", &["line 4", "--categorical a"]),
        ("a,y\n1,5,0\n2,6,1\n", &["line 2", "3 cells"]),
        ("a b y\n1 2 0\n3 4 1\n5 0\n", &["line 4", "2 cells"]),
        ("\"1\",\"2\"\n\"3\",\"4\"\n", &["--no-header"]),
        ("\"1,5\",\"2,5\"\n3,\"4,5\"\n", &["--no-header"]),
        (
            "a,y\n\"1,250\",0\n900,1\n",
            &["line 2", "`1,250`", "thousands"],
        ),
        (
            "a;b;y\n1.250;0,5;0\n900;1;1\n",
            &["line 2", "`1.250`", "thousands"],
        ),
        ("a;y\n1.5;0\n2,5;1\n", &["line 3", "point", "comma"]),
        ("a,y\n1,ill\n2,ILL\n", &["`y`", "single class"]),
        ("a,y\n1,\n2,NA\n", &["`y` has no values"]),
        ("a|y\n1|0\n2|1\n", &["only one column"]),
    ];
    for (text, parts) in cases {
        assert!(load(text).is_err(), "{text:?}");
        assert_refused(load(text), parts);
    }
    let weights: String = (0..12)
        .map(|row| format!("{row}.5 kg,{}\n", row % 2))
        .collect();
    assert_refused(
        load(format!("a,y\n{weights}")),
        &["line 2", "move the unit"],
    );
    assert_refused(
        Dataset::read("absent.csv", "y"),
        &["absent.csv", "cannot open"],
    );
    let ids: String = (0..30).map(|row| format!("{row},p{row}\n")).collect();
    assert_refused(load(format!("a,y\n{ids}")), &["`y`", "nearly every row"]);
}

#[test]
fn a_flaw_far_into_a_file_has_its_own_line() {
    let start = format!("é,y\r\n{}", "10,0\r\n20,1\r\n".repeat(60_000)).into_bytes();
    for flaw in [
        &b"x,1\r\n"[..],
        b"\xff,1\r\n",
        b"\"3,1\r\n",
        b"3\r\n",
        b"\"3,000\",1\r\n",
    ] {
        assert_refused(load([&start, flaw].concat()), &["line 120002:"]);
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert_refused(load("a,".repeat(100_001)), &["line 1", "100000"]);
    let endless = std::io::Read::chain(&b"a,y\n1,0\n\""[..], std::io::repeat(b'\n'));
    assert_refused(
        mlval_data::Table::from_reader(endless, &Default::default()),
        &["line 3", "64 MiB"],
    );
    let classes = |count: usize| {
        let rows = (0..2 * count).map(|row| format!("{row},c{}\n", row / 2));
        load(format!("a,y\n{}", rows.collect::<String>()))
    };
    assert_eq!(
        crate::class_names(&classes(5000).unwrap().dataset).len(),
        5000
    );
    assert_refused(classes(5001), &["`y`", "5001 classes", "at most 5000"]);
}

#[test]
fn a_stray_word_is_settled_by_each_remedy_it_names() {
    let text = "my dose,b,y\n1.5,1,0\nlost,2,1\n2.5,3,0\n3.5,4,1\n";
    assert_refused(
        load(text),
        &[
            "line 3",
            "`my dose`",
            "--na lost",
            "--categorical 'my dose'",
            "--drop 'my dose'",
        ],
    );
    let roles = Roles::target("y");
    let na = ReadOptions {
        na: vec!["lost".into(), "2.50".into()],
        ..Default::default()
    };
    let doses = feature(&load_with(text, &na, &roles).unwrap().dataset, 0);
    assert_eq!(format!("{doses:?}"), "[1.5, NaN, NaN, 3.5]");
    let categorical = ReadOptions {
        categorical: vec!["1".into()],
        ..Default::default()
    };
    assert_eq!(
        feature(&load_with(text, &categorical, &roles).unwrap().dataset, 0),
        [0.0, 3.0, 1.0, 2.0]
    );
    let dropped = Roles {
        drop: vec!["my dose".into()],
        ..roles
    };
    assert_eq!(
        names(
            &load_with(text, &Default::default(), &dropped)
                .unwrap()
                .dataset
        ),
        ["b"]
    );
}

#[test]
fn measurements_never_become_labels_however_common_the_word() {
    let rows: String = (0..90)
        .map(|row| {
            if row % 3 == 0 {
                format!("{row},0\n")
            } else {
                "none,1\n".into()
            }
        })
        .collect();
    assert_refused(load(format!("a,y\n{rows}")), &["line 3", "--na none"]);
}

#[test]
fn a_stray_word_in_a_row_without_a_target_does_no_harm() {
    assert_eq!(
        feature(
            &load("a,y\n1,0\n2,1\nSource: a survey,\n").unwrap().dataset,
            0
        ),
        [1.0, 2.0]
    );
}

#[test]
fn no_header_keeps_the_first_row() {
    let options = ReadOptions {
        header: Some(false),
        ..Default::default()
    };
    let loaded = load_with("1,5;'-1'\n2,5;'1'", &options, &Roles::target("last")).unwrap();
    assert_eq!(
        (feature(&loaded.dataset, 0), loaded.target.as_str()),
        (vec![1.5, 2.5], "x2")
    );
}
