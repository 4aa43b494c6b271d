//! Plots of scores against training rows and against settings.

use super::Plot;
use super::canvas::PENS;
use super::chart::{Chart, INNER_WIDTH, Look, Series};
use super::grid::Grid;
use super::scale::Scale;
use crate::terminal::numbers::{Digits, thousands};
use crate::terminal::views::setting_value;
use crate::{CurvePoint, HeatMap, LearningCurve, ValidationCurve};

impl LearningCurve {
    /// Training and test scores, with the sizes evenly spaced.
    pub fn plot(&self) -> Plot {
        let labels: Vec<String> = self.points.iter().map(|p| thousands(p.at)).collect();
        let chart = chart(("training rows", &labels), &self.metric, &self.points, true);
        Plot::new(
            "learning-curve",
            "Will more data help?",
            self.reading(),
            chart.svg(),
        )
    }
}

impl ValidationCurve {
    /// Training and test scores, with the values evenly spaced.
    pub fn plot(&self) -> Plot {
        let labels: Vec<String> = self.points.iter().map(|p| setting_value(&p.at)).collect();
        let mut chart = chart(
            (&self.setting, &labels),
            &self.metric,
            &self.points,
            self.others_fixed,
        );
        let best = self.points.iter().position(|point| point.at == self.best);
        chart.reference = best.map(|at| [(at as f64, f64::MIN), (at as f64, f64::MAX)]);
        let caption = self.reading() + " A wide gap between the two scores means overfitting.";
        let title = format!("Validation curve: {}", self.setting);
        Plot::new("validation-curve", title, caption, chart.svg())
    }
}

fn chart<'a, T>(
    (axis, labels): (&'a str, &[String]),
    metric: &'a str,
    points: &[CurvePoint<T>],
    joined: bool,
) -> Chart<'a> {
    let placed = || (0..).map(f64::from).zip(points);
    let test = Series {
        name: "held-out rows",
        pen: PENS[0],
        look: if joined { Look::Joined } else { Look::Apart },
        points: placed()
            .filter_map(|(x, p)| Some((x, p.score.estimate?)))
            .collect(),
        intervals: placed()
            .filter_map(|(x, p)| Some((x, p.score.low?, p.score.high?)))
            .collect(),
    };
    let train = Series {
        name: "training rows",
        pen: PENS[1],
        look: if joined { Look::Dashed } else { Look::Apart },
        points: placed().filter_map(|(x, p)| Some((x, p.train?))).collect(),
        intervals: Vec::new(),
    };
    let values = |p: &CurvePoint<T>| [p.score.estimate, p.score.low, p.score.high, p.train];
    Chart {
        x: (axis, Scale::of_labels(labels, INNER_WIDTH)),
        y: (
            metric,
            Scale::around(points.iter().flat_map(values).flatten()),
        ),
        series: vec![test, train],
        reference: None,
    }
}

impl HeatMap {
    /// Darker is better.
    pub fn plot(&self) -> Plot {
        let mut scores: Vec<f64> = self.cells.iter().flatten().flatten().copied().collect();
        scores.sort_by(f64::total_cmp);
        let digits = Digits::for_values(scores.iter().copied());
        // By rank, so that one hopeless candidate does not make all others look alike.
        let cell = |score: f64| {
            let worse = match self.higher_is_better {
                true => scores.partition_point(|&other| other <= score),
                false => scores.len() - scores.partition_point(|&other| other < score),
            };
            let texts = vec![
                digits.show(score),
                setting_value(&score.into()),
                format!("{score:.1e}"),
            ];
            ((worse as f64 / scores.len() as f64).powi(2), texts)
        };
        let label = |[low, high]: &[serde_json::Value; 2]| match low == high {
            true => setting_value(low),
            false => format!("≥ {}", setting_value(low)),
        };
        let [rows, columns] =
            [&self.rows, &self.columns].map(|axis| axis.1.iter().map(label).collect::<Vec<_>>());
        let grid = Grid {
            rows: (&self.rows.0, &rows),
            columns: (&self.columns.0, &columns),
            cells: (self
                .cells
                .iter()
                .map(|row| row.iter().map(|score| score.map(cell)).collect()))
            .collect(),
            framed: Some(self.best),
        };
        let caption = format!(
            "The best {} among the candidates in each cell. Darker ranks higher, and the winner is framed.",
            self.metric
        );
        let title = format!("{} against {}", self.rows.0, self.columns.0);
        Plot::new("heat-map", title, caption, grid.svg())
    }
}
