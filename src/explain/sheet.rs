//! Everything that the page writes out about one update.

use serde::Serialize;

use super::chain::Chain;
use super::matrices;
use super::update::{Average, Trace};
use super::working::{Working, bias, weight};
use crate::Trainer;
use crate::network::Network;
use crate::network::formula::{Equation, Term, kept_terms};
use crate::train::Moment;
use crate::train::config::{Look, Notation, Parameter, Spot};

/// A network of up to this many parameters is written out whole. Of a larger one, the sheet has
/// what lies along the chosen parameter's largest path.
const WHOLE: usize = 40;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    /// Which update this is, from 1.
    pub update: u32,
    /// The row of data whose numbers these are.
    pub row: usize,
    /// As the user knows it.
    pub row_number: usize,
    pub in_batch: bool,
    pub batch_rows: usize,
    /// The batch's cost before the update, and after it.
    pub cost: (f64, Option<f64>),
    /// Every number of the network, when it is written out whole.
    pub network: Option<NetworkSheet>,
    pub forward: Vec<Equation>,
    pub error: Equation,
    pub hubs: Vec<Equation>,
    pub parameters: Vec<ParameterLine>,
    pub chosen: Chosen,
    /// In matrix notation: the forward equations, and the backward ones.
    pub matrices: Option<[Vec<Equation>; 2]>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NetworkSheet {
    pub inputs: Vec<Term>,
    pub layers: Vec<LayerSheet>,
    pub targets: Vec<Term>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LayerSheet {
    /// Empty for a linear output, whose a is its z.
    pub z: Vec<Term>,
    pub a: Vec<Term>,
    pub hubs: Vec<Term>,
    pub weights: Vec<Vec<Term>>,
    pub biases: Vec<Term>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ParameterLine {
    pub before: Term,
    /// This row's: one hub times one input.
    pub derivative: Equation,
    /// The one that the update uses, if that is not this row's.
    pub gradient: Option<Term>,
    pub after: Option<Term>,
    /// How the new value is found. Only a worked sheet has it.
    pub rule: Vec<Equation>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Chosen {
    pub parameter: Term,
    pub chain: Chain,
    pub average: Option<Average>,
    pub rule: Vec<Equation>,
}

pub fn is_whole(network: &Network) -> bool {
    network.parameter_count() <= WHOLE
}

/// The parameter that the look asks for, or else the first weight.
pub fn chosen_in(look: &Look, network: &Network) -> Parameter {
    match look.chosen {
        Some(spot @ Spot::Parameter(parameter)) if spot.is_in(network) => parameter,
        _ => Parameter { layer: 0, sum: 0, input: Some(0) },
    }
}

impl Trainer {
    /// Where the update on screen starts: the last one, or in practice and at update 0 the coming one.
    pub fn shown(&self) -> Moment {
        self.previous().filter(|_| self.look().practice != Some(true)).unwrap_or_else(|| self.now().clone())
    }

    pub fn sheet(&self) -> Sheet {
        Sheet::new(&self.shown(), self.look(), false)
    }

    /// The same, with every parameter's update written out.
    pub fn worked_sheet(&self) -> Sheet {
        Sheet::new(&self.shown(), self.look(), true)
    }
}

impl Sheet {
    pub fn new(moment: &Moment, look: &Look, is_worked: bool) -> Self {
        let trace = Trace::new(moment);
        let working = Working::new(moment, look, look.row.unwrap_or(trace.batch.ids[0]));
        let (network, parameter) = (working.network, chosen_in(look, working.network));
        let chain = working.chain(parameter);
        let sums_in = |layer: usize| match layer.checked_sub(parameter.layer) {
            _ if is_whole(network) => (0..network.layers[layer].sums).collect(),
            Some(place) => vec![chain.paths[0].sums[place]],
            None => Vec::new(),
        };
        let sums: Vec<Vec<usize>> = (0..network.layers.len()).map(sums_in).collect();
        let (inputs, targets) = (trace.batch.inputs.view(), trace.batch.targets.view());
        Self {
            update: moment.state.step + 1,
            row: working.row,
            row_number: moment.setup.data.source.number(working.row),
            in_batch: trace.batch.ids.contains(&working.row),
            batch_rows: trace.batch.ids.len(),
            cost: (
                trace.cost,
                trace.after.as_ref().map(|after| moment.setup.cost(&after.parameters, inputs, targets)),
            ),
            network: is_whole(network).then(|| network_sheet(&working)),
            forward: forward(&working, &sums, parameter),
            error: working.error_equation(),
            hubs: sums
                .iter()
                .enumerate()
                .rev()
                .flat_map(|(l, sums)| sums.iter().map(move |&sum| (l, sum)))
                .map(|(l, sum)| working.hub_equation(l, sum))
                .collect(),
            parameters: listed(&working, parameter)
                .into_iter()
                .map(|parameter| line(&working, &trace, parameter, is_worked))
                .collect(),
            matrices: (working.naming.notation == Notation::Matrix)
                .then(|| matrices::equations(&working, &trace)),
            chosen: Chosen {
                parameter: working.term(Spot::Parameter(parameter)),
                chain,
                average: (!trace.is_only(&working)).then(|| trace.average(&working, parameter)),
                rule: trace.rule(&working, parameter),
            },
        }
    }
}

fn forward(working: &Working, sums: &[Vec<usize>], chosen: Parameter) -> Vec<Equation> {
    let mut equations = Vec::new();
    for (layer, sums) in sums.iter().enumerate() {
        for (place, &sum) in sums.iter().enumerate() {
            equations.push(working.sum_equation(layer, sum, chosen.input.filter(|_| layer == chosen.layer)));
            let unit = working.unit(layer, sum);
            let ends_unit = sums.get(place + 1).is_none_or(|&next| working.unit(layer, next) != unit);
            if ends_unit && !working.naming.is_merged(layer) {
                equations.push(working.activation_equation(layer, unit));
            }
        }
    }
    equations
}

/// All the parameters, or those of the chosen one's unit that have the largest derivatives.
fn listed(working: &Working, chosen: Parameter) -> Vec<Parameter> {
    if is_whole(working.network) {
        return Parameter::all(working.network).collect();
    }
    let all: Vec<Parameter> = Parameter::of_sum(working.network, chosen.layer, chosen.sum).collect();
    let values: Vec<f64> = all.iter().map(|&parameter| working.derivative(parameter).value).collect();
    kept_terms(&values, all.iter().position(|&parameter| parameter == chosen))
        .into_iter()
        .map(|place| all[place])
        .collect()
}

fn line(working: &Working, trace: &Trace, parameter: Parameter, is_worked: bool) -> ParameterLine {
    ParameterLine {
        before: working.term(Spot::Parameter(parameter)),
        derivative: working.derivative_equation(parameter),
        gradient: (!trace.is_only(working)).then(|| trace.gradient(working, parameter)),
        after: trace.new_value(working, parameter),
        rule: if is_worked { trace.rule(working, parameter) } else { Vec::new() },
    }
}

fn network_sheet(working: &Working) -> NetworkSheet {
    let terms =
        |count: usize, spot: &dyn Fn(usize) -> Spot| (0..count).map(|i| working.term(spot(i))).collect();
    let layers = working.network.layers.iter().enumerate().map(|(l, layer)| LayerSheet {
        z: terms(if working.naming.is_merged(l) { 0 } else { layer.sums }, &|sum| Spot::Z(l, sum)),
        a: terms(layer.units, &|unit| Spot::A(l, unit)),
        hubs: terms(layer.sums, &|sum| Spot::Hub(l, sum)),
        weights: (0..layer.sums).map(|sum| terms(layer.inputs, &|input| weight(l, sum, input))).collect(),
        biases: terms(layer.sums, &|sum| bias(l, sum)),
    });
    NetworkSheet {
        inputs: terms(working.network.inputs(), &Spot::Input),
        layers: layers.collect(),
        targets: terms(working.network.output().units, &Spot::Target),
    }
}
