//! The cost of a batch: the mean of its rows' errors, plus the penalty.

use std::mem::take;
use std::ops::Range;

use super::backprop::{cost_and_gradient, forward};
use super::{Batch, BatchSum, Loss, Network, Pass, blocks, loss};
use crate::math::View;
use crate::math::lanes::{ONE, ZERO, scale, sum, update};
use crate::{Error, Result};

/// What training tries to make small.
#[derive(Clone, Debug)]
pub struct Objective {
    pub network: Network,
    pub loss: &'static loss::Definition,
    pub l1: f64,
    pub l2: f64,
}

impl Objective {
    /// With no penalty.
    pub fn new(network: Network, loss: Loss) -> Result<Self> {
        let loss = loss.on(network.output().activation).ok_or(Error::UnsuitedLoss)?;
        Ok(Self { network, loss, l1: 0.0, l2: 0.0 })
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
        total / batch.rows() as f64 + self.penalty(parameters)
    }

    /// E, summed over the rows of a pass that has run forward.
    #[inline(always)]
    pub fn error(&self, pass: &Pass, targets: View) -> f64 {
        (self.loss.total)(pass.output().z.view(), pass.output().a.view(), targets)
    }

    /// Turns the sums over a whole batch into its gradient, and returns its cost. `sum` is then ready for another.
    #[inline(always)]
    pub(super) fn average(&self, parameters: &[f64], sum: &mut BatchSum) -> f64 {
        let rows = take(&mut sum.rows);
        let mut cost = take(&mut sum.error);
        if rows > 1 {
            scale(&mut sum.gradient, 1.0 / rows as f64);
            cost /= rows as f64;
        }
        if self.is_penalised() {
            self.add_penalty_gradient(parameters, &mut sum.gradient);
            cost += self.penalty(parameters);
        }
        cost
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
