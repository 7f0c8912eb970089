//! What the homework form is drawn from: a run's numbers, and the symbols of a network that may not exist yet.

use serde::{Deserialize, Serialize};

use super::display::Notation;
use super::naming::Naming;
use super::{Display, RowTrace};
use crate::limits::Limit;
use crate::math::Matrix;
use crate::network::{LayerParameters, LayerSpec, Network, Quantity};
use crate::train::RunState;
use crate::train::config::Data;

/// The numbers that a form is filled with. Biases have the engine's sign.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct FormNumbers {
    /// Those that the update on screen begins with. Empty if the form cannot hold so many.
    pub shown: Vec<LayerParameters>,
    /// Those that the run began with, if it had this shape.
    pub start: Option<Vec<LayerParameters>>,
    /// Otherwise the data stays out of the form, and there is only the row on screen, as the network sees it.
    pub has_all_rows: bool,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
    pub inputs: Matrix,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
    pub targets: Matrix,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FormShape {
    pub inputs: usize,
    pub layers: Vec<LayerSpec>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct FormSymbols {
    pub notation: Notation,
    pub notations: Vec<Notation>,
    /// What a bias is multiplied by to be shown: −1 where it is a threshold.
    pub bias_sign: f64,
    pub rate: String,
    pub inputs: Vec<String>,
    pub targets: Vec<String>,
    pub parameter_count: usize,
    /// Empty if the form cannot hold so many parameters.
    pub layers: Vec<ParameterSymbols>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ParameterSymbols {
    pub weights: Vec<Vec<String>>,
    pub biases: Vec<String>,
}

fn has_grids(network: &Network) -> bool {
    network.parameter_count() as f64 <= Limit::FormParameters.most()
}

pub fn form_numbers(trace: &RowTrace, start: &RunState) -> FormNumbers {
    let network = trace.network;
    let by_layer =
        |state: &RunState| if has_grids(network) { network.by_layer(state.parameters()) } else { Vec::new() };
    let one_row = |count: usize, quantity: fn(usize) -> Quantity| {
        Matrix::from_values(count, (0..count).map(|place| trace.value(quantity(place))).collect())
    };
    let setup = trace.snapshot.setup();
    let (has_all_rows, inputs, targets) = match &setup.origin {
        Data::Given { inputs, targets } if setup.data.size() as f64 <= Limit::FormCells.most() => {
            (true, Matrix::clone(inputs), Matrix::clone(targets))
        }
        _ => (
            false,
            one_row(network.inputs(), |input| Quantity::Input { input }),
            one_row(network.output().units, |output| Quantity::Target { output }),
        ),
    };
    FormNumbers {
        shown: by_layer(&trace.snapshot.before),
        start: start.network().same_shape(network).then(|| by_layer(start)),
        has_all_rows,
        inputs,
        targets,
    }
}

/// `shape` has at least one layer.
pub fn form_symbols(shape: &FormShape, display: &Display) -> FormSymbols {
    let network = Network::new(shape.inputs, &shape.layers);
    let naming = Naming::new(display, &network);
    let list = |count: usize, quantity: &dyn Fn(usize) -> Quantity| -> Vec<String> {
        (0..count).map(|place| naming.symbol(quantity(place))).collect()
    };
    let of_layer = |layer: usize| {
        let shape = &network.layers[layer];
        let into = |sum| list(shape.inputs, &|input| Quantity::weight(layer, sum, input));
        ParameterSymbols {
            weights: (0..shape.sums).map(into).collect(),
            biases: list(shape.bias_count, &|sum| Quantity::bias(layer, sum)),
        }
    };
    FormSymbols {
        notation: naming.notation,
        notations: display.notations(&network),
        bias_sign: naming.sign(Quantity::bias(0, 0)),
        rate: naming.rate(),
        inputs: list(network.inputs(), &|input| Quantity::Input { input }),
        targets: list(network.output().units, &|output| Quantity::Target { output }),
        parameter_count: network.parameter_count(),
        layers: (0..network.layers.len()).filter(|_| has_grids(&network)).map(of_layer).collect(),
    }
}
