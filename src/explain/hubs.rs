//! The formulas of the backward pass: slopes, hubs, and each derivative as one hub times one input.

use super::RowTrace;
use crate::network::formula::{Equation, Formula, f};
use crate::network::{Activation, Parameter, Quantity};

pub(super) fn adds_to_one(targets: &[f64]) -> bool {
    (targets.iter().sum::<f64>() - 1.0).abs() <= 1e-12
}

impl RowTrace<'_> {
    /// ∂a/∂z.
    pub fn slope_equation(&self, layer: usize, sum: usize) -> Equation {
        let a = self.a_term(layer, self.unit(layer, sum));
        let formula = self.write_unit(layer, sum, self.activation(layer).definition().slope_formula);
        a.derivative(&self.z_term(layer, sum), self.slope(layer, sum)).is(formula)
    }

    /// Whether the output's ∂E/∂z is written as ∂E/∂y times a slope. Cross-entropy cancels the slope,
    /// softmax has no single one, and a linear output needs none.
    pub fn output_has_slope(&self) -> bool {
        let activation = self.activation(self.last());
        !self.loss.cancels_slope && !activation.mixes_units() && activation != Activation::Linear
    }

    /// y − Y, or with `downhill` Y − y, times any factor that the loss leaves on it.
    pub fn miss(&self, output: usize, downhill: bool) -> Formula {
        let target = |output| self.leaf(Quantity::Target { output });
        let mut y = f(self.a_term(self.last(), output));
        if self.loss.shares_targets && !adds_to_one(self.targets()) {
            y = y * self.detail.sum(self.targets(), Some(output), &target);
        }
        let miss = if downhill { target(output) - y } else { y - target(output) };
        self.loss.scale_miss(miss, self.targets().len())
    }

    /// ∂E/∂z at an output, or with `downhill` its negative.
    pub fn output_delta(&self, sum: usize, downhill: bool) -> Formula {
        let last = self.last();
        let miss = self.miss(self.unit(last, sum), downhill);
        if self.output_has_slope() {
            return miss.times(self.slope_equation(last, sum).right);
        }
        if self.loss.cancels_slope || !self.activation(last).mixes_units() {
            return miss;
        }
        let sign = if downhill { -1.0 } else { 1.0 };
        let y = |unit| f(self.a_term(last, unit));
        let values: Vec<f64> =
            self.a(last).iter().enumerate().map(|(unit, y)| sign * self.da(last, unit) * y).collect();
        y(sum) * (miss - self.detail.sum(&values, None, &|unit| self.miss(unit, downhill).times(y(unit))))
    }

    /// A hidden hub is the next layer's hubs, weighted and summed, times the slope. A slope is always the last factor.
    pub fn hub_equation(&self, layer: usize, sum: usize) -> Equation {
        let left = self.term(Quantity::Hub { layer, sum });
        let Some(next) = self.network.layers.get(layer + 1) else {
            return left.is(self.output_delta(sum, self.naming.downhill));
        };
        let hub = |sum| Quantity::Hub { layer: layer + 1, sum };
        let weight = |next_sum| Quantity::weight(layer + 1, next_sum, self.unit(layer, sum));
        let path_value = |next_sum| {
            self.naming.sign(hub(next_sum)) * self.value(hub(next_sum)) * self.value(weight(next_sum))
        };
        let values: Vec<f64> = (0..next.sums).map(path_value).collect();
        let passed = self
            .detail
            .sum(&values, None, &|next_sum| self.leaf(hub(next_sum)).times(self.leaf(weight(next_sum))));
        left.is(passed.times(self.slope_equation(layer, sum).right))
    }

    /// What a parameter multiplies: its input, 1 for a bias, or −1 for a threshold.
    pub fn multiplier(&self, parameter: Parameter) -> Formula {
        match parameter.input {
            Some(input) => self.leaf(Quantity::incoming(parameter.layer, input)),
            None => f(self.multiplier_value(parameter)),
        }
    }

    /// A parameter's hub, or for a shared bias the sum of its layer's hubs.
    pub(super) fn hubs_of(&self, parameter: Parameter) -> Formula {
        let hubs: Vec<Quantity> = parameter.hubs(self.network).collect();
        let values: Vec<f64> = hubs.iter().map(|&hub| self.term(hub).value).collect();
        self.detail.sum(&values, None, &|place| self.leaf(hubs[place]))
    }

    pub fn derivative_equation(&self, parameter: Parameter) -> Equation {
        let hub = self.hubs_of(parameter).negated_if(self.naming.downhill);
        self.derivative(parameter).is(hub.times(self.multiplier(parameter)))
    }
}
