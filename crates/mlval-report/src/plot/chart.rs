//! Lines and points between two axes.

use super::canvas::{
    Canvas, FAINT, HPos, INK, LINE, MUTED, Pen, Point, WIDTH, fitted, legend_height, svg,
    text_width,
};
use super::scale::Scale;

const HEIGHT: f64 = 215.0;
/// About what the labels of the vertical axis leave of the width.
pub const INNER_WIDTH: f64 = 295.0;
/// A dense curve carries this many markers, so that shape names it as well as colour.
const MARKERS: usize = 5;

pub struct Chart<'a> {
    pub x: (&'a str, Scale),
    pub y: (&'a str, Scale),
    pub series: Vec<Series<'a>>,
    /// A dashed line to judge the others by.
    pub reference: Option<[Point; 2]>,
}

pub struct Series<'a> {
    /// For the legend, which only several series get.
    pub name: &'a str,
    pub pen: Pen,
    pub look: Look,
    pub points: Vec<Point>,
    /// A place with the two ends of its interval.
    pub intervals: Vec<(f64, f64, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// A line through very many points.
    Curve,
    /// Markers on a line.
    Joined,
    /// Markers on a dashed line.
    Dashed,
    /// Markers alone.
    Apart,
    /// Very many points.
    Cloud,
}

impl Chart<'_> {
    pub fn svg(&self) -> String {
        let named = self.series.iter().filter(|_| self.series.len() > 1);
        let legend: Vec<_> = named.map(|series| (series.name, series.pen)).collect();
        let top = legend_height(&legend) + 8.0;
        let labels = self.y.1.ticks.iter().map(|(_, label)| text_width(label));
        let left = LINE + 8.0 + labels.fold(0.0, f64::max);
        let (right, bottom) = (WIDTH - 10.0, top + HEIGHT);
        let place = |(x, y): Point| {
            (
                self.x.1.place(x, (left, right)),
                self.y.1.place(y, (bottom, top)),
            )
        };
        svg(bottom + 2.3 * LINE, |canvas| {
            canvas.legend(&legend);
            for (value, label) in &self.y.1.ticks {
                let y = place((0.0, *value)).1;
                canvas.line(&[(left, y), (right, y)], FAINT, 0.7);
                canvas.text(label, (left - 5.0, y), HPos::Right, MUTED);
            }
            horizontal_ticks(canvas, &self.x.1, (left, right), (top, bottom));
            let title = ((left + right) / 2.0, bottom + 1.7 * LINE);
            canvas.text(&fitted(self.x.0, right - left), title, HPos::Center, INK);
            canvas.upright_text(
                &fitted(self.y.0, HEIGHT),
                (7.0, top + HEIGHT / 2.0),
                HPos::Center,
            );
            for (rank, series) in self.series.iter().enumerate().rev() {
                let phase = (rank + 1) as f64 / (self.series.len() + 1) as f64;
                series.draw(canvas, &place, (self.series.len() > 1).then_some(phase));
            }
            if let Some(ends) = self.reference {
                canvas.dashes(&ends.map(place), MUTED, 1.0);
            }
        })
    }
}

/// Grid lines from `top` to `bottom`, the axis, and labels below it.
pub fn horizontal_ticks(canvas: &Canvas<'_>, scale: &Scale, across: Point, (top, bottom): Point) {
    for (value, label) in &scale.ticks {
        let (x, half) = (scale.place(*value, across), text_width(label) / 2.0);
        canvas.line(&[(x, top), (x, bottom)], FAINT, 0.7);
        let at = (x.max(half).min(WIDTH - half), bottom + 0.65 * LINE);
        canvas.text(label, at, HPos::Center, MUTED);
    }
    canvas.line(&[(across.0, bottom), (across.1, bottom)], MUTED, 0.7);
}

impl Series<'_> {
    /// `phase`, between 0 and 1, keeps the markers of curves that coincide apart. A curve
    /// that is alone needs none.
    fn draw(&self, canvas: &Canvas<'_>, place: &impl Fn(Point) -> Point, phase: Option<f64>) {
        let mut points: Vec<Point> = self.points.iter().copied().map(place).collect();
        let lows = self.intervals.iter().map(|&(x, low, _)| place((x, low)));
        let highs = self.intervals.iter().map(|&(x, _, high)| place((x, high)));
        let colour = self.pen.0;
        if self.look == Look::Apart || self.intervals.len() == 1 {
            (lows.zip(highs)).for_each(|ends| canvas.line(&[ends.0, ends.1], colour, 1.0));
        } else if !self.intervals.is_empty() {
            canvas.area(&lows.chain(highs.rev()).collect::<Vec<_>>(), colour, 0.14);
        }
        match self.look {
            Look::Cloud => return points.iter().for_each(|&at| canvas.speck(at, colour)),
            Look::Curve | Look::Joined => canvas.line(&points, colour, 1.7),
            Look::Dashed => canvas.dashes(&points, colour, 1.4),
            Look::Apart => {}
        }
        if self.look == Look::Curve {
            points = phase.map_or(Vec::new(), |phase| along(&points, phase));
        }
        points.iter().for_each(|&at| canvas.marker(at, self.pen));
    }
}

/// Evenly spaced places on a line.
fn along(points: &[Point], phase: f64) -> Vec<Point> {
    let length = |pair: &[Point]| (pair[1].0 - pair[0].0).hypot(pair[1].1 - pair[0].1);
    let gap = points.windows(2).map(length).sum::<f64>() / MARKERS as f64;
    let (mut ahead, mut places) = (gap * phase, Vec::new());
    for pair in points.windows(2) {
        while ahead < length(pair) && places.len() < MARKERS {
            let between = |from: f64, to: f64| from + (to - from) * ahead / length(pair);
            places.push((between(pair[0].0, pair[1].0), between(pair[0].1, pair[1].1)));
            ahead += gap;
        }
        ahead -= length(pair);
    }
    places
}
