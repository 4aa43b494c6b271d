use mlval_core::{Error, Predictions, Result};
use ndarray::{Array1, Array2};

/// The classes that some training rows have. linfa knows them as labels 0, 1, 2 and so on.
pub(crate) struct Present {
    /// The class of each label, ascending.
    pub(crate) codes: Vec<u32>,
    /// The number of classes in the whole data set.
    pub(crate) classes: usize,
}

impl Present {
    /// Also returns the label of each row.
    pub(crate) fn new(rows: &[u32], classes: usize) -> (Self, Array1<usize>) {
        let mut seen = vec![false; classes];
        rows.iter().for_each(|&code| seen[code as usize] = true);
        let codes: Vec<u32> = (0..classes as u32).filter(|&c| seen[c as usize]).collect();
        let label = |code: &u32| codes.partition_point(|other| other < code);
        let labels = rows.iter().map(label).collect();
        (Self { codes, classes }, labels)
    }

    pub(crate) fn code(&self, label: usize) -> Result<u32> {
        self.codes.get(label).copied().ok_or_else(|| {
            let last = self.codes.len() - 1;
            Error::fit(format!(
                "the estimator gave the label {label}, but was fitted on the labels 0 to {last}"
            ))
        })
    }

    /// Spreads one column per label over one column per class.
    pub(crate) fn probabilities(&self, by_label: &Array2<f64>) -> Result<Predictions> {
        if by_label.ncols() != self.codes.len() {
            return Err(Error::fit(format!(
                "the estimator must give one probability for each of {} labels, but gave {}",
                self.codes.len(),
                by_label.ncols()
            )));
        }
        let mut values = vec![0.0; by_label.nrows() * self.classes];
        for (out, row) in values.chunks_mut(self.classes).zip(by_label.rows()) {
            // Some estimators count in f32.
            if !(row.iter().all(|p| (0.0..=1.0).contains(p)) && (row.sum() - 1.0).abs() < 1e-4) {
                return Err(Error::fit(format!(
                    "probabilities must be between 0 and 1 and add up to 1, but are {row}"
                )));
            }
            for (&code, &probability) in self.codes.iter().zip(row) {
                out[code as usize] = probability;
            }
        }
        Ok(Predictions::from_probabilities(values, self.classes))
    }
}
