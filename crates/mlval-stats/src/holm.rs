/// Holm's correction of p-values for the number of tests, in the order given.
///
/// A NaN stands for a test that could not be made: it stays NaN and is not counted.
///
/// ```
/// assert_eq!(mlval_stats::holm(&[0.04, 0.01, 0.5]), [0.08, 0.03, 0.5]);
/// ```
pub fn holm(p: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p.len()).filter(|&test| !p[test].is_nan()).collect();
    order.sort_by(|&a, &b| p[a].total_cmp(&p[b]));
    let mut corrected = p.to_vec();
    let mut highest = 0.0_f64;
    for (rank, &test) in order.iter().enumerate() {
        highest = highest.max(p[test] * (order.len() - rank) as f64);
        corrected[test] = highest.min(1.0);
    }
    corrected
}
