//! The batch's cost against the chosen parameter, with the slope there and the step that follows from it.

use serde::Serialize;

use super::affordable;
use super::window::{around, holding, spread};
use crate::explain::{Display, PlaneWindow, RowTrace};
use crate::network::formula::Term;

const USUAL_RANGE: (f64, f64) = (-2.0, 2.0);

/// Points are (value, cost), with the other parameters held still.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Tangent {
    pub window: PlaneWindow,
    pub curve: Vec<(f64, f64)>,
    pub parameter: Term,
    pub slope: Term,
    /// Whether the cost is simply the error of the row on screen.
    pub is_error: bool,
    pub here: (f64, f64),
    /// None if the update would overflow.
    pub stepped: Option<(f64, f64)>,
}

/// `held` keeps the axes still while the point is dragged.
pub fn tangent(trace: &RowTrace, display: &Display, held: Option<PlaneWindow>) -> Tangent {
    let RowTrace { snapshot, chosen, .. } = *trace;
    let setup = snapshot.setup();
    let point = |value: f64| {
        let mut parameters = snapshot.before.parameters().to_vec();
        parameters[chosen.index(trace.network)] = trace.naming.sign(chosen.into()) * value;
        (value, setup.objective.cost(&parameters, snapshot.batch()))
    };
    let parameter = trace.term(chosen.into());
    let here = (parameter.value, snapshot.cost());
    let asked = display.ranges.as_ref().map_or(USUAL_RANGE, |ranges| ranges[0]);
    let across = held.map_or_else(|| holding(asked, here.0), PlaneWindow::across);
    let curve: Vec<_> = spread(across, affordable(setup.work_per_update(), 9, 121)).map(point).collect();
    let (_, top) = around(curve.iter().map(|point| point.1).chain([0.0, here.1]), 0.04);
    Tangent {
        window: held.unwrap_or(PlaneWindow::of(across, (0.0, top))),
        curve,
        parameter,
        slope: trace.gradient(chosen),
        is_error: trace.decides_update(),
        here,
        stepped: trace.new_value(chosen).map(|new| point(new.value)),
    }
}
