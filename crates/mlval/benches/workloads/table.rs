//! Every workload, one to a line. The peers of `NAME` are in `xtask/peers/workloads/NAME.py`.

use crate::data::Data;
use crate::grid::grid;
use crate::nested::nested;
use crate::workload::{Workload, workload};
use crate::{metrics, reading};

/// `workload(name, target against the usual peer, target against the best, job)`, where a model's
/// job is `grid(data, folds, model, metric, tolerance)`.
#[rustfmt::skip]
pub const WORKLOADS: &[Workload] = &[
    workload("tree", 100.0, 10.0, || grid(Data::Classes(50_000, 20), 5, "tree depth=1..20", "accuracy", 0.005)),
    workload("knn", 100.0, 2.0, || grid(Data::Classes(20_000, 20), 5, "knn k=1..50", "accuracy", 0.005)),
    workload("svm", 5.0, 3.0, || grid(Data::Classes(4_000, 20), 5, "svm c=log:0.1..1000 gamma=log:0.001..0.1", "accuracy", 0.005)),
    workload("nested-svm", 20.0, 20.0, || nested(Data::BreastCancer, "svm c=log:0.1..1000 gamma=log:0.001..0.1", 0.005)),
    workload("forest", 9.0, 2.0, || grid(Data::Classes(20_000, 20), 5, "forest trees=100", "accuracy", 0.005)),
    workload("boost", 2.5, 2.0, || grid(Data::Classes(100_000, 20), 5, "boost rounds=200 depth=6 rate=0.1", "accuracy", 0.005)),
    workload("ridge", 300.0, 2.0, || grid(Data::Values(100_000, 100), 10, "linear alpha=log:0.001..1000/50", "rmse", 1e-6)),
    workload("logistic", 10.0, 3.0, || grid(Data::Classes(100_000, 50), 5, "linear alpha=log:0.001..1000/13", "accuracy", 0.005)),
    workload("mlp", 3.0, 3.0, || grid(Data::Classes(20_000, 20), 5, "mlp hidden=100 epochs=50", "accuracy", 0.005)),
    workload("roc-auc", 25.0, 2.0, || metrics::roc_auc(10_000_000)),
    workload("bootstrap-auc", 100.0, 2.0, || metrics::bootstrap_auc(10_000, 2_000)),
    workload("confusion", 50.0, 2.0, || metrics::confusion(10_000_000, 10)),
    workload("read-csv", 3.0, 1.0, || reading::csv(1_000_000, 50)),
];
