//! All that a lab holds of a graph.

use serde::{Deserialize, Serialize};

use crate::graph::Values;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct GraphNotes {
    /// The last text that could be read.
    pub formula: String,
    /// What has been typed since, while it cannot be read.
    pub draft: Option<String>,
    /// Oldest first. One that the formula has stopped using stays, in case it is typed again.
    pub inputs: Vec<GraphInput>,
    pub rate: f64,
    /// How many gradient steps have been taken.
    pub updates: u32,
    /// The result before the last of them, until something else changes.
    pub result_before: Option<f64>,
    /// How many nodes have been visited, forward and then backward. It may be more than there are.
    pub position: u32,
    /// The node that was asked about. Otherwise it is the last one visited.
    pub chosen: Option<usize>,
    pub answers: Vec<GraphAnswer>,
    /// Whether it was made from the lab's network, which the student can then go back to.
    pub is_of_network: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct GraphInput {
    pub name: String,
    pub value: f64,
    /// Its value before any gradient step moved it.
    pub given: f64,
    pub is_parameter: bool,
}

/// What a student typed in practice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct GraphAnswer {
    /// Names the graph, the update and the number, so that an answer never appears under another.
    pub line: String,
    pub text: String,
}

impl GraphNotes {
    pub fn values(&self) -> Values {
        self.inputs.iter().map(|input| (input.name.clone(), input.value)).collect()
    }

    pub fn input(&self, name: &str) -> Option<&GraphInput> {
        self.inputs.iter().find(|input| input.name == name)
    }

    pub fn give(&mut self, name: &str, value: f64) {
        let is_parameter = self.input(name).is_some_and(|input| input.is_parameter);
        self.inputs.retain(|input| input.name != name);
        self.inputs.push(GraphInput { name: name.into(), value, given: value, is_parameter });
    }
}
