use std::sync::Arc;

use mlval_core::registry::{Entry, Setting, StepEntry, StepKind};
use mlval_core::{Error, Features, Result, Step, Training, Transform};
use mlval_data::{Column, zero_matrix};

use crate::size::{MOST_ADDED_BYTES, check_growth};

/// Adds every product of up to `degree` columns, in scikit-learn's order and without a constant.
///
/// A column with at most two values on the training rows, such as a 0/1 column before or after
/// scaling, gets no powers, since they would only repeat it. An expansion past
/// [`MOST_COLUMNS`](Self::MOST_COLUMNS) or 1 GiB of new cells is refused.
///
/// ```
/// use mlval_core::{Step, Training};
///
/// let train = Training::from(&mlval_data::demo::iris());
/// assert_eq!(mlval_prep::Poly::new(2).fit(&train)?.apply(train.x())?.width(), 4 + 10);
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Poly {
    degree: usize,
}

impl Poly {
    /// The most columns that an expansion may have, however few the rows.
    pub const MOST_COLUMNS: usize = 100_000;

    /// Products of up to `degree` columns. Degree 1 changes nothing.
    pub fn new(degree: usize) -> Self {
        Self { degree }
    }

    fn check_size(&self, x: &Features, columns: f64) -> Result<()> {
        let remedy = "lower the degree, or select fewer columns first";
        check_growth(&self.name(), x, x.rows(), columns, MOST_ADDED_BYTES, remedy)?;
        if columns <= Self::MOST_COLUMNS as f64 {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "{} would make {columns:.0} columns, but may make at most {}; {remedy}",
            self.name(),
            Self::MOST_COLUMNS
        )))
    }
}

impl Default for Poly {
    /// Squares, and products of two columns.
    fn default() -> Self {
        Self::new(2)
    }
}

impl Step for Poly {
    fn fit(&self, train: &Training) -> Result<Box<dyn Transform>> {
        self.check()?;
        let (x, width) = (train.x(), train.x().width());
        x.check_numeric()?;
        if self.degree == 1 {
            return Ok(Box::new(move |x: &Features| {
                x.check_width(width).map(|()| x.clone())
            }));
        }
        let takes_powers: Vec<bool> = (0..width).map(|j| has_three_values(train, j)).collect();
        self.check_size(x, count_terms(&takes_powers, self.degree))?;
        let terms = terms(x.columns(), &takes_powers, self.degree);
        let columns = terms.iter().map(|term| term.name(x.columns()));
        Ok(Box::new(Expander {
            poly: *self,
            width,
            columns: columns.map(Column::numeric).collect(),
            products: (terms.iter().skip(width))
                .map(|term| (term.parent, term.column))
                .collect(),
        }))
    }

    fn name(&self) -> String {
        format!("poly degree={}", self.degree)
    }

    fn check(&self) -> Result<()> {
        match self.degree {
            0 => Err(Error::setting("poly", "degree", "at least 1", 0)),
            _ => Ok(()),
        }
    }

    fn key(&self) -> Option<String> {
        Some(self.name())
    }
}

fn has_three_values(train: &Training, column: usize) -> bool {
    let cells = train.x().column(column);
    let mut seen = Vec::new();
    train.counted_rows().map(|row| cells[row]).any(|cell| {
        if !seen.contains(&cell) {
            seen.push(cell);
        }
        seen.len() > 2
    })
}

/// The length of [`terms`], without making them.
fn count_terms(takes_powers: &[bool], degree: usize) -> f64 {
    let free = takes_powers.iter().filter(|&&takes| takes).count();
    let two_valued = takes_powers.len() - free;
    let (mut subsets, mut count) = (1.0, -1.0);
    for used in 0..=two_valued.min(degree) {
        let left = (degree - used) as f64;
        let monomials = (1..=free).fold(1.0, |ways, i| ways * (left + i as f64) / i as f64);
        count += subsets * monomials;
        if count.is_infinite() {
            break;
        }
        subsets = subsets * (two_valued - used) as f64 / (used + 1) as f64;
    }
    count.round()
}

/// An earlier term times a column, or in the first degree the column alone.
struct Term {
    parent: usize,
    column: usize,
    power: usize,
    /// The names of the factors from earlier columns.
    prefix: String,
}

impl Term {
    fn name(&self, columns: &[Column]) -> String {
        let name = &columns[self.column].name;
        match self.power {
            1 => format!("{}{name}", self.prefix),
            power => format!("{}{name}^{power}", self.prefix),
        }
    }
}

fn terms(columns: &[Column], takes_powers: &[bool], degree: usize) -> Vec<Term> {
    let term = |parent, column, power, prefix| Term {
        parent,
        column,
        power,
        prefix,
    };
    let alone = |column| term(column, column, 1, String::new());
    let mut terms: Vec<Term> = (0..columns.len()).map(alone).collect();
    let mut layer = 0..terms.len();
    for _ in 1..degree {
        for parent in layer.clone() {
            let Term { column, power, .. } = terms[parent];
            if takes_powers[column] {
                terms.push(term(
                    parent,
                    column,
                    power + 1,
                    terms[parent].prefix.clone(),
                ));
            }
            let prefix = terms[parent].name(columns) + "*";
            let later = column + 1..columns.len();
            terms.extend(later.map(|column| term(parent, column, 1, prefix.clone())));
        }
        layer = layer.end..terms.len();
        if layer.is_empty() {
            break;
        }
    }
    terms
}

struct Expander {
    poly: Poly,
    width: usize,
    /// For each added column, the two earlier ones that it is the product of.
    products: Vec<(usize, usize)>,
    columns: Arc<[Column]>,
}

impl Transform for Expander {
    fn apply(&self, x: &Features) -> Result<Features> {
        x.check_width(self.width)?;
        x.check_numeric()?;
        self.poly.check_size(x, self.columns.len() as f64)?;
        let mut expanded = zero_matrix(x.rows(), self.columns.len());
        let cells = expanded.as_slice_mut().unwrap_or_default();
        for (row, out) in cells.chunks_mut(self.columns.len().max(1)).enumerate() {
            x.copy_rows(row, &mut out[..self.width]);
            for (place, &(a, b)) in (self.width..).zip(&self.products) {
                out[place] = out[a] * out[b];
            }
        }
        Features::new(expanded, self.columns.clone())
    }
}

pub(crate) const ENTRIES: &[StepEntry] = &[StepEntry {
    entry: Entry {
        name: "poly",
        summary: "adds the powers and products of the columns",
        settings: &[Setting::count(
            "degree",
            "the most factors in a product (2)",
        )],
    },
    kind: StepKind::Expands,
    add: |steps, s| Ok(steps.step(s.count("degree")?.map_or_else(Poly::default, Poly::new))),
}];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_count_is_the_number_of_terms() {
        for (pattern, degree) in (0..32).flat_map(|p| (1..8).map(move |degree| (p, degree))) {
            let takes_powers: Vec<bool> = (0..5).map(|bit| pattern >> bit & 1 == 1).collect();
            let made = terms(&vec![Column::numeric("x"); 5], &takes_powers, degree);
            assert_eq!(count_terms(&takes_powers, degree), made.len() as f64);
        }
    }
}
