//! Named estimates with their intervals, one below the other.

use super::canvas::{
    HPos, INK, LINE, MUTED, PAPER, PENS, TINT, WIDTH, fitted, legend_height, svg, text_width,
};
use super::chart::horizontal_ticks;
use super::scale::Scale;
use crate::Score;
use crate::terminal::numbers::Digits;

const ROW: f64 = 35.0;

pub struct Row<'a> {
    pub name: String,
    pub score: &'a Score,
    pub train: Option<f64>,
}

/// Names stand above their lines and not beside them, which leaves a phone's whole width to both.
pub fn intervals(rows: &[Row<'_>], axis: &str, reference: Option<f64>) -> String {
    let values = |row: &Row<'_>| [row.score.estimate, row.score.low, row.score.high, row.train];
    let scale = Scale::around(rows.iter().flat_map(values).chain([reference]).flatten());
    let digits = Digits::for_values(rows.iter().filter_map(|row| row.score.estimate));
    let legend = [("held-out rows", PENS[0]), ("training rows", PENS[1])];
    let legend = &legend[..if rows.iter().any(|row| row.train.is_some()) {
        2
    } else {
        0
    }];
    let top = legend_height(legend) + 4.0;
    let (across, bottom) = ((4.0, WIDTH - 4.0), top + ROW * rows.len() as f64);
    svg(bottom + 2.3 * LINE, |canvas| {
        canvas.legend(legend);
        // Stripes tie each name to the line below it.
        let stripe = |at: u32| if at.is_multiple_of(2) { TINT } else { PAPER };
        for at in 0..rows.len() as u32 {
            let y = top + ROW * f64::from(at);
            canvas.fill((0.0, y), (WIDTH, y + ROW), stripe(at));
        }
        horizontal_ticks(canvas, &scale, across, (top, bottom));
        let title = (WIDTH / 2.0, bottom + 1.7 * LINE);
        canvas.text(axis, title, HPos::Center, INK);
        if let Some(x) = reference.map(|value| scale.place(value, across)) {
            canvas.dashes(&[(x, top), (x, bottom)], MUTED, 1.0);
        }
        for (row, at) in rows.iter().zip(0..) {
            let y = top + ROW * f64::from(at) + 11.0;
            let value = match (row.score.estimate, row.score.low) {
                (None, _) => "no score".to_owned(),
                (Some(estimate), None) => digits.show(estimate),
                (Some(estimate), _) => {
                    format!("{} ({})", digits.show(estimate), digits.interval(row.score))
                }
            };
            let name = fitted(&row.name, (WIDTH - text_width(&value) - 10.0).max(60.0));
            canvas.fill((0.0, y - 7.0), (WIDTH, y + 7.0), stripe(at));
            canvas.text(&name, (4.0, y), HPos::Left, INK);
            canvas.text(&value, (WIDTH - 4.0, y), HPos::Right, MUTED);
            let place = |value: f64| (scale.place(value, across), y + 15.0);
            if let Some((low, high)) = row.score.low.zip(row.score.high) {
                canvas.line(&[place(low), place(high)], PENS[0].0, 2.0);
            }
            for (value, pen) in [(row.train, PENS[1]), (row.score.estimate, PENS[0])] {
                value
                    .into_iter()
                    .for_each(|value| canvas.marker(place(value), pen));
            }
        }
    })
}
