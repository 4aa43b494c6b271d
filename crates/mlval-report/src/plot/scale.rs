use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::canvas::{fitted, text_width};

/// Beyond this, the width of a range could overflow.
const LARGEST: f64 = 1e300;

/// The values along an axis, and its labelled ticks.
#[derive(Clone)]
pub struct Scale {
    low: f64,
    high: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    /// Covers `values` with a margin, whether they are none, all equal or enormous.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let ends = finite.map(|v| v.clamp(-LARGEST, LARGEST)).map(|v| (v, v));
        let (low, high) = ends
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((0.0, 1.0));
        let size = low.abs().max(high.abs());
        let margin = match high - low {
            span if span > 1.0 / LARGEST => (span * 0.04).max(size * 1e-6),
            _ if size > 1.0 / LARGEST => size * 0.05,
            _ => 1.0,
        };
        let (low, high) = (low - margin, high + margin);
        // Plotters finds round numbers reliably in a range whose width is near 1.
        let unit = 10f64.powf((high - low).log10().floor());
        let ticks = RangedCoordf64::from(low / unit..high / unit).key_points(6usize);
        let step = ticks.get(1).map_or(1.0, |second| second - ticks[0]) * unit;
        let label = |tick: f64| (tick * unit, round_number(tick * unit, step, size));
        let mut ticks: Vec<_> = ticks.into_iter().map(label).collect();
        if ticks.iter().any(|(_, label)| label.len() > 7) {
            ticks = ticks.into_iter().step_by(2).collect();
        }
        Self { low, high, ticks }
    }

    /// The places 0, 1, 2 and so on, with as many of their labels as fit in `room`.
    pub fn of_labels(labels: &[String], room: f64) -> Self {
        let each = (room / labels.len() as f64).max(70.0);
        let labels: Vec<String> = labels.iter().map(|label| fitted(label, each)).collect();
        let widest = labels
            .iter()
            .map(|l| text_width(l) + 6.0)
            .fold(1.0, f64::max);
        let stride = (widest * labels.len() as f64 / room).ceil().max(1.0) as usize;
        Self {
            low: -0.5,
            high: labels.len().max(1) as f64 - 0.5,
            ticks: (0..).map(f64::from).zip(labels).step_by(stride).collect(),
        }
    }

    /// Where `value` lies between the places of the two ends.
    pub fn place(&self, value: f64, (start, end): (f64, f64)) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        start
            + (end - start)
                * if share.is_nan() {
                    0.0
                } else {
                    share.clamp(0.0, 1.0)
                }
    }
}

/// A tick with just the digits that tell it from its neighbours.
fn round_number(value: f64, step: f64, size: f64) -> String {
    let decimals = |step: f64| (-step.log10() - 1e-6).ceil().max(0.0) as usize;
    match size {
        _ if value.abs() < step * 1e-6 => "0".to_owned(),
        0.0 | 1e-4..1e4 => format!("{value:.*}", decimals(step)),
        1e4..1e6 => format!("{:.*}k", decimals(step / 1e3), value / 1e3),
        1e6..1e9 => format!("{:.*}M", decimals(step / 1e6), value / 1e6),
        _ => format!(
            "{value:.*e}",
            decimals(step / 10f64.powf(size.log10().floor()))
        ),
    }
}
