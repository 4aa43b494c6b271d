/// A shift and a scale for each column: a cell becomes `(cell - shift) / scale`.
///
/// ```
/// use mlval_core::{Features, columns::Scaling};
///
/// let to_celsius = Scaling { shift: vec![32.0], scale: vec![1.8] };
/// let x = Features::from_matrix(ndarray::array![[32.0], [212.0]])?;
/// assert_eq!(x.scaled(&to_celsius.into())?.column(0), [0.0, 100.0]);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scaling {
    /// Subtracted first.
    pub shift: Vec<f64>,
    /// Positive divisors.
    pub scale: Vec<f64>,
}
