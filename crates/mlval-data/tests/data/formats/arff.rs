use mlval_data::{Kind, ReadOptions, Roles, Table};
use rand::RngExt;

use super::{any_number, fixture, labels, numbers, path, pick, read, seeds};
use crate::{assert_refused, class_names, contents, names};

const HEAD: &str = "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n";

#[test]
fn a_file_reads_as_scipy_reads_it() {
    let options = ReadOptions {
        categorical: vec!["ward".into()],
        ..Default::default()
    };
    let roles = Roles {
        time: Some("seen".into()),
        ..Roles::target("last")
    };
    let scipy = Table::read(path("trial-scipy.csv"), &options)
        .unwrap()
        .dataset(&roles)
        .unwrap();
    let own = fixture("trial.arff").unwrap().dataset(&roles).unwrap();
    assert_eq!(contents(&own.dataset), contents(&scipy.dataset));
    assert!(matches!(
        own.dataset.columns()[2].kind,
        Kind::Categorical { .. }
    ));
    assert_eq!(class_names(&own.dataset), ["got well", "worse"]);
    assert!(own.notes[0].ends_with("that no row has: `unchanged`"));
}

#[test]
fn text_is_decoded_as_delimited_text_is() {
    let text = format!("\u{feff}{HEAD}1,a\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(numbers(&read(bytes).unwrap(), "x"), [Some(1.0)]);
    }
}

#[test]
fn weights_weigh_the_rows_and_are_never_a_feature() {
    let table = read(format!("{HEAD}1,a,{{2.5}}\n2,b\n{{0 3}}, {{0}}\n")).unwrap();
    let train = table.dataset(&Roles::target("last")).unwrap();
    assert_eq!(
        (train.target.as_str(), names(&train.dataset)),
        ("y", vec!["x"])
    );
    assert_eq!(train.dataset.facts().weights, Some(vec![2.5, 1.0, 0.0]));
    assert!(train.notes[0].contains("`instance_weight`"));

    let test = read(format!("{HEAD}5,b\n"))
        .unwrap()
        .dataset_like(&train)
        .unwrap();
    assert_eq!(test.dataset.facts().weights, Some(vec![1.0]));
    let without = Roles {
        drop: vec!["instance_weight".into()],
        ..Roles::target("y")
    };
    assert_eq!(
        table.dataset(&without).unwrap().dataset.facts().weights,
        None
    );
}

#[test]
fn dates_follow_their_pattern() {
    for (pattern, value, seconds) in [
        ("", "1970-01-02T00:00:01", 86_401.0),
        ("dd/MM/yyyy", "01/02/1970", 31.0 * 86_400.0),
        ("yyyyMM", "197002", 31.0 * 86_400.0),
        ("'d MMM yy h:mm a'", "'2 Jan 70 1:00 PM'", 133_200.0),
        (
            "\"yyyy-MM-dd'T'HH:mm:ss.SSSZ\"",
            "1970-01-01T01:00:00.500+0100",
            0.5,
        ),
        ("\"yyyy-MM-dd'T'HH:mmXXX\"", "1970-01-01T00:01Z", 60.0),
    ] {
        let head = format!("@relation r\n@attribute t date {pattern}\n@data\n");
        let table = read(format!("{head}{value}\n")).unwrap();
        assert_eq!(
            table.column("t").unwrap().times().unwrap(),
            [seconds],
            "{pattern}"
        );
        assert_refused(
            read(format!("{head}31/31/31\n")),
            &["line 4", "`t`", "a date like"],
        );
    }
}

#[test]
fn faults_name_their_line() {
    for (row, cause) in [
        ("1", "1 values, but 2"),
        ("1,a,b", "3 values, but 2"),
        ("1,c", "one of `a`, `b`"),
        ("one,a", "--na one"),
        (",a", "is empty"),
        ("1,'a", "never closed"),
        ("{0 1, 2 a}", "at most 1"),
        ("{1 a, 0 1}", "rise"),
        ("{0 1, 1", "does not end"),
        ("{0 1, 1}", "pairs"),
        ("1,a,{heavy}", "not a number"),
    ] {
        assert_refused(read(format!("{HEAD}1,a\r\n{row}")), &["line 6", cause]);
    }
    for (rest, cause) in [
        ("@attribute bag relational", "relational"),
        ("@attribute two words real", "no known type"),
        ("@attribute t date ww", "`w`"),
        ("@attribute x real", "no `@data`"),
        ("@attribute x real\n@data", "no rows"),
        ("@data\n1", "no `@attribute`"),
    ] {
        assert_refused(read(format!("@relation r\n{rest}\n")), &[cause]);
    }
}

#[test]
fn any_table_comes_back_from_dense_and_sparse_rows() {
    let levels = [
        "2",
        "NA",
        "?",
        "it's",
        "a, {b} %",
        "back\\slash",
        "Yes",
        "yes",
        "é\nè",
    ];
    let spell = |label: &str| {
        format!(
            "'{}'",
            label
                .replace('\\', r"\\")
                .replace('\'', r"\'")
                .replace('\n', r"\n")
        )
    };
    let declared = levels.map(spell).join(", ");
    for mut rng in seeds() {
        let end = pick(&mut rng, &["\n", "\r\n", "\r", " % {1}\n\n"]);
        let lines = [
            "@Relation 'r'",
            "@attribute\tx real",
            &format!("@attribute 'y y'{{{declared}}}"),
            "@data",
            "",
        ];
        let (mut text, mut xs, mut ys) = (lines.join(end), Vec::new(), Vec::new());
        for _ in 0..rng.random_range(1..20) {
            let x = rng.random_bool(0.8).then(|| any_number(&mut rng));
            let y = rng.random_bool(0.8).then(|| pick(&mut rng, &levels));
            let cells = [
                x.map_or("?".into(), |x| format!("{x:?}")),
                y.map_or("?".into(), spell),
            ];
            if rng.random() {
                text += &cells.join(pick(&mut rng, &[",", " , ", "\t"]));
            } else {
                let entries = cells
                    .iter()
                    .zip(0..)
                    .filter(|(cell, _)| !["0.0", "'2'"].contains(&cell.as_str()));
                let entries: Vec<_> = entries
                    .map(|(cell, index)| format!("{index} {cell}"))
                    .collect();
                text += &format!("{{{}}}", entries.join(", "));
            }
            text += end;
            xs.push(x);
            ys.push(y.map(str::to_owned));
        }
        let table = read(&text).unwrap();
        assert_eq!(
            (numbers(&table, "x"), labels(&table, "y y")),
            (xs, ys),
            "{text}"
        );
    }
}
