//! The cost of a batch: the mean of its rows' losses, plus the penalty.

use std::ops::Range;

use super::backprop::{Pass, backward, forward, gradients};
use super::{Loss, Network};
use crate::math::View;
use crate::math::lanes::{ONE, ZERO, scale, sum, update};
use crate::math::product::Write;

/// Rows go through the network this many at a time, which keeps a pass small enough for the cache.
const BLOCK: usize = 128;

#[inline(always)]
pub fn blocks(rows: usize) -> impl Iterator<Item = Range<usize>> {
    (0..rows.div_ceil(BLOCK)).map(move |block| block * BLOCK..rows.min((block + 1) * BLOCK))
}

/// What training tries to make small.
#[derive(Clone, Debug)]
pub struct Objective {
    pub network: Network,
    pub loss: Loss,
    pub l1: f64,
    pub l2: f64,
}

impl Objective {
    /// The cost. `visit` sees the forward pass of each block of rows.
    pub fn cost(
        &self,
        parameters: &[f64],
        inputs: View,
        targets: View,
        visit: &mut dyn FnMut(Range<usize>, &mut Pass),
    ) -> f64 {
        let mut pass = Pass::new(&self.network);
        let mut total = 0.0;
        for rows in blocks(inputs.rows()) {
            total +=
                self.loss_of(parameters, inputs.slice(rows.clone()), targets.slice(rows.clone()), &mut pass);
            visit(rows, &mut pass);
        }
        total / inputs.rows() as f64 + self.penalty(parameters)
    }

    /// The cost, with its gradient written to `gradient`.
    pub fn cost_and_gradient(
        &self,
        parameters: &[f64],
        inputs: View,
        targets: View,
        pass: &mut Pass,
        gradient: &mut [f64],
    ) -> f64 {
        let (mut total, mut write) = (0.0, Write::Replace);
        for rows in blocks(inputs.rows()) {
            let (inputs, targets) = (inputs.slice(rows.clone()), targets.slice(rows));
            total += self.loss_of(parameters, inputs, targets, pass);
            backward(&self.network, parameters, self.loss, targets, pass);
            gradients(&self.network, inputs, pass, gradient, write);
            write = Write::Add;
        }
        if inputs.rows() > 1 {
            scale(gradient, 1.0 / inputs.rows() as f64);
            total /= inputs.rows() as f64;
        }
        if self.is_penalised() {
            self.add_penalty_gradient(parameters, gradient);
            total += self.penalty(parameters);
        }
        total
    }

    /// Runs the rows forward, and sums their losses.
    #[inline(always)]
    pub fn loss_of(&self, parameters: &[f64], inputs: View, targets: View, pass: &mut Pass) -> f64 {
        forward(&self.network, parameters, inputs, pass);
        self.loss.total(
            self.network.output().activation,
            pass.output().z.view(),
            pass.output().a.view(),
            targets,
        )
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
