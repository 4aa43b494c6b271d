//! Marks and text, in units of one pixel on a phone.

use plotters::coord::Shift;
use plotters::element::{DashedPathElement, Drawable, PointCollection};
use plotters::prelude::*;
pub use plotters::style::RGBColor;
pub use plotters::style::text_anchor::HPos;
use plotters::style::text_anchor::{Pos, VPos};
use textwrap::core::display_width;

use crate::plain_text;

pub const WIDTH: f64 = 360.0;
pub const LINE: f64 = 17.0;
/// The room that a character of text is given.
pub const CHARACTER: f64 = 6.8;
const FONT: f64 = 11.5;
/// Plotters places marks on whole units, so it gets several for each of ours.
const FINE: f64 = 3.0;
/// Plotters divides font sizes by this.
const POINTS: f64 = 1.24;

pub const INK: RGBColor = RGBColor(0x1c, 0x25, 0x30);
pub const MUTED: RGBColor = RGBColor(0x5a, 0x65, 0x73);
pub const FAINT: RGBColor = RGBColor(0xe3, 0xe7, 0xec);
pub const TINT: RGBColor = RGBColor(0xf3, 0xf5, 0xf8);
pub const PAPER: RGBColor = RGBColor(0xff, 0xff, 0xff);
pub const BLUE: RGBColor = RGBColor(0x00, 0x72, 0xb2);
pub const VERMILION: RGBColor = RGBColor(0xd5, 0x5e, 0x00);

/// Okabe and Ito's colours, which colour-blind readers can tell apart, each with its own shape.
pub const PENS: [Pen; 6] = [
    Pen(BLUE, Shape::Disc),
    Pen(VERMILION, Shape::OpenSquare),
    Pen(RGBColor(0x00, 0x9e, 0x73), Shape::Triangle),
    Pen(RGBColor(0xcc, 0x79, 0xa7), Shape::Square),
    Pen(RGBColor(0xe6, 0x9f, 0x00), Shape::Diamond),
    Pen(INK, Shape::Ring),
];

pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub struct Pen(pub RGBColor, pub Shape);

#[derive(Clone, Copy)]
pub enum Shape {
    Disc,
    Ring,
    Square,
    OpenSquare,
    Triangle,
    Diamond,
}

pub struct Canvas<'a>(DrawingArea<SVGBackend<'a>, Shift>);

