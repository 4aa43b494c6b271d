use mlval_data::{Kind, ReadOptions, Roles, Table};

use super::{assert_holds_plants, assert_survives_damage, copied, fixture, labels, numbers, path};
use crate::{assert_refused, names};

const LEAP_NOON: f64 = 1_709_208_000.25;

#[test]
fn each_writer_and_codec_gives_what_the_csv_gives() {
    for kind in ["snappy", "gzip", "lz4", "polars"] {
        assert_holds_plants(&format!("plants-{kind}.parquet"));
    }
    assert_refused(
        fixture("plants-brotli.parquet"),
        &["brotli", "save it with snappy"],
    );
}

#[test]
fn each_type_keeps_its_value() {
    let table = fixture("types.parquet").unwrap();
    let present = |column| {
        labels(&table, column)
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
    };
    assert_eq!(present("id"), ["9007199254740992", "9007199254740993"]);
    assert_eq!(
        present("u64"),
        ["18446744073709551615", "18446744073709551614", "1"]
    );
    assert_eq!(present("clock"), ["09:30:00"]);
    assert_eq!(present("until"), ["9999-12-31"]);
    assert_eq!(present("key"), ["00000000-0000-0000-0000-0000000000ff"]);
    assert_eq!(
        numbers(&table, "u32"),
        [Some(4_294_967_295.0), Some(0.0), None]
    );
    assert_eq!(numbers(&table, "price"), [Some(-12.5), Some(0.01), None]);
    assert_eq!(numbers(&table, "half"), [Some(0.5), Some(-2.0), None]);
    assert_eq!(numbers(&table, "single"), [Some(0.25), None, Some(3.0)]);
    assert_eq!(numbers(&table, "code"), [Some(7.0), None, Some(12.0)]);
    assert_eq!(numbers(&table, "nothing"), [None; 3]);
    assert!(copied(std::fs::read(path("types.parquet")).unwrap()).contains(",007,"));

    let spark = fixture("spark.parquet").unwrap();
    assert_eq!(numbers(&spark, "n"), [Some(-1.5)]);
    for (table, column) in [(&table, "utc"), (&table, "local"), (&spark, "local")] {
        assert_eq!(table.column(column).unwrap().times().unwrap()[0], LEAP_NOON);
    }
}

#[test]
fn nulls_keep_their_rows_across_batches_and_row_groups() {
    let table = fixture("long.parquet").unwrap();
    let third: Vec<_> = (0..10_000)
        .map(|row| (row % 3 != 0).then_some(f64::from(row % 7)))
        .collect();
    let fifth: Vec<_> = (0..10_000).map(|row| Some(f64::from(row % 5))).collect();
    assert_eq!(
        (numbers(&table, "third"), numbers(&table, "fifth")),
        (third, fifth)
    );
}

#[test]
fn a_pandas_index_is_no_feature_and_a_category_stays_one() {
    let loaded = fixture("indexed.parquet")
        .unwrap()
        .dataset(&Roles::target("last"))
        .unwrap();
    assert_eq!(
        (loaded.target.as_str(), names(&loaded.dataset)),
        ("y", vec!["ward"])
    );
    assert!(matches!(
        loaded.dataset.columns()[0].kind,
        Kind::Categorical { .. }
    ));
    assert!(loaded.notes[0].contains("pandas index"));
}

#[test]
fn nested_columns_are_refused_by_name() {
    assert_refused(fixture("nested.parquet"), &["`tags`, `at`", "flattened"]);
}

#[test]
fn damage_is_an_error() {
    for name in ["types.parquet", "long.parquet", "plants-polars.parquet"] {
        assert_survives_damage(name);
    }
}

#[test]
fn a_missing_value_is_matched_at_the_precision_of_its_column() {
    // The file's -2 and 0.25 are the nearest floats of 16 and of 32 bits to these.
    let na = vec!["-2.0001".into(), "0.250000001".into()];
    let options = ReadOptions {
        na,
        ..Default::default()
    };
    let table = Table::read(path("types.parquet"), &options).unwrap();
    assert_eq!(numbers(&table, "half"), [Some(0.5), None, None]);
    assert_eq!(numbers(&table, "single"), [None, None, Some(3.0)]);
}
