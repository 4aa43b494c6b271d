use linfa::DatasetBase;
use linfa::dataset::AsSingleTargets;
use mlval_data::{Dataset, Result, Target};
use ndarray::{ArrayBase, ArrayView1, Data, Ix2};

/// Copies a linfa data set, with its weights and feature names.
///
/// Targets of `f32` or `f64` make a regression, and `bool`, `usize` or text make classes. It fails
/// where [`Dataset::new`] does.
///
/// ```
/// use mlval_linfa::{from_linfa, linfa};
/// use ndarray::array;
///
/// let theirs = linfa::Dataset::new(array![[61.0], [48.0], [55.0]], array![true, false, false]);
/// let data = from_linfa(&theirs.with_feature_names(vec!["age"]))?;
/// assert_eq!(data.task(), mlval_data::Task::Binary);
/// assert_eq!(data.columns()[0].name, "age");
/// # Ok::<(), mlval_data::Error>(())
/// ```
pub fn from_linfa<D, T>(source: &DatasetBase<ArrayBase<D, Ix2>, T>) -> Result<Dataset>
where
    D: Data<Elem: Copy + Into<f64>>,
    T: AsSingleTargets<Elem: LinfaTarget>,
{
    let target = LinfaTarget::target(source.targets.as_single_targets())?;
    let mut data = Dataset::new(source.records.mapv(Into::into), target)?;
    if !source.feature_names().is_empty() {
        data = data.with_names(source.feature_names())?;
    }
    if !source.weights.is_empty() {
        data = data.with_weights(source.weights.iter().map(|&w| w.into()).collect())?;
    }
    Ok(data)
}

/// A type of target that [`from_linfa`] can convert. Implement it for a label type of your own.
///
/// ```
/// use mlval_linfa::LinfaTarget;
///
/// assert_eq!(f32::target(ndarray::aview1(&[0.5, 2.0]))?.task(), mlval_data::Task::Regression);
/// # Ok::<(), mlval_data::Error>(())
/// ```
pub trait LinfaTarget: Sized {
    /// The target of these rows.
    fn target(rows: ArrayView1<Self>) -> Result<Target>;
}

macro_rules! targets {
    ($($kind:ty),+ => $convert:expr) => {$(
        impl LinfaTarget for $kind {
            fn target(rows: ArrayView1<Self>) -> Result<Target> {
                $convert(rows)
            }
        }
    )+};
}

targets!(bool, usize, String, &str => Target::classes);
targets!(f32, f64 => values);

fn values<F: Copy + Into<f64>>(rows: ArrayView1<F>) -> Result<Target> {
    Target::values(rows.iter().map(|&value| value.into()))
}
