//! The forward pass and the backward pass.

use super::faults::Fault;
use super::operation::{Local, Operation};
use super::{Graph, Kind, Node, Values};
use crate::{Error, Result};

/// Every node's numbers. One that cannot be worked out is NaN.
#[derive(Clone, Debug)]
pub struct Passes {
    pub values: Vec<f64>,
    /// The local derivatives of each node, by each of its arguments.
    pub slopes: Vec<[f64; 2]>,
    /// ∂result/∂node.
    pub gradients: Vec<f64>,
    /// Where the arithmetic first fails, if it does.
    pub fault: Option<Fault>,
}

impl Passes {
    /// It is an error for an input to have no value.
    pub fn new(graph: &Graph, given: &Values) -> Result<Self> {
        if let Some((_, name)) = graph.inputs().find(|&(_, name)| !given.contains_key(name)) {
            return Err(Error::NoValue { name: name.into() }.into());
        }
        let (values, slopes) = forward(graph, given, None);
        let gradients = backward(graph, &slopes);
        let passes = Self { values, slopes, gradients, fault: None };
        Ok(Self { fault: passes.forward_fault(graph).or_else(|| passes.backward_fault(graph)), ..passes })
    }
}

/// From the inputs to the result. `held` gives one node a value in place of its own.
fn forward(graph: &Graph, given: &Values, held: Option<(usize, f64)>) -> (Vec<f64>, Vec<[f64; 2]>) {
    let mut values = Vec::new();
    let mut slopes = Vec::new();
    for (place, node) in graph.nodes.iter().enumerate() {
        let leaf = |value| Local { value, slopes: [0.0; 2] };
        let local = match (&node.kind, held) {
            (_, Some((held, value))) if held == place => leaf(value),
            (Kind::Input, _) => leaf(given[node.name.as_deref().unwrap_or_default()]),
            (Kind::Number(number), _) => leaf(*number),
            (Kind::Operation(operation, _), _) => checked(*operation, node.arguments_in(&values)),
        };
        values.push(local.value);
        slopes.push(local.slopes);
    }
    (values, slopes)
}

/// From the result to the inputs. Each node hands its arguments what came back to it, times the local
/// derivative. Where a value is used twice, the two add.
fn backward(graph: &Graph, slopes: &[[f64; 2]]) -> Vec<f64> {
    let leads_to_result = graph.leads_to_result();
    let mut gradients = vec![0.0; graph.nodes.len()];
    gradients[graph.result()] = 1.0;
    for (place, node) in graph.nodes.iter().enumerate().rev().filter(|&(place, _)| leads_to_result[place]) {
        for (&argument, slope) in node.arguments().iter().zip(slopes[place]) {
            gradients[argument] += gradients[place] * slope;
        }
    }
    gradients
}

/// Nothing is worked out from an argument that has failed, not even by `max`, which would pass over it.
fn checked(operation: Operation, [a, b]: [f64; 2]) -> Local {
    let local = operation.at(a, b);
    let is_sound = a.is_finite() && b.is_finite() && local.value.is_finite();
    if is_sound { local } else { Local { value: f64::NAN, slopes: [f64::NAN; 2] } }
}

impl Graph {
    /// Every node's value when one node has another. `given` must have every input.
    pub fn values_with(&self, given: &Values, node: usize, value: f64) -> Vec<f64> {
        forward(self, given, Some((node, value))).0
    }
}

impl Node {
    /// The values of its arguments, and 0 for one that it does not have.
    pub fn arguments_in(&self, values: &[f64]) -> [f64; 2] {
        [0, 1].map(|place| self.arguments().get(place).map_or(0.0, |&argument| values[argument]))
    }
}
