use std::time::Duration;

use mlval_core::IntoLearner;
use mlval_models::Command;

use super::{Input, Model};
use crate::catalogue::settings::{Given, Settings};
use crate::catalogue::{Entry, Setting, class_weight};
use crate::notation::to_json;
use crate::{Error, Result};

pub(super) static MODEL: Model = Model {
    entry: Entry {
        name: "command",
        summary: "any program, started without a shell; see docs/own-models.md",
        settings: &[
            Setting::text("run", "the program and its arguments, in quotes"),
            Setting::new("timeout", "the seconds that one fit may take (no limit)"),
            Setting::as_written(Setting::ANY, "any other key is handed to the program"),
        ],
    },
    input: Input::Numbers,
    build: |s| {
        let run = s
            .params
            .value("run")
            .map_or(String::new(), ToString::to_string);
        let words = shlex::split(&run)
            .ok_or_else(|| Error::setting(s.owner, "run", "free of unclosed quotes", &run))?;
        let own = ["run", "timeout", class_weight::SETTING.name];
        let theirs = s.params.iter().filter(|(key, _)| !own.contains(key));
        let command = theirs.fold(Command::new(words), |c, (key, v)| {
            c.setting(key, to_json(v))
        });
        Ok(command.given(timeout(s)?, Command::timeout).into_learner())
    },
    default_grid: None,
};

fn timeout(s: &Settings<'_>) -> Result<Option<Duration>> {
    let limit = |seconds: f64| {
        let limit = Duration::try_from_secs_f64(seconds)
            .ok()
            .filter(|limit| !limit.is_zero());
        limit.ok_or_else(|| {
            Error::setting(s.owner, "timeout", "a number of seconds above 0", seconds)
        })
    };
    s.number("timeout")?.map(limit).transpose()
}
