use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use rand::RngExt;

use super::{any_number, assert_holds_plants, numbers, read, seeds};
use crate::assert_refused;

pub(super) fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_file_from_pandas_is_read() {
    assert_holds_plants("plants.csv.gz");
}

#[test]
fn each_text_format_comes_back_from_two_members_and_is_refused_when_cut_or_changed() {
    let forms = [
        ("y,x1\n", "1,"),
        ("", "1 1:"),
        (
            "@relation r\n@attribute y real\n@attribute x1 real\n@data\n",
            "1,",
        ),
    ];
    for (case, mut rng) in seeds().take(60).enumerate() {
        let rows = if case < 3 {
            40_000
        } else {
            rng.random_range(1..50)
        };
        let values: Vec<f64> = (0..rows).map(|_| any_number(&mut rng)).collect();
        let (header, start) = forms[case % 3];
        let text = values.iter().fold(header.to_owned(), |text, x| {
            text + &format!("{start}{x:?}\n")
        });
        let (a, b) = text.as_bytes().split_at(rng.random_range(0..text.len()));
        let (a, b) = (gzipped(a), gzipped(b));
        let mut bytes = [&a[..], &b].concat();
        let expected: Vec<_> = values.into_iter().map(Some).collect();
        assert_eq!(numbers(&read(&bytes).unwrap(), "x1"), expected);

        assert_refused(
            read(&bytes[..a.len() + rng.random_range(1..b.len())]),
            &["gzip", "cut off"],
        );
        bytes[a.len() + b.len() - 6] ^= 1;
        assert_refused(read(&bytes), &["gzip", "damaged"]);
    }
}
