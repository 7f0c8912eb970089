//! A remedy starts the run again with some changes. The request is made from the list that the button reads out.

use serde::Serialize;

use crate::data::Scale;
use crate::network::{Activation, Init, LayerSpec, Loss};
use crate::train::config::{RunRequest, Settings};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "RemedyChange"))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Change {
    Rate {
        rate: f64,
    },
    StandardInputs,
    /// Random starting weights, scaled to each layer's number of inputs.
    SmallWeights,
    Seed {
        seed: u32,
    },
    /// In every hidden layer that has `from`.
    HiddenActivation {
        from: Activation,
        to: Activation,
    },
    OutputActivation {
        to: Activation,
    },
    Loss {
        loss: Loss,
    },
    L1 {
        l1: f64,
    },
    L2 {
        l2: f64,
    },
    /// One number for each hidden layer.
    HiddenUnits {
        units: Vec<usize>,
    },
    /// For a network that has none.
    HiddenLayer {
        units: usize,
        activation: Activation,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Remedy {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "RemedyChange[]"))]
    pub changes: Vec<Change>,
    /// The same changes, as the edit to make after a reset.
    pub request: RunRequest,
}

impl Remedy {
    pub(super) fn new(changes: &[Change], settings: &Settings) -> Self {
        let mut request = RunRequest::default();
        let mut hidden = settings.layers.clone();
        let mut output = hidden.remove(hidden.len() - 1);
        for change in changes {
            match *change {
                Change::Rate { rate } => request.rate = Some(rate),
                Change::StandardInputs => request.scale = Some(Scale::Standard),
                Change::SmallWeights => request.init = Some(Init::Scaled),
                Change::Seed { seed } => request.seed = Some(seed),
                Change::HiddenActivation { from, to } => {
                    for layer in hidden.iter_mut().filter(|layer| layer.activation == from) {
                        layer.activation = to;
                    }
                }
                Change::OutputActivation { to } => output.activation = to,
                Change::Loss { loss } => request.loss = Some(loss),
                Change::L1 { l1 } => request.l1 = Some(l1),
                Change::L2 { l2 } => request.l2 = Some(l2),
                Change::HiddenUnits { ref units } => {
                    for (layer, &units) in hidden.iter_mut().zip(units) {
                        layer.units = units;
                    }
                }
                Change::HiddenLayer { units, activation } => {
                    let mut layer = output;
                    layer.units = units;
                    layer.activation = activation;
                    hidden.push(layer);
                }
            }
        }
        let layers: Vec<LayerSpec> = hidden.into_iter().chain([output]).collect();
        request.layers = (layers != settings.layers).then_some(layers);
        Self { changes: changes.to_vec(), request }
    }
}

/// To one significant digit, and exactly the number that those digits spell.
pub(super) fn round(number: f64) -> f64 {
    if number < 1e-20 {
        return 0.0;
    }
    let exponent = number.log10().floor() as i32;
    let power = 10f64.powi(exponent.abs());
    if exponent < 0 { (number * power).round() / power } else { (number / power).round() * power }
}
