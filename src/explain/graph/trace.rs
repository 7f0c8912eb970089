//! A graph taken forward and back, with a symbol and a formula for every number that it met.

use serde::Serialize;

use super::GraphNotes;
use super::symbols::symbols;
use crate::Result;
use crate::graph::{Graph, Kind, Passes, Passing, Values};
use crate::network::formula::{Equation, Formula, Role, Term, f};

pub struct GraphTrace<'a> {
    pub notes: &'a GraphNotes,
    pub graph: Graph,
    pub given: Values,
    pub passes: Passes,
    pub leads_to_result: Vec<bool>,
    symbols: Vec<String>,
}

/// One edge: a node as the argument of another.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Use {
    pub user: usize,
    /// ∂user/∂node. Where the node is both arguments, as in `x * x`, it is a sum of two.
    pub local: Equation,
    pub passing: Passing,
    pub is_both_arguments: bool,
}

impl<'a> GraphTrace<'a> {
    pub fn new(notes: &'a GraphNotes) -> Result<Self> {
        let graph = Graph::parse(&notes.formula)?;
        let given = notes.values();
        let passes = Passes::new(&graph, &given)?;
        Ok(Self {
            notes,
            given,
            passes,
            leads_to_result: graph.leads_to_result(),
            symbols: symbols(&graph),
            graph,
        })
    }

    /// The nodes that are drawn.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.graph.nodes.len()).filter(|&node| !self.graph.is_literal(node))
    }

    /// The nodes that the forward pass works out, in order.
    pub fn forward_order(&self) -> impl Iterator<Item = usize> {
        self.nodes().filter(|&node| self.is_operation(node) && self.passes.values[node].is_finite())
    }

    /// The nodes that the backward pass reaches, in order. There is none if the forward pass fails.
    pub fn backward_order(&self) -> impl Iterator<Item = usize> {
        let has_values = self.passes.values.iter().all(|value| value.is_finite());
        let is_reached = move |&node: &usize| {
            has_values && self.leads_to_result[node] && self.passes.gradients[node].is_finite()
        };
        self.nodes().rev().filter(is_reached)
    }

    /// The parameters that a gradient step would move.
    pub fn parameters(&self) -> impl Iterator<Item = (usize, &str)> {
        self.graph.inputs().filter(|&(node, name)| {
            let is_parameter = self.notes.input(name).is_some_and(|input| input.is_parameter);
            is_parameter && self.leads_to_result[node] && self.passes.fault.is_none()
        })
    }

    fn is_operation(&self, node: usize) -> bool {
        matches!(self.graph.nodes[node].kind, Kind::Operation(..))
    }

    pub fn term(&self, node: usize) -> Term {
        let role = if self.is_operation(node) { Role::Forward } else { Role::Given };
        Term { node: Some(node), ..Term::new(self.symbols[node].clone(), self.passes.values[node], role) }
    }

    /// ∂result/∂node.
    pub fn derivative(&self, node: usize) -> Term {
        let result = self.term(self.graph.result());
        Term { node: Some(node), ..result.derivative(&self.term(node), self.passes.gradients[node]) }
    }

    fn arguments(&self, node: usize) -> [Formula; 2] {
        [0, 1].map(|place| match self.graph.nodes[node].arguments().get(place) {
            Some(&argument) if self.graph.is_literal(argument) => f(self.passes.values[argument]),
            Some(&argument) => f(self.term(argument)),
            None => f(0.0),
        })
    }

    /// None for a node that is given.
    pub fn value_equation(&self, node: usize) -> Option<Equation> {
        let Kind::Operation(operation, _) = self.graph.nodes[node].kind else { return None };
        let [a, b] = self.arguments(node);
        Some(self.term(node).is(operation.formula(a, b)))
    }

    pub fn uses(&self, node: usize) -> Vec<Use> {
        (node..self.graph.nodes.len()).filter_map(|user| self.use_of(node, user)).collect()
    }

    fn use_of(&self, node: usize, user: usize) -> Option<Use> {
        let Kind::Operation(operation, arguments) = &self.graph.nodes[user].kind else { return None };
        if !arguments.contains(&node) {
            return None;
        }
        let places: Vec<usize> = (0..arguments.len()).filter(|&place| arguments[place] == node).collect();
        let values = self.graph.nodes[user].arguments_in(&self.passes.values);
        let formulas = operation.slope_formulas(self.arguments(user), values, &self.term(user));
        let slope = places.iter().map(|&place| self.passes.slopes[user][place]).sum();
        let formula = Formula::sum(places.iter().map(|&place| formulas[place].clone()).collect());
        let local = self.term(user).derivative(&self.term(node), slope);
        Some(Use {
            user,
            local: Term { is_local: user == self.graph.result(), ..local }.is(formula),
            passing: operation.passing(slope),
            is_both_arguments: places.len() > 1,
        })
    }

    /// A sum with one term for each use: what comes back, times the local derivative as `write` gives it.
    pub(super) fn chain(&self, node: usize, write: fn(Equation) -> Formula) -> Formula {
        let uses = self.uses(node).into_iter().filter(|used| self.leads_to_result[used.user]);
        let terms = uses.map(|used| f(self.derivative(used.user)).times(write(used.local)));
        if node == self.graph.result() { f(1.0) } else { Formula::sum(terms.collect()) }
    }

    /// With each local derivative written out.
    pub fn derivative_equation(&self, node: usize) -> Equation {
        self.derivative(node).is(self.chain(node, |local| local.right))
    }

    /// new = old − rate × derivative.
    pub fn step_equation(&self, node: usize) -> Equation {
        let rate = Term::new("η".into(), self.notes.rate, Role::Setting);
        let value = self.passes.values[node] - rate.value * self.passes.gradients[node];
        let new = Term { value, role: Role::New, ..self.term(node) };
        new.is(f(self.term(node)) - f(rate).times(self.derivative(node)))
    }
}
