//! What a derivative means: the slope of the cost along one parameter.

use serde::Serialize;

use super::probe::{affordable_passes, probe};
use crate::explain::RowTrace;

const SLICE_POINTS: usize = 60;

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
