//! The formulas of the forward pass.

use super::RowTrace;
use crate::math::View;
use crate::network::formula::{Equation, Formula};
use crate::network::loss::Output;
use crate::network::{Parameter, Quantity};

impl RowTrace<'_> {
    /// z = Σ weight × input + bias. A long sum keeps the term of input `pinned`.
    pub fn sum_equation(&self, layer: usize, sum: usize, pinned: Option<usize>) -> Equation {
        let weight = |input| Quantity::weight(layer, sum, input);
        let incoming = |input| Quantity::incoming(layer, input);
        let inputs = 0..self.network.layers[layer].inputs;
        let values: Vec<f64> =
            inputs.map(|input| self.value(weight(input)) * self.value(incoming(input))).collect();
        let products =
            self.detail.sum(&values, pinned, &|input| self.leaf(weight(input)) * self.leaf(incoming(input)));
        let right = match Parameter::bias_of(self.network, layer, sum) {
            Some(bias) => products + self.leaf(bias.into()).negated_if(self.naming.thresholds),
            None => products,
        };
        self.z_term(layer, sum).is(right)
    }

    /// a = φ(z).
    pub fn activation_equation(&self, layer: usize, unit: usize) -> Equation {
        let activation = self.activation(layer);
        let formula = self.write_unit(layer, unit * activation.pieces(), activation.definition().formula);
        self.a_term(layer, unit).is(formula)
    }

    /// E, with a term for each output that adds to it.
    pub fn error_equation(&self) -> Equation {
        let outputs = 0..self.network.output().units;
        let (values, terms): (Vec<f64>, Vec<Formula>) =
            outputs.filter_map(|unit| self.error_term(unit).map(|term| (self.error_at(unit), term))).unzip();
        self.term(Quantity::Error).is(self.detail.sum(&values, None, &|place| terms[place].clone()))
    }

    fn error_term(&self, unit: usize) -> Option<Formula> {
        let last = self.last();
        (self.loss.formula)(&Output {
            z_values: self.z(last),
            z_at: &|sum| self.z_term(last, sum),
            a_at: &|unit| self.a_term(last, unit),
            unit,
            outputs: self.targets().len(),
            target: self.term(Quantity::Target { output: unit }),
            detail: self.detail,
        })
    }

    /// One output's part of E.
    fn error_at(&self, unit: usize) -> f64 {
        let last = self.last();
        if let Some(divisor) = self.loss.divisor {
            let miss = self.a(last)[unit] - self.targets()[unit];
            return miss * miss / divisor(self.targets().len());
        }
        let outputs = if self.loss.shares_targets { 0..self.a(last).len() } else { unit..unit + 1 };
        let own_target = |other| if other == unit { self.targets()[unit] } else { 0.0 };
        let targets: Vec<f64> = outputs.clone().map(own_target).collect();
        let row = |values| View::new(1, outputs.len(), values);
        (self.loss.total)(
            row(&self.z(last)[outputs.clone()]),
            row(&self.a(last)[outputs.clone()]),
            row(&targets),
        )
    }
}
