use super::Point;

const MOST_STEPS: usize = 100;
/// Newton's method stops once a step promises less than this, in mean log loss.
const LEAST_GAIN: f64 = 1e-15;
/// Keeps a step finite where the scores are all equal.
const RIDGE: f64 = 1e-12;

/// A logistic curve of the score, which is first brought to the range -1 to 1.
pub(crate) struct Sigmoid {
    log_odds: Option<LogOdds>,
    centre: f64,
    reach: f64,
    line: [f64; 2],
}

/// A logistic curve of a probability itself could not even leave a right one as it is. On the
/// log-odds it can, and it undoes class weights and resampling, which only shift them.
struct LogOdds {
    /// Added to p and to 1 - p, to put 0 and 1 just beyond the other scores and not at infinity.
    margins: [f64; 2],
}

impl LogOdds {
    fn new(points: &[Point]) -> Self {
        let margin = |end: f64| {
            let gaps = points.iter().map(|point| (point.score - end).abs());
            let nearest = gaps.filter(|&gap| gap > 0.0).fold(0.5, f64::min);
            (nearest / 2.0).max(f64::MIN_POSITIVE)
        };
        let margins = [0.0, 1.0].map(margin);
        Self { margins }
    }

    fn of(&self, probability: f64) -> f64 {
        let p = probability.clamp(0.0, 1.0);
        (p + self.margins[0]).ln() - (1.0 - p + self.margins[1]).ln()
    }
}

struct Row {
    x: f64,
    target: f64,
    /// The shares add up to 1.
    share: f64,
}

impl Sigmoid {
    /// Maximises the likelihood of Platt's targets, which stop short of 0 and 1 so that separable
    /// scores still have a best curve. There is at least one point.
    pub(super) fn fit(mut points: Vec<Point>, probabilities: bool) -> Self {
        let log_odds = probabilities.then(|| LogOdds::new(&points));
        if let Some(log_odds) = &log_odds {
            points
                .iter_mut()
                .for_each(|p| p.score = log_odds.of(p.score));
        }
        let total: f64 = points.iter().map(|p| p.weight).sum();
        let rate = points
            .iter()
            .map(|p| f64::from(p.hit) * p.weight)
            .sum::<f64>()
            / total;
        // Counted in rows, so that the unit of the weights does not matter.
        let [misses, hits] = [1.0 - rate, rate].map(|share| share * points.len() as f64);
        let targets = [1.0 / (misses + 2.0), (hits + 1.0) / (hits + 2.0)];

        let scores = || points.iter().map(|p| p.score);
        let (low, high) = (
            scores().fold(f64::MAX, f64::min),
            scores().fold(f64::MIN, f64::max),
        );
        let centre = low.midpoint(high);
        let reach = if high > centre { high - centre } else { 1.0 };
        let row = |point: &Point| Row {
            x: (point.score - centre) / reach,
            target: targets[usize::from(point.hit)],
            share: point.weight / total,
        };
        let rows: Vec<Row> = points.iter().map(row).collect();
        let line = minimise(&rows, [0.0, ((hits + 1.0) / (misses + 1.0)).ln()]);
        Self {
            log_odds,
            centre,
            reach,
            line,
        }
    }

    pub(super) fn at(&self, score: f64) -> f64 {
        let score = self.log_odds.as_ref().map_or(score, |odds| odds.of(score));
        let x = ((score - self.centre) / self.reach).clamp(f64::MIN, f64::MAX);
        logistic(self.line[0] * x + self.line[1])
    }
}

fn logistic(z: f64) -> f64 {
    1.0 / (1.0 + (-z).exp())
}

fn loss(rows: &[Row], [slope, intercept]: [f64; 2]) -> f64 {
    let term = |row: &Row| {
        let z = slope * row.x + intercept;
        row.share * (z.max(0.0) + (-z.abs()).exp().ln_1p() - row.target * z)
    };
    rows.iter().map(term).sum()
}

/// Newton's method, halving each step until it lowers the loss.
fn minimise(rows: &[Row], mut line: [f64; 2]) -> [f64; 2] {
    let mut least = loss(rows, line);
    for _ in 0..MOST_STEPS {
        let (mut gradient, [mut xx, mut x1, mut ones]) = ([0.0; 2], [RIDGE, 0.0, RIDGE]);
        for &Row { x, target, share } in rows {
            let p = logistic(line[0] * x + line[1]);
            let (error, curvature) = (share * (p - target), share * p * (1.0 - p));
            gradient = [gradient[0] + error * x, gradient[1] + error];
            xx += curvature * x * x;
            x1 += curvature * x;
            ones += curvature;
        }
        let determinant = xx * ones - x1 * x1;
        let step = [
            (ones * gradient[0] - x1 * gradient[1]) / determinant,
            (xx * gradient[1] - x1 * gradient[0]) / determinant,
        ];
        let gain = step[0] * gradient[0] + step[1] * gradient[1];
        let lengths = (0..f64::MANTISSA_DIGITS as i32).map(|halvings| 0.5f64.powi(halvings));
        let better = lengths
            .take_while(|length| length * gain > LEAST_GAIN)
            .map(|length| [line[0] - length * step[0], line[1] - length * step[1]])
            .map(|line| (line, loss(rows, line)))
            .find(|&(_, loss)| loss < least);
        match better {
            Some(better) => (line, least) = better,
            None => break,
        }
    }
    line
}
