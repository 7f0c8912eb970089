//! What a derivative means: the slope of the cost along one parameter, which can also be measured.

use serde::Serialize;

use crate::explain::RowTrace;
use crate::network::Parameter;
use crate::network::formula::Term;

const SLICE_POINTS: usize = 60;
/// At most this many parameters are checked, and fewer when that would take more than `WORK`.
const CHECKED: usize = 40;
const WORK: f64 = 3e7;
/// The nudge of a central difference.
const NUDGE: f64 = 1e-5;

/// The batch's cost along the chosen parameter. Points are (value, cost).
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Slice {
    pub curve: Vec<(f64, f64)>,
    pub tangent: [(f64, f64); 2],
    pub here: (f64, f64),
    /// Where the update takes this parameter, with the others held still.
    pub stepped: (f64, f64),
    /// Where the student has dragged it; until then, the same as `stepped`.
    pub moved: (f64, f64),
    /// From `here` to `moved`: the change in the parameter.
    pub shift: f64,
    /// The change in the cost that the tangent predicts.
    pub predicted_change: f64,
    pub true_change: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum Agreement {
    Agrees,
    /// The nudge crosses a corner, where there is no one slope to measure.
    Kink,
    Differs,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct GradientCheck {
    pub lines: Vec<CheckedGradient>,
    /// The forward passes that these differences took.
    pub passes: usize,
    pub passes_for_all: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct CheckedGradient {
    pub gradient: Term,
    /// The central difference.
    pub measured: f64,
    pub agreement: Agreement,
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
fn affordable_passes(trace: &RowTrace) -> usize {
    (WORK / trace.snapshot.setup().work_per_update()) as usize
}

pub fn slice(trace: &RowTrace, moved_to: Option<f64>) -> Slice {
    let parameter = trace.chosen;
    let value = trace.term(parameter.into()).value;
    let slope = trace.gradient(parameter).value;
    let stepped = trace.new_value(parameter).map_or(value, |new| new.value);
    let moved = moved_to.unwrap_or(stepped);
    let cost_at = |value: f64| probe(trace, parameter, value).cost;
    let point = |value: f64| (value, cost_at(value));
    let cost = cost_at(value);
    let moved_cost = cost_at(moved);
    let reach = (1.5 * (stepped - value).abs()).max(1.5);
    let points = affordable_passes(trace).clamp(8, SLICE_POINTS);
    Slice {
        curve: (0..=points).map(|i| point(value + reach * (2.0 * i as f64 / points as f64 - 1.0))).collect(),
        tangent: [-reach / 2.0, reach / 2.0].map(|shift| (value + shift, cost + slope * shift)),
        here: (value, cost),
        stepped: point(stepped),
        moved: (moved, moved_cost),
        shift: moved - value,
        predicted_change: slope * (moved - value),
        true_change: moved_cost - cost,
    }
}

pub fn gradient_check(trace: &RowTrace) -> GradientCheck {
    let count = trace.network.parameter_count();
    let stride = count.div_ceil(affordable_passes(trace).clamp(4, CHECKED));
    let lines: Vec<_> =
        Parameter::all(trace.network).step_by(stride).map(|parameter| check(trace, parameter)).collect();
    GradientCheck { passes: 2 * lines.len(), passes_for_all: 2 * count, lines }
}

fn check(trace: &RowTrace, parameter: Parameter) -> CheckedGradient {
    let value = trace.term(parameter.into()).value;
    let gradient = trace.gradient(parameter);
    let nudge = NUDGE * value.abs().max(1.0);
    let below = probe(trace, parameter, value - nudge);
    let above = probe(trace, parameter, value + nudge);
    let measured = (above.cost - below.cost) / (2.0 * nudge);
    let tolerance = 1e-4 * gradient.value.abs() + 1e-8 * (1.0 + trace.snapshot.cost());
    let agreement = if below.sides != above.sides {
        Agreement::Kink
    } else if (measured - gradient.value).abs() <= tolerance {
        Agreement::Agrees
    } else {
        Agreement::Differs
    };
    CheckedGradient { gradient, measured, agreement }
}
