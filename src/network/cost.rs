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

/// The losses and gradients of a batch's rows, as far as they have been added up.
pub struct BatchSum {
    pub rows: usize,
    loss: f64,
    pub gradient: Vec<f64>,
    pass: Pass,
}

impl BatchSum {
    pub fn new(network: &Network) -> Self {
        Self { rows: 0, loss: 0.0, gradient: vec![0.0; network.parameter_count()], pass: Pass::new(network) }
    }
}

impl Objective {
    pub fn gradient(&self, parameters: &[f64], batch: [View; 2]) -> Vec<f64> {
        let mut sum = BatchSum::new(&self.network);
        self.accumulate(parameters, batch, usize::MAX, &mut sum);
        self.finish(parameters, &mut sum);
        sum.gradient
    }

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

    /// Goes on through a batch until `sum` holds at least `until` of its rows, in whole blocks.
    pub fn accumulate(
        &self,
        parameters: &[f64],
        [inputs, targets]: [View; 2],
        until: usize,
        sum: &mut BatchSum,
    ) {
        while sum.rows < until.min(inputs.rows()) {
            let rows = sum.rows..inputs.rows().min(sum.rows + BLOCK);
            let (write, inputs, targets) = (
                if sum.rows == 0 { Write::Replace } else { Write::Add },
                inputs.slice(rows.clone()),
                targets.slice(rows),
            );
            sum.loss += self.loss_of(parameters, inputs, targets, &mut sum.pass);
            backward(&self.network, parameters, self.loss, targets, &mut sum.pass);
            gradients(&self.network, inputs, &sum.pass, &mut sum.gradient, write);
            sum.rows += inputs.rows();
        }
    }

    /// Turns the sums over a whole batch into its gradient, and returns its cost. `sum` is then ready for another.
    #[inline(always)]
    pub fn finish(&self, parameters: &[f64], sum: &mut BatchSum) -> f64 {
        let (rows, mut total, gradient) =
            (std::mem::take(&mut sum.rows), std::mem::take(&mut sum.loss), &mut sum.gradient);
        if rows > 1 {
            scale(gradient, 1.0 / rows as f64);
            total /= rows as f64;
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
