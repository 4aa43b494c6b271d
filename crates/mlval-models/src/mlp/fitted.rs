//! The family across epochs: snapshots of one run.

use mlval_core::{Error, Features, Models, Note, Predictions, Result, Training};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Random;
use rayon::prelude::*;

use super::Mlp;
use super::float::{all_finite, cells};
use super::layers::Layer;
use super::network::Network;
use super::objective::{BATCH, Examples, MOST_SHARDS};
use super::output::Output;
use super::train::Run;

const MOST_BYTES: f64 = 1e9;

/// Rows are predicted in full blocks of this many. A matrix product's rounding depends on its shape,
/// and a row's prediction must not depend on how many rows come with it.
const BLOCK: usize = 32;

/// Below this many products of two numbers, waking another thread costs more than it saves.
const LEAST_PARALLEL_WORK: usize = 1 << 21;

pub(super) struct Fitted {
    columns: usize,
    output: Output,
    /// Each member's limit on the epochs.
    limits: Vec<usize>,
    /// By rising limit. A run that converges or fails leaves a last one for all higher limits.
    snapshots: Vec<Snapshot>,
}

struct Snapshot {
    limit: usize,
    network: Result<Network>,
    has_converged: bool,
}

impl Fitted {
    pub fn new(members: &[&Mlp], train: &Training) -> Result<Self> {
        let train = &train.counted()?;
        train.x().check_numeric()?;
        let limits: Vec<usize> = members.iter().map(|member| member.epochs).collect();
        let mut stops = limits.clone();
        stops.sort_unstable();
        stops.dedup();

        let (mlp, examples) = (members[0], Examples::new(train)?);
        let sizes = examples.sizes(&mlp.hidden);
        check_memory(mlp, &sizes, stops.len())?;
        let mut random = Random::seed_from_u64(train.seed());
        let network = Network::new(sizes, &mut random);
        let run = Run::new(mlp, &examples, network, random);
        // From outside the pool, every batch would have to wake a thread and wait for it.
        let snapshots = rayon::scope(|_| snapshots(run, &stops));
        Ok(Self {
            columns: train.x().width(),
            output: examples.output,
            limits,
            snapshots,
        })
    }

    /// Which snapshot serves `member`.
    fn place(&self, member: usize) -> usize {
        let is_earlier = |snapshot: &Snapshot| snapshot.limit < self.limits[member];
        (self.snapshots.partition_point(is_earlier)).min(self.snapshots.len() - 1)
    }
}

fn check_memory(mlp: &Mlp, sizes: &[usize], snapshots: usize) -> Result<()> {
    let link = |&[from, to]: &[usize; 2]| (from as f64 + 1.0) * to as f64;
    let parameters: f64 = sizes.array_windows().map(link).sum();
    let units: f64 = sizes.iter().map(|&units| Layer::room(units as f64)).sum();
    // The network, Adam's two averages and the gradients; each unit has a value and a slope.
    let copies = 3 + MOST_SHARDS + snapshots;
    let numbers = parameters * copies as f64 + units * (2 * BATCH) as f64;
    let bytes = numbers * size_of::<f32>() as f64;
    if bytes <= MOST_BYTES {
        return Ok(());
    }
    let remedy = match snapshots {
        1 => "use smaller layers or fewer columns",
        _ => "use smaller layers, fewer columns or fewer values of epochs",
    };
    Err(Error::fit(format!(
        "hidden={} on {} columns needs {:.1} GB to train, but the limit is {} GB; {remedy}",
        mlp.layers(),
        sizes[0],
        (bytes / 1e8).ceil() / 10.0,
        MOST_BYTES / 1e9,
    )))
}

fn snapshots(mut run: Run, limits: &[usize]) -> Vec<Snapshot> {
    let mut snapshots = Vec::new();
    for &limit in limits {
        let mut outcome = Ok(());
        while outcome.is_ok() && run.epochs < limit && !run.has_converged() {
            outcome = run.epoch().map(drop);
        }
        let is_over = outcome.is_err() || run.has_converged();
        snapshots.push(Snapshot {
            limit,
            network: outcome.map(|()| run.network.clone()),
            has_converged: run.has_converged(),
        });
        if is_over {
            break;
        }
    }
    snapshots
}

impl Models for Fitted {
    fn predict(&self, x: &Features) -> Result<Vec<Result<Predictions>>> {
        x.check_width(self.columns)?;
        x.check_numeric()?;
        let predict = |snapshot: &Snapshot| {
            let network = snapshot.network.as_ref().map_err(Error::clone)?;
            Ok(self.output.predictions(&outputs(network, x)?))
        };
        let made: Vec<Result<Predictions>> = self.snapshots.iter().map(predict).collect();
        let members = 0..self.limits.len();
        Ok(members
            .map(|member| made[self.place(member)].clone())
            .collect())
    }

    fn notes(&self, member: usize) -> Vec<Note> {
        let snapshot = &self.snapshots[self.place(member)];
        let warning =
            "the training loss was still falling in the last epochs; raise epochs or rate";
        let stopped_early = snapshot.network.is_ok() && !snapshot.has_converged;
        Vec::from_iter(stopped_early.then(|| Note::Warning(warning.to_owned())))
    }
}

/// The last layer for each row of `x`.
fn outputs(network: &Network, x: &Features) -> Result<Vec<f32>> {
    let last = network.sizes.len() - 1;
    let (width, units) = (x.width(), network.sizes[last]);
    let mut outputs = vec![0.0; x.rows() * units];
    let fewest = LEAST_PARALLEL_WORK.div_ceil(BLOCK * network.parameters.len());
    let tasks = outputs.par_chunks_mut(fewest * BLOCK * units).enumerate();
    let run = |(task, outputs): (usize, &mut [f32])| -> Result<()> {
        let mut layers = Layer::stack(&network.sizes, BLOCK);
        for (block, outputs) in outputs.chunks_mut(BLOCK * units).enumerate() {
            let rows = outputs.len() / units;
            let cells = cells(x, (task * fewest + block) * BLOCK, rows)?;
            for row in 0..rows {
                let cells = &cells[row * width..][..width];
                layers[0].row_mut(row).copy_from_slice(cells);
            }
            network.forward(&mut layers, BLOCK);
            outputs.copy_from_slice(layers[last].padded(rows));
        }
        Ok(())
    };
    // Collected, so that the error is the first row's on any number of threads.
    let outcomes: Vec<Result<()>> = tasks.map(run).collect();
    outcomes.into_iter().collect::<Result<()>>()?;
    match all_finite(&outputs) {
        true => Ok(outputs),
        false => Err(Error::fit(
            "a row's values are so large that the network's output overflowed; rescale the columns",
        )),
    }
}
