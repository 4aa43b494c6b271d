//! The ratios to the best peers, as a picture.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::table::Row;

/// The end of a row's name, its label in the legend, and its colour.
const SERIES: [(&str, &str, RGBColor); 2] = [
    (", best", "in memory", RGBColor(0, 114, 178)),
    (", from file", "from file to answer", RGBColor(230, 159, 0)),
];
const LOWEST: f64 = 0.5;
const FONT: (&str, u32) = ("sans-serif", 16);

pub fn draw(rows: &[Row], path: &Path) -> Result<()> {
    let names: Vec<&str> = (rows.iter())
        .filter_map(|row| row.name.strip_suffix(SERIES[0].0))
        .collect();
    let ratio = |name: &str, end: &str| {
        rows.iter()
            .find(|row| row.name == name.to_owned() + end)?
            .ratio
    };
    let ratios = names
        .iter()
        .flat_map(|name| SERIES.map(|(end, ..)| ratio(name, end)));
    let highest = 1.5 * ratios.flatten().fold(2.0, f64::max);
    let height = names.len() as f64;

    let picture = SVGBackend::new(path, (760, 90 + 36 * names.len() as u32)).into_drawing_area();
    picture.fill(&WHITE)?;
    let times = (LOWEST..highest)
        .log_scale()
        .with_key_points(vec![1.0, 2.0, 5.0, 10.0, 20.0, 50.0]);
    let mut chart = ChartBuilder::on(&picture)
        .margin(12)
        .margin_left(120)
        .x_label_area_size(50)
        .build_cartesian_2d(times, 0.0..height)?;
    (chart.configure_mesh().disable_y_mesh().label_style(FONT))
        .x_label_formatter(&|times| format!("{times}×"))
        .x_desc("times as fast as the best peer, on a log scale")
        .draw()?;

    let text = |side| TextStyle::from(FONT).pos(Pos::new(side, VPos::Center));
    let middles = || (0..).map(|at| height - 0.5 - f64::from(at)).zip(&names);
    for (middle, name) in middles() {
        let (x, y) = chart.backend_coord(&(LOWEST, middle));
        picture.draw_text(name, &text(HPos::Right), (x - 8, y))?;
    }
    for ((end, label, colour), top) in SERIES.into_iter().zip([0.4, 0.0]) {
        let bars =
            || middles().filter_map(|(middle, name)| Some((ratio(name, end)?, middle + top)));
        let bar = |(ratio, top)| Rectangle::new([(1.0, top), (ratio, top - 0.38)], colour.filled());
        (chart.draw_series(bars().map(bar))?.label(label))
            .legend(move |(x, y)| Rectangle::new([(x, y - 5), (x + 14, y + 5)], colour.filled()));
        chart.draw_series(bars().map(|(ratio, top)| {
            Text::new(
                format!("{ratio:.1}"),
                (1.03 * ratio.max(1.0), top - 0.19),
                text(HPos::Left),
            )
        }))?;
    }
    (chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight))
    .background_style(WHITE)
    .label_font(FONT)
    .draw()?;
    Ok(picture.present()?)
}
