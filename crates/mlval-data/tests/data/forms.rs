//! Files as people save them give what a clean file gives.

use mlval_data::{Column, Labels, ReadOptions, Roles, Table, Target};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{class_names, contents, feature, load, load_with, names, table};

const CLEAN: &str = "size,city,sold\n1.5,Lima,no\n,Oslo,yes\n-3,Zürich,no\n";

#[test]
fn the_clean_file_has_the_right_values() {
    let data = load(CLEAN).unwrap().dataset;
    assert_eq!(
        **data.columns(),
        [
            Column::numeric("size"),
            Column::categorical("city", ["Lima", "Oslo", "Zürich"])
        ]
    );
    assert_eq!(
        format!("{:?}", data.features().as_slice().unwrap()),
        "[1.5, 0.0, NaN, 1.0, -3.0, 2.0]"
    );
    assert_eq!(
        *data.target(),
        Target::classes(["no", "yes", "no"]).unwrap()
    );
}

#[test]
fn other_forms_give_the_same_data() {
    let semicolons = CLEAN.replace(',', ";");
    let mut texts = vec![
        semicolons.replace('.', ","),
        semicolons,
        CLEAN.replace(',', "\t"),
        CLEAN.replace("\n,", "\nNA,").replace(',', "  "),
        format!("Exported:,2024-01-31\nSales, by city\n{CLEAN}"),
        format!("Facts,Place,\n{CLEAN}"),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', ",\t"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\r\r\n"),
        CLEAN.replace('\n', ",\n"),
        CLEAN.replace('\n', ",\n").replace("sold,", "sold"),
        CLEAN.replace("sold", "sold,"),
        CLEAN.replace('\n', "\n \n,,\n"),
        CLEAN.replace("1.5", "\"1,5\""),
        CLEAN.replace("Lima", " \"Lima\" ").replace("no", "'no'"),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}{CLEAN}"),
        format!("\n\nSales\n\n{CLEAN}"),
        format!("Sales,,\n{CLEAN}"),
        format!("sep=,\n{CLEAN}"),
        CLEAN
            .lines()
            .zip(["", "0", "1", "2"])
            .map(|(line, index)| format!("{index},{line}\n"))
            .collect(),
    ];
    texts.extend(
        ["NA", "N/A", "NaN", "null", "?", "\"\"", " "]
            .map(|na| CLEAN.replace("\n,", &format!("\n{na},"))),
    );
    let mut forms: Vec<Vec<u8>> = texts.into_iter().map(String::into_bytes).collect();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        forms.push(
            format!("\u{feff}{CLEAN}")
                .encode_utf16()
                .flat_map(to_bytes)
                .collect(),
        );
    }
    let expected = contents(&load(CLEAN).unwrap().dataset);
    for form in forms {
        let found = load(&form).map(|loaded| contents(&loaded.dataset));
        assert_eq!(
            found.as_ref(),
            Ok(&expected),
            "{:?}",
            String::from_utf8_lossy(&form)
        );
    }
}

/// The largest tables span many chunks, with line ends inside quotes at the seams.
#[test]
fn random_tables_are_read_back_equal() {
    let texts = [
        "plain",
        "a,b;c\td",
        "two\nlines\nmore",
        "say \"hi\"",
        "\"\n\"x",
        "naïve",
    ];
    for seed in 0..60 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let rows = if seed < 3 {
            50_000
        } else {
            random.random_range(1..40)
        };
        let separator = *[",", ";", "\t"].choose(&mut random).unwrap();
        let padding = *["", " "].choose(&mut random).unwrap();
        let end = ["\r\n", "\n", "\r"][seed as usize % 3];
        let mut text = format!("number{separator}text{separator}id{end}");
        let (mut numbers, mut labels, mut lines, mut line) = (vec![], vec![], vec![], 2);
        for row in 0..rows {
            let number = (random.random::<f64>() - 0.5) * 10_f64.powi(random.random_range(-20..20));
            let label = *texts.choose(&mut random).unwrap();
            let quoted = format!("\"{}\"", label.replace('"', "\"\"").replace('\n', end));
            text += &[format!("{number:?}"), quoted, format!("r{row}")]
                .join(&format!("{separator}{padding}"));
            text += end;
            numbers.push(number);
            labels.push(label);
            lines.push(line);
            line += 1 + label.matches('\n').count();
        }
        let table = table(&text);
        assert!(
            table.column("number").unwrap().numbers().unwrap() == numbers,
            "seed {seed}"
        );
        assert!(
            table.column("text").unwrap().labels() == Labels::new(labels),
            "seed {seed}"
        );
        assert_eq!(table.column("id").unwrap().labels().levels().len(), rows);
        assert!(table.lines() == lines, "seed {seed}");
        crate::assert_refused(load(text + "1"), &[&format!("line {line}:"), "1 cell"]);
    }
}

