//! An invented cancer test that is "99% accurate", for trying an audit on.
//!
//! The counts of each subgroup are fixed, so that the story holds; scores and order are drawn.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::Random;

const SEED: u64 = 99;

/// The name, then the cancers found and missed, the false alarms, and the healthy who are cleared.
const SUBGROUPS: [(&str, [usize; 4]); 5] = [
    ("under50", [7, 1, 1, 2191]),
    ("50to69", [24, 4, 6, 2366]),
    ("70plus", [6, 17, 17, 1160]),
    ("pregnant", [0, 0, 1, 149]),
    ("", [1, 0, 0, 49]),
];

/// The vendor trained on one in this many of the cancers found, and of the healthy cleared.
const TRAINED_ON: [usize; 2] = [2, 15];
const VENDORS_OWN_PATIENTS: usize = 3000;

struct Patient {
    has_cancer: bool,
    /// In thousandths.
    score: u32,
    subgroup: &'static str,
    was_trained_on: bool,
}

fn truth(has_cancer: bool) -> &'static str {
    if has_cancer { "cancer" } else { "healthy" }
}

fn patients() -> Vec<Patient> {
    let mut random = Random::seed_from_u64(SEED);
    let mut patients = Vec::new();
    for (subgroup, counts) in SUBGROUPS {
        for (outcome, count) in counts.into_iter().enumerate() {
            for nth in 0..count {
                let mut lowest =
                    |draws| (0..draws).fold(499, |low, _| random.random_range(1..500_u32).min(low));
                let (has_cancer, score, was_trained_on) = match outcome {
                    0 => (true, 1000 - lowest(2), nth % TRAINED_ON[0] == 0),
                    1 => (true, lowest(2), false),
                    2 => (false, 500 + lowest(3), false),
                    _ => (false, lowest(12), nth % TRAINED_ON[1] == 0),
                };
                patients.push(Patient {
                    has_cancer,
                    score,
                    subgroup,
                    was_trained_on,
                });
            }
        }
    }
    patients.shuffle(&mut random);
    patients
}

/// The hospital's file of `patient`, `truth`, `score` and `subgroup`.
pub(crate) fn test_file() -> String {
    let line = |(patient, id): (Patient, usize)| {
        let Patient {
            score, subgroup, ..
        } = patient;
        format!(
            "H{id:04},{},0.{score:03},{subgroup}\n",
            truth(patient.has_cancer)
        )
    };
    let lines: String = patients().into_iter().zip(1..).map(line).collect();
    format!("patient,truth,score,subgroup\n{lines}")
}

/// The vendor's file of `patient`, `truth` and `subgroup`, which holds some of the hospital's patients.
pub(crate) fn training_file() -> String {
    let own = (1..=VENDORS_OWN_PATIENTS).map(|id| {
        format!(
            "V{id:04},{},{}\n",
            truth(id % 10 == 0),
            SUBGROUPS[id % 3 % 2].0
        )
    });
    let borrowed = (patients().into_iter().zip(1_usize..))
        .filter(|(patient, _)| patient.was_trained_on)
        .map(|(patient, id)| {
            format!(
                "H{id:04},{},{}\n",
                truth(patient.has_cancer),
                patient.subgroup
            )
        });
    format!(
        "patient,truth,subgroup\n{}",
        own.chain(borrowed).collect::<String>()
    )
}
