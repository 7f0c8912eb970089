//! The cost of a batch: the mean or the sum of its rows' errors, plus the penalty.

use std::mem::take;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::backprop::{cost_and_gradient, forward};
use super::{Batch, BatchSum, Loss, Network, Pass, blocks, loss};
use crate::math::View;
use crate::math::lanes::{ONE, ZERO, scale, sum, update};
use crate::{Error, Result};

/// How the errors of a batch's rows combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Reduction {
    #[default]
    Mean,
    Sum,
}

impl Reduction {
    pub const ALL: &[Self] = &[Self::Mean, Self::Sum];

    /// What a total over this many rows is divided by.
    #[inline(always)]
    pub fn divisor(self, rows: usize) -> f64 {
        match self {
            Self::Mean => rows as f64,
            Self::Sum => 1.0,
        }
    }
}

/// What training tries to make small.
#[derive(Clone, Debug)]
pub struct Objective {
    pub network: Network,
    pub loss: &'static loss::Definition,
    pub reduction: Reduction,
    pub l1: f64,
    pub l2: f64,
}

impl Objective {
    /// The mean over the rows, with no penalty.
    pub fn new(network: Network, loss: Loss) -> Result<Self> {
        let loss = loss.on(network.output().activation).ok_or(Error::UnsuitedLoss)?;
        Ok(Self { network, loss, reduction: Reduction::Mean, l1: 0.0, l2: 0.0 })
    }

    pub fn gradient(&self, parameters: &[f64], batch: Batch) -> Vec<f64> {
        let mut sum = BatchSum::new(&self.network);
        cost_and_gradient(self, parameters, batch, &mut sum);
        sum.gradient
    }

    pub fn cost(&self, parameters: &[f64], batch: Batch) -> f64 {
        self.visit_cost(parameters, batch, &mut |_, _| {})
    }

    /// The cost. `visit` sees the forward pass of each block of rows.
    pub fn visit_cost(
        &self,
        parameters: &[f64],
        batch: Batch,
        visit: &mut dyn FnMut(Range<usize>, &mut Pass),
    ) -> f64 {
        let mut pass = Pass::new(&self.network);
        let mut total = 0.0;
        for places in blocks(batch.rows()) {
            let rows = batch.slice(places.clone());
            forward(&self.network, parameters, rows.inputs, &mut pass);
            total += self.error(&pass, rows.targets);
            visit(places, &mut pass);
        }
        self.cost_from(total, batch.rows(), parameters)
    }

    /// The cost of some rows whose errors add up to `total`.
    pub fn cost_from(&self, total: f64, rows: usize, parameters: &[f64]) -> f64 {
        total / self.reduction.divisor(rows) + self.penalty(parameters)
    }

    /// E, summed over the rows of a pass that has run forward.
    #[inline(always)]
    pub fn error(&self, pass: &Pass, targets: View) -> f64 {
        self.loss.error(self.network.output().activation, pass.output(), targets.values())
    }

    /// Turns the sums over a whole batch into its gradient, and returns its cost. `sum` is then ready for another.
    #[inline(always)]
    pub(super) fn reduce(&self, parameters: &[f64], sum: &mut BatchSum) -> f64 {
        let divisor = self.reduction.divisor(take(&mut sum.rows));
        let mut cost = take(&mut sum.error);
        if divisor > 1.0 {
            scale(&mut sum.gradient, 1.0 / divisor);
            cost /= divisor;
        }
        if self.is_penalised() {
            self.add_penalty_gradient(parameters, &mut sum.gradient);
            cost += self.penalty(parameters);
        }
        cost
    }

    /// What a batch's cost adds to that of its epoch, given its share of the epoch's rows.
    #[inline(always)]
    pub fn part_of_epoch(&self, cost: f64, share: f64, parameters: &[f64]) -> f64 {
        match self.reduction {
            Reduction::Mean => cost * share,
            Reduction::Sum if self.is_penalised() => cost - self.penalty(parameters) * (1.0 - share),
            Reduction::Sum => cost,
        }
    }

    #[inline(always)]
    pub fn is_penalised(&self) -> bool {
        self.l1 > 0.0 || self.l2 > 0.0
    }

    /// l1 Σ |w| + l2 / 2 Σ w². Biases are free.
    fn penalty(&self, parameters: &[f64]) -> f64 {
        let weights = self.network.layers.iter().map(|layer| &parameters[layer.weight_range()]);
        weights.map(|weights| sum(weights, |w| w.abs() * self.l1 + w * (self.l2 / 2.0) * w)).sum()
    }

    fn add_penalty_gradient(&self, parameters: &[f64], gradient: &mut [f64]) {
        for layer in &self.network.layers {
            update(&mut gradient[layer.weight_range()], &parameters[layer.weight_range()], |g, w| {
                let sign = (w.simd_gt(ZERO) & ONE) - (w.simd_lt(ZERO) & ONE);
                g + sign * self.l1 + w * self.l2
            });
        }
    }
}
