//! The formulas of the forward pass.

use super::working::{Working, bias, incoming, weight};
use crate::math::View;
use crate::math::functions::exp_of;
use crate::math::lanes::largest;
use crate::network::formula::{Equation, Formula, Operator, Relation, f};
use crate::network::{Activation, LEAK, Loss};
use crate::train::config::Spot;

/// Past this |z|, too few digits of y are left on screen for ln(1 − y), so the formula uses z.
const SATURATED_Z: f64 = 5.0;
/// Past this |z|, softmax is written with the largest z taken off, so that e^z stays readable.
const LARGE_Z: f64 = 20.0;

impl Working<'_> {
    pub fn leaf(&self, spot: Spot) -> Formula {
        self.term(spot).into()
    }

    /// z = Σ weight × input + bias. A long sum keeps the term of input `pinned`.
    pub fn sum_equation(&self, layer: usize, sum: usize, pinned: Option<usize>) -> Equation {
        let factors = |input| [weight(layer, sum, input), incoming(layer, input)];
        let inputs = 0..self.network.layers[layer].inputs;
        let values: Vec<f64> =
            inputs.map(|input| factors(input).iter().map(|&spot| self.value(spot)).product()).collect();
        let terms = Formula::folded(&values, pinned, &|input| {
            Formula::Product(factors(input).map(|spot| self.leaf(spot)).into())
        });
        self.term(Spot::Z(layer, sum))
            .is(terms + self.leaf(bias(layer, sum)).negated_if(self.naming.thresholds))
    }

    /// a = φ(z).
    pub fn activation_equation(&self, layer: usize, unit: usize) -> Equation {
        let z = || self.leaf(Spot::Z(layer, unit));
        let right = match self.activation(layer) {
            Activation::Linear => z(),
            Activation::Step => self.by_side(layer, unit, 1.0, 0.0),
            Activation::Sigmoid => f(1.0) / (f(1.0) + Operator::Exp.of(-z())),
            Activation::Tanh => Operator::Tanh.of(z()),
            Activation::Relu => Formula::Call(Operator::Max, vec![f(0.0), z()]),
            Activation::LeakyRelu => Formula::Call(Operator::Max, vec![f(LEAK) * z(), z()]),
            Activation::Maxout => Formula::Call(
                Operator::Max,
                [0, 1].map(|piece| self.leaf(Spot::Z(layer, 2 * unit + piece))).into(),
            ),
            Activation::Softmax => self.softmax(layer, unit),
        };
        self.term(Spot::A(layer, unit)).is(right)
    }

    /// One constant where z is positive, and another where it is not.
    pub fn by_side(&self, layer: usize, sum: usize, positive: f64, otherwise: f64) -> Formula {
        let (value, relation) = if self.z(layer)[sum] > 0.0 {
            (positive, Relation::Above)
        } else {
            (otherwise, Relation::AtMost)
        };
        Formula::Because(value, Box::new(self.leaf(Spot::Z(layer, sum))), relation, Box::new(f(0.0)))
    }

    fn softmax(&self, layer: usize, unit: usize) -> Formula {
        let z = self.z(layer);
        let top = Some(largest(z)).filter(|&top| z[top].abs() > LARGE_Z);
        let power = |k| {
            let z = self.leaf(Spot::Z(layer, k));
            Operator::Exp.of(top.map_or(z.clone(), |top| z - self.leaf(Spot::Z(layer, top))))
        };
        let values: Vec<f64> = z.iter().map(|z_k| exp_of(z_k - top.map_or(0.0, |top| z[top]))).collect();
        power(unit) / Formula::folded(&values, Some(unit), &power)
    }

    /// E, with a term for each output that adds to it.
    pub fn error_equation(&self) -> Equation {
        let counts = |&k: &usize| !self.is_softmax_entropy() || self.value(Spot::Target(k)) != 0.0;
        let outputs: Vec<usize> = (0..self.network.output().units).filter(counts).collect();
        let values: Vec<f64> = outputs.iter().map(|&k| self.error_at(k)).collect();
        self.term(Spot::Error).is(Formula::folded(&values, None, &|place| self.error_term(outputs[place])))
    }

    pub fn is_softmax_entropy(&self) -> bool {
        self.loss == Loss::CrossEntropy && self.activation(self.last()) == Activation::Softmax
    }

    /// One output's part of E, by the engine's own loss.
    fn error_at(&self, k: usize) -> f64 {
        let (last, target) = (self.last(), self.value(Spot::Target(k)));
        let outputs = if self.is_softmax_entropy() { 0..self.a(last).len() } else { k..k + 1 };
        let targets: Vec<f64> = outputs.clone().map(|j| if j == k { target } else { 0.0 }).collect();
        let [z, a, targets] = [&self.z(last)[outputs.clone()], &self.a(last)[outputs], &targets]
            .map(|row| View::new(1, row.len(), row));
        self.loss.total(self.activation(last), z, a, targets)
    }

    fn error_term(&self, k: usize) -> Formula {
        let last = self.last();
        let [y, target] = [Spot::A(last, k), Spot::Target(k)].map(|spot| move || self.leaf(spot));
        let z = |k| self.leaf(Spot::Z(last, k));
        match self.loss {
            Loss::Squared => Formula::half() * (y() - target()).squared(),
            Loss::CrossEntropy if self.is_softmax_entropy() && self.a(last)[k] < 1e-300 => {
                let top = largest(self.z(last));
                target() * (z(top) - z(k) - Operator::Ln.of(self.leaf(Spot::A(last, top))))
            }
            Loss::CrossEntropy if self.is_softmax_entropy() => -(target() * Operator::Ln.of(y())),
            Loss::CrossEntropy => match self.z(last)[k] {
                logit if logit < -SATURATED_Z => {
                    Operator::Ln.of(f(1.0) + Operator::Exp.of(z(k))) - target() * z(k)
                }
                logit if logit > SATURATED_Z => {
                    Operator::Ln.of(f(1.0) + Operator::Exp.of(-z(k))) + (f(1.0) - target()) * z(k)
                }
                _ => -(target() * Operator::Ln.of(y())) - (f(1.0) - target()) * Operator::Ln.of(f(1.0) - y()),
            },
        }
    }
}
