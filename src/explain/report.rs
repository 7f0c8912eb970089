//! Everything that the page writes out about one update.
//!
//! Of a network that is not small, it has what lies along the chosen parameter's largest path.

use serde::Serialize;

use super::display::Notation;
use super::matrices::{self, MatrixEquations};
use super::{Average, Chain, RowTrace, is_small};
use crate::network::formula::{Equation, Term, kept_terms};
use crate::network::{Parameter, Quantity};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct UpdateReport {
    /// Which update this is, from 1.
    pub update: u32,
    /// The row of data whose numbers these are.
    pub row: usize,
    /// As the user knows it.
    pub row_number: usize,
    pub in_batch: bool,
    pub batch_rows: usize,
    /// The batch's, before the update.
    pub cost: f64,
    /// None if the update would overflow.
    pub cost_after: Option<f64>,
    /// Every number of a small network.
    pub network: Option<NetworkTerms>,
    pub forward: Vec<Equation>,
    pub error: Equation,
    pub hubs: Vec<Equation>,
    pub parameters: Vec<ParameterLine>,
    pub chosen: Chosen,
    /// Only in matrix notation.
    pub matrices: Option<MatrixEquations>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct NetworkTerms {
    pub inputs: Vec<Term>,
    pub layers: Vec<LayerTerms>,
    pub targets: Vec<Term>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct LayerTerms {
    /// Empty for a linear output, whose a is its z.
    pub z: Vec<Term>,
    pub a: Vec<Term>,
    pub hubs: Vec<Term>,
    pub weights: Vec<Vec<Term>>,
    /// One for each sum, or one that they share, or none.
    pub biases: Vec<Term>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ParameterLine {
    pub parameter: Parameter,
    pub before: Term,
    /// This row's: one hub times one input.
    pub derivative: Equation,
    /// The one that the update uses, if that is not this row's.
    pub gradient: Option<Term>,
    pub after: Option<Term>,
    /// How the new value is found. Only a worked report has it.
    pub rule: Vec<Equation>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Chosen {
    pub parameter: Parameter,
    pub before: Term,
    pub chain: Chain,
    pub average: Option<Average>,
    pub rule: Vec<Equation>,
}

pub fn report(trace: &RowTrace) -> UpdateReport {
    let snapshot = trace.snapshot;
    let parameter = trace.chosen;
    let chain = trace.chain(parameter);
    let sums = shown_sums(trace, &chain);
    let hubs = trace.network.sums_backward().filter(|(layer, sum)| sums[*layer].contains(sum));
    UpdateReport {
        update: snapshot.number(),
        row: trace.row,
        row_number: snapshot.setup().data.source.number(trace.row),
        in_batch: snapshot.rows().contains(&trace.row),
        batch_rows: snapshot.rows().len(),
        cost: snapshot.cost(),
        cost_after: snapshot.cost_after(),
        network: is_small(trace.network).then(|| network_terms(trace)),
        forward: forward(trace, &sums),
        error: trace.error_equation(),
        hubs: hubs.map(|(layer, sum)| trace.hub_equation(layer, sum)).collect(),
        parameters: listed(trace).into_iter().map(|parameter| line(trace, parameter)).collect(),
        matrices: (trace.naming.notation == Notation::Matrix).then(|| matrices::equations(trace)),
        chosen: Chosen {
            parameter,
            before: trace.term(parameter.into()),
            chain,
            average: (!trace.decides_update()).then(|| trace.average(parameter)),
            rule: trace.rule(parameter),
        },
    }
}

/// The same, with every parameter's update written out.
pub fn worked_report(trace: &RowTrace) -> UpdateReport {
    let mut worked = report(trace);
    for line in &mut worked.parameters {
        line.rule = trace.rule(line.parameter);
    }
    worked
}

/// For each layer, the sums whose formulas are written.
pub(super) fn shown_sums(trace: &RowTrace, chain: &Chain) -> Vec<Vec<usize>> {
    let of_layer = |layer: usize| match layer.checked_sub(trace.chosen.layer) {
        _ if is_small(trace.network) => (0..trace.network.layers[layer].sums).collect(),
        Some(place) => vec![chain.paths[0].sums[place]],
        None => Vec::new(),
    };
    (0..trace.network.layers.len()).map(of_layer).collect()
}

pub(super) fn forward(trace: &RowTrace, sums: &[Vec<usize>]) -> Vec<Equation> {
    let mut equations = Vec::new();
    for (layer, sums) in sums.iter().enumerate() {
        let pinned = trace.chosen.input.filter(|_| layer == trace.chosen.layer);
        for of_unit in sums.chunk_by(|&one, &other| trace.unit(layer, one) == trace.unit(layer, other)) {
            equations.extend(of_unit.iter().map(|&sum| trace.sum_equation(layer, sum, pinned)));
            if !trace.naming.is_merged(layer) {
                equations.push(trace.activation_equation(layer, trace.unit(layer, of_unit[0])));
            }
        }
    }
    equations
}

/// All the parameters, or those of the chosen one's unit that have the largest derivatives.
fn listed(trace: &RowTrace) -> Vec<Parameter> {
    if is_small(trace.network) {
        return Parameter::all(trace.network).collect();
    }
    let all: Vec<Parameter> =
        Parameter::of_sum(trace.network, trace.chosen.layer, trace.chosen.sum).collect();
    let multipliers: Vec<f64> = all.iter().map(|&parameter| trace.multiplier_value(parameter)).collect();
    let chosen = all.iter().position(|&parameter| parameter == trace.chosen);
    kept_terms(&multipliers, chosen).into_iter().map(|place| all[place]).collect()
}

fn line(trace: &RowTrace, parameter: Parameter) -> ParameterLine {
    ParameterLine {
        parameter,
        before: trace.term(parameter.into()),
        derivative: trace.derivative_equation(parameter),
        gradient: (!trace.decides_update()).then(|| trace.gradient(parameter)),
        after: trace.new_value(parameter),
        rule: Vec::new(),
    }
}

pub fn network_terms(trace: &RowTrace) -> NetworkTerms {
    let terms = |count: usize, quantity: &dyn Fn(usize) -> Quantity| {
        (0..count).map(|i| trace.term(quantity(i))).collect()
    };
    let layers = trace.network.layers.iter().enumerate().map(|(layer, shape)| LayerTerms {
        z: terms(if trace.naming.is_merged(layer) { 0 } else { shape.sums }, &|sum| Quantity::Z {
            layer,
            sum,
        }),
        a: terms(shape.units, &|unit| Quantity::A { layer, unit }),
        hubs: terms(shape.sums, &|sum| Quantity::Hub { layer, sum }),
        weights: (0..shape.sums)
            .map(|sum| terms(shape.inputs, &|input| Quantity::weight(layer, sum, input)))
            .collect(),
        biases: terms(shape.bias_count, &|sum| Quantity::bias(layer, sum)),
    });
    NetworkTerms {
        inputs: terms(trace.network.inputs(), &|input| Quantity::Input { input }),
        layers: layers.collect(),
        targets: terms(trace.network.output().units, &|output| Quantity::Target { output }),
    }
}
