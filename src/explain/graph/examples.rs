//! The formulas in the Examples menu. They are data, in `examples.json`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::{GraphInput, GraphNotes, GraphTrace};
use crate::Result;
use crate::explain::Comparison;
use crate::field::Field;
use crate::graph::{Graph, Values};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Example {
    pub name: String,
    pub formula: String,
    pub values: Values,
    /// The names that are parameters.
    pub learn: Vec<String>,
    /// The result as its source prints it.
    pub result: Option<String>,
    /// The derivatives as its source prints them, by name.
    pub derivatives: BTreeMap<String, String>,
}

static EXAMPLES: LazyLock<Vec<Example>> =
    LazyLock::new(|| serde_json::from_str(include_str!("examples.json")).unwrap_or_default());

pub fn example_names() -> Vec<&'static str> {
    EXAMPLES.iter().map(|example| example.name.as_str()).collect()
}

impl Example {
    pub fn named(name: &str) -> Result<&'static Self> {
        let example = EXAMPLES.iter().find(|example| example.name == name);
        example.ok_or_else(|| Field::root("example", &name.into()).refuse_name(&example_names()))
    }

    /// The one that is on screen, however it got there.
    pub(super) fn shown_in(trace: &GraphTrace) -> Option<&'static Self> {
        EXAMPLES.iter().find(|example| example.is_shown_in(trace))
    }

    /// Whether the graph is this one, with these values.
    pub(super) fn is_shown_in(&self, trace: &GraphTrace) -> bool {
        let has_values =
            || trace.graph.inputs().all(|(_, name)| self.values.get(name) == trace.given.get(name));
        has_values() && Graph::parse(&self.formula).is_ok_and(|graph| graph == trace.graph)
    }

    pub fn notes(&self, rate: f64) -> GraphNotes {
        let input = |(name, &value): (&String, &f64)| GraphInput {
            name: name.clone(),
            value,
            given: value,
            is_parameter: self.learn.contains(name),
        };
        let inputs = self.values.iter().map(input).collect();
        GraphNotes { formula: self.formula.clone(), inputs, rate, ..GraphNotes::default() }
    }

    /// Its source's figures beside ours.
    pub(super) fn comparisons(&self, trace: &GraphTrace) -> Vec<Comparison> {
        let result = self.result.iter().map(|published| (trace.term(trace.graph.result()), published));
        let derivatives = trace
            .graph
            .inputs()
            .filter_map(|(node, name)| Some((trace.derivative(node), self.derivatives.get(name)?)));
        result
            .chain(derivatives)
            .map(|(ours, published)| Comparison::new(ours, published.clone(), 1.0))
            .collect()
    }
}
