use std::sync::Arc;

use mlval_core::{Features, Result, Step, Training, Transform};
use mlval_data::{Column, Kind, zero_matrix};

use crate::size::{MOST_ENCODED_BYTES, check_growth};

/// Turns each categorical column into one 0/1 column per level that the training rows hold.
///
/// Past [`MOST_LEVELS`](Self::MOST_LEVELS), the rarest levels share one column, so that a column of
/// postcodes cannot exhaust memory. One more column then holds each level's place among the training
/// rows' levels, by which a tree can still tell the rare ones apart. A level that training lacked is 0 in every column, or counts
/// among the rare ones if there are such. An encoding that adds more than
/// 4 GiB to a fold is refused.
///
/// ```
/// use mlval_core::{Step, Training};
///
/// let train = Training::from(&mlval_data::demo::penguins());
/// let encoded = mlval_prep::Encode.fit(&train)?.apply(train.x())?;
/// assert_eq!(encoded.columns()[0].name, "island=Biscoe");
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Encode;

impl Encode {
    /// The most columns that one categorical column becomes.
    pub const MOST_LEVELS: usize = 64;
}

impl Step for Encode {
    fn fit(&self, train: &Training) -> Result<Box<dyn Transform>> {
        let (mut places, mut columns) = (Vec::new(), Vec::new());
        for (index, column) in train.x().columns().iter().enumerate() {
            let Kind::Categorical { levels } = &column.kind else {
                places.push(Place::Number(columns.len()));
                columns.push(column.clone());
                continue;
            };
            let mut add = |level: &str| {
                columns.push(Column::numeric(format!("{}={level}", column.name)));
                Some(columns.len() - 1)
            };
            let totals = level_weights(train, index, levels.len());
            let (common, has_rare) = common_levels(&totals);
            let rare = if has_rare { add("(rare)") } else { None };
            let order = has_rare.then(|| add("(order)")).flatten();
            let order = order.map(|column| (column, places_among_seen(&totals)));
            let mut of_level = vec![rare; levels.len()];
            for level in common {
                of_level[level] = add(&levels[level]);
            }
            places.push(Place::Levels {
                of_level,
                rare,
                order,
            });
        }
        let columns = columns.into();
        Ok(Box::new(Encoder { places, columns }))
    }

    fn name(&self) -> String {
        String::new()
    }

    fn key(&self) -> Option<String> {
        Some(String::new())
    }
}

fn level_weights(train: &Training, column: usize, levels: usize) -> Vec<f64> {
    let mut totals = vec![0.0; levels];
    for (row, cell) in train.x().column(column).into_iter().enumerate() {
        if let Some(total) = level_of(cell).and_then(|level| totals.get_mut(level)) {
            *total += train.weights().map_or(1.0, |weights| weights[row]);
        }
    }
    totals
}

/// How many levels with training rows come before each level, whatever others the data set has.
fn places_among_seen(totals: &[f64]) -> Vec<f64> {
    let place = |seen: &mut f64, &total: &f64| {
        Some(std::mem::replace(seen, *seen + f64::from(total > 0.0)))
    };
    totals.iter().scan(0.0, place).collect()
}

/// The levels that get a column of their own, in order, and whether any were left over.
fn common_levels(totals: &[f64]) -> (Vec<usize>, bool) {
    let mut seen: Vec<usize> = (0..totals.len())
        .filter(|&level| totals[level] > 0.0)
        .collect();
    let has_rare = seen.len() > Encode::MOST_LEVELS;
    if has_rare {
        seen.sort_by(|&a, &b| totals[b].total_cmp(&totals[a]));
        seen.truncate(Encode::MOST_LEVELS - 2);
        seen.sort_unstable();
    }
    (seen, has_rare)
}

fn level_of(cell: f64) -> Option<usize> {
    (cell >= 0.0).then_some(cell as usize)
}

/// Where an input column goes in the output.
enum Place {
    Number(usize),
    Levels {
        of_level: Vec<Option<usize>>,
        rare: Option<usize>,
        /// The column of places, and each level's place.
        order: Option<(usize, Vec<f64>)>,
    },
}

struct Encoder {
    places: Vec<Place>,
    columns: Arc<[Column]>,
}

impl Transform for Encoder {
    fn apply(&self, x: &Features) -> Result<Features> {
        x.check_width(self.places.len())?;
        if self.places.iter().all(|p| matches!(p, Place::Number(_))) {
            return Ok(x.clone());
        }
        let remedy = "drop the categorical columns with the most levels, or use fewer rows";
        check_growth(
            "one-hot encoding",
            x,
            x.rows(),
            self.columns.len() as f64,
            MOST_ENCODED_BYTES,
            remedy,
        )?;
        let mut encoded = zero_matrix(x.rows(), self.columns.len());
        let (all, mut cells) = (
            encoded.as_slice_mut().unwrap_or_default(),
            vec![0.0; x.width()],
        );
        for (row, out) in all.chunks_mut(self.columns.len().max(1)).enumerate() {
            x.copy_rows(row, &mut cells);
            for (&cell, place) in cells.iter().zip(&self.places) {
                match place {
                    Place::Number(column) => out[*column] = cell,
                    Place::Levels {
                        of_level,
                        rare,
                        order,
                    } => {
                        if let Some((column, places)) = order {
                            let place = level_of(cell).and_then(|level| places.get(level));
                            out[*column] = place.or(places.last()).copied().unwrap_or_default();
                        }
                        let column = |level: usize| *of_level.get(level).unwrap_or(rare);
                        if let Some(column) = level_of(cell).and_then(column) {
                            out[column] = 1.0;
                        }
                    }
                }
            }
        }
        Features::new(encoded, self.columns.clone())
    }
}
