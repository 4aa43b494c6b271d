use serde::{Serialize, Serializer};

/// An estimate with its 95% interval, or the reason why either is absent.
///
/// ```
/// let report = mlval_run::Run::new("demo:iris").model("knn k=1..9").tune()?;
/// let honest = report.honest;
/// assert!(honest.low < honest.estimate && honest.estimate < honest.high);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    /// `None` for an undefined score.
    pub estimate: Option<f64>,
    /// The interval's lower end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low: Option<f64>,
    /// The interval's upper end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<f64>,
    /// Why there is no estimate, or no interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl Score {
    /// An estimate, with its interval or the reason why it has none.
    pub fn new(estimate: f64, interval: Result<(f64, f64), String>) -> Self {
        let (low, high) = interval.as_ref().ok().copied().unzip();
        Self {
            estimate: Some(estimate),
            low,
            high,
            reason: interval.err(),
        }
    }

    /// A score that is not defined.
    pub fn undefined(reason: impl ToString) -> Self {
        Self {
            reason: Some(reason.to_string()),
            ..Self::default()
        }
    }
}

/// A paired test of two models.
///
/// ```
/// let report = mlval_run::Run::new("demo:iris").model("knn").validate()?;
/// let test = &report.comparisons[0];
/// assert_eq!((&*test.b, test.better.as_deref()), ("baseline", Some("knn")));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The first model.
    pub a: String,
    /// The second model.
    pub b: String,
    /// The metric.
    pub metric: String,
    /// `a` minus `b`.
    pub difference: f64,
    /// The lower end of the difference's 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The p-value, corrected for the number of pairs.
    pub p: f64,
    /// The model that is better beyond chance; `None` if it is too close to call.
    pub better: Option<String>,
}

/// Values by name, in a fixed order. In JSON it is an object.
///
/// ```
/// let named = mlval_report::Named(vec![("k".to_owned(), 5)]);
/// assert_eq!(named.get("k"), Some(&5));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Named<T> {
    /// The value of that name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.iter().find(|&(own, _)| own == name).map(|(_, v)| v)
    }

    /// The names and values, in order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> + Clone {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<(String, T)> for Named<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
