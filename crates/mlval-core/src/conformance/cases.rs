//! The data that the laws run on.

use mlval_data::generate::{Classification, Regression};
use mlval_data::{Column, Dataset, Kind, RowFacts};
use ndarray::Array2;

const ROWS: usize = 120;
const FEATURES: usize = 5;

pub(super) fn all() -> Vec<(String, Dataset)> {
    let classes = |count| {
        Classification::new(ROWS, FEATURES)
            .informative(3)
            .classes(count)
    };
    let sets = [
        ("binary", classes(2).shares(&[0.65, 0.35]).generate(1)),
        (
            "multiclass",
            classes(3).shares(&[0.45, 0.3, 0.25]).generate(2),
        ),
        ("regression", Regression::new(ROWS, FEATURES).generate(3)),
    ];
    let mut cases = Vec::new();
    for (task, data) in sets {
        let data = data.expect("the generator's settings are valid");
        let mixed = with_categories_and_gaps(&data);
        cases.push((format!("{task} data"), data));
        cases.push((format!("{task} data with categories and gaps"), mixed));
    }
    cases
}

fn with_categories_and_gaps(data: &Dataset) -> Dataset {
    let (mut x, mut columns) = (Array2::clone(data.features()), data.columns().to_vec());
    x.column_mut(0)
        .mapv_inplace(|v| (v + 2.0).floor().clamp(0.0, 3.0));
    let levels = ["a", "b", "c", "d"].map(str::to_owned).into();
    columns[0] = Column {
        name: "kind".to_owned(),
        kind: Kind::Categorical { levels },
    };
    x.iter_mut().step_by(23).for_each(|cell| *cell = f64::NAN);
    Dataset::from_parts(x, columns, RowFacts::clone(data.facts())).expect("the shapes agree")
}

/// A copy of `data` after `change`.
pub(super) fn changed(
    data: &Dataset,
    change: impl FnOnce(&mut Array2<f64>, &mut RowFacts),
) -> mlval_data::Result<Dataset> {
    let (mut x, mut facts) = (
        Array2::clone(data.features()),
        RowFacts::clone(data.facts()),
    );
    change(&mut x, &mut facts);
    Dataset::from_parts(x, data.columns().to_vec(), facts)
}
