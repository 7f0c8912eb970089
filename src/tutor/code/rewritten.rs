//! The backward pass of one update with a bug in it. Each step is the engine's own, given other operands.

use std::collections::BTreeMap;

use super::Label;
use super::bugs::{Axis, DeltaRewrite, Divisor, GradientRewrite, Rewrite, Variant, WeightsRewrite};
use crate::math::Matrix;
use crate::math::product::{Write, multiply};
use crate::network::backprop::{forward, layer_gradient, output_delta};
use crate::network::{Activation, Layer, Network, Objective, Pass, Reduction, Values};
use crate::train::Snapshot;

/// dW as (units, inputs), and db as one column.
pub type Gradients = BTreeMap<Label, Matrix>;

/// A flat list with a number for each parameter, as arrays.
pub fn as_arrays(network: &Network, flat: &[f64]) -> Gradients {
    let layers = network.by_layer(flat).into_iter().enumerate();
    let arrays = layers.flat_map(|(layer, own)| {
        [(layer, false, own.weights), (layer, true, Matrix::from_values(1, own.biases))]
    });
    arrays
        .filter(|(.., array)| array.rows() > 0)
        .map(|(layer, is_bias, array)| (Label { layer, is_bias }, array))
        .collect()
}

/// An update that has been taken forward, and can be taken back with any bug.
pub struct Rewriter<'a> {
    update: &'a Snapshot,
    objective: &'a Objective,
    pass: Pass,
}

impl<'a> Rewriter<'a> {
    pub fn new(update: &'a Snapshot) -> Self {
        let objective = &update.setup().objective;
        let mut pass = Pass::new(&objective.network);
        forward(&objective.network, update.before.parameters(), update.batch().inputs, &mut pass);
        output_delta(objective, update.batch().targets, &mut pass);
        // The engine needs no dA where the loss cancels the slope, but a student's code may have one.
        if objective.loss.cancels_slope {
            let Values { a, da, delta, .. } = &mut pass.layers[objective.network.hidden().len()];
            let is_softmax = objective.network.output().activation.mixes_units();
            *da =
                each(delta, a, |delta, a| if is_softmax { delta / a - 1.0 } else { delta / (a * (1.0 - a)) });
        }
        Self { update, objective, pass }
    }

    fn rows(&self) -> f64 {
        self.update.rows().len() as f64
    }

    fn divisor(&self) -> f64 {
        self.objective.reduction.divisor(self.update.rows().len())
    }

    pub fn gradients(&self, variant: &Variant) -> Gradients {
        let layers = &self.objective.network.layers;
        let mut gradients = Gradients::new();
        let mut next_delta = Matrix::default();
        for (l, layer) in layers.iter().enumerate().rev() {
            let rewrite = variant.layers.contains(&l).then_some(variant.rewrite);
            let mut values = self.pass.layers[l].clone();
            if let Some(next) = layers.get(l + 1) {
                let own_gradient = &gradients[&Label { layer: l + 1, is_bias: false }];
                multiply(
                    values.da.values_mut(),
                    next_delta.view(),
                    self.weights(next, own_gradient, rewrite).view(),
                );
                layer.activation.pass_back(&mut values.delta, &values.da, &values.z, &values.a);
            }
            next_delta = self.delta(layer.activation, values, rewrite);
            let [weights, biases] = self.of_layer(l, &next_delta, rewrite);
            gradients.insert(Label { layer: l, is_bias: false }, weights);
            gradients.insert(Label { layer: l, is_bias: true }, biases);
        }
        gradients
    }

    /// What the error is sent back through.
    fn weights(&self, layer: &Layer, gradient: &Matrix, rewrite: Option<Rewrite>) -> Matrix {
        let weights = self.weights_of(layer);
        let Some(Rewrite::Weights(rewrite)) = rewrite else { return weights };
        let is_square = layer.sums == layer.inputs;
        match rewrite {
            WeightsRewrite::Updated { rate, has_penalty } => {
                let rate = rate.unwrap_or(self.update.setup().settings.rate);
                let left_out = if has_penalty { 0.0 } else { self.objective.l2 };
                each(&weights, gradient, |weight, slope| weight - rate * (slope - left_out * weight))
            }
            WeightsRewrite::Gradient => gradient.clone(),
            WeightsRewrite::Transposed if is_square => weights.transposed(),
            WeightsRewrite::Missing if layer.sums == 1 => every(&weights, |_| 1.0),
            WeightsRewrite::Missing if is_square => {
                Matrix::from_fn(layer.sums, layer.sums, |row, column| f64::from(row == column))
            }
            WeightsRewrite::Transposed | WeightsRewrite::Missing => weights,
        }
    }

    fn weights_of(&self, layer: &Layer) -> Matrix {
        Matrix::from_values(layer.inputs, self.update.before.parameters()[layer.weight_range()].to_vec())
    }

