//! What identifies a run, so that a journal serves no other.
//!
//! Every struct of settings is taken apart here without `..`. A new field therefore does not
//! compile until it is in the manifest, or has its reason for being left out.

use mlval_core::Training;
use mlval_data::{ReadOptions, Roles};
use mlval_search::Choose;
use serde_json::{Value, json};

use super::setup::Setup;
use crate::journal::Manifest;
use crate::{Input, Run};

/// The names are stored in journals, so none may change.
type Entries = Vec<(&'static str, Value)>;

impl Setup<'_> {
    pub fn manifest(&self, command: &str) -> Manifest {
        let command = vec![("the command", json!(command))];
        Manifest::new([command, self.settings(), self.data_and_splits()].concat())
    }

    fn settings(&self) -> Entries {
        let Run {
            input,
            roles,
            steps,
            calibrate,
            tune_threshold,
            split,
            inner,
            search,
            choose,
            metrics,
            population,
            sample,
            seed,
            // Taken from the setup, which has filled in the defaults.
            models: _,
            // Computed afresh, or from the stored predictions.
            views: _,
            predictions: _,
            // Their units are told apart by the hash of their own rows.
            test: _,
            permutations: _,
            // No fit sees these.
            journal: _,
            progress: _,
        } = self.run;
        let models = Vec::from_iter(self.models.iter().map(|(name, _)| name));
        let metric = (metrics.first().cloned()).unwrap_or_else(|| self.metrics[0].info().name);
        let one_se = *choose == Choose::OneStandardError;
        let own = vec![
            ("--model", json!(models)),
            ("--step", json!(steps)),
            (
                "--calibrate",
                json!(calibrate.map(|curve| curve.to_string())),
            ),
            ("--tune-threshold", json!(tune_threshold)),
            ("--split", json!(split)),
            ("--inner", json!(inner)),
            ("--search", json!(search)),
            ("--choose", json!(if one_se { "one-se" } else { "best" })),
            ("the first --metric", json!(metric)),
            ("--seed", json!(seed)),
            ("--population", json!(population)),
            ("--sample", json!(sample)),
        ];
        [own, of_roles(roles), of_input(input)].concat()
    }

    fn data_and_splits(&self) -> Entries {
        let data = self.data();
        let (rows, splits) = (
            Training::from(data).fingerprint(),
            self.splits.fingerprint(),
        );
        vec![
            ("--target", json!(self.loaded.target)),
            ("--positive", json!(self.positive())),
            ("the task", json!(data.task().to_string())),
            ("the number of rows", json!(data.rows())),
            ("the list of features", json!(self.features())),
            ("the hash of the data", json!(format!("{rows:032x}"))),
            ("the hash of the splits", json!(format!("{splits:016x}"))),
        ]
    }
}

fn of_roles(roles: &Roles) -> Entries {
    let Roles {
        group,
        time,
        weight,
        // Taken from the data, since each may be spelled in several ways, or guessed.
        target: _,
        positive: _,
        task: _,
        // These show in the list of features and in the hash of the splits.
        drop: _,
        keep: _,
        fold: _,
    } = roles;
    vec![
        ("--group", json!(group)),
        ("--time", json!(time)),
        ("--weight", json!(weight)),
    ]
}

fn of_input(input: &Input) -> Entries {
    // The same rows may come from another path.
    let Input { source: _, options } = input;
    let ReadOptions {
        // It may change only how labels are spelled. The hash has only their codes, but a
        // `command` model is given the names too.
        encoding,
        // These change the rows, the features' names or the values, or else nothing.
        header: _,
        na: _,
        categorical: _,
        format: _,
        sheet: _,
        date_order: _,
    } = options;
    vec![("--encoding", json!(encoding))]
}
