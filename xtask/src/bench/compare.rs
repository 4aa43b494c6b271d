//! One workload beside its peers.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use xshell::Shell;

use super::ours::{read_json, run_binary};
use super::peers::{PeerRun, Peers};
use super::table::{Row, Target};

const TIMES_FASTER_FROM_FILE: f64 = 2.0;

/// What the bench wrote about a workload.
#[derive(Deserialize)]
struct Workload {
    usual: f64,
    best: f64,
    scores: Vec<f64>,
    tolerances: Vec<f64>,
    command: Option<Vec<String>>,
}

pub struct Comparer<'a> {
    peers: &'a Peers<'a>,
    name: &'a str,
    folder: PathBuf,
    workload: Workload,
}

impl<'a> Comparer<'a> {
    pub fn new(peers: &'a Peers<'a>, name: &'a str, folder: PathBuf) -> Result<Self> {
        Ok(Self {
            workload: read_json(&folder.join("workload.json"))?,
            peers,
            name,
            folder,
        })
    }

    pub fn with_usual(&self, seconds: f64) -> Result<Row> {
        let runs = self.peers.in_memory(&self.folder, "usual")?;
        let ours = (seconds, &self.workload.scores[..]);
        self.row("usual", ours, &runs, self.workload.usual)
    }

    /// Also returns the function of the fastest peer.
    pub fn with_best(&self, seconds: f64) -> Result<(Row, String)> {
        let runs = self.peers.in_memory(&self.folder, "best")?;
        let ours = (seconds, &self.workload.scores[..]);
        let row = self.row("best", ours, &runs, self.workload.best)?;
        Ok((row, self.fastest(&runs)?.function.clone()))
    }

    /// `None` where the command line does not do this job.
    pub fn with_file(&self, shell: &Shell, function: &str) -> Result<Option<Row>> {
        let Some(command) = &self.workload.command else {
            return Ok(None);
        };
        let runs = self.peers.with_file(&self.folder, function)?;
        let (seconds, scores) = run_binary(shell, &self.folder, command)?;
        let row = self.row(
            "from file",
            (seconds, &scores),
            &runs,
            TIMES_FASTER_FROM_FILE,
        )?;
        Ok(Some(row))
    }

    /// The fastest of `runs` sets the ratio, and all of them must agree with us.
    fn row(&self, kind: &str, ours: (f64, &[f64]), runs: &[PeerRun], times: f64) -> Result<Row> {
        let ((seconds, scores), peer) = (ours, self.fastest(runs)?);
        let name = format!("{}, {kind}", self.name);
        let mut row = Row::alone(&name, seconds).against(&peer.description, peer.seconds);
        let gaps = scores.iter().zip(&peer.scores).map(|(a, b)| (a - b).abs());
        row.largest_gap = gaps.max_by(f64::total_cmp);
        for run in runs {
            let found = disagreement(scores, &run.scores, &self.workload.tolerances);
            let described = found.map(|problem| format!("{name} ({}): {problem}", run.function));
            row.disagreements.extend(described);
        }
        Ok(row.held_to(Target::AtLeastTimes(times)))
    }

    fn fastest<'r>(&self, runs: &'r [PeerRun]) -> Result<&'r PeerRun> {
        let fastest = runs.iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds));
        fastest.with_context(|| format!("{} needs a `usual` and a `best` peer", self.name))
    }
}

fn disagreement(ours: &[f64], theirs: &[f64], tolerances: &[f64]) -> Option<String> {
    let (count, their_count) = (ours.len(), theirs.len());
    if count != their_count || count != tolerances.len() {
        return Some(format!("we have {count} scores, the peer {their_count}"));
    }
    let agrees = |at: usize| (ours[at] - theirs[at]).abs() <= tolerances[at];
    let at = (0..count).find(|&at| !agrees(at))?;
    Some(format!(
        "score {} of {count} is {}, the peer's {}; they may differ by {}",
        at + 1,
        ours[at],
        theirs[at],
        tolerances[at]
    ))
}

#[cfg(test)]
mod tests {
    use super::disagreement;

    #[test]
    fn each_score_must_be_there_and_within_its_own_tolerance() {
        let agree = |theirs: &[f64]| disagreement(&[0.9, 0.8], theirs, &[1e-9, 0.005]).is_none();
        assert!(agree(&[0.9, 0.804]));
        assert!(!agree(&[0.9, 0.794]));
        assert!(!agree(&[0.901, 0.8]));
        assert!(!agree(&[0.9, f64::NAN]));
        assert!(!agree(&[0.9]));
    }
}
