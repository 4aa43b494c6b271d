//! The statistics that a fit can ask for, which the folds share where they can.

use mlval_data::Target;

use super::merge_tree::MOST_NUMBERS;
use super::{ColumnSummary, Moments, Training, summary};
use crate::{Error, Result};

impl Training {
    /// The weighted mean and variance of each column.
    pub fn summary(&self) -> Vec<ColumnSummary> {
        let mut summary = match (self.summary.get(), &self.blocks) {
            (None, Some((blocks, split))) => {
                // This may start parallel work, so it stays outside the cell.
                let merged = blocks.summary(*split);
                self.summary.get_or_init(|| merged).clone()
            }
            _ => {
                let summarise = || summary::summarise(self.x(), self.weights(), &self.all_rows());
                self.summary.get_or_init(summarise).clone()
            }
        };
        if let Some(scaling) = self.x().scaling() {
            summary::rescale(&mut summary, scaling);
        }
        summary
    }

    /// The weighted means and cross products of the columns and, last, of a numeric target.
    ///
    /// The folds of a k-fold split share one pass over the data, even if each is scaled in its own
    /// way. Categories, missing values and more than 4,096 columns in all are errors.
    ///
    /// ```
    /// use mlval_data::{Dataset, Target};
    ///
    /// let data = Dataset::new(ndarray::array![[0.0], [1.0], [2.0]], Target::values([1.0, 4.0, 7.0])?)?;
    /// let moments = mlval_core::Training::from(&data).moments()?;
    /// let slope = moments.products[[0, 1]] / moments.products[[0, 0]];
    /// assert_eq!((moments.means, slope), (vec![1.0, 4.0], 3.0));
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn moments(&self) -> Result<Moments> {
        self.x().check_numeric()?;
        let (size, most) = (Moments::size(self), MOST_NUMBERS.isqrt());
        if size > most {
            return Err(Error::fit(format!(
                "the cross products of {size} columns would take {} MB; select at most {most}",
                size.saturating_mul(size) >> 17
            )));
        }
        let mut moments = match &self.blocks {
            Some((blocks, split)) => blocks.moments(*split),
            None => Moments::in_parts(self, &self.all_rows()),
        };
        if let Some(scaling) = self.x().scaling() {
            moments.rescale(scaling);
        }
        Ok(moments)
    }

    /// Each class's share of the weight, or for a numeric target its weighted mean alone.
    ///
    /// ```
    /// let iris = mlval_core::Training::from(&mlval_data::demo::iris());
    /// assert_eq!(iris.select(&[0, 1, 2, 50])?.target_means(), [0.75, 0.25, 0.0]);
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn target_means(&self) -> Vec<f64> {
        let totals = match &self.blocks {
            Some((blocks, split)) => blocks.target_totals(*split),
            None => self.target_totals(0..self.rows()),
        };
        if self.has_numeric_target() {
            return vec![totals[0] / totals[1]];
        }
        let weight: f64 = totals.iter().sum();
        totals.iter().map(|total| total / weight).collect()
    }

    /// Over `rows`: the weight of each class, or the weighted sum of a numeric target and the weight.
    pub(super) fn target_totals(&self, rows: impl IntoIterator<Item = usize>) -> Vec<f64> {
        let weights = self.weights();
        let rows = (rows.into_iter()).map(|row| (row, weights.map_or(1.0, |all| all[row])));
        match self.target() {
            Target::Values(values) => {
                let add =
                    |[sum, all]: [f64; 2], (row, w): (usize, f64)| [sum + w * values[row], all + w];
                rows.fold([0.0; 2], add).to_vec()
            }
            Target::Classes { codes, classes } => {
                let mut totals = vec![0.0; classes.len()];
                rows.for_each(|(row, weight)| totals[codes[row] as usize] += weight);
                totals
            }
        }
    }

    fn all_rows(&self) -> Vec<usize> {
        (0..self.rows()).collect()
    }
}
