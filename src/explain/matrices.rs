//! The whole batch in matrix notation, where each row of data is a column.

use super::update::Trace;
use super::working::Working;
use crate::math::View;
use crate::network::backprop::{Pass, backward, forward};
use crate::network::formula::{Equation, Formula, Grid, Operator, Role, Term, f};
use crate::network::{Activation, LEAK, Loss};

/// A matrix shows at most this many rows and columns.
const CORNER: usize = 4;

struct Matrices<'a> {
    working: &'a Working<'a>,
    trace: &'a Trace,
    /// Of the rows that are shown.
    pass: Pass,
}

/// The equations of the forward pass, and those of the backward pass.
pub fn equations(working: &Working, trace: &Trace) -> [Vec<Equation>; 2] {
    let (network, parameters) = (working.network, working.moment.parameters());
    let shown = 0..trace.batch.ids.len().min(CORNER);
    let mut pass = Pass::new(network);
    forward(network, parameters, trace.batch.inputs.view().slice(shown.clone()), &mut pass);
    backward(network, parameters, working.loss, trace.batch.targets.view().slice(shown), &mut pass);
    let (matrices, layers) = (Matrices { working, trace, pass }, 0..network.layers.len());
    [
        layers.clone().flat_map(|l| matrices.forward(l)).collect(),
        layers.rev().flat_map(|l| matrices.backward(l)).collect(),
    ]
}

fn matrix(symbol: String, role: Role, shape: [usize; 2], entry: &dyn Fn(usize, usize) -> f64) -> Term {
    let corner =
        (0..shape[0].min(CORNER)).map(|i| (0..shape[1].min(CORNER)).map(|j| entry(i, j)).collect()).collect();
    Term { grid: Some(Box::new(Grid { shape, corner })), ..Term::new(symbol, 0.0, role) }
}

fn named(base: &str, layer: usize) -> String {
    format!("{base}^[{}]", layer + 1)
}

impl Matrices<'_> {
    fn by_column(&self, symbol: String, role: Role, rows: View) -> Term {
        matrix(symbol, role, [rows.columns(), self.trace.batch.ids.len()], &|i, j| rows.row(j)[i])
    }

    /// A layer's weights and biases, or their gradients.
    fn of_layer(&self, l: usize, prefix: &str, role: Role, flat: &[f64]) -> [Term; 2] {
        let layer = &self.working.network.layers[l];
        [
            matrix(named(&format!("{prefix}W"), l), role, [layer.sums, layer.inputs], &|i, j| {
                layer.weights(flat).row(i)[j]
            }),
            matrix(named(&format!("{prefix}b"), l), role, [layer.sums, 1], &|i, _| layer.biases(flat)[i]),
        ]
    }

    fn parameters(&self, l: usize) -> [Term; 2] {
        self.of_layer(l, "", Role::Given, self.working.moment.parameters())
    }

    fn a(&self, l: usize) -> Term {
        self.by_column(named("A", l), Role::Forward, self.pass.layers[l].a.view())
    }

    fn dz(&self, l: usize) -> Term {
        self.by_column(named("dZ", l), Role::Backward, self.pass.layers[l].delta.view())
    }

    fn incoming(&self, l: usize) -> Term {
        l.checked_sub(1).map_or_else(
            || self.by_column("X".into(), Role::Given, self.trace.batch.inputs.view()),
            |l| self.a(l),
        )
    }

    fn slopes(&self, l: usize) -> Term {
        let (values, activation) = (&self.pass.layers[l], self.working.activation(l));
        let shape = [values.z.columns(), self.trace.batch.ids.len()];
        matrix(named("φ′", l), Role::Backward, shape, &|i, j| {
            activation.slope(values.z.row(j), values.a.row(j), i)
        })
    }

    fn forward(&self, l: usize) -> [Equation; 2] {
        let ([weights, biases], z) =
            (self.parameters(l), self.by_column(named("Z", l), Role::Forward, self.pass.layers[l].z.view()));
        let activated = match self.working.activation(l) {
            Activation::Step => Operator::Step.of(z.clone()),
            Activation::Sigmoid => Operator::Sigmoid.of(z.clone()),
            Activation::Tanh => Operator::Tanh.of(z.clone()),
            Activation::Softmax => Operator::Softmax.of(z.clone()),
            Activation::Relu => Formula::Call(Operator::Max, vec![f(0.0), f(z.clone())]),
            Activation::LeakyRelu => Formula::Call(Operator::Max, vec![f(LEAK) * z.clone(), f(z.clone())]),
            // This notation is not offered for maxout.
            Activation::Linear | Activation::Maxout => f(z.clone()),
        };
        [z.is(f(weights) * self.incoming(l) + biases), self.a(l).is(activated)]
    }

    fn output_delta(&self, l: usize) -> Formula {
        let (all_targets, a) = (self.trace.batch.targets.view(), f(self.a(l)));
        let targets = self.by_column("Y".into(), Role::Given, all_targets);
        let miss = a.clone() - targets.clone();
        let adds_to_one = |row| (all_targets.row(row).iter().sum::<f64>() - 1.0).abs() <= 1e-12;
        match (self.working.loss, self.working.activation(l)) {
            (Loss::Squared, Activation::Softmax) => {
                a.clone().times(miss.clone() - Operator::SumOfEachColumn.of(miss.times(a)))
            }
            (_, Activation::Softmax) if !(0..all_targets.rows()).all(adds_to_one) => {
                a.times(Operator::SumOfEachColumn.of(targets.clone())) - targets
            }
            _ if self.working.output_has_slope() => miss.times(self.slopes(l)),
            _ => miss,
        }
    }

    fn backward(&self, l: usize) -> [Equation; 3] {
        let transposed = |term: Term| Formula::Transpose(Box::new(f(term)));
        let delta = if l == self.working.last() {
            self.output_delta(l)
        } else {
            let [weights, _] = self.parameters(l + 1);
            (transposed(weights) * self.dz(l + 1)).times(self.slopes(l))
        };
        let rows = Term::new("m".into(), self.trace.batch.ids.len() as f64, Role::Setting);
        let [weights, _] = self.parameters(l);
        let mean = f(self.dz(l)) * transposed(self.incoming(l)) / rows.clone();
        let [dw, db] = self.of_layer(l, "d", Role::Backward, &self.trace.gradient);
        [
            self.dz(l).is(delta),
            dw.is(self.working.penalised(mean, weights)),
            db.is(Operator::SumOfEachRow.of(self.dz(l)) / rows),
        ]
    }
}
