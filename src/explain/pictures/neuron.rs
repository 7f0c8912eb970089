//! The activation of the chosen parameter's unit, and its slope, around the z that the row on screen gives it.

use serde::Serialize;

use super::window::{around, holding, spread};
use crate::explain::{PlaneWindow, RowTrace};
use crate::network::formula::{Equation, Term};
use crate::network::{Activation, Parameter};

const USUAL_RANGE: (f64, f64) = (-6.0, 6.0);
const POINTS: usize = 241;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Neuron {
    pub window: PlaneWindow,
    pub activation: Activation,
    pub outputs: Vec<(f64, f64)>,
    pub slopes: Vec<(f64, f64)>,
    pub z: Term,
    pub a: Term,
    pub slope: Equation,
    pub bias: Option<Term>,
    /// What the bias must change by for z to grow by 1: a threshold is subtracted.
    pub bias_sign: f64,
}

/// None for a unit that has no curve of one z. `held` keeps the axes still while z is dragged.
pub fn neuron(trace: &RowTrace, held: Option<PlaneWindow>) -> Option<Neuron> {
    let Parameter { layer, sum, .. } = trace.chosen;
    let activation = trace.activation(layer);
    if activation.pieces() > 1 || activation.mixes_units() || trace.naming.is_merged(layer) {
        return None;
    }
    let z = trace.z_term(layer, sum);
    let across = held.map_or_else(|| holding(USUAL_RANGE, z.value), PlaneWindow::across);
    let outputs: Vec<_> = spread(across, POINTS).map(|z| (z, activation.at(z))).collect();
    let slopes: Vec<_> = outputs.iter().map(|&(z, a)| (z, activation.slope(&[z], &[a], 0))).collect();
    let heights = outputs.iter().chain(&slopes).map(|point| point.1);
    let bias = Parameter::bias_of(trace.network, layer, sum);
    Some(Neuron {
        window: held.unwrap_or(PlaneWindow::of(across, around(heights, 0.06))),
        activation,
        outputs,
        slopes,
        z,
        a: trace.a_term(layer, sum),
        slope: trace.slope_equation(layer, sum),
        bias: bias.map(|bias| trace.term(bias.into())),
        bias_sign: bias.map_or(1.0, |bias| trace.naming.sign(bias.into())),
    })
}
