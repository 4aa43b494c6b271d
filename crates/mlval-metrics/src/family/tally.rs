//! The diagonal and the margins of a confusion matrix, which are all that its metrics read.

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
    // A product, as a branch on whether the row is right cannot be predicted.
    let right = weight * f64::from(u8::from(truth == predicted));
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
}

impl<'a> Tally<'a> {
    pub fn new(margins: &'a [Margin], positive: Option<usize>) -> Self {
        let sum = |part: fn(&Margin) -> f64| margins.iter().map(part).sum();
        Self {
            margins,
            positive,
            right: sum(|m| m.hits),
            wrong: sum(|m| m.misses),
            false_alarms: sum(|m| m.false_alarms),
        }
    }

    pub fn total(&self) -> f64 {
        self.right + self.wrong
    }

    /// The positive class against the other, if there are two.
    pub fn binary(&self) -> Option<Binary> {
        self.positive.map(|class| self.class(class))
    }

    /// Each class that is true or predicted in some row, against the rest.
    pub fn present(&self) -> impl Iterator<Item = Binary> {
        (0..self.margins.len())
            .map(|class| self.class(class))
            .filter(|class| class.positives() + class.fp > 0.0)
    }

    pub fn has_two_true_classes(&self) -> bool {
        self.margins
            .iter()
            .filter(|margin| margin.hits + margin.misses > 0.0)
            .nth(1)
            .is_some()
    }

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
