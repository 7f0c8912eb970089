//! Where a run stands. This decides every later update.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Setup;
use crate::Result;
use crate::network::{Learned, Network};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    /// Updates behind it.
    pub step: u32,
    /// Whole epochs behind it.
    pub epoch: u32,
    /// Rows of the present epoch behind it.
    pub cursor: usize,
    /// The mean cost of the present epoch, with the rows still to come counted as 0.
    pub epoch_cost: f64,
}

#[derive(Clone, Debug)]
pub struct RunState {
    pub setup: Arc<Setup>,
    pub position: Position,
    pub learned: Learned,
}

impl Position {
    /// With the fraction of the present one. `rows` is the number of training rows.
    pub fn epochs(self, rows: usize) -> f64 {
        f64::from(self.epoch) + self.cursor as f64 / rows as f64
    }
}

impl RunState {
    pub fn start(setup: Setup) -> Result<Self> {
        let learned = setup.settings.optimizer.start(setup.starting_parameters());
        setup.check_finite(&learned.parameters)?;
        Ok(Self { setup: Arc::new(setup), position: Position::default(), learned })
    }

    #[inline(always)]
    pub fn step(&self) -> u32 {
        self.position.step
    }

    #[inline(always)]
    pub fn parameters(&self) -> &[f64] {
        &self.learned.parameters
    }

    pub fn network(&self) -> &Network {
        self.setup.network()
    }

    /// Whether every later update would be the same from both.
    pub fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.setup, &other.setup)
            && self.position == other.position
            && self.learned == other.learned
    }

    pub fn training_cost(&self) -> f64 {
        self.setup.training_cost(self.parameters())
    }

    /// Whole epochs, and the share of the present one.
    pub fn epochs(&self) -> f64 {
        self.position.epochs(self.setup.rows())
    }

    /// How many numbers it holds.
    pub(super) fn size(&self) -> usize {
        self.learned.parameters.len() + self.learned.memory.len()
    }

    /// FNV-1a over the bits of the parameters, as saved states hold it. Adding 0 turns −0 into 0, as JSON may.
    pub(super) fn checksum(&self) -> u32 {
        let bytes = self.parameters().iter().flat_map(|parameter| (parameter + 0.0).to_le_bytes());
        bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}
