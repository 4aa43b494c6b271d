use std::fmt::{self, Debug, Display};
use std::sync::Arc;

use linfa::Dataset;
use linfa::traits::{Predict, PredictInplace};
use mlval_core::{Error, Learner, Model, Predictions, Result, Training};
use ndarray::{Array1, Array2, ArrayView2, Ix1};

use crate::guard;
use crate::present::Present;

type Fit = dyn Fn(Array2<f64>, &Training) -> Result<Box<dyn Model>> + Send + Sync;

/// Any linfa estimator as a learner, from a closure that fits it.
///
/// The estimator sees only finite numbers in standard layout, and predicts only rows of the width
/// that it was fitted on. Weights are refused, and a panic becomes a failed fit.
///
/// A classifier's labels are 0, 1, 2 and so on: the classes that its training rows have, in order.
/// If they have only one, that class is predicted and the estimator is not fitted.
///
/// ```
/// use linfa_elasticnet::ElasticNet;
/// use mlval_linfa::{Linfa, linfa::prelude::*};
///
/// let lasso = Linfa::regressor("lasso", |data| ElasticNet::lasso().penalty(0.1).fit(data));
/// let lasso = mlval_prep::standardised(lasso);
/// println!("{}", mlval_core::cross_validate(&lasso, &mlval_data::demo::diabetes())?);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Linfa {
    name: String,
    most_classes: usize,
    fit: Arc<Fit>,
}

impl Linfa {
    /// An estimator that predicts numbers. See [`Linfa`] for an example.
    pub fn regressor<M, E: Display>(
        name: impl Into<String>,
        fit: impl Fn(&Dataset<f64, f64, Ix1>) -> Result<M, E> + Send + Sync + 'static,
    ) -> Self
    where
        M: PredictInplace<Array2<f64>, Array1<f64>> + Send + Sync + 'static,
    {
        Self::new(name, move |cells, train| {
            let data = Dataset::new(cells, Array1::from(train.values()?.to_vec()));
            let model = fit(&data).map_err(Error::fit)?;
            Ok(guard::model(train, Vec::new(), move |x| {
                let values: Array1<f64> = model.predict(&x.to_owned());
                match values.iter().find(|value| !value.is_finite()) {
                    Some(value) => Err(Error::fit(format!("the estimator predicted {value}"))),
                    None => Ok(Predictions::Values(values.to_vec())),
                }
            }))
        })
    }

    /// An estimator that predicts labels without scores.
    ///
    /// ```
    /// use linfa_logistic::MultiLogisticRegression;
    /// use mlval_linfa::{Linfa, linfa::prelude::*};
    ///
    /// let softmax = Linfa::classifier("softmax", |data| MultiLogisticRegression::new().fit(data));
    /// mlval_core::cross_validate(&softmax, &mlval_data::demo::iris())?;
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn classifier<M, E: Display>(
        name: impl Into<String>,
        fit: impl Fn(&Dataset<f64, usize, Ix1>) -> Result<M, E> + Send + Sync + 'static,
    ) -> Self
    where
        M: PredictInplace<Array2<f64>, Array1<usize>> + Send + Sync + 'static,
    {
        Self::of_classes(name, fit, |model: Option<&M>, x, present| {
            let labels = match model {
                Some(model) => model.predict(&x.to_owned()),
                None => Array1::zeros(x.nrows()),
            };
            let codes = labels.iter().map(|&label| present.code(label));
            Ok(Predictions::from_labels(codes.collect::<Result<_>>()?))
        })
    }

