//! The entry of an outside program. It stands here because it is made of the notation: quoted words
//! in, any keys out as JSON.

use std::time::Duration;

use mlval_core::IntoLearner;
use mlval_core::registry::{Entry, Given, InputKind, LearnerEntry, Setting, Settings, Values};
use mlval_models::Command;

use super::class_weight;
use crate::notation::to_json;
use crate::{Error, Result};

const NAME: &str = "command";

pub(super) static ENTRY: LearnerEntry = LearnerEntry {
    entry: Entry {
        name: NAME,
        summary: "any program, started without a shell; see docs/own-models.md",
        settings: &[
            Setting::new("run", "the program and its arguments, in quotes").taking(Values::Text),
            Setting::new("timeout", "the seconds that one fit may take (no limit)"),
            Setting::new(Setting::ANY, "any other key is handed to the program")
                .taking(Values::AsWritten),
        ],
    },
    input: InputKind::Numbers,
    build: |s| {
        let run = s.value("run").map_or(String::new(), ToString::to_string);
        let words = shlex::split(&run)
            .ok_or_else(|| Error::setting(NAME, "run", "free of unclosed quotes", &run))?;
        let own = ["run", "timeout", class_weight::SETTING.name];
        let theirs = s.iter().filter(|(key, _)| !own.contains(key));
        let command = theirs.fold(Command::new(words), |c, (key, v)| {
            c.setting(key, to_json(v))
        });
        Ok(command.given(timeout(s)?, Command::timeout).into_learner())
    },
    test_grid: "run='sh tests/run/baseline.sh'",
    test_laws: |laws| laws,
};

fn timeout(s: &Settings<'_>) -> Result<Option<Duration>> {
    let limit = |seconds: f64| {
        let limit = Duration::try_from_secs_f64(seconds)
            .ok()
            .filter(|limit| !limit.is_zero());
        limit.ok_or_else(|| Error::setting(NAME, "timeout", "a number of seconds above 0", seconds))
    };
    s.number("timeout")?.map(limit).transpose()
}
