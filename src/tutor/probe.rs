//! The batch's cost with one parameter moved, which is how a slope is measured.

use serde::Serialize;

use crate::explain::RowTrace;
use crate::network::Parameter;

/// About this many multiplications go into one set of measurements.
const WORK: f64 = 3e7;

/// How a measured slope stands to the derivative.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum Agreement {
    Agrees,
    /// The nudge crosses a corner, where there is no one slope to measure.
    Kink,
    Differs,
}

pub(super) struct Probe {
    pub cost: f64,
    /// Which side of its kink every sum is on.
    pub sides: Vec<bool>,
}

/// The batch with one parameter, as the notation shows it, set to `value`.
pub(super) fn probe(trace: &RowTrace, parameter: Parameter, value: f64) -> Probe {
    let objective = &trace.snapshot.setup().objective;
    let mut parameters = trace.snapshot.before.parameters().to_vec();
    parameters[parameter.index(trace.network)] = trace.naming.sign(parameter.into()) * value;
    let mut sides = vec![objective.l1 > 0.0 && parameter.input.is_some() && value > 0.0];
    let cost = objective.visit_cost(&parameters, trace.snapshot.batch(), &mut |_, pass| {
        for (layer, values) in trace.network.layers.iter().zip(&pass.layers) {
            let Some(side) = layer.activation.definition().side else { continue };
            for z in (0..values.z.rows()).map(|row| values.z.row(row)) {
                sides.extend((0..z.len()).map(|sum| side(z, sum)));
            }
        }
    });
    Probe { cost, sides }
}

/// How many passes over the batch there is time for.
pub(super) fn affordable_passes(trace: &RowTrace) -> usize {
    (WORK / trace.snapshot.setup().work_per_update()) as usize
}
