//! The diagonal and the margins of a confusion matrix, which are all that its metrics read.

use std::cell::OnceCell;

use crate::support::{add, pick};

/// A sum that falls below this share of what it was has lost too many digits.
const CANCELLED: f64 = 1e-3;

/// What a metric adds up over the classes.
pub(crate) type Terms = [f64; 3];

/// The weight of one class's right answers and of its two kinds of mistake.
#[derive(Clone, Copy, Default)]
pub(crate) struct Margin {
    pub hits: f64,
    pub misses: f64,
    pub false_alarms: f64,
}

/// Adds weight to one cell of the matrix.
#[inline]
pub(crate) fn record(margins: &mut [Margin], truth: u32, predicted: u32, weight: f64) {
    let right = pick(truth == predicted, weight, 0.0);
    margins[truth as usize].hits += right;
    margins[truth as usize].misses += weight - right;
    margins[predicted as usize].false_alarms += weight - right;
}

/// One class against the rest.
#[derive(Clone, Copy)]
pub(crate) struct Binary {
    pub tp: f64,
    pub fn_: f64,
    pub fp: f64,
    pub tn: f64,
}

impl Binary {
    pub fn positives(self) -> f64 {
        self.tp + self.fn_
    }

    pub fn negatives(self) -> f64 {
        self.tn + self.fp
    }

    pub fn predicted_positives(self) -> f64 {
        self.tp + self.fp
    }

    pub fn predicted_negatives(self) -> f64 {
        self.tn + self.fn_
    }
}

pub(crate) struct Tally<'a> {
    margins: &'a [Margin],
    positive: Option<usize>,
    pub right: f64,
    pub wrong: f64,
    false_alarms: f64,
    removal: Option<Removal<'a>>,
}

/// How a tally differs from a whole one: by one row. The classes that the row does not touch lose
/// only true negatives, so sums that are linear in those need not visit them.
#[derive(Clone, Copy)]
pub(crate) struct Removal<'a> {
    pub whole: &'a Tally<'a>,
    /// The whole's sum, and its slope in the true negatives. All removals share them.
    pub line: &'a OnceCell<[Terms; 2]>,
    pub truth: usize,
    pub predicted: usize,
    pub weight: f64,
}

impl<'a> Tally<'a> {
    pub fn new(margins: &'a [Margin], positive: Option<usize>) -> Self {
        let parts = margins.iter().map(|m| [m.hits, m.misses, m.false_alarms]);
        let [right, wrong, false_alarms] = parts.fold([0.0; 3], add);
        Self {
            margins,
            positive,
            right,
            wrong,
            false_alarms,
            removal: None,
        }
    }

    /// The tally of `margins`, which lack one light row, in a time that does not grow with them.
    pub fn after(removal: Removal<'a>, margins: &'a [Margin]) -> Self {
        let Removal { whole, weight, .. } = removal;
        let right = pick(removal.truth == removal.predicted, weight, 0.0);
        Self {
            margins,
            positive: whole.positive,
            right: whole.right - right,
            wrong: whole.wrong - (weight - right),
            false_alarms: whole.false_alarms - (weight - right),
            removal: Some(removal),
        }
    }

    pub fn total(&self) -> f64 {
        self.right + self.wrong
    }

    /// The positive class against the other, if there are two.
    pub fn binary(&self) -> Option<Binary> {
        self.positive.map(|class| self.class(class))
    }

    /// Adds up the terms of each class that is true or predicted in some row, against the rest.
    /// A metric may ask for one such sum.
    pub fn sum(&self, terms: impl Fn(Binary) -> Terms) -> Terms {
        let Some(removal) = &self.removal else {
            return self.sum_of(0..self.margins.len(), 0.0, &terms);
        };
        let whole = removal.whole;
        let [before, slope] = *removal.line.get_or_init(|| {
            let [at, below] =
                [0.0, whole.total()].map(|less| whole.sum_of(0..whole.margins.len(), less, &terms));
            [
                at,
                [0, 1, 2].map(|term| (at[term] - below[term]) / whole.total()),
            ]
        });
        let touched = [removal.truth, removal.predicted];
        let touched = || {
            touched
                .into_iter()
                .take(1 + usize::from(touched[0] != touched[1]))
        };
        let old = whole.sum_of(touched(), removal.weight, &terms);
        let new = self.sum_of(touched(), 0.0, &terms);
        let after = [0, 1, 2]
            .map(|term| before[term] + (new[term] - old[term] - removal.weight * slope[term]));
        if (0..3).any(|term| after[term].abs() < CANCELLED * before[term].abs()) {
            return Tally::new(self.margins, self.positive).sum_of(
                0..self.margins.len(),
                0.0,
                &terms,
            );
        }
        after
    }

    /// The sum over these classes, each with `less` taken from its true negatives.
    fn sum_of(
        &self,
        classes: impl Iterator<Item = usize>,
        less: f64,
        terms: &impl Fn(Binary) -> Terms,
    ) -> Terms {
        let mut sum = [0.0; 3];
        for class in classes {
            let mut class = self.class(class);
            if class.positives() + class.fp > 0.0 {
                class.tn -= less;
                sum = add(sum, terms(class));
            }
        }
        sum
    }

    pub fn has_two_true_classes(&self) -> bool {
        self.margins
            .iter()
            .filter(|margin| margin.hits + margin.misses > 0.0)
            .nth(1)
            .is_some()
    }

    #[inline]
    fn class(&self, class: usize) -> Binary {
        let Margin {
            hits: tp,
            misses: fn_,
            false_alarms: fp,
        } = self.margins[class];
        let tn = if self.margins.len() == 2 {
            self.margins[1 - class].hits
        } else {
            // The mistakes among the other classes, counted by row and by column: one of the two
            // is exactly zero when this class fills the truth or the predictions.
            let confused = (self.wrong - fn_ - fp)
                .min(self.false_alarms - fp - fn_)
                .max(0.0);
            self.right - tp + confused
        };
        Binary { tp, fn_, fp, tn }
    }
}