    /// A classifier with probabilities: `probabilities` returns one column per label, in order.
    ///
    /// ```
    /// use linfa_logistic::MultiLogisticRegression;
    /// use mlval_linfa::{Linfa, linfa::prelude::*};
    ///
    /// let softmax = Linfa::multiclass(
    ///     "softmax",
    ///     |data| MultiLogisticRegression::new().fit(data),
    ///     |model, x| model.predict_probabilities(&x),
    /// );
    /// mlval_core::cross_validate(&softmax, &mlval_data::demo::iris())?;
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn multiclass<M: Send + Sync + 'static, E: Display>(
        name: impl Into<String>,
        fit: impl Fn(&Dataset<f64, usize, Ix1>) -> Result<M, E> + Send + Sync + 'static,
        probabilities: impl Fn(&M, ArrayView2<f64>) -> Array2<f64> + Send + Sync + 'static,
    ) -> Self {
        Self::of_probabilities(name, fit, move |model, x, _| Ok(probabilities(model, x)))
    }

    /// A classifier of two classes: `probability` returns a label and each row's probability of it.
    ///
    /// The label must be stated because linfa's logistic regression speaks of whichever class is
    /// commoner in training, which changes from fold to fold.
    ///
    /// ```
    /// use linfa_logistic::LogisticRegression;
    /// use mlval_linfa::{Linfa, linfa::prelude::*};
    ///
    /// let logistic = Linfa::binary(
    ///     "logistic",
    ///     |data| LogisticRegression::new().fit(data),
    ///     |model, x| (model.labels().pos.class, model.predict_probabilities(&x)),
    /// );
    /// let logistic = mlval_prep::standardised(logistic);
    /// mlval_core::cross_validate(&logistic, &mlval_data::demo::breast_cancer())?;
    /// # Ok::<(), mlval_core::Error>(())
    /// ```
    pub fn binary<M: Send + Sync + 'static, E: Display>(
        name: impl Into<String>,
        fit: impl Fn(&Dataset<f64, usize, Ix1>) -> Result<M, E> + Send + Sync + 'static,
        probability: impl Fn(&M, ArrayView2<f64>) -> (usize, Array1<f64>) + Send + Sync + 'static,
    ) -> Self {
        let learner = Self::of_probabilities(name, fit, move |model, x, present| {
            let (label, p) = probability(model, x);
            present.code(label)?;
            let cell = |(row, of): (usize, usize)| if of == label { p[row] } else { 1.0 - p[row] };
            Ok(Array2::from_shape_fn((p.len(), 2), cell))
        });
        Self {
            most_classes: 2,
            ..learner
        }
    }

    fn of_probabilities<M: Send + Sync + 'static, E: Display>(
        name: impl Into<String>,
        fit: impl Fn(&Dataset<f64, usize, Ix1>) -> Result<M, E> + Send + Sync + 'static,
        by_label: impl Fn(&M, ArrayView2<f64>, &Present) -> Result<Array2<f64>> + Send + Sync + 'static,
    ) -> Self {
        Self::of_classes(name, fit, move |model, x, present| {
            present.probabilities(&match model {
                Some(model) if x.nrows() > 0 => by_label(model, x, present)?,
                _ => Array2::ones((x.nrows(), present.codes.len())),
            })
        })
    }

    /// `predict` gets no model if training has a single class.
    fn of_classes<M: Send + Sync + 'static, E: Display, P>(
        name: impl Into<String>,
        fit: impl Fn(&Dataset<f64, usize, Ix1>) -> Result<M, E> + Send + Sync + 'static,
        predict: P,
    ) -> Self
    where
        P: Fn(Option<&M>, ArrayView2<f64>, &Present) -> Result<Predictions> + Send + Sync + 'static,
    {
        let predict = Arc::new(predict);
        Self::new(name, move |cells, train| {
            let (codes, classes) = train.classes()?;
            let (present, labels) = Present::new(codes, classes.len());
            let model = (present.codes.len() > 1).then(|| fit(&Dataset::new(cells, labels)));
            let (model, predict) = (model.transpose().map_err(Error::fit)?, predict.clone());
            Ok(guard::model(train, Vec::new(), move |x| {
                predict(model.as_ref(), x, &present)
            }))
        })
    }

    fn new(
        name: impl Into<String>,
        fit: impl Fn(Array2<f64>, &Training) -> Result<Box<dyn Model>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            most_classes: usize::MAX,
            fit: Arc::new(fit),
        }
    }
}

impl Learner for Linfa {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        let classes = train.classes().map_or(0, |(_, classes)| classes.len());
        if classes > self.most_classes {
            return Err(Error::Unsupported(format!(
                "{} takes two classes, but the target has {classes}; wrap a multiclass estimator \
                 with `Linfa::multiclass`",
                self.name
            )));
        }
        let cells = guard::unweighted_cells(&self.name, train)?;
        guard::contained(|| (self.fit)(cells.to_owned(), train))
    }

    fn name(&self) -> String {
        self.name.clone()
    }
}

impl Debug for Linfa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Linfa").field(&self.name).finish()
    }
}
