//! From one row's derivative to the new value: the batch's mean or sum, then the optimizer's rule.

use serde::Serialize;

use super::RowTrace;
use super::trace::pass_of;
use crate::network::formula::{Equation, Formula, Function, Role, Term, f};
use crate::network::optimizer::Rule;
use crate::network::{Learned, Optimizer, Parameter, blocks};

/// The rows' own derivatives are listed for batches up to this size.
const LISTED_ROWS: usize = 300;

/// How a batch's rows and the penalty make up the gradient that the update uses.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Average {
    pub equation: Equation,
    /// Empty for a very large batch.
    pub rows: Vec<RowDerivative>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct RowDerivative {
    pub row: usize,
    /// As the user knows it.
    pub number: usize,
    pub value: f64,
}

impl RowTrace<'_> {
    /// `gradient` with what the penalty adds for `weight`.
    pub fn penalised(&self, mut gradient: Formula, weight: Term) -> Formula {
        let objective = &self.snapshot.setup().objective;
        let strength = |name: &str, value| f(Term::new(name.into(), value, Role::Setting));
        if objective.l1 > 0.0 {
            gradient = gradient + strength("λ_1", objective.l1) * Function::Sign.of(weight.clone());
        }
        if objective.l2 > 0.0 {
            gradient = gradient + strength("λ_2", objective.l2) * weight;
        }
        gradient
    }

    /// Whether the update's gradient is simply this row's derivative.
    pub fn decides_update(&self) -> bool {
        self.snapshot.rows() == [self.row] && !self.snapshot.setup().objective.is_penalised()
    }

    /// Whether its new values are old − rate × this row's derivative.
    fn is_plain_step(&self) -> bool {
        self.decides_update() && self.snapshot.setup().settings.optimizer == Optimizer::Sgd
    }

    pub fn is_trained(&self, parameter: Parameter) -> bool {
        parameter.input.is_some() || self.snapshot.setup().settings.train_biases
    }

    /// The gradient that the update uses.
    pub fn gradient(&self, parameter: Parameter) -> Term {
        let value =
            self.naming.sign(parameter.into()) * self.snapshot.gradient()[parameter.index(self.network)];
        let own = self.derivative(parameter);
        let symbol = if self.decides_update() { own.symbol } else { self.naming.cost() };
        Term { value, symbol, ..own }
    }

    pub fn new_value(&self, parameter: Parameter) -> Option<Term> {
        let value = self.snapshot.after()?.parameters()[parameter.index(self.network)];
        Some(Term {
            value: self.naming.sign(parameter.into()) * value,
            role: Role::New,
            ..self.term(parameter.into())
        })
    }

    pub fn average(&self, parameter: Parameter) -> Average {
        let rows = self.snapshot.rows();
        let number = |place: usize| self.snapshot.setup().data.source.number(rows[place]);
        let values = self.derivative_by_row(parameter);
        let own = self.derivative(parameter);
        let of_row = |place: usize| {
            let symbol = format!("{}^({})", own.symbol, number(place));
            f(Term { symbol, value: values[place], quantity: None, ..own.clone() })
        };
        let mut right = self.detail.sum(&values, rows.iter().position(|&row| row == self.row), &of_row);
        let divisor = self.snapshot.setup().objective.reduction.divisor(rows.len());
        if divisor > 1.0 {
            right = right / divisor;
        }
        if parameter.input.is_some() {
            right = self.penalised(right, self.term(parameter.into()));
        }
        let listed = if rows.len() <= LISTED_ROWS { 0..rows.len() } else { 0..0 };
        Average {
            equation: self.gradient(parameter).is(right),
            rows: listed
                .map(|place| RowDerivative { row: rows[place], number: number(place), value: values[place] })
                .collect(),
        }
    }

    fn derivative_by_row(&self, parameter: Parameter) -> Vec<f64> {
        let Parameter { layer, input, .. } = parameter;
        let sign = self.naming.sign(parameter.into());
        let batch = self.snapshot.batch();
        let mut values = Vec::new();
        for rows in blocks(batch.rows()).map(|places| batch.slice(places)) {
            let pass = pass_of(self.snapshot, rows);
            let incoming = layer.checked_sub(1).map_or(rows.inputs, |before| pass.layers[before].a.view());
            for row in 0..rows.rows() {
                let hubs: f64 = pass.layers[layer].delta.row(row)[parameter.sums(self.network)].iter().sum();
                values.push(sign * hubs * input.map_or(1.0, |input| incoming.row(row)[input]));
            }
        }
        values
    }

    /// The last equation gives the new value. A frozen bias, or an update that overflows, has none.
    pub fn rule(&self, parameter: Parameter) -> Vec<Equation> {
        let Some(new) = self.new_value(parameter).filter(|_| self.is_trained(parameter)) else {
            return Vec::new();
        };
        let old = self.term(parameter.into());
        if self.naming.downhill && self.is_plain_step() {
            // Books whose hubs point downhill write the change first, and add it.
            let value = -self.rate().value * self.derivative(parameter).value;
            let change = Term::new(format!("Δ{}", new.symbol), value, Role::Backward);
            let step = f(self.rate()).times(self.hubs_of(parameter)).times(self.multiplier(parameter));
            return vec![change.clone().is(step), new.is(f(old) + change)];
        }
        let index = parameter.index(self.network);
        self.optimizer_rule(old, new, self.gradient(parameter), &|remembered| {
            let sign = if remembered.is_signed { self.naming.sign(parameter.into()) } else { 1.0 };
            Term::new(remembered.symbol.into(), sign * remembered.values[index], remembered.role)
        })
    }

    /// `name` makes the term for one of the optimizer's memories.
    pub(super) fn optimizer_rule(
        &self,
        old: Term,
        new: Term,
        gradient: Term,
        name: &dyn Fn(Remembered) -> Term,
    ) -> Vec<Equation> {
        let Some(after) = self.snapshot.after() else { return Vec::new() };
        let optimizer = self.snapshot.setup().settings.optimizer.definition();
        let terms = |learned: &Learned, role| {
            let lists = optimizer.memory.iter().zip(learned.memory.chunks(learned.parameters.len()));
            lists
                .map(|(memory, values)| {
                    name(Remembered { symbol: memory.symbol, is_signed: memory.is_signed, values, role })
                })
                .collect()
        };
        (optimizer.rule)(Rule {
            old,
            new,
            gradient,
            rate: self.rate(),
            momentum: self.snapshot.setup().settings.momentum,
            old_memory: terms(&self.snapshot.before.learned, Role::Given),
            new_memory: terms(&after.learned, Role::New),
            age: after.learned.age,
        })
    }
}

/// One of the optimizer's memories, before or after the update.
pub(super) struct Remembered<'a> {
    pub symbol: &'static str,
    pub is_signed: bool,
    /// One for each parameter.
    pub values: &'a [f64],
    pub role: Role,
}
