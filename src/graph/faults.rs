//! Finds the node at which the arithmetic of a pass first fails.

use super::{Graph, Kind, Operation, Passes};
use crate::{Error, Failure};

#[derive(Clone, Debug)]
pub struct Fault {
    pub node: usize,
    pub error: Box<Error>,
}

impl Passes {
    pub(super) fn forward_fault(&self, graph: &Graph) -> Option<Fault> {
        let node = self.values.iter().position(|value| value.is_nan())?;
        let Kind::Operation(operation, _) = graph.nodes[node].kind else { return None };
        let [a, b] = graph.nodes[node].arguments_in(&self.values);
        let is_undefined =
            operation.at(a, b).value.is_nan() || a == 0.0 || b == 0.0 && operation == Operation::Divide;
        Some(self.fault_at(graph, node, if is_undefined { Failure::NoValue } else { Failure::Overflow }))
    }

    /// Only a derivative that an input needs can fail: `x^2` has none by its 2 when x is negative.
    pub(super) fn backward_fault(&self, graph: &Graph) -> Option<Fault> {
        let is_lost = |place: usize| !self.gradients[place].is_finite();
        let (mut lost, _) = graph.inputs().find(|&(place, _)| is_lost(place))?;
        let leads_to_result = graph.leads_to_result();
        let users = |used: usize| {
            let leads_to_result = &leads_to_result;
            (used..graph.nodes.len())
                .filter(move |&user| leads_to_result[user] && graph.nodes[user].arguments().contains(&used))
        };
        while let Some(user) = users(lost).find(|&user| is_lost(user)) {
            lost = user;
        }
        let has_no_slope = |&user: &usize| {
            let mut slopes = graph.nodes[user].arguments().iter().zip(self.slopes[user]);
            slopes.any(|(&argument, slope)| argument == lost && !slope.is_finite())
        };
        let is_exponent = |user: usize| matches!(&graph.nodes[user].kind, Kind::Operation(Operation::Power, arguments) if arguments[1] == lost);
        match users(lost).find(has_no_slope) {
            Some(user) if is_exponent(user) => Some(self.fault_at(graph, user, Failure::NoSlopeByExponent)),
            Some(user) => Some(self.fault_at(graph, user, Failure::NoSlope)),
            None => Some(self.fault_at(graph, users(lost).next()?, Failure::SlopeOverflow)),
        }
    }

    fn fault_at(&self, graph: &Graph, node: usize, failure: Failure) -> Fault {
        let operation = graph.with_numbers(node, &self.values);
        let name = graph.nodes[node].name.clone();
        Fault { node, error: Error::Arithmetic { name, operation, failure }.into() }
    }
}
