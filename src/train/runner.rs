//! Makes updates, one after another, without allocating.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Setup;
use crate::data::Rows;
use crate::math::{Random, Stream, View};
use crate::network::{BatchSum, Learned};

/// Where a run stands. With its setup, it decides every later update.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub step: u32,
    /// Whole epochs behind it.
    pub epoch: u32,
    /// Rows of the present epoch behind it.
    pub cursor: usize,
    /// The mean cost of the present epoch, with the rows still to come counted as 0.
    pub epoch_cost: f64,
    pub learned: Learned,
}

#[derive(Clone, Debug)]
pub struct Moment {
    pub setup: Arc<Setup>,
    pub state: State,
}

impl Moment {
    pub fn start(setup: Setup) -> crate::Result<Self> {
        let learned = setup.optimizer.start(setup.starting_parameters());
        setup.check_finite(&learned.parameters)?;
        Ok(Self {
            setup: Arc::new(setup),
            state: State { step: 0, epoch: 0, cursor: 0, epoch_cost: 0.0, learned },
        })
    }

    #[inline(always)]
    pub fn parameters(&self) -> &[f64] {
        &self.state.learned.parameters
    }
}

/// What the next update would take past the largest f64.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Divergence {
    Gradient,
    Parameters,
    Cost,
}

pub struct Runner {
    pub now: Moment,
    /// The next update is written here, then swapped in. So it holds the previous state until then.
    spare: State,
    sum: BatchSum,
    /// The training rows in the order of one epoch. Its `ids` are places among the training rows.
    shuffled: Rows,
    shuffled_for: Option<u32>,
}

impl Runner {
    pub fn new(now: Moment) -> Self {
        Self {
            spare: now.state.clone(),
            sum: BatchSum::new(now.setup.network()),
            shuffled: Rows::default(),
            shuffled_for: None,
            now,
        }
    }

    /// The moment before this one, if this runner made the update between them.
    pub fn previous(&self) -> Option<Moment> {
        let moment = || Moment { setup: self.now.setup.clone(), state: self.spare.clone() };
        (self.spare.step + 1 == self.now.state.step).then(moment)
    }

    #[inline(always)]
    fn batch_range(&self) -> Range<usize> {
        self.now.state.cursor..self.now.setup.rows().min(self.now.state.cursor + self.now.setup.batch)
    }

    /// An epoch's order depends only on the seed and the epoch, so any state can find it again.
    #[inline(always)]
    fn order_rows(&mut self) -> bool {
        let Moment { setup, state } = &self.now;
        let shuffles = setup.shuffle && setup.batch < setup.rows();
        if shuffles && self.shuffled_for != Some(state.epoch) {
            let Rows { ids, inputs, targets } = &mut self.shuffled;
            ids.clear();
            ids.extend(0..setup.rows());
            Random::new(setup.seed, Stream::Epoch(state.epoch)).shuffle(ids);
            inputs.gather(&setup.data.train.inputs, ids);
            targets.gather(&setup.data.train.targets, ids);
            self.shuffled_for = Some(state.epoch);
        }
        shuffles
    }

    /// A copy of the coming update's rows.
    pub fn batch(&mut self) -> Rows {
        let (shuffles, range) = (self.order_rows(), self.batch_range());
        let places: Vec<usize> = if shuffles { self.shuffled.ids[range].to_vec() } else { range.collect() };
        let train = &self.now.setup.data.train;
        let mut batch =
            Rows { ids: places.iter().map(|&place| train.ids[place]).collect(), ..Rows::default() };
        batch.inputs.gather(&train.inputs, &places);
        batch.targets.gather(&train.targets, &places);
        batch
    }

    /// Adds up the coming batch's rows until it has `until` of them.
    #[inline(always)]
    fn accumulate(&mut self, until: usize) {
        let rows = if self.order_rows() { &self.shuffled } else { &self.now.setup.data.train };
        let range = self.batch_range();
        let batch: [View; 2] = [rows.inputs.view().slice(range.clone()), rows.targets.view().slice(range)];
        self.now.setup.objective.accumulate(self.now.parameters(), batch, until, &mut self.sum);
    }

    /// Returns the share of the coming batch that is done.
    pub fn work_ahead(&mut self, rows: usize) -> f64 {
        self.accumulate(self.sum.rows.saturating_add(rows.max(1)));
        self.sum.rows as f64 / self.batch_range().len() as f64
    }

    /// Works out the coming update's gradient, and returns its cost.
    #[inline(always)]
    pub fn measure(&mut self) -> f64 {
        self.accumulate(usize::MAX);
        self.now.setup.objective.finish(self.now.parameters(), &mut self.sum)
    }

    /// Of the batch that was last measured, or used for an update.
    pub fn gradient(&self) -> &[f64] {
        &self.sum.gradient
    }

    /// Makes one update and returns the batch's cost before it, with the mean cost of the epoch
    /// if the update ended one. If it would overflow, the state stays as it is.
    pub fn update(&mut self) -> Result<(f64, Option<f64>), Divergence> {
        let cost = self.measure();
        let range = self.batch_range();
        let (Moment { setup, state }, next) = (&mut self.now, &mut self.spare);
        next.step = state.step + 1;
        let mut size =
            setup.optimizer.update(setup.rate, &self.sum.gradient, &state.learned, &mut next.learned);
        if !setup.train_biases {
            for layer in &setup.network().layers {
                let biases = layer.biases(&state.learned.parameters);
                next.learned.parameters[layer.bias_range()].copy_from_slice(biases);
                size += biases.iter().map(|bias| bias.abs()).sum::<f64>();
            }
        }
        if !setup.is_finite_at(&next.learned.parameters, size) {
            return Err(match size.is_finite() {
                true => Divergence::Cost,
                false if self.sum.gradient.iter().all(|g| g.is_finite()) => Divergence::Parameters,
                false => Divergence::Gradient,
            });
        }
        let epoch_cost = state.epoch_cost + cost * (range.len() as f64 / setup.rows() as f64);
        let ends_epoch = range.end == setup.rows();
        (next.epoch, next.cursor, next.epoch_cost) =
            if ends_epoch { (state.epoch + 1, 0, 0.0) } else { (state.epoch, range.end, epoch_cost) };
        std::mem::swap(state, next);
        Ok((cost, ends_epoch.then_some(epoch_cost)))
    }
}
