//! Numbers as the cells of a CSV file.

/// Appends the shortest digits that read back as the same number. A whole number has no point.
pub(super) fn push_number(cell: &mut String, value: f64) {
    let mut digits = zmij::Buffer::new();
    let text = digits.format(value);
    cell.push_str(text.strip_suffix(".0").unwrap_or(text));
}

pub(super) fn number(value: f64) -> String {
    let mut cell = String::new();
    push_number(&mut cell, value);
    cell
}

#[cfg(test)]
mod tests {
    use super::number;

    #[test]
    fn numbers_read_back_exactly_and_usual_ones_look_as_rust_prints_them() {
        for draw in 0..10_000 {
            let bits = mlval_split::derive_seed(0, draw);
            let any = Some(f64::from_bits(bits)).filter(|value| !value.is_nan());
            assert_eq!(any.map(|value| number(value).parse()), any.map(Ok));
            let usual = (bits % 2_000_001) as f64 / [1.0, -8.0, 1000.0, 777.0][draw as usize % 4];
            assert_eq!(number(usual), usual.to_string());
        }
        assert_eq!([0.0, 1e-300].map(number), ["0", "1e-300"]);
    }
}