pub fn svg(height: f64, draw: impl FnOnce(&Canvas<'_>)) -> String {
    let mut svg = String::new();
    let (width, tall) = fine((WIDTH, height));
    let canvas =
        Canvas(SVGBackend::with_string(&mut svg, (width as u32, tall as u32)).into_drawing_area());
    canvas.fill((0.0, 0.0), (WIDTH, height), PAPER);
    draw(&canvas);
    drop(canvas);
    svg
}

fn fine((x, y): Point) -> (i32, i32) {
    ((x * FINE).round() as i32, (y * FINE).round() as i32)
}

fn stroke(colour: RGBColor, width: f64) -> ShapeStyle {
    colour.stroke_width((width * FINE).round() as u32)
}

pub fn text_width(text: &str) -> f64 {
    display_width(text) as f64 * CHARACTER
}

/// Text that is legal in XML, and cut in the middle to fit: names tend to differ at their ends.
pub fn fitted(text: &str, room: f64) -> String {
    let plain = plain_text(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let most = (room / CHARACTER) as usize;
    // A character without width still takes room in the file.
    let width = |character: &char| display_width(&character.to_string()).max(1);
    if plain.chars().map(|c| width(&c)).sum::<usize>() <= most {
        return plain;
    }
    let take = |characters: &mut dyn Iterator<Item = char>, most: usize| -> Vec<char> {
        let mut used = 0;
        let fits = |character: &char| {
            used += width(character);
            used <= most
        };
        characters.take_while(fits).collect()
    };
    let end = take(&mut plain.chars().rev(), most.saturating_sub(1) / 2);
    let start = take(&mut plain.chars(), most / 2);
    (start.iter().chain(&['…']).chain(end.iter().rev())).collect()
}

impl<'a> Canvas<'a> {
    fn draw<E: Drawable<SVGBackend<'a>>>(&self, element: E)
    where
        for<'e> &'e E: PointCollection<'e, (i32, i32)>,
    {
        self.0
            .draw(&element)
            .expect("writing to a string cannot fail");
    }

    /// One line of text, centred on the height of `at`.
    pub fn text(&self, text: &str, at: Point, align: HPos, colour: RGBColor) {
        self.styled(text, at, (align, FontTransform::None), colour, FONT);
    }

    /// Centred text, made smaller if it would not fit.
    pub fn squeezed_text(&self, text: &str, at: Point, room: f64, colour: RGBColor) {
        let size = FONT * (room / text_width(text)).min(1.0);
        self.styled(text, at, (HPos::Center, FontTransform::None), colour, size);
    }

    pub fn upright_text(&self, text: &str, at: Point, align: HPos) {
        self.styled(text, at, (align, FontTransform::Rotate270), INK, FONT);
    }

    fn styled(
        &self,
        text: &str,
        at: Point,
        (align, turn): (HPos, FontTransform),
        colour: RGBColor,
        size: f64,
    ) {
        let font = ("sans-serif", size * FINE * POINTS)
            .into_font()
            .transform(turn);
        let style = font.color(&colour).pos(Pos::new(align, VPos::Center));
        self.draw(Text::new(fitted(text, WIDTH), fine(at), style));
    }

    pub fn line(&self, points: &[Point], colour: RGBColor, width: f64) {
        let points: Vec<_> = points.iter().copied().map(fine).collect();
        self.draw(PathElement::new(points, stroke(colour, width)));
    }

    pub fn dashes(&self, points: &[Point], colour: RGBColor, width: f64) {
        let points: Vec<_> = points.iter().copied().map(fine).collect();
        let (dash, gap) = fine((4.0, 3.0));
        self.draw(DashedPathElement::new(
            points,
            dash,
            gap,
            stroke(colour, width),
        ));
    }

    pub fn fill(&self, from: Point, to: Point, colour: impl Color) {
        self.draw(Rectangle::new([fine(from), fine(to)], colour.filled()));
    }

    pub fn frame(&self, from: Point, to: Point, colour: RGBColor, width: f64) {
        // Going round once more to the second corner closes the first.
        let (second, fourth) = ((to.0, from.1), (from.0, to.1));
        self.line(&[from, second, to, fourth, from, second], colour, width);
    }

    pub fn area(&self, outline: &[Point], colour: RGBColor, opacity: f64) {
        let outline: Vec<_> = outline.iter().copied().map(fine).collect();
        self.draw(Polygon::new(outline, colour.mix(opacity).filled()));
    }

    /// One of very many points.
    pub fn speck(&self, at: Point, colour: RGBColor) {
        self.draw(Circle::new(fine(at), 2.0 * FINE, colour.mix(0.4).filled()));
    }

    pub fn marker(&self, at @ (x, y): Point, Pen(colour, shape): Pen) {
        let around = |offsets: &[Point]| {
            offsets
                .iter()
                .map(|o| (x + o.0, y + o.1))
                .collect::<Vec<_>>()
        };
        let square =
            |half: f64, colour| self.fill((x - half, y - half), (x + half, y + half), colour);
        let disc = |radius: f64, colour: RGBColor| {
            self.draw(Circle::new(fine(at), radius * FINE, colour.filled()));
        };
        match shape {
            Shape::Disc | Shape::Ring => disc(3.7, colour),
            Shape::Square | Shape::OpenSquare => square(3.3, colour),
            Shape::Triangle => self.area(
                &around(&[(0.0, -4.7), (4.3, 3.3), (-4.3, 3.3)]),
                colour,
                1.0,
            ),
            Shape::Diamond => {
                self.area(
                    &around(&[(0.0, -4.7), (4.7, 0.0), (0.0, 4.7), (-4.7, 0.0)]),
                    colour,
                    1.0,
                );
            }
        }
        match shape {
            Shape::Ring => disc(2.3, PAPER),
            Shape::OpenSquare => square(2.0, PAPER),
            _ => {}
        }
    }

    /// Lines of names with their markers, from the top, taking [`legend_height`].
    pub fn legend(&self, entries: &[(&str, Pen)]) {
        for ((name, at), &(_, pen)) in lay_out(entries).into_iter().zip(entries) {
            self.marker((at.0 + 5.0, at.1), pen);
            self.text(&name, (at.0 + 14.0, at.1), HPos::Left, INK);
        }
    }
}

pub fn legend_height(entries: &[(&str, Pen)]) -> f64 {
    lay_out(entries)
        .last()
        .map_or(0.0, |(_, at)| at.1 + LINE * 0.6)
}

fn lay_out(entries: &[(&str, Pen)]) -> Vec<(String, Point)> {
    let (mut x, mut y) = (0.0, LINE / 2.0);
    let place = |(name, _): &(&str, Pen)| {
        let name = fitted(name, WIDTH / 2.0 - 26.0);
        let width = text_width(&name) + 24.0;
        if x + width > WIDTH {
            (x, y) = (0.0, y + LINE);
        }
        x += width;
        (name, (x - width, y))
    };
    entries.iter().map(place).collect()
}
