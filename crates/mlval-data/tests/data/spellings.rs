//! Numbers, dates and whole tables, written in each form and read back equal.

use jiff::civil::date;
use jiff::tz::Offset;
use mlval_data::{DateOrder, Labels, ReadOptions, Result, Table};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{assert_refused, feature, load, names, table};

fn numbers(table: &Table, column: &str) -> Vec<f64> {
    table.column(column).unwrap().numbers().unwrap()
}

fn times(cells: &[&str], date_order: Option<DateOrder>) -> Result<Vec<f64>> {
    let rows: String = cells.iter().map(|cell| format!("{cell};0\n")).collect();
    let options = ReadOptions {
        date_order,
        ..Default::default()
    };
    Table::from_reader(format!("t;y\n{rows}").as_bytes(), &options)?
        .column("t")?
        .times()
}

/// The size of so many hundredths, without a fraction where it is whole.
fn grouped(hundredths: i64, thousands: &str, decimal: &str) -> String {
    let mut text = (hundredths.abs() / 100).to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert_str(at, thousands);
    }
    match hundredths.abs() % 100 {
        0 => text,
        rest => format!("{text}{decimal}{rest:02}"),
    }
}

#[test]
fn random_amounts_are_read_back_equal() {
    let marks = [
        (",", "."),
        (".", ","),
        (" ", ","),
        ("\u{202f}", ","),
        ("'", "."),
        ("", ","),
    ];
    let signs = [
        ("#", "-#"),
        ("#", "−#"),
        ("#", "(#)"),
        ("$#", "-$#"),
        ("£#", "£-#"),
        ("$#", "($#)"),
        ("# €", "-# €"),
        ("R$ #", "-R$ #"),
        ("# CHF", "-# CHF"),
        ("#%", "-#%"),
        ("# %", "-# %"),
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for (thousands, decimal) in marks {
        for (plus, minus) in signs {
            let rows = if plus == "#" && minus == "-#" {
                40_000
            } else {
                50
            };
            let mut all: Vec<i64> = (0..rows)
                .map(|_| {
                    let limit = 10_i64.pow(random.random_range(1..8));
                    random.random_range(-limit..limit) * [1, 100].choose(&mut random).unwrap()
                })
                .collect();
            all.push(123_456);
            let cell = |&hundredths: &i64| {
                let form = if hundredths < 0 { minus } else { plus };
                form.replace('#', &grouped(hundredths, thousands, decimal)) + ";a\n"
            };
            let table = table(&format!(
                "x;y\n{}",
                all.iter().map(cell).collect::<String>()
            ));
            let scale = if plus.ends_with('%') { 1e4 } else { 1e2 };
            let expected: Vec<f64> = all.iter().map(|&value| value as f64 / scale).collect();
            assert!(numbers(&table, "x") == expected, "{}", cell(&-123_456));
            assert_eq!(table.column("x").unwrap().is_numeric(), Ok(true));
        }
    }
}

#[test]
fn a_thousands_separator_needs_proof() {
    for (text, expected) in [
        ("a;b\n1,250;1,000.5\n1,000;1\n1;1\n", [1250.0, 1000.0, 1.0]),
        ("a;b\n1.250;1.000,5\n1.000;1\n1;1\n", [1250.0, 1000.0, 1.0]),
        ("a;b\n$1,250;1\n$1,000;1\n$1;1\n", [1250.0, 1000.0, 1.0]),
        (
            "a;b\n12,34,567;1\n1,000;1\n1;1\n",
            [1_234_567.0, 1000.0, 1.0],
        ),
        ("a;b\n1.250;1,000.5\n1.000;1\n1;1\n", [1.25, 1.0, 1.0]),
    ] {
        let table = table(text);
        assert_eq!(numbers(&table, "a"), expected, "{text}");
        assert!(table.notes()[0].contains("thousands"), "{text}");
    }
    assert_refused(
        load("a;b;y\n1.250;1 000,5;0\n1;1;1\n"),
        &["`1.250`", "thousands"],
    );
}

#[test]
fn random_dates_are_read_back_equal() {
    let days = [
        "%F",
        "%Y/%m/%d",
        "%Y.%-m.%-d",
        "%d/%m/%Y",
        "%-m/%-d/%Y",
        "%d.%m.%Y",
        "%d-%m-%Y",
        "%-m/%-d/%y",
        "%-d %b %Y",
        "%d-%^b-%y",
        "%B %-d, %Y",
        "%a, %d %b %Y",
        "%A %-d %B %Y",
    ];
    let clocks = [
        ("", 86_400),
        (" %H:%M", 60),
        (" %-H:%M:%S", 1),
        (" %-I:%M %p", 60),
        (" %I:%M:%S %P", 1),
        (" %T +0000", 1),
        (" %T UTC", 1),
    ];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    for day in days {
        for (clock, step) in clocks {
            let seconds: Vec<i64> = (0..40)
                .map(|_| random.random_range(0..2_000_000_000 / step) * step)
                .collect();
            let spell = |&second| {
                let time = Offset::UTC.to_datetime(jiff::Timestamp::from_second(second).unwrap());
                time.strftime(&format!("{day}{clock}")).to_string()
            };
            let cells: Vec<String> = seconds.iter().map(spell).collect();
            let found = times(&cells.iter().map(String::as_str).collect::<Vec<_>>(), None);
            let expected = seconds.iter().map(|&second| second as f64).collect();
            assert_eq!(found, Ok(expected), "{day}{clock}");
        }
    }
}

#[test]
fn day_and_month_are_never_guessed() {
    let on = |month, day| {
        let midnight = Offset::UTC.to_timestamp(date(2024, month, day).into());
        midnight.unwrap().as_second() as f64
    };
    let (day_first, month_first) = (Some(DateOrder::DayFirst), Some(DateOrder::MonthFirst));
    let cells = ["01/01/2024", "01/02/2024"];
    assert_refused(times(&cells, None), &["line 3", "`t`", "--date-order"]);
    assert_eq!(times(&cells, day_first), Ok(vec![on(1, 1), on(2, 1)]));
    assert_eq!(times(&cells, month_first), Ok(vec![on(1, 1), on(1, 2)]));
    assert_refused(times(&["24-01-31"], None), &["the day or the year"]);
    assert_refused(
        times(&["31/01/2024"], month_first),
        &["line 2", "--date-order"],
    );
    assert_refused(
        times(&["31/01/2024", "01/31/2024"], None),
        &["line 3", "another order"],
    );
    assert_refused(
        times(&["2024-01-31", "30/02/2024"], None),
        &["line 3", "not a date"],
    );
    for month in [
        "2024-03",
        "03/2024",
        "Mar 2024",
        "March 1st, 2024",
        "1/3/2024 2:00 +02:00",
    ] {
        assert_eq!(times(&[month], day_first), Ok(vec![on(3, 1)]), "{month}");
    }
}

#[test]
fn random_tables_in_aligned_columns_are_read_back_equal() {
    for seed in 0..30 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let rows = if seed == 0 {
            30_000
        } else {
            random.random_range(2..40)
        };
        let mut text = ["", "Measurements\n\n", "Taken in the spring of 2024\n"][seed as usize % 3]
            .to_owned()
            + " size  \"home town\" y\n";
        let (mut sizes, mut towns) = (vec![], vec![]);
        for _ in 0..rows + 2 {
            let size = f64::from(random.random_range(-9999..9999)) / 100.0;
            let town = *["Lima", "\"La Paz\"", "\"two\nlines\"", "5\"x"]
                .choose(&mut random)
                .unwrap();
            let [lead, end] = [(); 2].map(|()| " ".repeat(random.random_range(0..3)));
            let gap = [" ", "    ", " \t"].choose(&mut random).unwrap();
            text += &format!("{lead}{size}{gap}{town} 1{end}\r\n");
            sizes.push(size);
            towns.push(town.trim_matches('"'));
        }
        let table = table(&text);
        assert!(numbers(&table, "size") == sizes, "seed {seed}");
        assert!(
            table.column("home town").unwrap().labels() == Labels::new(towns),
            "seed {seed}"
        );
    }
}

