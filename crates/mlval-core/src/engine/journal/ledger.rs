//! One loop's dealings with a journal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use mlval_split::Splits;
use twox_hash::XxHash3_128;

use super::{Journal, codec, combine};
use crate::engine::CrossValidation;
use crate::engine::plan::{Leaf, Plan};
use crate::{Error, Fold, Learner, Result, Training};

/// An inner unit is kept if it took this long, and the next as well for each byte. That bounds the
/// time and the disk that a search of very many tiny fits spends on its journal.
const WORTH_A_RECORD: Duration = Duration::from_millis(5);
const WORTH_A_BYTE: Duration = Duration::from_nanos(200);

pub(in crate::engine) struct Ledger {
    journal: Journal,
    key: Option<u128>,
    splits: usize,
    /// For the fits that belong to no single unit, such as those of shared steps.
    shared: Journal,
    left_some_out: AtomicBool,
}

/// One split's part of a ledger. By default there is no journal, and all work is to be done.
#[derive(Default)]
pub(in crate::engine) struct Page<'a>(Option<OpenPage<'a>>);

struct OpenPage<'a> {
    ledger: &'a Ledger,
    split: usize,
    units: usize,
    opened: Instant,
    /// Marks the first candidate of each unit that is still to be computed.
    pending: Vec<bool>,
}

impl Ledger {
    /// A loop inside a journalled unit joins that unit's journal.
    pub fn begin(
        validation: &CrossValidation,
        learners: &[&dyn Learner],
        all: &Training,
        splits: &Splits,
    ) -> Option<Self> {
        let journal = validation.journal.as_ref().or(all.journal())?.clone();
        let key = journal.begin(|| {
            let name = |learner: &&dyn Learner| XxHash3_128::oneshot(learner.name().as_bytes());
            let is_known = (journal.0.rows.as_ref()).is_some_and(|own| own.shares_rows_with(all));
            let mut parts = vec![
                if is_known { 0 } else { all.fingerprint() },
                splits.fingerprint().into(),
                validation.seed.into(),
                validation.training_scores.into(),
            ];
            parts.extend(learners.iter().map(name));
            combine(&parts)
        });
        Some(Self {
            shared: journal.inner(None, None, Arc::default()),
            splits: splits.len(),
            left_some_out: AtomicBool::new(false),
            journal,
            key,
        })
    }

    pub fn shared(&self) -> &Journal {
        &self.shared
    }

    /// Returns what is left to do on a split, and the candidates' results that were kept.
    pub fn open(&self, plan: &Plan<'_>, split: usize) -> (Page<'_>, Vec<(usize, Result<Fold>)>) {
        let (scope, leaves) = (&self.journal.0, plan.all_leaves());
        let mut pending = vec![false; leaves.iter().map(|leaf| leaf.members.len()).sum()];
        let mut kept = Vec::new();
        for (place, leaf) in leaves.iter().enumerate() {
            let bytes = (self.unit(split, leaf)).and_then(|unit| scope.store.load(unit));
            let folds = bytes.and_then(|bytes| codec::decode(&bytes));
            match folds.filter(|folds| folds.len() == leaf.members.len()) {
                Some(folds) => {
                    let candidates = leaf.candidates.iter().copied();
                    kept.extend(candidates.zip(folds.into_iter().map(Ok)));
                }
                // One family's splits cost alike, so they get neighbouring numbers.
                None if !scope.is_outer || scope.store.takes(place * self.splits + split) => {
                    pending[leaf.candidates[0]] = true;
                }
                None => self.left_some_out.store(true, Ordering::Relaxed),
            }
        }
        let page = OpenPage {
            ledger: self,
            split,
            units: leaves.len(),
            opened: Instant::now(),
            pending,
        };
        (Page(Some(page)), kept)
    }

    /// An error unless every unit has a result.
    pub fn check(&self) -> Result<()> {
        self.journal.0.store.check()?;
        match self.left_some_out.load(Ordering::Relaxed) {
            true => Err(Error::Stopped(
                "part of the work was left to other processes".to_owned(),
            )),
            false => Ok(()),
        }
    }

    /// Lets whatever follows or encloses the loop know of the fits that failed.
    pub fn close(self, by_learner: &[Vec<Result<Fold>>]) {
        let key = self.key.unwrap_or_default();
        for (learner, folds) in by_learner.iter().enumerate() {
            for (split, _) in folds.iter().enumerate().filter(|(_, fold)| fold.is_err()) {
                (self.journal).add_failure(&[key, split as u128, learner as u128]);
            }
        }
        if self.shared.failures() != 0 {
            (self.journal).add_failure(&[key, self.shared.failures().into()]);
        }
    }

    fn unit(&self, split: usize, leaf: &Leaf<'_>) -> Option<u128> {
        let candidates = leaf.candidates.iter().map(|&candidate| candidate as u128);
        let parts = [self.key?, split as u128].into_iter().chain(candidates);
        Some(combine(&Vec::from_iter(parts)))
    }
}

impl Page<'_> {
    /// The number of units that need no work here.
    pub fn settled(&self) -> usize {
        let settled =
            |page: &OpenPage<'_>| page.units - page.pending.iter().filter(|&&p| p).count();
        self.0.as_ref().map_or(0, settled)
    }

    pub fn is_pending(&self, leaf: &Leaf<'_>) -> bool {
        self.0.as_ref().is_none_or(|page| {
            page.pending[leaf.candidates[0]] && page.ledger.journal.0.store.check().is_ok()
        })
    }

    pub fn has_pending(&self, plan: &Plan<'_>) -> bool {
        plan.leaves.iter().any(|leaf| self.is_pending(leaf))
            || (plan.branches.iter()).any(|branch| self.has_pending(&branch.rest))
    }

    /// Computes one unit, on rows that carry its journal to any inner loop, and keeps the result.
    pub fn compute(
        &self,
        leaf: &Leaf<'_>,
        train: &Training,
        fit: impl FnOnce(&Training) -> Vec<Result<Fold>>,
    ) -> Vec<Result<Fold>> {
        let Some(page) = &self.0 else {
            return fit(train);
        };
        let (ledger, started) = (page.ledger, Instant::now());
        let unit = ledger.unit(page.split, leaf);
        let inside = ledger.journal.inner(unit, Some(train), Arc::default());
        let folds = fit(&train.with_journal(Some(&inside)));
        if inside.failures() != 0 {
            (ledger.journal).add_failure(&[inside.failures().into()]);
            return folds;
        }
        // The second figure counts the steps before the unit.
        let took = (started.elapsed()).max(page.opened.elapsed().div_f64(page.units as f64));
        let scope = &ledger.journal.0;
        if !scope.is_outer && took < WORTH_A_RECORD {
            return folds;
        }
        let fitted: Option<Vec<&Fold>> = folds.iter().map(|fold| fold.as_ref().ok()).collect();
        if let (Some(unit), Some(fitted), 0) = (unit, fitted, ledger.shared.failures()) {
            let price = WORTH_A_RECORD + WORTH_A_BYTE.mul_f64(codec::size(&fitted) as f64);
            if scope.is_outer || took >= price {
                (scope.store).save(unit, scope.is_outer, &codec::encode(&fitted));
            }
        }
        folds
    }
}
