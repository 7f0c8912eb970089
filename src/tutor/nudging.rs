//! Two ways to the same derivatives, each really taken and its passes counted: nudging, and going backward.

use serde::Serialize;

use super::probe::{Agreement, Probe, probe};
use crate::explain::RowTrace;
use crate::network::backprop::backpropagate;
use crate::network::formula::Term;
use crate::network::{BatchSum, Parameter};

const NUDGE: f64 = 1e-5;
/// Nudging stops after about this many multiplications.
const WORK: f64 = 1e7;
/// This many of the nudged parameters are listed, evenly spread.
const LISTED: usize = 12;

/// A pass takes the whole batch through the network once.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Nudging {
    pub nudge: f64,
    /// The batch's, with nothing nudged.
    pub cost: f64,
    /// The forward passes that nudging made.
    pub nudging_passes: usize,
    /// The parameters that there was no time for. Each would take one more pass.
    pub not_nudged: usize,
    /// The times that backpropagation went forward and then backward.
    pub round_trips: usize,
    pub lines: Vec<NudgedLine>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct NudgedLine {
    /// From backpropagation.
    pub gradient: Term,
    /// (the cost with this parameter nudged − the cost) / the nudge
    pub measured: f64,
    pub agreement: Agreement,
}

pub fn nudging(trace: &RowTrace) -> Nudging {
    let setup = trace.snapshot.setup();
    let count = trace.network.parameter_count();
    let stride = count.div_ceil(((WORK / setup.work_per_update()) as usize).max(1));
    let mut nudging_passes = 0;
    let mut pass = |parameter: Parameter, nudge: f64| {
        nudging_passes += 1;
        probe(trace, parameter, trace.term(parameter.into()).value + nudge)
    };
    let plain = pass(Parameter::FIRST, 0.0);
    let nudged = Parameter::all(trace.network).step_by(stride);
    let all: Vec<_> =
        nudged.map(|parameter| line(trace, parameter, &plain, &pass(parameter, NUDGE))).collect();
    Nudging {
        nudge: NUDGE,
        cost: plain.cost,
        nudging_passes,
        not_nudged: count - all.len(),
        round_trips: round_trips(trace),
        lines: all.iter().step_by(all.len().div_ceil(LISTED)).cloned().collect(),
    }
}

/// The rows that go forward and back for the whole gradient, in batches.
fn round_trips(trace: &RowTrace) -> usize {
    let batch = trace.snapshot.batch();
    let mut sum = BatchSum::new(trace.network);
    while let Some(rows) = sum.next_rows(batch) {
        backpropagate(&trace.snapshot.setup().objective, trace.snapshot.before.parameters(), rows, &mut sum);
    }
    sum.rows / batch.rows()
}

fn line(trace: &RowTrace, parameter: Parameter, plain: &Probe, nudged: &Probe) -> NudgedLine {
    let gradient = trace.gradient(parameter);
    let measured = (nudged.cost - plain.cost) / NUDGE;
    // A nudge to one side is out by about half the nudge times the curvature.
    let tolerance = 1e-2 * gradient.value.abs() + 1e-4 * (1.0 + plain.cost);
    let agreement = if (measured - gradient.value).abs() <= tolerance {
        Agreement::Agrees
    } else if plain.sides != nudged.sides {
        Agreement::Kink
    } else {
        Agreement::Differs
    };
    NudgedLine { gradient, measured, agreement }
}
