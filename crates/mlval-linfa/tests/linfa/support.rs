use linfa_elasticnet::ElasticNet;
use linfa_logistic::{LogisticRegression, MultiLogisticRegression};
use mlval_core::{Error, Features, Learner, Predictions, Training};
use mlval_data::{Dataset, Target};
use mlval_linfa::Linfa;
use mlval_linfa::linfa::traits::Fit;
use ndarray::Array2;

pub fn column(cells: &[f64]) -> Array2<f64> {
    Array2::from_shape_vec((cells.len(), 1), cells.to_vec()).unwrap()
}

pub fn classes(x: Array2<f64>, labels: impl IntoIterator<Item = usize>) -> Dataset {
    Dataset::new(x, Target::classes(labels).unwrap()).unwrap()
}

pub fn values(x: Array2<f64>, values: impl IntoIterator<Item = f64>) -> Dataset {
    Dataset::new(x, Target::values(values).unwrap()).unwrap()
}

pub fn predict(learner: &dyn Learner, data: &Dataset, x: Array2<f64>) -> Predictions {
    let model = learner.fit(&data.into()).unwrap();
    model.predict(&Features::from_matrix(x).unwrap()).unwrap()
}

/// Predicts the training rows.
pub fn refit(learner: &dyn Learner, data: &Dataset) -> Predictions {
    predict(learner, data, Array2::clone(data.features()))
}

pub fn failure(learner: &dyn Learner, data: &Dataset) -> Error {
    learner.fit(&Training::from(data)).map(drop).unwrap_err()
}

/// The scores or the values.
pub fn numbers(made: &Predictions) -> &[f64] {
    (made.values()).unwrap_or_else(|| &made.scores().unwrap().values)
}

#[track_caller]
pub fn assert_close(ours: &[f64], theirs: &[f64], tolerance: f64) {
    assert_eq!(ours.len(), theirs.len());
    for (at, (a, b)) in ours.iter().zip(theirs).enumerate() {
        assert!((a - b).abs() <= tolerance, "{a} is not {b}, at {at}");
    }
}

pub fn logistic() -> Linfa {
    Linfa::binary(
        "logistic",
        |data| LogisticRegression::new().fit(data),
        |model, x| (model.labels().pos.class, model.predict_probabilities(&x)),
    )
}

pub fn softmax() -> Linfa {
    Linfa::multiclass(
        "softmax",
        |data| MultiLogisticRegression::new().fit(data),
        |model, x| model.predict_probabilities(&x),
    )
}

pub fn softmax_labels() -> Linfa {
    Linfa::classifier("labels", |data| MultiLogisticRegression::new().fit(data))
}

pub fn elastic_net() -> Linfa {
    let params = ElasticNet::params()
        .penalty(0.1)
        .l1_ratio(0.5)
        .tolerance(1e-10);
    Linfa::regressor("elastic net", move |data| params.fit(data))
}