    fn delta(&self, activation: Activation, values: Values, rewrite: Option<Rewrite>) -> Matrix {
        let Values { z, a, da, mut delta, .. } = values;
        let Some(Rewrite::Delta(rewrite)) = rewrite else { return delta };
        let activated = |z: &Matrix| {
            let mut a = z.clone();
            activation.apply(&mut a, z);
            a
        };
        match rewrite {
            DeltaRewrite::Negated => every(&delta, |delta| -delta),
            DeltaRewrite::Doubled => every(&delta, |delta| 2.0 * delta),
            DeltaRewrite::TimesRows => every(&delta, |delta| delta * self.rows()),
            DeltaRewrite::OverRows => every(&delta, |delta| delta / self.rows()),
            DeltaRewrite::SlopeTimesZ => each(&delta, &z, |delta, z| delta * z),
            // The rest put dA or A where Z belongs, so they need one sum for each unit.
            _ if activation.pieces() > 1 => delta,
            DeltaRewrite::NoSlope => da,
            DeltaRewrite::OutputForSlope => each(&da, &a, |da, a| da * a),
            DeltaRewrite::SlopeOfOutput => {
                activation.pass_back(&mut delta, &da, &a, &activated(&a));
                delta
            }
            DeltaRewrite::Activated { is_averaged } => {
                let divisor = if is_averaged { self.divisor() } else { 1.0 };
                every(&activated(&every(&da, |da| da / divisor)), |delta| delta * divisor)
            }
        }
    }

    /// dW and db.
    fn of_layer(&self, l: usize, delta: &Matrix, rewrite: Option<Rewrite>) -> [Matrix; 2] {
        let Objective { network, l1, l2, reduction, .. } = self.objective;
        let layer = &network.layers[l];
        let incoming =
            l.checked_sub(1).map_or(self.update.batch().inputs, |before| self.pass.layers[before].a.view());
        let mut totals = vec![0.0; network.parameter_count()];
        layer_gradient(layer, incoming, delta, &mut totals, Write::Replace);
        let weights_total = Matrix::from_values(layer.inputs, totals[layer.weight_range()].to_vec());
        let biases_total = Matrix::from_values(1, totals[layer.bias_range()].to_vec());

        let weights = |divisor: f64, l2: f64| {
            let sign = |weight: f64| f64::from(weight > 0.0) - f64::from(weight < 0.0);
            each(&weights_total, &self.weights_of(layer), |total, weight| {
                total / divisor + l1 * sign(weight) + l2 * weight
            })
        };
        let biases = |divisor: f64| every(&biases_total, |total| total / divisor);
        let right_weights = weights(self.divisor(), *l2);
        let right_biases = biases(self.divisor());
        let Some(Rewrite::Gradient(rewrite)) = rewrite else { return [right_weights, right_biases] };
        match rewrite {
            GradientRewrite::Negated => {
                [right_weights, right_biases].map(|array| every(&array, |slope| -slope))
            }
            GradientRewrite::OtherReduction { in_biases } => {
                let other = if *reduction == Reduction::Mean { 1.0 } else { self.rows() };
                [weights(other, *l2), if in_biases { biases(other) } else { right_biases }]
            }
            GradientRewrite::Transposed => [right_weights.transposed(), right_biases],
            GradientRewrite::Biases { over, divisor } => {
                [right_weights, self.misadded(delta, biases_total, over, divisor)]
            }
            GradientRewrite::NoPenalty => [weights(self.divisor(), 0.0), right_biases],
            GradientRewrite::PenalisedBiases => {
                let own = Matrix::from_values(1, layer.biases(self.update.before.parameters()).to_vec());
                [right_weights, each(&right_biases, &own, |slope, bias| slope + l2 * bias)]
            }
        }
    }

    fn misadded(&self, delta: &Matrix, over_rows: Matrix, over: Axis, divisor: Divisor) -> Matrix {
        let total = match over {
            Axis::Rows => over_rows,
            Axis::Units => Matrix::from_fn(delta.rows(), 1, |row, _| delta.row(row).iter().sum()),
            Axis::Both => Matrix::from_values(1, vec![delta.values().iter().sum()]),
        };
        let units = delta.columns() as f64;
        let divisor = match divisor {
            Divisor::One => 1.0,
            Divisor::Rows => self.rows(),
            Divisor::RowsSquared => self.rows() * self.rows(),
            Divisor::Units => units,
            Divisor::RowsTimesUnits => self.rows() * units,
        };
        every(&total, |total| total / divisor)
    }
}

fn every(matrix: &Matrix, change: impl Fn(f64) -> f64) -> Matrix {
    each(matrix, matrix, |value, _| change(value))
}

fn each(one: &Matrix, other: &Matrix, combine: impl Fn(f64, f64) -> f64) -> Matrix {
    let pairs = one.values().iter().zip(other.values());
    Matrix::from_values(one.columns(), pairs.map(|(&one, &other)| combine(one, other)).collect())
}
