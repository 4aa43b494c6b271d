use crate::Score;

/// One way of writing all the numbers of a table, so that their decimal points line up.
#[derive(Clone, Copy)]
pub struct Digits {
    /// `None` for scientific notation.
    decimals: Option<usize>,
}

impl Digits {
    /// Three or four significant digits for the largest of `values`.
    pub fn for_values(values: impl IntoIterator<Item = f64>) -> Self {
        let sizes: Vec<f64> = values.into_iter().map(f64::abs).collect();
        let largest = sizes.iter().copied().fold(0.0, f64::max);
        let decimals = match largest {
            0.0 => Some(3),
            1e-6..1e12 => Some((3.0 - largest.log10().ceil()).max(0.0) as usize),
            _ => None,
        };
        // Scores of 1 and a little more read better with the same three decimals as those below.
        let decimals = decimals.map(|d| d + usize::from(largest > 1.0 && largest <= 1000.0));
        Self { decimals }
    }

    pub fn show(self, value: f64) -> String {
        let Some(decimals) = self.decimals else {
            return format!("{value:.3e}");
        };
        let text = format!("{value:.decimals$}");
        match text.strip_prefix('-') {
            Some(zero) if zero.parse() == Ok(0.0) => zero.to_owned(),
            _ => text,
        }
    }

    pub fn optional(self, value: Option<f64>) -> String {
        value.map_or_else(|| "-".to_owned(), |value| self.show(value))
    }

    pub fn interval(self, score: &Score) -> String {
        match score.low.zip(score.high) {
            Some((low, high)) => format!("{} to {}", self.show(low), self.show(high)),
            None => "-".to_owned(),
        }
    }
}

/// A count with its noun: `1 row`, `32,561 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = match (count, noun.ends_with('s')) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{plural}", thousands(count))
}

pub fn thousands(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", thousands(count / 1000), count % 1000),
    }
}

/// A count, or a sum of weights.
pub fn amount(count: f64) -> String {
    match count as usize {
        whole if whole as f64 == count => thousands(whole),
        _ => Digits::for_values([count]).show(count),
    }
}
