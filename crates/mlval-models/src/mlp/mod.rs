//! The multilayer perceptron.

mod adam;
mod fitted;
mod float;
mod layers;
mod network;
mod objective;
mod output;
#[cfg(test)]
mod tests;
mod train;

use std::sync::Arc;

use mlval_core::registry::{Entry, Given, InputKind, LearnerEntry, Setting, Value};
use mlval_core::{Error, Family, Learner, Model, Result, Training};

/// A neural network of ReLU layers, for classes or numbers.
///
/// Adam lowers the log loss, or half the squared error, on shuffled batches of 200 rows, from
/// Glorot's uniform initial weights. It stops once more than 10 epochs in a row have not lowered the
/// best training loss by 0.0001; a fit that runs out of [`epochs`](Self::epochs) first carries a
/// warning. The defaults are scikit-learn's, and the arithmetic is `f32`.
///
/// A numeric target is standardised inside the fit, so its unit does not matter. The columns' units
/// do, so most data needs `standardised`. A row's weight multiplies its loss; rows of weight 0 take
/// no part. A network that needs more than 1 GB to train is refused.
///
/// Candidates that differ only in their epochs cost one fit.
///
/// ```
/// use mlval_core::CrossValidation;
/// use mlval_metrics::metric::Accuracy;
/// use mlval_models::Mlp;
///
/// let grid = [1, 100].map(|n| mlval_prep::standardised(Mlp::new().hidden([30]).epochs(n)));
/// let results = CrossValidation::default().run_all(grid, &mlval_data::demo::wine())?;
/// assert_eq!(results.best(&Accuracy)?, 1);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mlp {
    hidden: Vec<usize>,
    epochs: usize,
    rate: f64,
    alpha: f64,
}

impl Default for Mlp {
    fn default() -> Self {
        Self::new()
    }
}

impl Mlp {
    /// One hidden layer of 100 units, trained for at most 200 epochs.
    pub fn new() -> Self {
        Self {
            hidden: vec![100],
            epochs: 200,
            rate: 1e-3,
            alpha: 1e-4,
        }
    }

    /// Sets the number of units in each hidden layer, from the input onwards.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Mlp::new().hidden([100, 50]).name(), "mlp hidden=100x50");
    /// ```
    #[must_use]
    pub fn hidden(mut self, units: impl IntoIterator<Item = usize>) -> Self {
        self.hidden = units.into_iter().collect();
        self
    }

    /// Allows at most `epochs` passes over the training rows. The default is 200.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Mlp::new().epochs(50).name(), "mlp epochs=50");
    /// ```
    #[must_use]
    pub fn epochs(mut self, epochs: usize) -> Self {
        self.epochs = epochs;
        self
    }

    /// Sets Adam's learning rate. The default is 0.001.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Mlp::new().rate(0.01).name(), "mlp rate=0.01");
    /// ```
    #[must_use]
    pub fn rate(mut self, rate: f64) -> Self {
        self.rate = rate;
        self
    }

    /// Adds `alpha` / 2 times the sum of the squared weights to each batch's summed loss. Biases
    /// are free. The default is 0.0001.
    ///
    /// ```
    /// # use mlval_core::Learner;
    /// assert_eq!(mlval_models::Mlp::new().alpha(1.0).name(), "mlp alpha=1");
    /// ```
    #[must_use]
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.alpha = alpha;
        self
    }

    fn layers(&self) -> String {
        let units: Vec<_> = self.hidden.iter().map(usize::to_string).collect();
        units.join("x")
    }
}

impl Learner for Mlp {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn name(&self) -> String {
        let (mut name, default) = ("mlp".to_owned(), Self::new());
        if self.hidden != default.hidden {
            name += &format!(" hidden={}", self.layers());
        }
        if self.epochs != default.epochs {
            name += &format!(" epochs={}", self.epochs);
        }
        if self.rate != default.rate {
            name += &format!(" rate={}", self.rate);
        }
        if self.alpha != default.alpha {
            name += &format!(" alpha={}", self.alpha);
        }
        name
    }

    fn check(&self) -> Result<()> {
        let wrong = |setting, rule, value: String| Err(Error::setting("mlp", setting, rule, value));
        if self.hidden.is_empty() {
            wrong("hidden", "at least one layer", "empty".to_owned())
        } else if self.hidden.contains(&0) {
            wrong("hidden", "at least 1 in every layer", self.layers())
        } else if self.epochs == 0 {
            wrong("epochs", "at least 1", self.epochs.to_string())
        } else if !(self.rate.is_finite() && self.rate > 0.0) {
            wrong("rate", "a finite number above 0", self.rate.to_string())
        } else if !(self.alpha.is_finite() && self.alpha >= 0.0) {
            wrong("alpha", "finite and at least 0", self.alpha.to_string())
        } else {
            Ok(())
        }
    }

    fn family(&self) -> Option<Family> {
        let key = self.clone().epochs(1).name();
        Some(Family::new(key, fitted::Fitted::new))
    }
}

pub(crate) const ENTRIES: &[LearnerEntry] = &[LearnerEntry {
    entry: Entry {
        name: "mlp",
        summary: "a neural network of ReLU layers, on standardised columns",
        settings: &[
            Setting::count("hidden", "the units of each layer, as in 100x50 (100)"),
            Setting::count("epochs", "the most passes over the rows (200)"),
            Setting::new("rate", "Adam's learning rate (0.001)"),
            Setting::new("alpha", "the L2 penalty (0.0001)").regularising(),
        ],
    },
    input: InputKind::Standardised,
    build: |s| {
        let rule = "whole numbers joined by x, such as 100 or 100x50";
        let mlp = Mlp::new()
            .given(s.read("hidden", rule, layer_sizes)?, Mlp::hidden)
            .given(s.count("epochs")?, Mlp::epochs)
            .given(s.number("rate")?, Mlp::rate)
            .given(s.number("alpha")?, Mlp::alpha);
        Ok(Arc::new(mlp))
    },
    test_grid: "hidden=12,8x5 epochs=2,9 rate=0.02",
    test_laws: |laws| laws,
}];

fn layer_sizes(value: &Value) -> Option<Vec<usize>> {
    if let Some(units) = value.as_count() {
        return Some(vec![units]);
    }
    let text = value.to_string();
    text.split('x').map(|units| units.parse().ok()).collect()
}
