//! Every workload, one to a line. The peers of `NAME` are in `xtask/peers/workloads/NAME.py`.

use crate::data::Data;
use crate::grid::grid;
use crate::metrics;
use crate::workload::{Workload, workload};

/// `workload(name, target against the usual peer, target against the best, job)`, where a model's
/// job is `grid(data, folds, model, metric, tolerance)`.
#[rustfmt::skip]
pub const WORKLOADS: &[Workload] = &[
    workload("tree", 100.0, 10.0, || grid(Data::Classes(50_000, 20), 5, "tree depth=1..20", "accuracy", 0.005)),
    workload("knn", 100.0, 2.0, || grid(Data::Classes(20_000, 20), 5, "knn k=1..50", "accuracy", 0.005)),
    workload("roc-auc", 25.0, 2.0, || metrics::roc_auc(10_000_000)),
    workload("bootstrap-auc", 100.0, 2.0, || metrics::bootstrap_auc(10_000, 2_000)),
    workload("confusion", 50.0, 2.0, || metrics::confusion(10_000_000, 10)),
];
