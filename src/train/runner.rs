//! Makes updates, one after another, without allocating.

use std::mem::swap;

use serde::{Deserialize, Serialize};

use super::setup::batch_of;
use super::{Position, RunState};
use crate::data::Rows;
use crate::math::{Random, Stream};
use crate::network::backprop::{backpropagate, update};
use crate::network::{Batch, BatchSum, Learned};

/// What the next update would take past the largest f64.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum Divergence {
    Gradient,
    Parameters,
    Cost,
}

pub struct Attempt {
    /// The batch's, before the update.
    pub cost: f64,
    /// If it is there, the update was not made.
    pub divergence: Option<Divergence>,
    /// The mean cost of the epoch, if the update ended one.
    pub epoch_cost: Option<f64>,
}

pub struct Runner {
    pub now: RunState,
    /// The next update is written here, then swapped in. So it holds what came before until then.
    spare: Learned,
    /// Where the last update began, if `spare` still holds its parameters.
    last_position: Option<Position>,
    sum: BatchSum,
    batches: Batches,
}

impl Clone for Runner {
    /// The buffers are not copied.
    fn clone(&self) -> Self {
        Self::with_spare(self.now.clone(), self.spare.clone(), self.last_position)
    }
}

impl Runner {
    pub fn new(now: RunState) -> Self {
        let spare = now.learned.clone();
        Self::with_spare(now, spare, None)
    }

    fn with_spare(now: RunState, spare: Learned, last_position: Option<Position>) -> Self {
        Self { spare, last_position, sum: BatchSum::new(now.network()), batches: Batches::default(), now }
    }

    /// The state before this one, if this runner made the update between them.
    pub fn previous(&self) -> Option<RunState> {
        let position = self.last_position?;
        Some(RunState { setup: self.now.setup.clone(), position, learned: self.spare.clone() })
    }

    /// A copy of the coming update's rows.
    pub fn batch(&mut self) -> Rows {
        let places = self.batches.places(&self.now);
        let train = &self.now.setup.data.train;
        let mut batch =
            Rows { ids: places.iter().map(|&place| train.ids[place]).collect(), ..Rows::default() };
        batch.inputs.gather(&train.inputs, places);
        batch.targets.gather(&train.targets, places);
        batch
    }

    /// Backpropagates about this many more rows of the coming batch, and returns the share of it that is done.
    pub fn work_ahead(&mut self, count: usize) -> f64 {
        let batch = self.batches.coming(&self.now, self.sum.rows > 0);
        let until = self.sum.rows.saturating_add(count.max(1));
        while let Some(rows) = self.sum.next_rows(batch).filter(|_| self.sum.rows < until) {
            backpropagate(&self.now.setup.objective, self.now.parameters(), rows, &mut self.sum);
        }
        self.sum.rows as f64 / batch.rows() as f64
    }

    /// Of the last attempt.
    pub fn gradient(&self) -> &[f64] {
        &self.sum.gradient
    }

    /// Makes one update. If it would overflow, the state stays as it is.
    #[inline]
    pub fn update(&mut self) -> Attempt {
        let setup = &*self.now.setup;
        let batch = self.batches.coming(&self.now, self.sum.rows > 0);
        let rows = batch.rows();
        let outcome =
            update(&setup.objective, setup.descent, batch, &self.now.learned, &mut self.spare, &mut self.sum);
        let cost = outcome.cost;
        if !setup.is_finite_at(&self.spare.parameters, outcome.size) {
            self.last_position = None;
            return Attempt { cost, divergence: Some(self.divergence(outcome.size)), epoch_cost: None };
        }
        swap(&mut self.now.learned, &mut self.spare);
        self.last_position = Some(self.now.position);

        let position = &mut self.now.position;
        position.step += 1;
        position.cursor += rows;
        let share = rows as f64 / setup.rows() as f64;
        position.epoch_cost += setup.objective.part_of_epoch(cost, share, &self.spare.parameters);
        let epoch_cost = (position.cursor == setup.rows()).then_some(position.epoch_cost);
        if epoch_cost.is_some() {
            *position = Position { epoch: position.epoch + 1, cursor: 0, epoch_cost: 0.0, ..*position };
        }
        Attempt { cost, divergence: None, epoch_cost }
    }

    #[cold]
    fn divergence(&self, size: f64) -> Divergence {
        if size.is_finite() {
            Divergence::Cost
        } else if self.sum.gradient.iter().all(|derivative| derivative.is_finite()) {
            Divergence::Parameters
        } else {
            Divergence::Gradient
        }
    }
}

/// Finds the rows of each update.
#[derive(Default)]
struct Batches {
    /// Places among the training rows, in the order of the epoch `order_of`.
    order: Vec<usize>,
    order_of: Option<u32>,
    /// A shuffled batch, copied together.
    gathered: Rows,
}

impl Batches {
    #[inline(always)]
    fn is_shuffled(state: &RunState) -> bool {
        state.setup.settings.shuffle && state.setup.batch < state.setup.rows()
    }

    #[inline(always)]
    fn range(state: &RunState) -> std::ops::Range<usize> {
        let cursor = state.position.cursor;
        cursor..state.setup.rows().min(cursor + state.setup.batch)
    }

    /// An epoch's order depends only on the seed and the epoch, so any state can find it again.
    fn places(&mut self, state: &RunState) -> &[usize] {
        let epoch = state.position.epoch;
        if self.order_of != Some(epoch) {
            self.order.clear();
            self.order.extend(0..state.setup.rows());
            if Self::is_shuffled(state) {
                Random::new(state.setup.settings.seed, Stream::Epoch(epoch)).shuffle(&mut self.order);
            }
            self.order_of = Some(epoch);
        }
        &self.order[Self::range(state)]
    }

    /// `is_begun` says that this same batch was the last one asked for.
    #[inline(always)]
    fn coming<'a>(&'a mut self, state: &'a RunState, is_begun: bool) -> Batch<'a> {
        let train = &state.setup.data.train;
        if !Self::is_shuffled(state) {
            return batch_of(train).slice(Self::range(state));
        }
        if !is_begun {
            self.places(state);
            let places = &self.order[Self::range(state)];
            self.gathered.inputs.gather(&train.inputs, places);
            self.gathered.targets.gather(&train.targets, places);
        }
        batch_of(&self.gathered)
    }
}
