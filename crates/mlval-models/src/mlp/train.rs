//! One run of training, epoch by epoch.

use mlval_core::{Error, Result};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::SliceRandom;

use super::Mlp;
use super::adam::Adam;
use super::float::all_finite;
use super::network::Network;
use super::objective::{BATCH, Examples, Objective};

/// The least fall of the loss that counts as progress.
const TOLERANCE: f64 = 1e-4;
/// The most epochs in a row that may pass without progress.
const PATIENCE: usize = 10;

pub(super) struct Run<'a> {
    pub network: Network,
    pub epochs: usize,
    objective: Objective<'a>,
    adam: Adam,
    order: Vec<usize>,
    random: Random,
    best_loss: f64,
    idle_epochs: usize,
}

impl<'a> Run<'a> {
    pub fn new(mlp: &Mlp, examples: &'a Examples, network: Network, random: Random) -> Self {
        Self {
            objective: Objective::new(examples, &network, mlp.alpha),
            adam: Adam::new(network.parameters.len(), mlp.rate),
            network,
            epochs: 0,
            order: (0..examples.rows()).collect(),
            random,
            best_loss: f64::INFINITY,
            idle_epochs: 0,
        }
    }

    pub fn has_converged(&self) -> bool {
        self.idle_epochs > PATIENCE
    }

    /// Passes over all rows once, and gives their mean loss on the way.
    pub fn epoch(&mut self) -> Result<f64> {
        self.order.shuffle(&mut self.random);
        let mut loss = 0.0;
        for batch in self.order.chunks(BATCH) {
            let (batch_loss, gradient) = self.objective.at(&self.network, batch);
            self.adam.step(&mut self.network.parameters, gradient);
            loss += batch_loss * batch.len() as f64 / self.order.len() as f64;
        }
        if !loss.is_finite() || self.adam.has_overflowed() || !all_finite(&self.network.parameters)
        {
            return Err(Error::fit(
                "the network's numbers overflowed; standardise the columns, or lower rate or alpha",
            ));
        }
        self.epochs += 1;
        self.idle_epochs = match loss > self.best_loss - TOLERANCE {
            true => self.idle_epochs + 1,
            false => 0,
        };
        self.best_loss = self.best_loss.min(loss);
        Ok(loss)
    }
}
