//! Each law of the conformance suite catches a learner that breaks it.

use mlval_core::conformance::Suite;
use mlval_core::*;

use crate::stubs::{constant, weighted_mean};

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    CountsThreads,
    PeeksAtOtherRows,
    FamilyDiffers,
    IgnoresWeights,
    TakesAnyWidth,
    PanicsOnOneRow,
}

struct Fitted {
    fault: Fault,
    width: usize,
    means: Vec<f64>,
}

impl Learner for Fault {
    fn fit(&self, train: &Training) -> Result<Box<dyn Model>> {
        Family::fit_alone(self, train)
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new("", |members: &[&Self], train| {
            let fault = *members[0];
            let mean = match fault {
                Fault::CountsThreads => rayon::current_num_threads() as f64,
                Fault::FamilyDiffers => members.len() as f64,
                Fault::IgnoresWeights => train.values()?[0],
                Fault::PanicsOnOneRow => weighted_mean(train)? + train.values()?[1],
                _ => weighted_mean(train)?,
            };
            train.values()?;
            let (width, means) = (train.x().width(), vec![mean; members.len()]);
            Ok(Fitted {
                fault,
                width,
                means,
            })
        }))
    }
}

impl Models for Fitted {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        if self.fault != Fault::TakesAnyWidth {
            x.check_width(self.width)?;
        }
        let peek = match self.fault {
            Fault::PeeksAtOtherRows => x.numeric()?.sum(),
            _ => 0.0,
        };
        Ok(self
            .means
            .iter()
            .map(|mean| constant(mean + peek)(x))
            .collect())
    }
}

#[test]
fn a_sound_learner_passes() {
    Suite::new([Fault::None; 2])
        .weights_are_counts()
        .run()
        .unwrap();
}

#[test]
fn each_fault_breaks_its_law() {
    for (fault, law) in [
        (Fault::CountsThreads, "seed"),
        (Fault::PeeksAtOtherRows, "no leak"),
        (Fault::FamilyDiffers, "shortcut"),
        (Fault::IgnoresWeights, "weights"),
        (Fault::TakesAnyWidth, "no panic"),
        (Fault::PanicsOnOneRow, "no panic"),
    ] {
        assert_eq!(Suite::new([fault; 2]).run().unwrap_err().law, law);
    }
}

#[test]
fn dropping_an_absent_class_breaks_a_law() {
    let learner = FnLearner::new("counts its own classes", |train| {
        let mut seen = train.classes()?.0.to_vec();
        seen.sort_unstable();
        seen.dedup();
        if train.weights().is_some() || train.classes()?.1.len() == 2 {
            return Err(Error::Unsupported("weights or two classes".to_owned()));
        }
        Ok(move |x: &Features| {
            Ok(Predictions::from_scores(
                vec![0.0; x.rows() * seen.len()],
                seen.len(),
            ))
        })
    });
    assert_eq!(Suite::new([learner]).run().unwrap_err().law, "classes");
}
