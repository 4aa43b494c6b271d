//! Input that tends to break a learner.

use mlval_data::Dataset;
use ndarray::{Array2, Axis};

use super::Suite;
use super::laws::Verdict;
use crate::{Features, Training};

pub(super) fn is_survived(suite: &Suite, data: &Dataset) -> Verdict {
    let all = Training::from(data);
    let (rows, width) = (all.rows(), all.x().width());
    let with_cells = |cells: Array2<f64>| all.with_features(Features::from_matrix(cells)?);
    let numbers = Array2::from_shape_fn((rows, width), |(i, j)| ((i * 7 + j * 3) % 11) as f64);
    let one_target: Vec<usize> = match all.classes() {
        Ok((codes, _)) => (0..rows).filter(|&row| codes[row] == 1).collect(),
        Err(_) => vec![0; 12],
    };
    let odd = [
        all.select(&[0])?,
        all.select(&[0, 1])?,
        all.select(&one_target)?,
        with_cells(Array2::ones((rows, width)))?,
        with_cells(Array2::zeros((rows, 0)))?,
        with_cells(Array2::from_elem((rows, width), f64::NAN))?,
        with_cells(&numbers * 1e300)?,
        with_cells(&numbers * 1e-300)?,
    ];
    let wider = ndarray::concatenate![Axis(1), numbers, numbers];
    let wrong_widths = [wider, Array2::zeros((3, width - 1))].map(Features::from_matrix);
    let gaps = Features::new(
        Array2::from_elem((3, width), f64::NAN),
        data.columns().clone(),
    )?;

    for learner in &suite.learners {
        for train in &odd {
            if let Ok(made) = learner
                .fit(train)
                .and_then(|model| model.predict(train.x()))
            {
                made.checked(train.rows(), train.target())?;
            }
        }
        let model = learner.fit(&all)?;
        model
            .predict(&all.x().select(&[])?)?
            .checked(0, all.target())?;
        if let Ok(made) = model.predict(&gaps) {
            made.checked(gaps.rows(), all.target())?;
        }
        for x in wrong_widths.iter().flatten() {
            if model.predict(x).is_ok() {
                let (name, given) = (learner.name(), x.width());
                return Err(
                    format!("{name} was fitted on {width} columns but took {given}").into(),
                );
            }
        }
    }
    Ok(())
}
