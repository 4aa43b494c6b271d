use serde::{Serialize, Serializer};

use crate::{Comparison, Named, Overview, Score};

/// The result of `mlval score`.
///
/// ```
/// // With no claim, there is none to fail.
/// assert!(mlval_report::ScoreReport::default().claims_hold());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ScoreReport {
    /// What was read.
    #[serde(flatten)]
    pub overview: Overview,
    /// How the first model's columns were read, in words.
    pub predictions: String,
    /// The column of row weights.
    pub weight: Option<String>,
    /// The column whose groups, and not the rows, were taken to be independent.
    pub group: Option<String>,
    /// The first model on all rows.
    #[serde(flatten)]
    pub all: Assessment,
    /// What plots of the first model show, if they were asked for.
    #[serde(skip)]
    pub pictures: crate::Pictures,
    /// What the baseline always says: the commonest class, or the mean.
    pub baseline_answer: String,
    /// What that scores.
    pub baseline: Named<Score>,
    /// The first model against the baseline, on the first metric, if they can be tested.
    pub against_baseline: Option<Comparison>,
    /// With several models, each one's score on the metric that they are compared on.
    pub models: Named<Score>,
    /// Each pair of models.
    pub comparisons: Vec<Comparison>,
    /// The subgroups of each column in turn, worst first on the first metric.
    pub groups: Vec<SubgroupScores>,
    /// The user's own share of positive rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base_rate: Option<f64>,
    /// The scores at that share.
    pub prevalence: Named<Score>,
    /// The rows that the model was trained on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlap: Option<TrainingOverlap>,
}

impl ScoreReport {
    /// Whether every claim is supported on all rows and refuted in no subgroup.
    pub fn claims_hold(&self) -> bool {
        let mut in_subgroups = self
            .groups
            .iter()
            .flat_map(|group| &group.assessment.claims);
        (self.all.claims.iter()).all(|claim| claim.verdict == Verdict::Supported)
            && in_subgroups.all(|claim| claim.verdict != Verdict::Refuted)
    }
}

/// How a model does on some rows.
///
/// ```
/// let audit = mlval_run::Scoring::new("demo:hospital", "truth").positive("cancer").score("score");
/// let report = audit.run()?;
/// assert!(report.all.scores.get("accuracy").unwrap().estimate > Some(0.99));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Assessment {
    /// By metric.
    pub scores: Named<Score>,
    /// `None` without predicted labels, or with too many classes to list.
    pub confusion: Option<Confusion>,
    /// In the order given.
    pub claims: Vec<JudgedClaim>,
}

/// How often each class got each answer.
///
/// ```
/// let audit = mlval_run::Scoring::new("demo:hospital", "truth").positive("cancer").score("score");
/// let report = audit.run()?;
/// let confusion = report.all.confusion.unwrap();
/// assert_eq!((&*confusion.labels[0], &*confusion.counts[0]), ("cancer", &[38.0, 22.0][..]));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Confusion {
    /// The classes.
    pub labels: Vec<String>,
    /// A row for each true class. With weights, the counts are sums of them.
    #[serde(serialize_with = "whole_where_possible")]
    pub counts: Vec<Vec<f64>>,
}

fn whole_where_possible<S: Serializer>(counts: &[Vec<f64>], to: S) -> Result<S::Ok, S::Error> {
    let number = |&count: &f64| match count as u64 {
        whole if whole as f64 == count => serde_json::Value::from(whole),
        _ => count.into(),
    };
    to.collect_seq(
        counts
            .iter()
            .map(|row| row.iter().map(number).collect::<Vec<_>>()),
    )
}

/// A claim, and what the rows say of it.
///
/// ```
/// let audit = mlval_run::Scoring::new("demo:hospital", "truth").positive("cancer").score("score");
/// let report = audit.claim("accuracy>=99%").run()?;
/// // The estimate meets the bound, but the interval reaches below it.
/// let score = &report.all.claims[0].score;
/// assert!(score.estimate > Some(0.99) && score.low < Some(0.99));
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct JudgedClaim {
    /// As the user wrote it.
    pub claim: String,
    /// The answer.
    pub verdict: Verdict,
    /// The metric that it speaks of.
    pub metric: String,
    /// The score, with the interval that decided.
    #[serde(flatten)]
    pub score: Score,
    /// The level of that interval: 0.95, and more in a subgroup.
    pub level: f64,
    /// If inconclusive, about how many rows in all would decide, should the score stay as it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows_needed: Option<usize>,
}

/// What the rows say of a claim.
///
/// ```
/// let audit = mlval_run::Scoring::new("demo:hospital", "truth").positive("cancer").score("score");
/// let report = audit.claim("recall>=90%").run()?;
/// assert_eq!(report.all.claims[0].verdict, mlval_report::Verdict::Refuted);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It holds all along the interval.
    Supported,
    /// It holds nowhere in the interval.
    Refuted,
    /// The rows cannot tell.
    Inconclusive,
}

/// How the first model does in one subgroup.
///
/// ```
/// let audit = mlval_run::Scoring::new("demo:hospital", "truth").positive("cancer").score("score");
/// let report = audit.by("subgroup").run()?;
/// assert_eq!(report.groups.iter().map(|group| group.rows).sum::<usize>(), 6_000);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SubgroupScores {
    /// The column that divides the rows.
    pub column: String,
    /// `None` for the rows that have no value there.
    pub value: Option<String>,
    /// How many rows it has.
    pub rows: usize,
    /// The scores, the mistakes and the claims.
    #[serde(flatten)]
    pub assessment: Assessment,
}

/// The test rows that also stand in the training data.
///
/// ```
/// let mut audit = mlval_run::Scoring::new("demo:hospital", "truth").positive("cancer").score("score");
/// audit.train = Some("demo:hospital-training".into());
/// assert!(audit.run()?.overlap.unwrap().rows > 0);
/// # Ok::<(), mlval_run::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TrainingOverlap {
    /// The training file.
    pub train: String,
    /// The columns that rows were matched on.
    pub columns: Vec<String>,
    /// How many test rows have a match.
    pub rows: usize,
    /// The scores on the other test rows.
    pub scores: Named<Score>,
}
