//! A unit's folds as bytes. Journals on disk hold these, so a change here is a new format.
//!
//! Numbers are little-endian, floats are their bits, and a list follows its length.

use crate::{ClassScores, Fold, Note, Predictions};

const ABSENT: u8 = 0;
const VALUES: u8 = 1;
const LABELS: u8 = 2;
const SCORES: u8 = 3;
const PROBABILITIES: u8 = 4;

const WARNING: u8 = 0;
const CHOSE: u8 = 1;
const THRESHOLD: u8 = 2;

/// Roughly how many bytes [`encode`] would give.
pub(super) fn size(folds: &[&Fold]) -> usize {
    let of =
        |made: &Predictions| 32 + 8 * (made.rows() + made.scores().map_or(0, |s| s.values.len()));
    let both = |fold: &&Fold| of(&fold.predictions) + fold.training.as_ref().map_or(0, of);
    folds.iter().map(both).sum()
}

pub(super) fn encode(folds: &[&Fold]) -> Vec<u8> {
    let mut out = Writer(Vec::with_capacity(size(folds)));
    for fold in folds {
        out.predictions(Some(&fold.predictions));
        out.predictions(fold.training.as_ref());
        out.length(fold.features);
        out.length(fold.notes.len());
        fold.notes.iter().for_each(|note| out.note(note));
    }
    out.0
}

pub(super) fn decode(bytes: &[u8]) -> Option<Vec<Fold>> {
    let (mut input, mut folds) = (Reader(bytes), Vec::new());
    while !input.0.is_empty() {
        folds.push(Fold {
            predictions: input.predictions()??,
            training: input.predictions()?,
            features: input.length()?,
            notes: (0..input.length()?)
                .map(|_| input.note())
                .collect::<Option<_>>()?,
        });
    }
    Some(folds)
}

struct Writer(Vec<u8>);

impl Writer {
    fn length(&mut self, length: usize) {
        self.0.extend((length as u64).to_le_bytes());
    }

    fn list<T: Copy, const N: usize>(&mut self, items: &[T], bytes: impl Fn(T) -> [u8; N]) {
        self.length(items.len());
        self.0.extend(items.iter().flat_map(|&item| bytes(item)));
    }

    fn predictions(&mut self, made: Option<&Predictions>) {
        match made {
            None => self.0.push(ABSENT),
            Some(Predictions::Values(values)) => {
                self.0.push(VALUES);
                self.list(values, f64::to_le_bytes);
            }
            Some(Predictions::Classes { labels, scores }) => {
                self.0.push(match scores {
                    None => LABELS,
                    Some(scores) if scores.probabilities => PROBABILITIES,
                    Some(_) => SCORES,
                });
                self.list(labels, u32::to_le_bytes);
                if let Some(scores) = scores {
                    self.list(&scores.values, f64::to_le_bytes);
                }
            }
        }
    }

    fn note(&mut self, note: &Note) {
        let (kind, content) = match note {
            Note::Warning(text) => (WARNING, text.as_bytes()),
            Note::Chose(text) => (CHOSE, text.as_bytes()),
            Note::Threshold(threshold) => (THRESHOLD, &threshold.to_le_bytes()[..]),
        };
        self.0.push(kind);
        self.list(content, u8::to_le_bytes);
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn length(&mut self) -> Option<usize> {
        u64::from_le_bytes(self.bytes()?).try_into().ok()
    }

    fn list<T, const N: usize>(&mut self, item: impl Fn([u8; N]) -> T) -> Option<Vec<T>> {
        let length = self.length()?.checked_mul(N)?;
        let (items, _) = self.0.split_off(..length)?.as_chunks();
        Some(items.iter().map(|&bytes| item(bytes)).collect())
    }

    fn predictions(&mut self) -> Option<Option<Predictions>> {
        Some(match self.bytes()? {
            [ABSENT] => None,
            [VALUES] => Some(Predictions::Values(self.list(f64::from_le_bytes)?)),
            [LABELS] => Some(Predictions::from_labels(self.list(u32::from_le_bytes)?)),
            [kind @ (SCORES | PROBABILITIES)] => Some(Predictions::Classes {
                labels: self.list(u32::from_le_bytes)?,
                scores: Some(ClassScores {
                    values: self.list(f64::from_le_bytes)?,
                    probabilities: kind == PROBABILITIES,
                }),
            }),
            _ => return None,
        })
    }

    fn note(&mut self) -> Option<Note> {
        let ([kind], content) = (self.bytes()?, self.list(u8::from_le_bytes)?);
        Some(match kind {
            WARNING => Note::Warning(String::from_utf8(content).ok()?),
            CHOSE => Note::Chose(String::from_utf8(content).ok()?),
            THRESHOLD => Note::Threshold(f64::from_le_bytes(content.try_into().ok()?)),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_fold_comes_back_and_no_part_of_one_does() {
        let notes = vec![
            Note::Warning("slow".to_owned()),
            Note::Chose("knn k=é".to_owned()),
            Note::Threshold(f64::INFINITY),
        ];
        for predictions in [
            Predictions::Values(vec![-0.0, 0.1, 5e-324]),
            Predictions::from_labels(vec![2, 0]),
            Predictions::from_scores(vec![-1.5, 3.0], 2),
            Predictions::from_probabilities(vec![0.3, 0.7], 2),
        ] {
            for training in [None, Some(predictions.clone())] {
                let fold = Fold {
                    predictions: predictions.clone(),
                    notes: notes.clone(),
                    training,
                    features: 3,
                };
                let bytes = encode(&[&fold]);
                assert_eq!(
                    format!("{:?}", decode(&bytes)),
                    format!("{:?}", Some([fold]))
                );
                assert!((1..bytes.len()).all(|end| decode(&bytes[..end]).is_none()));
            }
        }
    }
}
