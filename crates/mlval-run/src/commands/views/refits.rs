use std::sync::Arc;

use mlval_audit::views::Study;
use mlval_core::{Estimate, Evaluation, Learner};
use mlval_metrics::Metric;
use mlval_report::{ColumnImportance, CurvePoint, Importance, LearningCurve, Score};

use super::super::convert;
use crate::Result;

pub fn point<T>(at: T, estimate: Result<Estimate>) -> CurvePoint<T> {
    let scored = convert::model_score(estimate);
    CurvePoint {
        at,
        score: scored.score,
        train: scored.train,
    }
}

pub fn learning_curve(
    study: &Study<'_>,
    learner: &Arc<dyn Learner>,
    evaluation: &Evaluation,
    metric: &dyn Metric,
) -> Result<LearningCurve> {
    let (curve, info) = (
        study.learning_curve(learner.as_ref(), Some(evaluation))?,
        metric.info(),
    );
    let improves = |end: f64| info.direction.is_better(end, 0.0);
    Ok(LearningCurve {
        still_improving: (curve.last_gain.as_ref())
            .is_ok_and(|gain| improves(gain.low) && improves(gain.high)),
        last_gain: (curve.last_gain).map_or_else(Score::undefined, |gain| {
            Score::new(gain.difference, Ok((gain.low, gain.high)))
        }),
        points: (curve
            .points
            .into_iter()
            .map(|size| point(size.rows, size.estimate)))
        .collect(),
        metric: info.name,
    })
}

pub fn importance(
    study: &Study<'_>,
    learner: &Arc<dyn Learner>,
    metric: &dyn Metric,
) -> Result<Importance> {
    let found = study.importance(learner.clone())?;
    let columns = found.columns.into_iter().map(|column| ColumnImportance {
        column: column.name,
        loss: column.loss,
        least: column.range.0,
        most: column.range.1,
    });
    Ok(Importance {
        metric: metric.info().name,
        rows: found.rows,
        shuffles: found.shuffles,
        columns: columns.collect(),
    })
}
