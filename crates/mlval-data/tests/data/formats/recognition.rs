use mlval_data::{Format, ReadOptions, Table};

use super::gzip::gzipped;
use super::{numbers, read};
use crate::assert_refused;

#[test]
fn look_alikes_are_named() {
    let cases: [(&[u8], &str); 7] = [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "an xls"),
        (b"PK\x03\x04\x14\0data.csv", "a zip archive"),
        (b"[\n  {\"a\": 1, \"b\": 2}\n]", "JSON"),
        (
            b"\xef\xbb\xbf{\"a\":1,\"b\":2}\n{\"a\":1,\"b\":3}\n",
            "JSON",
        ),
        (b"<!DOCTYPE html>\n<p>a,b</p>", "HTML"),
        (b"BZh91AY&SY\0", "bzip2"),
        (&gzipped(&gzipped(b"a\n1\n")), "twice"),
    ];
    for (bytes, what) in cases {
        assert_refused(read(bytes), &[what, "not supported"]);
    }
}

#[test]
fn delimited_text_is_not_taken_for_another_format() {
    for header in ["PAR1,b", "PK,b", "[a],b", "@relations,b", "%,b", "#,b"] {
        assert_eq!(
            numbers(&read(format!("{header}\n1,2\n")).unwrap(), "b"),
            [Some(2.0)]
        );
    }
}

#[test]
fn content_wins_over_the_extension_and_the_option_over_both() {
    let folder = tempfile::tempdir().unwrap();
    let first_name = |name: &str, bytes: &[u8], format| {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let table = Table::read(
            path,
            &ReadOptions {
                format,
                ..Default::default()
            },
        )?;
        Ok(table.column("1")?.name().to_owned())
    };
    assert_eq!(first_name("a.csv", b"1 1:2\n", None).unwrap(), "label");
    assert_eq!(
        first_name("a.SVM.gz", &gzipped(b"cat 1:2\n"), None).unwrap(),
        "label"
    );
    assert_eq!(first_name("a.xls", b"a\tb\n1\t2\n", None).unwrap(), "a");
    assert_refused(
        first_name("a.arff", b"a,b\n1,2\n", None),
        &["line 1", "--format"],
    );
    assert_eq!(
        first_name("a.arff", b"a,b\n1,2\n", Some(Format::Csv)).unwrap(),
        "a"
    );
}

#[test]
#[cfg(not(feature = "parquet"))]
fn parquet_without_its_feature_names_it() {
    assert_refused(super::fixture("long.parquet"), &["`parquet` feature"]);
}

#[test]
#[cfg(not(feature = "xlsx"))]
fn xlsx_without_its_feature_names_it() {
    assert_refused(super::fixture("plants.xlsx"), &["`xlsx` feature"]);
}
