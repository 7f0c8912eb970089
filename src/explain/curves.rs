//! A run's history as lines to plot.

use serde::Serialize;

use super::naming::Naming;
use super::sheet::{chosen_in, is_whole};
use crate::Trainer;
use crate::train::config::{Parameter, Spot};
use crate::train::{Moment, Point, Runner};

/// The derivatives are sampled at no more checkpoints than this much work allows.
const TREND_WORK: f64 = 2e6;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Curve {
    pub points: Vec<(f64, f64)>,
    /// The cost of the test rows after each epoch, if the look asks for it.
    pub test: Vec<(f64, f64)>,
    /// Where the present step is along the axis.
    pub now: f64,
    /// Whether the points, but for the first and the present one, are means of an epoch's batches.
    pub epoch_means: bool,
}

/// One parameter's gradient over the run.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Trend {
    pub symbol: String,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub spot: Spot,
    pub points: Vec<(f64, f64)>,
}

impl Trainer {
    /// The cost, along an axis of updates or of epochs. In a hurry, a present cost that is slow to find is left out.
    pub fn curve(&self, by_epoch: bool, is_hurried: bool) -> Curve {
        let (setup, state, history) = (&self.now().setup, &self.now().state, self.history());
        let batches = setup.batches_per_epoch() as f64;
        let step = f64::from(state.step);
        let now =
            if by_epoch { f64::from(state.epoch) + state.cursor as f64 / setup.rows() as f64 } else { step };
        let tests = history.tests.0.iter().filter(|_| self.look().test_curve == Some(true));
        let test = tests
            .map(|point| (f64::from(point.at) * if by_epoch { 1.0 } else { batches }, point.cost))
            .collect();
        let has_time = !(is_hurried && setup.is_heavy());
        let epoch_means = by_epoch && batches > 1.0;
        // An epoch's costs are met all through it, so their mean belongs in its middle.
        let middle = if epoch_means { (1.0 - 1.0 / batches) / 2.0 } else { 0.0 };
        let mut points =
            with_spikes(if by_epoch { &history.epochs.0 } else { &history.updates.0 }, &|at| at + middle);
        let mut add = |at: f64, moment: &Moment| {
            let place = points.partition_point(|point| point.0 < at);
            if has_time && points.get(place).is_none_or(|point| point.0 > at) {
                let cost = if by_epoch {
                    moment.setup.training_cost(moment.parameters())
                } else {
                    Runner::new(moment.clone()).measure()
                };
                points.insert(place, (at, cost));
            }
        };
        add(0.0, self.start());
        add(now, self.now());
        Curve { points, test, now, epoch_means }
    }

    /// The gradients of every parameter of a small network, or of the chosen unit's first few.
    /// They are worked out again at the checkpoints, so that training need not record them.
    pub fn trends(&self) -> Vec<Trend> {
        let (setup, here) = (&self.now().setup, self.now().state.step);
        let (network, chosen) = (setup.network(), chosen_in(self.look(), setup.network()));
        let naming = Naming::new(self.look(), network);
        let parameters: Vec<Parameter> = if is_whole(network) {
            Parameter::all(network).collect()
        } else {
            let others =
                Parameter::of_sum(network, chosen.layer, chosen.sum).filter(|&other| other != chosen);
            others.take(8).chain([chosen]).collect()
        };
        let trend = |&parameter| Trend {
            symbol: naming.symbol(Spot::Parameter(parameter)),
            spot: Spot::Parameter(parameter),
            points: Vec::new(),
        };
        let mut trends: Vec<Trend> = parameters.iter().map(trend).collect();
        let stride = (self.checkpoints().len() as f64 * setup.work_per_update() / TREND_WORK) as usize + 1;
        let earlier = self.checkpoints().iter().step_by(stride).take_while(|moment| moment.state.step < here);
        for moment in earlier.chain([self.now()]).filter(|moment| moment.setup.network().same_shape(network))
        {
            let mut runner = Runner::new(moment.clone());
            runner.measure();
            for (trend, parameter) in trends.iter_mut().zip(&parameters) {
                let gradient = naming.sign(trend.spot) * runner.gradient()[parameter.index(network)];
                trend.points.push((f64::from(moment.state.step), gradient));
            }
        }
        trends
    }
}

/// The points, and between two of them any extreme that the line from one to the other would miss.
fn with_spikes(series: &[Point], position: &dyn Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let mut points = Vec::new();
    for (i, point) in series.iter().enumerate() {
        let at = f64::from(point.at);
        points.push((position(at), point.cost));
        let Some(next) = series.get(i + 1) else { break };
        let between = position((at + f64::from(next.at)) / 2.0);
        points.extend((point.high > point.cost.max(next.cost)).then_some((between, point.high)));
        points.extend((point.low < point.cost.min(next.cost)).then_some((between, point.low)));
    }
    points
}
