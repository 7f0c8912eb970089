//! From one row's derivative to the new value: the batch's average, then the optimizer's rule.

use serde::Serialize;

use super::working::Working;
use crate::data::Rows;
use crate::network::backprop::backward;
use crate::network::formula::{Equation, Formula, Operator, Role, Term, f};
use crate::network::{ADAM_EPSILON, FIRST_DECAY, Learned, Optimizer, SECOND_DECAY};
use crate::train::config::{Parameter, Spot};
use crate::train::{Moment, Runner};

/// The rows' own derivatives are listed for batches up to this size.
const LISTED_ROWS: usize = 300;

/// The update that starts from a moment, made on a copy.
pub struct Trace {
    pub batch: Rows,
    pub gradient: Vec<f64>,
    pub cost: f64,
    /// None if the update would overflow.
    pub after: Option<Learned>,
}

/// How a batch's rows and the penalty make up the gradient that the update uses.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Average {
    pub equation: Equation,
    /// Each row of the batch: its place, its number and its derivative. Empty for a very large batch.
    pub rows: Vec<(usize, usize, f64)>,
}

impl Working<'_> {
    /// `gradient` with what the penalty adds for `weight`.
    pub fn penalised(&self, mut gradient: Formula, weight: Term) -> Formula {
        let objective = &self.moment.setup.objective;
        for (name, strength, slope) in
            [("λ_1", objective.l1, Operator::Sign.of(weight.clone())), ("λ_2", objective.l2, f(weight))]
        {
            if strength > 0.0 {
                gradient = gradient + f(Term::new(name.into(), strength, Role::Setting)) * slope;
            }
        }
        gradient
    }
}

impl Trace {
    pub fn new(moment: &Moment) -> Self {
        let mut runner = Runner::new(moment.clone());
        let (batch, made) = (runner.batch(), runner.update());
        let cost = made.map_or_else(|_| runner.measure(), |(cost, _)| cost);
        Self {
            batch,
            cost,
            gradient: runner.gradient().to_vec(),
            after: made.is_ok().then_some(runner.now.state.learned),
        }
    }

    /// Whether the update's gradient is simply this row's derivative.
    pub fn is_only(&self, working: &Working) -> bool {
        self.batch.ids == [working.row] && !working.moment.setup.objective.is_penalised()
    }

    /// The gradient that the update uses.
    pub fn gradient(&self, working: &Working, parameter: Parameter) -> Term {
        let spot = Spot::Parameter(parameter);
        let value = working.naming.sign(spot) * self.gradient[parameter.index(working.network)];
        let own = working.derivative(parameter);
        Term { value, symbol: if self.is_only(working) { own.symbol } else { working.naming.cost() }, ..own }
    }

    pub fn new_value(&self, working: &Working, parameter: Parameter) -> Option<Term> {
        let spot = Spot::Parameter(parameter);
        let value =
            working.naming.sign(spot) * self.after.as_ref()?.parameters[parameter.index(working.network)];
        Some(Term { value, role: Role::New, ..working.term(spot) })
    }

    pub fn average(&self, working: &Working, parameter: Parameter) -> Average {
        let (ids, source) = (&self.batch.ids, &working.moment.setup.data.source);
        let (values, own) = (self.derivative_by_row(working, parameter), working.derivative(parameter));
        let of_row = |row: usize| {
            f(Term {
                symbol: format!("{}^({})", own.symbol, source.number(ids[row])),
                value: values[row],
                spot: None,
                ..own.clone()
            })
        };
        let mut right = Formula::folded(&values, ids.iter().position(|&id| id == working.row), &of_row);
        if ids.len() > 1 {
            right = right / ids.len() as f64;
        }
        if parameter.input.is_some() {
            right = working.penalised(right, working.term(Spot::Parameter(parameter)));
        }
        let rows = if ids.len() <= LISTED_ROWS {
            ids.iter().zip(values).map(|(&id, value)| (id, source.number(id), value)).collect()
        } else {
            Vec::new()
        };
        Average { equation: self.gradient(working, parameter).is(right), rows }
    }

    fn derivative_by_row(&self, working: &Working, parameter: Parameter) -> Vec<f64> {
        let (Rows { inputs, targets, .. }, Parameter { layer, sum, input }) = (&self.batch, parameter);
        let (parameters, sign) =
            (working.moment.parameters(), working.naming.sign(Spot::Parameter(parameter)));
        let mut values = Vec::new();
        working.moment.setup.objective.cost(parameters, inputs.view(), targets.view(), &mut |rows, pass| {
            backward(working.network, parameters, working.loss, targets.view().slice(rows.clone()), pass);
            let incoming =
                layer.checked_sub(1).map_or(inputs.view().slice(rows), |before| pass.layers[before].a.view());
            let deltas = pass.layers[layer].delta.view().column(sum).enumerate();
            values.extend(
                deltas.map(|(row, delta)| sign * delta * input.map_or(1.0, |input| incoming.row(row)[input])),
            );
        });
        values
    }

    /// The last equation gives the new value. A frozen bias, or an update that overflows, has none.
    pub fn rule(&self, working: &Working, parameter: Parameter) -> Vec<Equation> {
        let (Moment { setup, state }, spot) = (working.moment, Spot::Parameter(parameter));
        let (Some(after), Some(new)) = (&self.after, self.new_value(working, parameter)) else {
            return Vec::new();
        };
        if parameter.input.is_none() && !setup.train_biases {
            return Vec::new();
        }
        let (old, gradient) = (working.leaf(spot), f(self.gradient(working, parameter)));
        let rate = f(Term::new(working.naming.rate(), setup.rate, Role::Setting));
        let index = parameter.index(working.network);
        // The optimizer's m and v, before and after. Only m follows a threshold's sign.
        let memory = |name: &str, index: usize, sign: f64| {
            [(&state.learned, Role::Given), (after, Role::New)]
                .map(|(learned, role)| Term::new(name.into(), sign * learned.memory[index], role))
        };
        match setup.optimizer {
            Optimizer::Sgd if working.naming.downhill && self.is_only(working) => {
                let change = Term::new(
                    format!("Δ{}", new.symbol),
                    -setup.rate * working.derivative(parameter).value,
                    Role::Backward,
                );
                let step = rate
                    .times(working.leaf(Spot::Hub(parameter.layer, parameter.sum)))
                    .times(working.multiplier(parameter));
                vec![change.clone().is(step), new.is(old + change)]
            }
            Optimizer::Sgd => vec![new.is(old - rate.times(gradient))],
            Optimizer::Momentum => {
                let [old_m, m] = memory("m", index, working.naming.sign(spot));
                vec![m.clone().is(f(FIRST_DECAY) * old_m + gradient), new.is(old - rate.times(m))]
            }
            Optimizer::Adam => {
                let [old_m, m] = memory("m", index, working.naming.sign(spot));
                let [old_v, v] = memory("v", index + after.parameters.len(), 1.0);
                let corrected = |term: &Term, decay: f64| {
                    f(term.clone()) / (f(1.0) - Formula::Power(Box::new(f(decay)), after.age))
                };
                let direction = corrected(&m, FIRST_DECAY)
                    / (Operator::Sqrt.of(corrected(&v, SECOND_DECAY)) + ADAM_EPSILON);
                vec![
                    m.is(f(FIRST_DECAY) * old_m + f(0.1) * gradient.clone()),
                    v.is(f(SECOND_DECAY) * old_v + f(0.001) * gradient.squared()),
                    new.is(old - rate.times(direction)),
                ]
            }
        }
    }
}
