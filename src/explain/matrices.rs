//! The whole batch in matrix notation, where each row of data is a column.

use serde::Serialize;

use super::display::{ArrayLayout, Notation};
use super::hubs::adds_to_one;
use super::trace::pass_of;
use super::{Display, RowTrace};
use crate::math::View;
use crate::network::formula::{Equation, Formula, Grid, Role, Term, Total, f};
use crate::network::{Bias, Pass, Reduction};

/// A matrix shows at most this many rows and columns.
const CORNER: usize = 4;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct MatrixEquations {
    pub forward: Vec<Equation>,
    pub backward: Vec<Equation>,
    pub update: Vec<Equation>,
}

/// The forward pass, for a program with this layout. A network that the notation cannot write has no lines.
pub fn forward_lines(trace: &RowTrace, layout: ArrayLayout) -> Vec<Equation> {
    let matrices = Matrices::new(trace);
    in_layout(trace, (0..trace.network.layers.len()).flat_map(|layer| matrices.forward(layer)), layout)
}

/// One layer's dZ, dW and db, in the same way.
pub fn backward_lines(trace: &RowTrace, layer: usize, layout: ArrayLayout) -> Vec<Equation> {
    in_layout(trace, Matrices::new(trace).backward(layer).into_iter(), layout)
}

fn in_layout(trace: &RowTrace, lines: impl Iterator<Item = Equation>, layout: ArrayLayout) -> Vec<Equation> {
    let can_be_written = Display::default().notations(trace.network).contains(&Notation::Matrix);
    let laid_out =
        |Equation { left, right }| left.is(if layout == ArrayLayout::Cs231n { turned(right) } else { right });
    lines.filter(|_| can_be_written).map(laid_out).collect()
}

/// The same formula for arrays that are all transposed: products run the other way, and rows are columns.
fn turned(formula: Formula) -> Formula {
    let all = |parts: Vec<Formula>| parts.into_iter().map(turned);
    let is_matrix = |factor: &Formula| match factor {
        Formula::Term { term } => term.grid.is_some(),
        other => matches!(other, Formula::Transpose { .. }),
    };
    match formula {
        Formula::Product { factors } if factors.iter().all(is_matrix) => {
            Formula::Product { factors: all(factors).rev().collect() }
        }
        Formula::Times { factors } => Formula::Times { factors: all(factors).collect() },
        Formula::Sum { terms } => Formula::Sum { terms: all(terms).collect() },
        Formula::Negative { inner } => -turned(*inner),
        Formula::Quotient { top, bottom } => turned(*top) / *bottom,
        Formula::Call { function, arguments } => {
            Formula::Call { function, arguments: all(arguments).collect() }
        }
        Formula::Total { total: Total::SumOfEachRow, inner } => Total::SumOfEachColumn.of(turned(*inner)),
        Formula::Total { total: Total::SumOfEachColumn, inner } => Total::SumOfEachRow.of(turned(*inner)),
        other => other,
    }
}

pub fn equations(trace: &RowTrace) -> MatrixEquations {
    let matrices = Matrices::new(trace);
    let layers = 0..trace.network.layers.len();
    MatrixEquations {
        forward: layers.clone().flat_map(|layer| matrices.forward(layer)).collect(),
        backward: layers.clone().rev().flat_map(|layer| matrices.backward(layer)).collect(),
        update: layers.rev().flat_map(|layer| matrices.update(layer)).collect(),
    }
}

struct Matrices<'a> {
    trace: &'a RowTrace<'a>,
    /// Of the rows that are shown.
    pass: Pass,
}

#[derive(Clone, Copy)]
enum Kind {
    Weights,
    Biases,
}

fn matrix(
    symbol: String,
    role: Role,
    rows: usize,
    columns: usize,
    entry: &dyn Fn(usize, usize) -> f64,
) -> Term {
    let shown_row = |row| (0..columns.min(CORNER)).map(|column| entry(row, column)).collect();
    let corner = (0..rows.min(CORNER)).map(shown_row).collect();
    Term { grid: Some(Box::new(Grid { rows, columns, corner })), ..Term::new(symbol, 0.0, role) }
}

fn named(base: &str, layer: usize) -> String {
    format!("{base}^[{}]", layer + 1)
}

impl<'a> Matrices<'a> {
    fn new(trace: &'a RowTrace<'a>) -> Self {
        let batch = trace.snapshot.batch();
        Self { trace, pass: pass_of(trace.snapshot, batch.slice(0..batch.rows().min(CORNER))) }
    }

    fn batch_rows(&self) -> usize {
        self.trace.snapshot.rows().len()
    }

    fn by_column(&self, symbol: String, role: Role, rows: View) -> Term {
        matrix(symbol, role, rows.columns(), self.batch_rows(), &|i, j| rows.row(j)[i])
    }

    /// A layer's part of a list that has a number for each parameter.
    fn of_layer(&self, l: usize, kind: Kind, prefix: &str, role: Role, flat: &[f64]) -> Term {
        let layer = &self.trace.network.layers[l];
        let symbol = |letter| named(&format!("{prefix}{letter}"), l);
        match kind {
            Kind::Weights => {
                matrix(symbol("W"), role, layer.sums, layer.inputs, &|i, j| layer.weights(flat).row(i)[j])
            }
            Kind::Biases => matrix(symbol("b"), role, layer.bias_count, 1, &|i, _| layer.biases(flat)[i]),
        }
    }