#[test]
fn no_bytes_panic_the_reader() {
    let pieces = [
        ",", ",", ";", "\t", "\n", "\n", "\r", "\"", "'", " ", "1", "2", ".", "e", "-", "a", "b",
        "é", "NA", "inf", "2024-01",
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut loaded = 0;
    for _ in 0..30_000 {
        let text: String = (0..random.random_range(0..20))
            .map(|_| *pieces.choose(&mut random).unwrap())
            .collect();
        let options = ReadOptions {
            header: random.random::<bool>().then_some(false),
            ..Default::default()
        };
        let Ok(table) = Table::from_reader(text.as_bytes(), &options) else {
            continue;
        };
        for column in table.columns() {
            assert!(
                column
                    .times()
                    .map_or(true, |times| times.len() == table.rows())
            );
        }
        if let Ok(first) = table.dataset(&Roles::target("last")) {
            assert_eq!(
                contents(&table.dataset_like(&first).unwrap().dataset),
                contents(&first.dataset),
                "{text:?}"
            );
            loaded += 1;
        }
    }
    assert!(loaded > 10, "{loaded}");
}

#[test]
fn a_row_may_be_longer_than_a_chunk() {
    let row =
        |cell: fn(usize) -> String| (0..60_000).map(cell).collect::<Vec<_>>().join(",") + "\n";
    let text = row(|column| format!("g{column}")) + &row(|column| format!("{column}.5")).repeat(7);
    let data = load(text).unwrap().dataset;
    assert_eq!(
        (data.features().dim(), data.features()[[6, 59_998]]),
        ((7, 59_999), 59_998.5)
    );
}

#[test]
fn spellings_of_a_label_are_merged_and_reported() {
    let text = "x,y\n1,Yes\n2,yes \n3,Yes\n4,no\n5,cafe\u{301}\n6,café\n7,café\n";
    let loaded = load(text).unwrap();
    assert_eq!(class_names(&loaded.dataset), ["Yes", "café", "no"]);
    assert!(
        loaded.notes[0].contains("`Yes`, `yes `") && loaded.notes[0].contains("--categorical y")
    );
    assert!(load("x,y\n1,no\n2,no \n3,yes\n").unwrap().notes[0].contains("`no`, `no `"));
}

#[test]
fn case_is_kept_for_single_letters_and_declared_columns() {
    assert_eq!(
        class_names(&load("x,y\n1,a\n2,A\n").unwrap().dataset),
        ["A", "a"]
    );
    let options = ReadOptions {
        categorical: vec!["y".into()],
        ..Default::default()
    };
    let loaded = load_with("x,y\n1,AA\n2,Aa\n3,aa\n", &options, &Roles::target("y")).unwrap();
    assert_eq!(class_names(&loaded.dataset), ["AA", "Aa", "aa"]);
}

#[test]
fn repeated_and_empty_names_become_unique() {
    let loaded = load("a,a,,a_2,gone,y\n1,2,3,4,,0\n5,6,7,8,NA,1\n").unwrap();
    assert_eq!(names(&loaded.dataset), ["a", "a_3", "x3", "a_2"]);
    assert!(loaded.notes[0].contains("repeats") && loaded.notes[1].contains("`gone`"));
}

#[test]
fn a_comma_that_could_set_off_thousands_follows_the_rest_of_the_file() {
    assert_eq!(
        feature(&load("a;y\n1,250;0\n0,5;1\n").unwrap().dataset, 0),
        [1.25, 0.5]
    );
    assert_eq!(
        feature(&load("a;b;y\n1,250;0,5;0\n2;1;1\n").unwrap().dataset, 0),
        [1.25, 2.0]
    );
}

#[test]
fn codes_mixed_with_words_are_labels() {
    let data = load(format!("doors,y\n{}", "2,0\n4,1\n5more,0\n".repeat(4)))
        .unwrap()
        .dataset;
    assert_eq!(
        data.columns()[0],
        Column::categorical("doors", ["2", "4", "5more"])
    );
}

#[test]
fn doubtful_edges_are_noted() {
    for (text, note) in [
        ("id,2019,2020\n1,5,6\n2,7,8\n", "--no-header"),
        ("0,1,kind\n0.5,2,a\n1.5,3,b\n", "--no-header"),
    ] {
        assert!(table(text).notes()[0].contains(note), "{text}");
    }
}
