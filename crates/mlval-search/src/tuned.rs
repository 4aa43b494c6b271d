use mlval_core::{Features, Learner, Model, Note, Predictions, Result, Training};
use mlval_split::Splitter;

use crate::Search;
use crate::inner::{self, InnerFolds};

/// A learner that runs a [`Search`] on inner splits of its training rows, then fits the winner on
/// all of them. Each fit reports its winner as a [`Note::Chose`].
///
/// ```
/// use mlval_core::{Note, cross_validate};
/// use mlval_search::{Search, Tuned};
///
/// let tuned = Tuned::new(Search::grid([1, 9].map(mlval_models::Knn::new))).inner(mlval_split::KFold::new(3));
/// let nested = cross_validate(&tuned, &mlval_data::demo::iris())?;
/// assert!(matches!(nested.folds()[0].clone()?.notes[0], Note::Chose(_)));
/// # Ok::<(), mlval_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Tuned {
    search: Search,
    inner: InnerFolds,
    name: String,
}

impl Tuned {
    /// Searches on five inner folds, which follow the rows' classes, groups and times. Where the
    /// outer split sets validation rows aside, it chooses on those instead.
    pub fn new(search: Search) -> Self {
        let first_word = |name: &str| name.split(' ').next().unwrap_or_default().to_owned();
        let mut kinds: Vec<String> = search.space().model_names().map(first_word).collect();
        kinds.dedup();
        kinds.truncate(3);
        Self {
            name: format!("tuned {}", kinds.join(", ")),
            search,
            inner: InnerFolds::default(),
        }
    }

    /// Sets the inner splitter.
    #[must_use]
    pub fn inner(mut self, splitter: impl Splitter + 'static) -> Self {
        self.inner = InnerFolds::new(splitter);
        self
    }
}

impl Learner for Tuned {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        let validation = inner::validation(self.inner.split(train)?, train);
        let tuning = self.search.run_on(&validation, train)?;
        let winner = tuning.winner().learner.clone();
        drop(tuning);
        Ok(Box::new(Winner {
            name: winner.name(),
            model: winner.fit(train)?,
        }))
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn check(&self) -> Result<()> {
        self.search.check()
    }
}

struct Winner {
    name: String,
    model: Box<dyn Model>,
}

impl Model for Winner {
    fn predict(&self, x: &Features) -> Result<Predictions> {
        self.model.predict(x)
    }

    fn predict_sets(&self, sets: &[&Features]) -> Result<Vec<Predictions>> {
        self.model.predict_sets(sets)
    }

    fn notes(&self) -> Vec<Note> {
        [vec![Note::Chose(self.name.clone())], self.model.notes()].concat()
    }
}
