//! One update, whole: its settings, its batch, and its parameters before and after.
//!
//! Training keeps no record of its updates. A snapshot makes one again on a copy, when it is first asked.

use std::cell::OnceCell;

use super::runner::Runner;
use super::setup::batch_of;
use super::{RunState, Setup};
use crate::data::Rows;
use crate::network::{Batch, Network};

pub struct Snapshot {
    pub before: RunState,
    made: OnceCell<Made>,
}

struct Made {
    batch: Rows,
    cost: f64,
    gradient: Vec<f64>,
    after: Option<RunState>,
}

impl Snapshot {
    pub fn new(before: RunState) -> Self {
        Self { before, made: OnceCell::new() }
    }

    fn made(&self) -> &Made {
        self.made.get_or_init(|| {
            let mut runner = Runner::new(self.before.clone());
            let batch = runner.batch();
            let attempt = runner.update();
            let gradient = runner.gradient().to_vec();
            Made {
                batch,
                cost: attempt.cost,
                gradient,
                after: attempt.divergence.is_none().then_some(runner.now),
            }
        })
    }

    /// Which update this is, from 1.
    pub fn number(&self) -> u32 {
        self.before.step() + 1
    }

    pub fn setup(&self) -> &Setup {
        &self.before.setup
    }

    pub fn network(&self) -> &Network {
        self.before.network()
    }

    /// The places in the source of the batch's rows.
    pub fn rows(&self) -> &[usize] {
        &self.made().batch.ids
    }

    pub fn batch(&self) -> Batch<'_> {
        batch_of(&self.made().batch)
    }

    /// The batch's, before the update.
    pub fn cost(&self) -> f64 {
        self.made().cost
    }

    /// The same batch's, after the update.
    pub fn cost_after(&self) -> Option<f64> {
        Some(self.setup().objective.cost(self.after()?.parameters(), self.batch()))
    }

    pub fn gradient(&self) -> &[f64] {
        &self.made().gradient
    }

    /// None if the update would overflow.
    pub fn after(&self) -> Option<&RunState> {
        self.made().after.as_ref()
    }
}
