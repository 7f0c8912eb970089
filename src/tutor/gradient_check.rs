//! Each derivative beside its central difference.

use serde::Serialize;

use super::probe::{Agreement, affordable_passes, probe};
use crate::explain::RowTrace;
use crate::network::Parameter;
use crate::network::formula::Term;

/// At most this many parameters are checked, and fewer if there is no time for so many.
const CHECKED: usize = 40;
/// The nudge of a central difference.
const NUDGE: f64 = 1e-5;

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
