//! A run's history as lines to plot. Each passes through the update on screen, and takes its numbers from there.

use serde::{Deserialize, Serialize};

use super::{RowTrace, Subject, is_small};
use crate::network::Parameter;
use crate::train::{Point, Position, RunState, Setup, Snapshot, Trainer};

/// The derivatives are sampled at no more checkpoints than this much work allows.
const TREND_WORK: f64 = 2e6;

/// [x, y]
pub type Xy = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum TimeAxis {
    /// The cost is that of each update's batch.
    Updates,
    /// The cost is that of all the training rows, or between the ends the mean of an epoch's batches.
    Epochs,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Curve {
    /// Up to the update on screen.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[number, number][]"))]
    pub past: Vec<Xy>,
    /// None in a hurry, if it is slow to find.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[number, number] | null"))]
    pub before: Option<Xy>,
    /// The same rows' cost after that update, if it has been made.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[number, number] | null"))]
    pub after: Option<Xy>,
    /// What the timeline holds beyond the present step.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[number, number][]"))]
    pub ahead: Vec<Xy>,
    /// The cost of the test rows after each epoch so far.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[number, number][]"))]
    pub test: Vec<Xy>,
    /// Where the run was edited, after its start and up to the update on screen.
    pub edits: Vec<f64>,
}

/// One parameter's gradient, by the number of the update that used it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Trend {
    pub symbol: String,
    pub parameter: Parameter,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[number, number][]"))]
    pub points: Vec<Xy>,
}

pub fn curve(
    trainer: &Trainer,
    snapshot: &Snapshot,
    subject: Subject,
    axis: TimeAxis,
    is_hurried: bool,
) -> Curve {
    let history = trainer.history();
    let batches = snapshot.setup().batches_per_epoch() as f64;
    let has_time = !(is_hurried && snapshot.setup().is_heavy());
    let is_made = subject == Subject::LastUpdate;
    let place_of = |position: Position, setup: &Setup| match axis {
        TimeAxis::Updates => f64::from(position.step),
        TimeAxis::Epochs => position.epochs(setup.rows()),
    };
    let place = |state: &RunState| place_of(state.position, &state.setup);
    let (points, before, after) = match axis {
        TimeAxis::Updates => (
            with_spikes(&history.updates.0, 0.0),
            has_time.then(|| [place(&snapshot.before), snapshot.cost()]),
            (has_time && is_made)
                .then(|| Some([f64::from(snapshot.number()), snapshot.cost_after()?]))
                .flatten(),
        ),
        TimeAxis::Epochs => (
            // An epoch's costs are met all through it, so their mean belongs in its middle.
            with_spikes(&history.epochs.0, (1.0 - 1.0 / batches) / 2.0),
            has_time.then(|| [place(&snapshot.before), snapshot.training_cost()]),
            (has_time && is_made)
                .then(|| Some([place(snapshot.after()?), snapshot.training_cost_after()?]))
                .flatten(),
        ),
    };
    let mut past: Vec<Xy> =
        points.iter().copied().take_while(|&[x, _]| x < place(&snapshot.before)).collect();
    let lacks_start = snapshot.before.step() > 0 && past.first().is_none_or(|&[x, _]| x > 0.0);
    if axis == TimeAxis::Epochs && lacks_start && has_time && !trainer.start().setup.is_very_heavy() {
        past.insert(0, [0.0, trainer.start().training_cost()]);
    }
    let tests = history.tests.0.iter().take_while(|point| point.at <= trainer.now().position.epoch);
    let epoch_length = if axis == TimeAxis::Epochs { 1.0 } else { batches };
    let edits = trainer.edits().iter().skip(1).filter(|edit| edit.position.step <= snapshot.before.step());
    Curve {
        edits: edits.map(|edit| place_of(edit.position, &edit.setup)).collect(),
        past,
        before,
        after,
        ahead: points.into_iter().filter(|&[x, _]| x >= place(trainer.now())).collect(),
        test: tests.map(|point| [f64::from(point.at) * epoch_length, point.cost]).collect(),
    }
}

/// The gradients of every parameter of a small network, or of the chosen unit's first few.
/// They are worked out again at the checkpoints, so that training need not record them.
pub fn trends(trainer: &Trainer, trace: &RowTrace) -> Vec<Trend> {
    let RowTrace { snapshot, network, chosen, naming, .. } = *trace;
    let parameters: Vec<Parameter> = if is_small(network) {
        Parameter::all(network).collect()
    } else {
        let others = Parameter::of_sum(network, chosen.layer, chosen.sum).filter(|&other| other != chosen);
        others.take(8).chain([chosen]).collect()
    };
    let trend = |parameter: Parameter| Trend {
        symbol: naming.symbol(parameter.into()),
        parameter,
        points: Vec::new(),
    };
    let mut trends: Vec<Trend> = parameters.into_iter().map(trend).collect();
    let mut add = |update: &Snapshot| {
        for Trend { parameter, points, .. } in &mut trends {
            let gradient = naming.sign((*parameter).into()) * update.gradient()[parameter.index(network)];
            points.push([f64::from(update.number()), gradient]);
        }
    };
    let stride =
        (trainer.checkpoints().len() as f64 * snapshot.setup().work_per_update() / TREND_WORK) as usize + 1;
    let is_slow = |state: &RunState| state.setup.work_per_update() > 10.0 * TREND_WORK;
    let earlier = trainer
        .checkpoints()
        .iter()
        .step_by(stride)
        .take_while(|state| state.step() < snapshot.before.step());
    let is_wanted = |state: &RunState| state.network().same_shape(network) && !is_slow(state);
    for state in earlier.filter(|state| is_wanted(state)) {
        add(&Snapshot::new(RunState::clone(state)));
    }
    add(snapshot);
    trends
}

/// The points, and between two of them any extreme that the line from one to the other would miss.
fn with_spikes(series: &[Point], shift: f64) -> Vec<Xy> {
    let mut points = Vec::new();
    for (i, point) in series.iter().enumerate() {
        points.push([f64::from(point.at) + shift, point.cost]);
        let Some(next) = series.get(i + 1) else { break };
        let between = (f64::from(point.at) + f64::from(next.at)) / 2.0 + shift;
        points.extend((point.high > point.cost.max(next.cost)).then_some([between, point.high]));
        points.extend((point.low < point.cost.min(next.cost)).then_some([between, point.low]));
    }
    points
}