#[test]
fn spaces_inside_cells_do_not_split_them() {
    for (text, width) in [
        ("dose mg\ty\n5 mg\tyes\n7 mg\tno\n", 2),
        ("A title\nhome town,y\nLa Paz,1\nNew York,2\n", 2),
        ("a, b, y\n1, 2, 3\n4, 5, 6\n", 3),
        ("patient\nJane Doe\nJo Bloggs\nAl Smith\n", 1),
        ("day\n31 Jan 2024\n1 Feb 2024\n2 Feb 2024\n", 1),
    ] {
        assert_eq!(table(text).columns().len(), width, "{text}");
    }
}

#[test]
fn windows_1252_is_read_wherever_its_first_accent_stands() {
    for plain_rows in [0, 40_000] {
        for label in [
            "Zürich",
            "sí",
            "São Paulo",
            "£",
            "5 €uro",
            "Ærø",
            "l’été",
            "µm",
        ] {
            let text = format!("a,y\n{}2,{label}\n", "1,plain\n".repeat(plain_rows));
            let bytes = encoding_rs::WINDOWS_1252.encode(&text).0;
            let table = Table::from_reader(&*bytes, &Default::default()).unwrap();
            let labels = table.column("y").unwrap().labels();
            assert_eq!(labels.levels()[labels.codes()[plain_rows] as usize], label);
            assert!(table.notes()[0].contains("Windows-1252"));
        }
    }
    for (rows, first) in [("1\u{a0}250,5 €;0\n7 €;1\n", 1250.5), ("£5;0\n£7;1\n", 5.0)] {
        let text = format!("a;y\n{}", rows.repeat(500));
        let loaded = load(encoding_rs::WINDOWS_1252.encode(&text).0).unwrap();
        assert_eq!(feature(&loaded.dataset, 0)[..2], [first, 7.0]);
    }
    let cyrillic = encoding_rs::WINDOWS_1251
        .encode("город,y\nМосква,0\nНовгород,1\n")
        .0;
    assert_refused(load(cyrillic), &["not UTF-8", "windows-1251", "--encoding"]);
}

