//! Plots of one model's predictions.

use super::Plot;
use super::canvas::{PENS, Point};
use super::chart::{Chart, Look, Series};
use super::grid::Grid;
use super::scale::Scale;
use crate::terminal::numbers::{amount, thousands};
use crate::{ClassCurves, Confusion, Pictures};

const DIAGONAL: Option<[Point; 2]> = Some([(0.0, 0.0), (1.0, 1.0)]);

impl Pictures {
    /// For classes, the confusion matrix and the ROC, precision-recall and calibration curves. For
    /// numbers, predicted against actual, and residuals. Those without data are left out.
    pub fn prediction_plots(&self) -> Vec<Plot> {
        let mut plots = Vec::from_iter(
            self.confusion
                .as_ref()
                .map(|matrix| confusion(matrix, self.merged)),
        );
        plots.extend(self.class_plots());
        if !self.pairs.is_empty() {
            plots.extend(self.number_plots());
        }
        plots
    }

    fn class_plots(&self) -> Vec<Plot> {
        let (whose, chance) = match &self.curves[..] {
            [only] => (
                format!("For '{}'.", only.class),
                Some([(0.0, only.share), (1.0, only.share)]),
            ),
            _ => (
                "Each class against the rest, for at most the six commonest.".to_owned(),
                None,
            ),
        };
        let chart = |[x, y]: [&str; 2], look, reference, points: fn(&ClassCurves) -> Vec<Point>| {
            let series: Vec<Series<'_>> = (self.curves.iter().zip(PENS))
                .map(|(curves, pen)| Series {
                    name: &curves.class,
                    pen,
                    look,
                    points: points(curves),
                    intervals: Vec::new(),
                })
                .filter(|series| !series.points.is_empty())
                .collect();
            let unit = Scale::around([0.0, 1.0]);
            let chart = Chart {
                x: (x, unit.clone()),
                y: (y, unit),
                series,
                reference,
            };
            (!chart.series.is_empty()).then(|| chart.svg())
        };
        let roc = chart(
            ["false positive rate", "true positive rate"],
            Look::Curve,
            DIAGONAL,
            |c| c.roc.clone(),
        );
        let precision = chart(["recall", "precision"], Look::Curve, chance, |c| {
            steps(&c.precision_recall)
        });
        let calibration = chart(
            ["predicted probability", "observed share"],
            Look::Joined,
            DIAGONAL,
            |c| c.calibration.clone(),
        );
        let guess = if chance.is_some() {
            " The dashed line is a guess."
        } else {
            ""
        };
        [
            ("roc", "ROC curve", "Nearer the top left is better. The dashed line is a guess.".to_owned(), roc),
            ("precision-recall", "Precision and recall", format!("Nearer the top right is better.{guess}"), precision),
            ("calibration", "Calibration", "On the dashed line, probabilities mean what they say. Points that rest on few rows stray far by chance.".to_owned(), calibration),
        ]
        .into_iter()
        .filter_map(|(name, title, reading, svg)| Some(Plot::new(name, title, format!("{whose} {reading}"), svg?)))
        .collect()
    }

    fn number_plots(&self) -> [Plot; 2] {
        let sample = match self.pairs.len() < self.rows {
            true => format!(
                " It shows {} of {} rows: a sample, and the largest errors.",
                thousands(self.pairs.len()),
                thousands(self.rows)
            ),
            false => String::new(),
        };
        let cloud = |points| {
            vec![Series {
                name: "",
                pen: PENS[0],
                look: Look::Cloud,
                points,
                intervals: Vec::new(),
            }]
        };
        let both = Scale::around(self.pairs.iter().flat_map(|pair| [pair.0, pair.1]));
        let against = Chart {
            x: ("predicted", both.clone()),
            y: ("actual", both),
            series: cloud(
                self.pairs
                    .iter()
                    .map(|&(truth, made)| (made, truth))
                    .collect(),
            ),
            reference: Some([(f64::MIN, f64::MIN), (f64::MAX, f64::MAX)]),
        };
        let errors: Vec<Point> = self
            .pairs
            .iter()
            .map(|&(truth, made)| (made, truth - made))
            .collect();
        let residuals = Chart {
            x: (
                "predicted",
                Scale::around(errors.iter().map(|error| error.0)),
            ),
            y: (
                "actual minus predicted",
                Scale::around(errors.iter().map(|error| error.1).chain([0.0])),
            ),
            series: cloud(errors),
            reference: Some([(f64::MIN, 0.0), (f64::MAX, 0.0)]),
        };
        [
            Plot::new(
                "predicted-actual",
                "Predicted against actual",
                format!("Perfect predictions lie on the dashed line.{sample}"),
                against.svg(),
            ),
            Plot::new(
                "residuals",
                "Residuals",
                format!(
                    "A bend is a pattern that the model misses; a funnel, errors that grow with the prediction.{sample}"
                ),
                residuals.svg(),
            ),
        ]
    }
}

/// Precision does not change linearly between thresholds, so a straight line would flatter.
fn steps(points: &[Point]) -> Vec<Point> {
    let starts = [0.0].into_iter().chain(points.iter().map(|point| point.0));
    (starts
        .zip(points)
        .flat_map(|(start, &point)| [(start, point.1), point]))
    .collect()
}

fn confusion(Confusion { labels, counts }: &Confusion, merged: bool) -> Plot {
    let row = |counts: &Vec<f64>| {
        let total = counts.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let cell = |&count: &f64| {
            let short = match count {
                1e6.. => format!("{:.0}M", count / 1e6),
                1e3.. => format!("{:.0}k", count / 1e3),
                _ => format!("{count:.0}"),
            };
            Some((count / total, vec![amount(count), short]))
        };
        counts.iter().map(cell).collect()
    };
    let grid = Grid {
        rows: ("truly", labels),
        columns: ("called", labels),
        cells: counts.iter().map(row).collect(),
        framed: None,
    };
    let mut caption =
        "Right answers lie on the diagonal. Darker is a larger share of the true class.".to_owned();
    if merged {
        caption += " It lists the classes with the most mistakes. The last cell counts right and wrong answers among all others.";
    }
    Plot::new("confusion", "Confusion matrix", caption, grid.svg())
}
