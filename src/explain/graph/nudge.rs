//! A derivative checked with no calculus: raise one node a little, and see how far the result moves.

use serde::Serialize;

use super::GraphTrace;
use crate::graph::Kind;

/// The nudges that are tried are 10⁻³, 10⁻⁴ and so on, until one is small enough for the curve.
const DECIMALS: std::ops::RangeInclusive<i32> = 3..=8;
/// The share by which a measured slope may differ and still agree.
const NEAR: f64 = 0.01;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Nudge {
    pub size: f64,
    /// The result before and after.
    pub before: f64,
    pub after: f64,
    pub slope: f64,
    /// With this many decimals in `before` and `after`, their difference keeps the digits of the slope.
    pub decimals: i32,
    pub outcome: NudgeOutcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum NudgeOutcome {
    Agrees,
    /// The nudge goes round a corner, or over a jump.
    Kink,
    /// The curve bends too sharply, or the numbers are too large, for a nudge to measure.
    TooCoarse,
}

/// None if the node has no derivative, or if no nudge leaves the result a number.
pub fn nudge(trace: &GraphTrace, node: usize) -> Option<Nudge> {
    trace.backward_order().find(|&reached| reached == node)?;
    let mut nudges = DECIMALS.filter_map(|decimals| nudge_by(trace, node, decimals));
    let agrees = |nudge: &Nudge| nudge.outcome == NudgeOutcome::Agrees;
    nudges.clone().find(agrees).or_else(|| nudges.next())
}

fn nudge_by(trace: &GraphTrace, node: usize, decimals: i32) -> Option<Nudge> {
    let size = 1.0 / 10f64.powi(decimals);
    let values = &trace.passes.values;
    let nudged = trace.graph.values_with(&trace.given, node, values[node] + size);
    let before = values[trace.graph.result()];
    let after = nudged[trace.graph.result()];
    let slope = (after - before) / size;
    let derivative = trace.passes.gradients[node];
    // At the bottom of a bowl the derivative is 0, and no share of it is enough.
    let tolerance = NEAR * if derivative == 0.0 { 1.0 } else { derivative.abs() };
    let outcome = if (slope - derivative).abs() <= tolerance {
        NudgeOutcome::Agrees
    } else if crosses_kink(trace, &nudged) {
        NudgeOutcome::Kink
    } else {
        NudgeOutcome::TooCoarse
    };
    let leading_zeros = if slope == 0.0 { 0 } else { (-slope.abs().log10().floor()).clamp(0.0, 4.0) as i32 };
    let decimals = decimals + leading_zeros + 3;
    slope.is_finite().then_some(Nudge { size, before, after, slope, decimals, outcome })
}

fn crosses_kink(trace: &GraphTrace, nudged: &[f64]) -> bool {
    trace.graph.nodes.iter().any(|node| {
        let Kind::Operation(operation, _) = node.kind else { return false };
        let side = |[a, b]: [f64; 2]| operation.side(a, b);
        side(node.arguments_in(&trace.passes.values)) != side(node.arguments_in(nudged))
    })
}
