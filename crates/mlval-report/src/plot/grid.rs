//! Shaded cells, each with its number, so that nothing rests on the shade alone.

use super::canvas::{HPos, INK, LINE, PAPER, RGBColor, VERMILION, WIDTH, fitted, svg, text_width};

const LABEL_ROOM: f64 = 84.0;
const DARKEST: [f64; 3] = [0.0, 80.0, 135.0];
const LIGHTEST: [f64; 3] = [241.0, 246.0, 251.0];

/// A shade from 0 to 1, and ways to write the number, longest first.
type Cell = (f64, Vec<String>);

pub struct Grid<'a> {
    pub rows: (&'a str, &'a [String]),
    pub columns: (&'a str, &'a [String]),
    pub cells: Vec<Vec<Option<Cell>>>,
    pub framed: Option<(usize, usize)>,
}

impl Grid<'_> {
    pub fn svg(&self) -> String {
        let widest = |labels: &[String]| {
            let widths = labels
                .iter()
                .map(|label| text_width(&fitted(label, LABEL_ROOM)));
            widths.fold(0.0, f64::max)
        };
        let left = LINE + 6.0 + widest(self.rows.1);
        let width = (WIDTH - 3.0 - left) / self.columns.1.len().max(1) as f64;
        let height = (215.0 / self.rows.1.len().max(1) as f64).clamp(22.0, 80.0);
        let upright = widest(self.columns.1) > width - 2.0;
        let bottom = 3.0 + height * self.rows.1.len() as f64;
        let below = bottom
            + if upright {
                widest(self.columns.1) + 8.0
            } else {
                LINE + 2.0
            };
        let at = |row: f64, column: f64| (left + width * column, 3.0 + height * row);
        svg(below + LINE * 1.1, |canvas| {
            for (label, row) in self.rows.1.iter().zip(0..) {
                let place = (left - 5.0, at(f64::from(row) + 0.5, 0.0).1);
                canvas.text(&fitted(label, LABEL_ROOM), place, HPos::Right, INK);
            }
            for (label, column) in self.columns.1.iter().zip(0..) {
                let (label, x) = (
                    fitted(label, LABEL_ROOM),
                    at(0.0, f64::from(column) + 0.5).0,
                );
                match upright {
                    true => canvas.upright_text(&label, (x, bottom + 5.0), HPos::Right),
                    false => canvas.text(&label, (x, bottom + 0.65 * LINE), HPos::Center, INK),
                }
            }
            canvas.upright_text(
                &fitted(self.rows.0, bottom),
                (7.0, bottom / 2.0),
                HPos::Center,
            );
            canvas.text(
                self.columns.0,
                ((left + WIDTH) / 2.0, below + LINE / 2.0),
                HPos::Center,
                INK,
            );
            for (cells, row) in self.cells.iter().zip((0..).map(f64::from)) {
                for (cell, column) in cells.iter().zip((0..).map(f64::from)) {
                    let Some((shade, texts)) = cell else { continue };
                    let (from, to) = (at(row, column), at(row + 1.0, column + 1.0));
                    canvas.fill(from, (to.0 - 1.0, to.1 - 1.0), shaded(*shade));
                    let text = texts.iter().find(|text| text_width(text) <= width * 1.15);
                    let colour = if *shade > 0.62 { PAPER } else { INK };
                    if let Some(text) = text.or(texts.last()) {
                        canvas.squeezed_text(
                            text,
                            at(row + 0.48, column + 0.49),
                            width - 4.0,
                            colour,
                        );
                    }
                }
            }
            if let Some((row, column)) = self.framed.map(|(r, c)| (r as f64, c as f64)) {
                let (from, to) = (at(row, column), at(row + 1.0, column + 1.0));
                canvas.frame(from, to, PAPER, 4.0);
                canvas.frame(from, to, VERMILION, 2.3);
            }
        })
    }
}

fn shaded(shade: f64) -> RGBColor {
    let mix =
        |at: usize| (LIGHTEST[at] + (DARKEST[at] - LIGHTEST[at]) * shade.clamp(0.0, 1.0)) as u8;
    RGBColor(mix(0), mix(1), mix(2))
}
