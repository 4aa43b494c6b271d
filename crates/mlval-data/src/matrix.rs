use ndarray::Array2;

/// A matrix of zeros, on huge pages if it is large.
pub fn zero_matrix(rows: usize, columns: usize) -> Array2<f64> {
    let mut cells = vec![0.0; rows.saturating_mul(columns)];
    mlval_metrics::ask_for_huge_pages(&mut cells);
    Array2::from_shape_vec((rows, columns), cells).expect("the cells fill the shape")
}