    fn parameters(&self, layer: usize, kind: Kind) -> Term {
        self.of_layer(layer, kind, "", Role::Given, self.trace.snapshot.before.parameters())
    }

    fn gradient(&self, layer: usize, kind: Kind) -> Term {
        self.of_layer(layer, kind, "d", Role::Backward, self.trace.snapshot.gradient())
    }

    fn a(&self, layer: usize) -> Term {
        self.by_column(named("A", layer), Role::Forward, self.pass.layers[layer].a.view())
    }

    fn dz(&self, layer: usize) -> Term {
        self.by_column(named("dZ", layer), Role::Backward, self.pass.layers[layer].delta.view())
    }

    fn incoming(&self, layer: usize) -> Term {
        match layer.checked_sub(1) {
            Some(before) => self.a(before),
            None => self.by_column("X".into(), Role::Given, self.trace.snapshot.batch().inputs),
        }
    }

    fn slopes(&self, layer: usize) -> Term {
        let values = &self.pass.layers[layer];
        let slope = |i, j| self.trace.activation(layer).slope(values.z.row(j), values.a.row(j), i);
        matrix(named("φ′", layer), Role::Backward, values.z.columns(), self.batch_rows(), &slope)
    }

    fn has_biases(&self, layer: usize) -> bool {
        self.trace.network.layers[layer].bias_count > 0
    }

    /// A total over the rows, as the cost combines them.
    fn reduced(&self, total: Formula) -> Formula {
        match self.trace.snapshot.setup().objective.reduction {
            Reduction::Mean => total / Term::new("m".into(), self.batch_rows() as f64, Role::Setting),
            Reduction::Sum => total,
        }
    }

    fn forward(&self, layer: usize) -> Vec<Equation> {
        let z = self.by_column(named("Z", layer), Role::Forward, self.pass.layers[layer].z.view());
        let mut sums = f(self.parameters(layer, Kind::Weights)) * self.incoming(layer);
        if self.has_biases(layer) {
            sums = sums + self.parameters(layer, Kind::Biases);
        }
        let formula = self.trace.activation(layer).definition().matrix_formula;
        let activated = formula.map(|formula| self.a(layer).is(formula(z.clone())));
        [z.is(sums)].into_iter().chain(activated).collect()
    }

    fn output_delta(&self, layer: usize) -> Formula {
        let all_targets = self.trace.snapshot.batch().targets;
        let targets = self.by_column("Y".into(), Role::Given, all_targets);
        let a = f(self.a(layer));
        let loss = self.trace.loss;
        let miss = loss.scale_miss(a.clone() - targets.clone(), all_targets.columns());
        if self.trace.output_has_slope() {
            miss.times(self.slopes(layer))
        } else if !loss.cancels_slope && self.trace.activation(layer).mixes_units() {
            a.clone().times(miss.clone() - Total::SumOfEachColumn.of(miss.times(a)))
        } else if loss.shares_targets && !(0..all_targets.rows()).all(|row| adds_to_one(all_targets.row(row)))
        {
            a.times(Total::SumOfEachColumn.of(targets.clone())) - targets
        } else {
            miss
        }
    }

    fn backward(&self, layer: usize) -> Vec<Equation> {
        let delta = if layer == self.trace.last() {
            self.output_delta(layer)
        } else {
            let next_weights = f(self.parameters(layer + 1, Kind::Weights));
            (next_weights.transposed() * self.dz(layer + 1)).times(self.slopes(layer))
        };
        let of_weights = self.reduced(f(self.dz(layer)) * f(self.incoming(layer)).transposed());
        let of_weights = self.trace.penalised(of_weights, self.parameters(layer, Kind::Weights));
        let of_each_sum = Total::SumOfEachRow.of(self.dz(layer));
        let of_biases = match self.trace.network.layers[layer].bias {
            Bias::Own => Some(of_each_sum),
            Bias::Shared => Some(Total::SumOfEachColumn.of(of_each_sum)),
            Bias::None => None,
        };
        let mut equations =
            vec![self.dz(layer).is(delta), self.gradient(layer, Kind::Weights).is(of_weights)];
        equations.extend(of_biases.map(|total| self.gradient(layer, Kind::Biases).is(self.reduced(total))));
        equations
    }

    fn update(&self, layer: usize) -> Vec<Equation> {
        let Some(after) = self.trace.snapshot.after() else { return Vec::new() };
        let rule = |kind| {
            let new = self.of_layer(layer, kind, "", Role::New, after.parameters());
            self.trace.optimizer_rule(
                self.parameters(layer, kind),
                new,
                self.gradient(layer, kind),
                &|remembered| {
                    self.of_layer(
                        layer,
                        kind,
                        &format!("{}_", remembered.symbol),
                        remembered.role,
                        remembered.values,
                    )
                },
            )
        };
        let trains_biases = self.trace.snapshot.setup().settings.train_biases && self.has_biases(layer);
        let biases = trains_biases.then_some(Kind::Biases);
        [Kind::Weights].into_iter().chain(biases).flat_map(rule).collect()
    }
}