#[test]
fn a_named_encoding_is_not_guessed_at() {
    let read = |bytes: &[u8], name: &str| {
        let options = ReadOptions {
            encoding: Some(name.into()),
            ..Default::default()
        };
        Table::from_reader(bytes, &options)
    };
    for (name, text, column) in [
        ("windows-1251", "город;y\n12,5;0\n7;1\n", "город"),
        ("shift_jis", "身長;y\n12,5;0\n7;1\n", "身長"),
        ("latin1", "prix;y\n12,50\u{a0}€;0\n7\u{a0}€;1\n", "prix"),
    ] {
        let encoding = encoding_rs::Encoding::for_label(name.as_bytes()).unwrap();
        let table = read(&encoding.encode(text).0, name).unwrap();
        assert_eq!(numbers(&table, column), [12.5, 7.0]);
    }
    let unknown = read(b"a,y\n1,0\n", "klingon").unwrap_err();
    assert!(unknown.to_string().contains("`klingon` is not an encoding"));
}

#[test]
fn a_row_of_totals_is_left_out_unless_it_is_declared_data() {
    let text = "city,sales\nLima,$1.5\nOslo,$2\nTotal:,$3.5\n";
    let table = table(text);
    assert_eq!(numbers(&table, "sales"), [1.5, 2.0]);
    assert!(table.notes()[1].contains("left out line 4"));
    let options = ReadOptions {
        categorical: vec!["city".into()],
        ..Default::default()
    };
    assert_eq!(
        Table::from_reader(text.as_bytes(), &options)
            .unwrap()
            .rows(),
        3
    );
    assert_eq!(
        crate::table("kind,n\ntotal,1\npartial,2\ntotal,3\n").rows(),
        3
    );
}

#[test]
fn quotes_or_the_caller_mark_a_header_that_looks_like_data() {
    assert_refused(load("2019,2020\n1,0\n2,1\n"), &["--no-header", "--header"]);
    let named = ReadOptions {
        header: Some(true),
        ..Default::default()
    };
    let years = Table::from_reader("2019,2020\n1,0\n2,1\n".as_bytes(), &named).unwrap();
    assert_eq!(numbers(&years, "2020"), [0.0, 1.0]);
    assert_eq!(
        names(&load("\"2019\",\"2020\"\n1,0\n2,1\n").unwrap().dataset),
        ["2019"]
    );
}

#[test]
fn row_names_need_no_place_in_the_header() {
    let data = load("\"a\" \"y\"\n\"1\" 5 0\n\"2\" 7 1\n").unwrap().dataset;
    assert_eq!(
        (names(&data), feature(&data, 0)),
        (vec!["a"], vec![5.0, 7.0])
    );
}

#[test]
fn a_copy_has_the_rows_of_the_table_and_no_runs_of_spaces() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    let text = "city  n\nLima  1\n\"\"    2\nTotal 3\n";
    let input = mlval_data::Verbatim::from_reader(text.as_bytes(), &Default::default()).unwrap();
    let file = mlval_data::CsvFile::new(&path, ["in.txt"]).unwrap();
    let fold = |row: usize| Some(vec![row.to_string()]);
    input.copy_to(file, &["fold"], fold).unwrap();
    let copy = std::fs::read_to_string(path).unwrap();
    assert_eq!(copy, "city,n,fold\nLima,1,0\n,2,1\n");
}

#[test]
fn declared_codes_keep_their_spelling() {
    let text = "truth,said\n1.1,1.10\n1.10,1.10\n01,1\n1.0,001\n1,1\n";
    let categorical = vec!["truth".into(), "said".into()];
    let options = ReadOptions {
        categorical,
        ..Default::default()
    };
    let table = Table::from_reader(text.as_bytes(), &options).unwrap();
    let truth = table.column("truth").unwrap().labels();
    assert_eq!(truth.levels(), ["01", "1", "1.1", "1.10"]);
    assert_eq!(truth.codes(), [2, 3, 0, 1, 1]);
    let said = table.column("said").unwrap().labels();
    assert_eq!(said.aligned_to(truth.levels()).codes(), [3, 3, 1, 4, 1]);
}

#[test]
fn a_rare_word_that_starts_with_a_digit_is_no_unit() {
    let text = format!("doors,y\n{}5more,1\n", "2,0\n4,1\n".repeat(20));
    assert_refused(
        load(text),
        &["`5more`", "--na 5more", "--categorical doors"],
    );
}

#[test]
fn a_declared_plus_one_is_still_the_positive_class() {
    let arff =
        "@relation r\n@attribute fold numeric\n@attribute y {+1,-1}\n@data\n1,+1\n2,+1\n3,-1\n";
    let table = Table::from_reader(arff.as_bytes(), &Default::default()).unwrap();
    let loaded = table.dataset(&mlval_data::Roles::target("y")).unwrap();
    let classes = loaded.dataset.target().as_classes().unwrap();
    assert_eq!(classes.names()[classes.positive()], "+1");
    assert!(loaded.notes[0].contains("--split 'column name=fold'"));
}
