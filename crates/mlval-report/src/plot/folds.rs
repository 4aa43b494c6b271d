use super::Plot;
use super::canvas::{BLUE, HPos, INK, LINE, MUTED, RGBColor, VERMILION, WIDTH, svg, text_width};
use crate::terminal::numbers::thousands;
use crate::{FoldMap, RowRole};

const LEFT: f64 = 22.0;
/// Each role's name, colour and half its height, which tells them apart without colour.
const ROLES: [(RowRole, &str, RGBColor, f64); 3] = [
    (RowRole::Train, "train", RGBColor(0xa9, 0xb7, 0xc6), 2.0),
    (RowRole::Valid, "validate", VERMILION, 4.3),
    (RowRole::Test, "test", BLUE, 7.0),
];

impl FoldMap {
    /// A stripe for each split.
    pub fn plot(&self) -> Plot {
        let shown = self.roles.first().map_or(0, Vec::len);
        let width = (WIDTH - LEFT) / shown.max(1) as f64;
        let bottom = LINE * (self.roles.len() as f64 + 1.5);
        let svg = svg(bottom + LINE * 1.2, |canvas| {
            let mut x = LEFT;
            for (role, name, colour, half) in ROLES {
                if self.roles.iter().flatten().any(|&own| own == Some(role)) {
                    canvas.fill((x, 8.0 - half), (x + 10.0, 8.0 + half), colour);
                    canvas.text(name, (x + 15.0, 8.0), HPos::Left, INK);
                    x += text_width(name) + 28.0;
                }
            }
            for (roles, split) in self.roles.iter().zip(1..) {
                let (mut x, y) = (LEFT, LINE * f64::from(split + 1));
                canvas.text(&split.to_string(), (LEFT - 6.0, y), HPos::Right, MUTED);
                for run in roles.chunk_by(|a, b| a == b) {
                    let end = x + width * run.len() as f64;
                    if let Some(&(.., colour, half)) = ROLES.iter().find(|r| Some(r.0) == run[0]) {
                        canvas.fill((x, y - half), (end, y + half), colour);
                    }
                    x = end;
                }
            }
            let title = ((LEFT + WIDTH) / 2.0, bottom + LINE * 0.6);
            canvas.text(&format!("rows, {}", self.order), title, HPos::Center, INK);
        });
        let mut caption = "One line for each split.".to_owned();
        if self.roles.len() < self.splits {
            caption += &format!(
                " These are the first {} of {}.",
                self.roles.len(),
                thousands(self.splits)
            );
        }
        if shown < self.rows {
            caption += &format!(
                " It shows {shown} of the {} rows, evenly spaced.",
                thousands(self.rows)
            );
        }
        Plot::new("folds", "The folds", caption, svg)
    }
}
