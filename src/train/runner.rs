//! Makes updates, one after another, without allocating.

use std::mem::swap;

use serde::{Deserialize, Serialize};

use super::setup::batch_of;
use super::{Position, RunState};
use crate::data::Rows;
use crate::math::{Random, Stream};
use crate::network::backprop::{Outcome, backpropagate, update};
use crate::network::{Batch, BatchSum};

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
    pub now: Box<RunState>,
    /// The next update is written here, then swapped in. So it holds what came before until then.
    spare: Box<RunState>,
    /// At least Σ |parameter|, now. While it is small, an update needs no other check for overflow.
    size: f64,
    sum: BatchSum,
    batches: Batches,
}

impl Clone for Runner {
    /// The buffers are not copied.
    fn clone(&self) -> Self {
        Self::with_spare(self.now.clone(), self.spare.clone())
    }
}

impl Runner {
    pub fn new(now: RunState) -> Self {
        Self::with_spare(Box::new(now.clone()), Box::new(now))
    }

    fn with_spare(now: Box<RunState>, spare: Box<RunState>) -> Self {
        Self {
            size: f64::INFINITY,
            sum: BatchSum::new(now.network()),
            batches: Batches::default(),
            now,
            spare,
        }
    }

    /// The state before this one, if this runner made the update between them and has tried none since.
    pub fn previous(&self) -> Option<RunState> {
        (self.spare.step() < self.now.step()).then(|| RunState::clone(&self.spare))
    }

    /// A copy of the coming update's rows.
    pub fn batch(&mut self) -> Rows {
        self.batches.gather(&self.now);
        let ids = &self.now.setup.data.train.ids;
        let places = self.batches.places(&self.now);
        Rows { ids: places.iter().map(|&place| ids[place]).collect(), ..self.batches.gathered.clone() }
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
    pub fn update(&mut self) -> Attempt {
        let RunState { setup, position, learned } = &*self.now;
        let next = &mut *self.spare;
        let batch = self.batches.coming(&self.now, self.sum.rows > 0);
        let Outcome { cost, growth } =
            update(&setup.objective, setup.descent, batch, learned, &mut next.learned, &mut self.sum);

        let cursor = position.cursor + batch.rows();
        let share = batch.rows() as f64 / setup.rows() as f64;
        let epoch_cost =
            position.epoch_cost + setup.objective.part_of_epoch(cost, share, &learned.parameters);
        let ends_epoch = cursor == setup.rows();
        let step = position.step + 1;
        next.position = if ends_epoch {
            Position { step, epoch: position.epoch + 1, cursor: 0, epoch_cost: 0.0 }
        } else {
            Position { step, epoch: position.epoch, cursor, epoch_cost }
        };

        self.size += growth;
        let is_safe = self.size < setup.safe_size;
        if !is_safe && let Some(divergence) = self.check_spare(growth) {
            return Attempt { cost, divergence: Some(divergence), epoch_cost: None };
        }
        swap(&mut self.now, &mut self.spare);
        Attempt { cost, divergence: None, epoch_cost: ends_epoch.then_some(epoch_cost) }
    }

    /// Looks at the new parameters themselves, when the bound on their size no longer vouches for them.
    #[cold]
    fn check_spare(&mut self, growth: f64) -> Option<Divergence> {
        if !growth.is_finite() {
            let is_gradient_finite = self.sum.gradient.iter().all(|derivative| derivative.is_finite());
            return Some(if is_gradient_finite { Divergence::Parameters } else { Divergence::Gradient });
        }
        let Ok(size) = self.spare.setup.check_finite(self.spare.parameters()) else {
            return Some(Divergence::Cost);
        };
        self.size = size;
        None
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
        // One row is already together.
        if state.setup.batch == 1 {
            let place = self.places(state)[0];
            return batch_of(train).slice(place..place + 1);
        }
        if !is_begun {
            self.gather(state);
        }
        batch_of(&self.gathered)
    }

    fn gather(&mut self, state: &RunState) {
        let train = &state.setup.data.train;
        self.places(state);
        let places = &self.order[Self::range(state)];
        self.gathered.inputs.gather(&train.inputs, places);
        self.gathered.targets.gather(&train.targets, places);
    }
}
