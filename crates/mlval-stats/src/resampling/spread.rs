/// The sampling distribution of a score, in brief.
#[derive(Clone, Copy)]
pub(crate) struct Spread {
    /// The standard error.
    pub error: f64,
    pub skew: f64,
    /// How many independent pieces these were estimated from.
    pub pieces: f64,
}

impl Spread {
    /// From the score without each unit in turn.
    pub fn of_deletions(scores: &[f64]) -> Self {
        let pieces = scores.len() as f64;
        let (squares, skew) = moments(scores);
        Self {
            error: (squares * (pieces - 1.0) / pieces).sqrt(),
            skew: -skew,
            pieces,
        }
    }

    /// From bootstrap replicates, which understate a variance by (units − 1)/units.
    pub fn of_replicates(scores: &[f64], units: usize) -> Self {
        let pieces = units as f64;
        Self {
            error: (variance(scores) * pieces / (pieces - 1.0)).sqrt(),
            skew: moments(scores).1 * (scores.len() as f64).sqrt(),
            pieces,
        }
    }
}

/// The sample variance of two or more values.
pub(crate) fn variance(values: &[f64]) -> f64 {
    moments(values).0 / (values.len() - 1) as f64
}

/// Σd² and Σd³/(Σd²)^1.5 about the mean.
fn moments(values: &[f64]) -> (f64, f64) {
    // Measured from one of the values, equal values have no spread at all, not even rounding.
    let origin = values[0];
    let mean = values.iter().map(|value| value - origin).sum::<f64>() / values.len() as f64;
    let deviations = || values.iter().map(|value| value - origin - mean);
    let squares: f64 = deviations().map(|d| d * d).sum();
    if squares == 0.0 {
        return (0.0, 0.0);
    }
    let scale = squares.sqrt().recip();
    (squares, deviations().map(|d| (d * scale).powi(3)).sum())
}
