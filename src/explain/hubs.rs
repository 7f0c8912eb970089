//! The formulas of the backward pass: slopes, hubs, and each derivative as one hub times one input.

use super::working::{Working, incoming, weight};
use crate::network::formula::{Equation, Formula, Relation, f};
use crate::network::{Activation, LEAK, Loss};
use crate::train::config::{Parameter, Spot};

impl Working<'_> {
    /// ∂a/∂z.
    pub fn slope_equation(&self, layer: usize, sum: usize) -> Equation {
        let (a, z) = (self.term(Spot::A(layer, self.unit(layer, sum))), self.term(Spot::Z(layer, sum)));
        let slope = self.slope(layer, sum);
        let right = match self.activation(layer) {
            Activation::Linear | Activation::Step => f(slope),
            Activation::Sigmoid | Activation::Softmax => f(a.clone()) * (f(1.0) - a.clone()),
            Activation::Tanh => f(1.0) - f(a.clone()).squared(),
            Activation::Relu => self.by_side(layer, sum, 1.0, 0.0),
            Activation::LeakyRelu => self.by_side(layer, sum, 1.0, LEAK),
            Activation::Maxout => {
                let relation = [[Relation::Below, Relation::AtLeast], [Relation::AtMost, Relation::Above]]
                    [sum % 2][slope as usize];
                Formula::Because(
                    slope,
                    Box::new(f(z.clone())),
                    relation,
                    Box::new(self.leaf(Spot::Z(layer, sum ^ 1))),
                )
            }
        };
        a.derivative(&z, slope).is(right)
    }

    /// Whether the output's ∂E/∂z is written as ∂E/∂y times a slope. Cross-entropy cancels the slope,
    /// softmax has no single one, and a linear output needs none.
    pub fn output_has_slope(&self) -> bool {
        self.loss == Loss::Squared
            && !matches!(self.activation(self.last()), Activation::Linear | Activation::Softmax)
    }

    /// y − Y, or with `downhill` Y − y.
    pub fn miss(&self, output: usize, downhill: bool) -> Formula {
        let (mut y, target) = (self.leaf(Spot::A(self.last(), output)), self.leaf(Spot::Target(output)));
        let targets = (0..self.network.output().units).map(Spot::Target);
        let values: Vec<f64> = targets.map(|spot| self.value(spot)).collect();
        if self.is_softmax_entropy() && (values.iter().sum::<f64>() - 1.0).abs() > 1e-12 {
            y = y * Formula::folded(&values, Some(output), &|k| self.leaf(Spot::Target(k)));
        }
        if downhill { target - y } else { y - target }
    }

    /// ∂E/∂z at an output, or with `downhill` its negative.
    pub fn output_delta(&self, sum: usize, downhill: bool) -> Formula {
        let last = self.last();
        let miss = self.miss(self.unit(last, sum), downhill);
        if self.output_has_slope() {
            return miss.times(self.slope_equation(last, sum).right);
        }
        if self.loss == Loss::CrossEntropy || self.activation(last) == Activation::Linear {
            return miss;
        }
        let sign = if downhill { -1.0 } else { 1.0 };
        let y = |k| self.leaf(Spot::A(last, k));
        let values: Vec<f64> =
            self.a(last).iter().enumerate().map(|(k, y)| sign * self.da(last, k) * y).collect();
        y(sum) * (miss - Formula::folded(&values, None, &|k| self.miss(k, downhill) * y(k)))
    }

    /// A hidden hub is the next layer's hubs, weighted and summed, times the slope. A slope is always the last factor.
    pub fn hub_equation(&self, layer: usize, sum: usize) -> Equation {
        let left = self.term(Spot::Hub(layer, sum));
        let Some(next) = self.network.layers.get(layer + 1) else {
            return left.is(self.output_delta(sum, self.naming.downhill));
        };
        let factors = |k| [Spot::Hub(layer + 1, k), weight(layer + 1, k, self.unit(layer, sum))];
        let shown = |spot| self.naming.sign(spot) * self.value(spot);
        let values: Vec<f64> = (0..next.sums).map(|k| factors(k).map(shown).iter().product()).collect();
        let passed = Formula::folded(&values, None, &|k| {
            Formula::Times(factors(k).map(|spot| self.leaf(spot)).into())
        });
        left.is(passed.times(self.slope_equation(layer, sum).right))
    }

    /// What a parameter multiplies: its input, 1 for a bias, or −1 for a threshold.
    pub fn multiplier(&self, parameter: Parameter) -> Formula {
        let constant = f(self.naming.sign(Spot::Parameter(parameter)));
        parameter.input.map_or(constant, |input| self.leaf(incoming(parameter.layer, input)))
    }

    pub fn derivative_equation(&self, parameter: Parameter) -> Equation {
        let hub = self.leaf(Spot::Hub(parameter.layer, parameter.sum)).negated_if(self.naming.downhill);
        self.derivative(parameter).is(hub.times(self.multiplier(parameter)))
    }
}
