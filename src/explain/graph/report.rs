//! All that the screen shows of a graph.

use serde::Serialize;

use super::network::{NetworkSource, as_example};
use super::trace::Use;
use super::{Example, GraphTrace};
use crate::Error;
use crate::explain::{Comparison, RowTrace};
use crate::graph::{Graph, Kind};
use crate::network::formula::{Equation, Formula, Term};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct GraphReport {
    /// Each comes after those that it is made from.
    pub nodes: Vec<NodeReport>,
    pub result: usize,
    /// The nodes that Step visits on the way forward, and then on the way back.
    pub forward: Vec<usize>,
    pub backward: Vec<usize>,
    /// What a gradient step would do.
    pub steps: Vec<Equation>,
    /// Why the draft cannot be read.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Problem | null"))]
    pub refusal: Option<Error>,
    pub fault: Option<NodeFault>,
    /// The example that this is.
    pub example: Option<String>,
    /// There while this is still the graph that was made from the network.
    pub network: Option<NetworkSource>,
    /// The example's published figures, or the network's, beside the graph's.
    pub comparisons: Vec<Comparison>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct NodeReport {
    pub node: usize,
    pub value: Term,
    /// How it is made from other nodes, unless it is given.
    pub formula: Option<Formula>,
    /// The name of an input.
    pub input: Option<String>,
    pub derivative: Term,
    /// The derivative as a sum: for each use, what comes back times the local derivative.
    pub chain: Formula,
    pub uses: Vec<Use>,
    pub leads_to_result: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct NodeFault {
    pub node: usize,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Problem"))]
    pub error: Error,
}

/// `update` is the one on screen in the lab's network.
pub fn report(trace: &GraphTrace, update: &RowTrace) -> GraphReport {
    let of_network = trace.notes.is_of_network.then(|| as_example(update).ok()).flatten();
    let of_network = of_network.filter(|(example, _)| example.is_shown_in(trace));
    let example = Example::shown_in(trace);
    let source = of_network.as_ref().map(|(example, _)| example).or(example);
    GraphReport {
        nodes: trace.nodes().map(|node| node_report(trace, node)).collect(),
        result: trace.graph.result(),
        forward: trace.forward_order().collect(),
        backward: trace.backward_order().collect(),
        steps: trace.parameters().map(|(node, _)| trace.step_equation(node)).collect(),
        refusal: trace.notes.draft.as_ref().and_then(|draft| Graph::parse(draft).err()).map(|error| *error),
        fault: fault(trace),
        example: example.map(|example| example.name.clone()),
        comparisons: source
            .filter(|_| trace.passes.fault.is_none())
            .map_or(Vec::new(), |source| source.comparisons(trace)),
        network: of_network.map(|(_, source)| source),
    }
}

fn node_report(trace: &GraphTrace, node: usize) -> NodeReport {
    let own = &trace.graph.nodes[node];
    NodeReport {
        node,
        value: trace.term(node),
        formula: trace.value_equation(node).map(|equation| equation.right),
        input: own.name.clone().filter(|_| own.kind == Kind::Input),
        derivative: trace.derivative(node),
        chain: trace.chain(node, |local| local.left.into()),
        uses: trace.uses(node),
        leads_to_result: trace.leads_to_result[node],
    }
}

/// The node is named by the symbol that it has on screen.
fn fault(trace: &GraphTrace) -> Option<NodeFault> {
    let fault = trace.passes.fault.clone()?;
    let mut error = *fault.error;
    if let Error::Arithmetic { name, .. } = &mut error {
        *name = Some(trace.term(fault.node).symbol.replace(['_', '^'], ""));
    }
    Some(NodeFault { node: fault.node, error })
}
