//! The file that the program writes.

use std::path::Path;

use mlval_core::{ClassScores, Predictions};
use mlval_data::Target;

const FILE: &str = "predictions.csv";
const PREDICTION: &str = "prediction";
/// Allows for probabilities that were printed with few digits.
const ROUNDING: f64 = 0.01;

/// What `predictions.csv` holds.
pub(super) struct Answer {
    /// 0 for a numeric target.
    classes: usize,
    predicted: Option<Vec<f64>>,
    /// Row after row.
    probabilities: Option<Vec<f64>>,
}

impl Answer {
    pub fn empty(target: &Target) -> Self {
        Self {
            classes: target.as_classes().map_or(0, |classes| classes.len()),
            predicted: Some(Vec::new()),
            probabilities: None,
        }
    }

    pub fn read(folder: &Path, target: &Target, rows: usize) -> Result<Self, String> {
        let mut answer = Self::empty(target);
        answer.predicted = None;
        let classes = answer.classes;
        for (name, values) in
            columns(&folder.join(FILE), rows).map_err(|e| format!("{FILE}: {e}"))?
        {
            match name
                .strip_prefix('p')
                .and_then(|class| class.parse::<usize>().ok())
            {
                _ if name == PREDICTION => answer.predicted = Some(values),
                Some(class) if class < classes => {
                    let all = answer
                        .probabilities
                        .get_or_insert_with(|| vec![0.0; rows * classes]);
                    all.chunks_mut(classes)
                        .zip(values)
                        .for_each(|(row, p)| row[class] = p);
                }
                _ if classes == 0 => {
                    return Err(format!(
                        "{FILE} has a column `{name}`; its header must be `{PREDICTION}`"
                    ));
                }
                _ => {
                    return Err(format!(
                        "{FILE} has a column `{name}`; its header may hold only `{PREDICTION}` and `p0` to `p{}`",
                        classes - 1
                    ));
                }
            }
        }
        answer.check().map(|()| answer)
    }

    fn check(&self) -> Result<(), String> {
        let is_class =
            |value: &f64| value.fract() == 0.0 && (0.0..self.classes as f64).contains(value);
        let mut predicted = self.predicted.iter().flatten();
        if let Some(value) = predicted.find(|value| self.classes > 0 && !is_class(value)) {
            let last = self.classes - 1;
            return Err(format!(
                "{FILE} predicts {value}, but the classes are 0 to {last}"
            ));
        }
        let is_sound = |row: &&[f64]| {
            row.iter().all(|p| (0.0..=1.0).contains(p))
                && (row.iter().sum::<f64>() - 1.0).abs() <= ROUNDING
        };
        let mut rows = self
            .probabilities
            .iter()
            .flat_map(|all| all.chunks(self.classes));
        match rows.find(|row| !is_sound(row)) {
            None => Ok(()),
            Some(row) => Err(format!(
                "{FILE} has the probabilities {row:?}; give a column for each class that was \
                 trained on, adding up to 1"
            )),
        }
    }

    /// Cuts the rows into sets of these sizes.
    pub fn split(&self, sizes: &[usize]) -> Vec<Predictions> {
        let mut end = 0;
        let next = |&rows: &usize| {
            end += rows;
            self.part(end - rows, end)
        };
        sizes.iter().map(next).collect()
    }

    fn part(&self, start: usize, end: usize) -> Predictions {
        let predicted = self.predicted.as_ref().map(|all| all[start..end].to_vec());
        let values = (self.probabilities.as_ref())
            .map(|all| all[start * self.classes..end * self.classes].to_vec());
        match predicted {
            None => Predictions::from_probabilities(values.unwrap_or_default(), self.classes),
            Some(values) if self.classes == 0 => Predictions::Values(values),
            Some(labels) => Predictions::Classes {
                labels: labels.into_iter().map(|label| label as u32).collect(),
                scores: values.map(|values| ClassScores {
                    values,
                    probabilities: true,
                }),
            },
        }
    }
}

type NamedColumn = (String, Vec<f64>);

/// At least one named column of `rows` numbers. A program's output gets no guesswork.
fn columns(path: &Path, rows: usize) -> Result<Vec<NamedColumn>, Box<dyn std::error::Error>> {
    let mut reader = (csv::ReaderBuilder::new()
        .trim(csv::Trim::All)
        .from_path(path))
    .map_err(|_| "the program did not write it")?;
    let mut columns: Vec<_> = reader
        .headers()?
        .iter()
        .map(|name| (name.to_owned(), Vec::new()))
        .collect();
    for record in reader.records().take(rows + 1) {
        for ((name, values), cell) in columns.iter_mut().zip(&record?) {
            let number = cell.parse().ok().filter(|number: &f64| number.is_finite());
            let line = values.len() + 2;
            values.push(
                number
                    .ok_or_else(|| format!("`{name}` is `{cell}` on line {line}, not a number"))?,
            );
        }
    }
    match columns.first().map_or(0, |(_, values)| values.len()) {
        found if found == rows => Ok(columns),
        found if found > rows => {
            Err(format!("it has more than the {rows} rows of test_x.csv").into())
        }
        found => {
            Err(format!("it has {found} rows below its header, but test_x.csv has {rows}").into())
        }
    }
}
