use mlval_registry::Settings;
use mlval_search::{Search, Space};

use super::{Entry, Setting, find};
use crate::Result;
use crate::notation::Spec;

struct Strategy {
    entry: Entry,
    /// From a space and a number of trials.
    build: fn(Space, usize) -> Search,
}

const DEFAULT_TRIALS: usize = 50;
const TRIALS: &[Setting] = &[Setting::count(
    "trials",
    "the number of candidates to try (50)",
)];

static STRATEGIES: &[Strategy] = &[
    Strategy {
        entry: Entry {
            name: "grid",
            summary: "every combination of the lists, and of a few points of each range",
            settings: &[],
        },
        build: |space, _| Search::grid(space),
    },
    Strategy {
        entry: Entry {
            name: "random",
            summary: "candidates from anywhere in the ranges",
            settings: TRIALS,
        },
        build: Search::random,
    },
    Strategy {
        entry: Entry {
            name: "tpe",
            summary: "ten random candidates, then ones like the best so far",
            settings: TRIALS,
        },
        build: Search::tpe,
    },
];

/// The strategies that `--search` takes.
pub fn searches() -> impl Iterator<Item = Entry> {
    STRATEGIES.iter().map(|strategy| strategy.entry)
}

/// The search of `space` that `text` describes.
///
/// ```
/// use mlval_run::catalogue::{model, search};
///
/// let search = search("tpe trials=30", model("knn k=1..100")?)?;
/// # Ok::<(), mlval_run::Error>(())
/// ```
pub fn search(text: &str, space: Space) -> Result<Search> {
    let spec = Spec::parse(text)?;
    let strategy = find("search", &spec, STRATEGIES.iter(), |strategy| {
        strategy.entry
    })?;
    let trials = Settings::new(strategy.entry.name, spec.params().iter()).count("trials")?;
    let search = (strategy.build)(space, trials.unwrap_or(DEFAULT_TRIALS));
    search.check().map(|()| search)
}
