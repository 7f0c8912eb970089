//! The lines of one update: each number that a student works out, and its formula.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::explain::RowTrace;
use crate::network::formula::{Equation, Role, Term, f};
use crate::network::{Network, Optimizer, Parameter, Quantity};
use crate::train::config::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Line {
    /// `place` is the row's among [`Lines::rows`]. The line of a parameter is its derivative.
    OfRow {
        place: usize,
        quantity: Quantity,
    },
    /// The rows' derivatives and the penalty together, where the update does not simply use one row's.
    Gradient(Parameter),
    NewValue(Parameter),
}

/// Lines are worked out in this order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Stage {
    Forward,
    Error,
    Hubs,
    Derivatives,
    Gradients,
    NewValues,
}

impl Line {
    pub fn stage(self) -> Stage {
        match self {
            Self::OfRow { quantity, .. } => match quantity {
                Quantity::Input { .. }
                | Quantity::Target { .. }
                | Quantity::Z { .. }
                | Quantity::A { .. } => Stage::Forward,
                Quantity::Error => Stage::Error,
                Quantity::Hub { .. } => Stage::Hubs,
                Quantity::Parameter(_) => Stage::Derivatives,
            },
            Self::Gradient(_) => Stage::Gradients,
            Self::NewValue(_) => Stage::NewValues,
        }
    }

    /// Which of the five phases it belongs to, from 0.
    pub fn phase(self) -> usize {
        match self.stage() {
            Stage::Forward => 0,
            Stage::Error => 1,
            Stage::Hubs => 2,
            Stage::Derivatives | Stage::Gradients => 3,
            Stage::NewValues => 4,
        }
    }

    pub fn quantity(self) -> Quantity {
        match self {
            Self::OfRow { quantity, .. } => quantity,
            Self::Gradient(parameter) | Self::NewValue(parameter) => parameter.into(),
        }
    }

    /// The place of its row. The formulas of a line that belongs to no one row are written by the first.
    pub fn place(self) -> usize {
        match self {
            Self::OfRow { place, .. } => place,
            Self::Gradient(_) | Self::NewValue(_) => 0,
        }
    }
}

pub struct Lines<'a> {
    /// At least one.
    pub rows: Vec<RowTrace<'a>>,
    /// Whether those are the update's whole batch. If not, its gradient is taken from the engine.
    pub has_batch: bool,
    equations: RefCell<BTreeMap<Line, Rc<Equation>>>,
}

impl<'a> Lines<'a> {
    /// Of every row that the trace's update trains on.
    pub fn of_batch(trace: &RowTrace<'a>) -> Self {
        let rows = trace.snapshot.rows().iter().map(|&row| trace.by_hand(row)).collect();
        Self { rows, has_batch: true, equations: RefCell::default() }
    }

    pub fn of_row(trace: &RowTrace<'a>) -> Self {
        Self { rows: vec![trace.by_hand(trace.row)], has_batch: false, equations: RefCell::default() }
    }

    /// For what is the same in every row.
    pub fn trace(&self) -> &RowTrace<'a> {
        &self.rows[0]
    }

    pub fn network(&self) -> &Network {
        self.trace().network
    }

    pub fn settings(&self) -> &Settings {
        &self.trace().snapshot.setup().settings
    }

    /// The line of the derivative that the update uses.
    pub fn gradient(&self, parameter: Parameter) -> Line {
        if self.has_batch && self.trace().decides_update() {
            Line::OfRow { place: 0, quantity: parameter.into() }
        } else {
            Line::Gradient(parameter)
        }
    }

    /// None for a frozen bias, for an update that overflows, and under an optimizer that takes several lines.
    pub fn new_value(&self, parameter: Parameter) -> Option<Line> {
        self.step_equation(parameter).map(|_| Line::NewValue(parameter))
    }

    /// The earlier line that a term of a row's formula stands for, if it is not a given number.
    pub fn line_of(&self, term: &Term, place: usize) -> Option<Line> {
        match term.quantity? {
            Quantity::Input { .. } | Quantity::Target { .. } => None,
            Quantity::Parameter(parameter) => (term.role == Role::Backward).then(|| self.gradient(parameter)),
            quantity @ (Quantity::Z { .. } | Quantity::A { .. } | Quantity::Error | Quantity::Hub { .. }) => {
                Some(Line::OfRow { place, quantity })
            }
        }
    }

    /// The engine's number, as the notation shows it.
    pub fn value(&self, line: Line) -> f64 {
        match line {
            Line::Gradient(parameter) => self.trace().gradient(parameter).value,
            Line::OfRow { .. } | Line::NewValue(_) => self.equation(line).left.value,
        }
    }

    pub fn equation(&self, line: Line) -> Rc<Equation> {
        let mut equations = self.equations.borrow_mut();
        equations.entry(line).or_insert_with(|| Rc::new(self.write(line, &self.rows[line.place()]))).clone()
    }

    /// A line's equation, in the detail of a trace of its row.
    pub fn write(&self, line: Line, trace: &RowTrace) -> Equation {
        let given = |quantity| trace.term(quantity).is(trace.term(quantity));
        match line {
            Line::OfRow { quantity, .. } => match quantity {
                Quantity::Input { .. } | Quantity::Target { .. } => given(quantity),
                Quantity::Z { layer, sum } => trace.sum_equation(layer, sum, None),
                Quantity::A { layer, unit } if trace.naming.is_merged(layer) => {
                    trace.sum_equation(layer, unit, None)
                }
                Quantity::A { layer, unit } => trace.activation_equation(layer, unit),
                Quantity::Error => trace.error_equation(),
                Quantity::Hub { layer, sum } => trace.hub_equation(layer, sum),
                Quantity::Parameter(parameter) => trace.derivative_equation(parameter),
            },
            Line::Gradient(parameter) => trace.average(parameter).equation,
            Line::NewValue(parameter) => {
                self.step_equation(parameter).unwrap_or_else(|| given(parameter.into()))
            }
        }
    }

    /// new = old − rate × direction.
    fn step_equation(&self, parameter: Parameter) -> Option<Equation> {
        let trace = self.trace();
        let new = trace.new_value(parameter).filter(|_| trace.is_trained(parameter))?;
        let direction = match self.settings().optimizer {
            Optimizer::Sgd => f(trace.gradient(parameter)),
            Optimizer::Momentum => trace.rule(parameter).into_iter().next()?.right,
            Optimizer::Adam => return None,
        };
        Some(new.is(trace.leaf(parameter.into()) - f(trace.rate()).times(direction)))
    }
}
