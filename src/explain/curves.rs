//! A run's history as lines to plot.

use serde::Serialize;

use super::naming::Naming;
use super::sheet::{chosen_in, is_whole};
use crate::Trainer;
use crate::train::config::{Parameter, Spot};
use crate::train::{Point, Runner};

/// With fewer whole epochs than this, a curve by epoch is drawn from the single updates.
const FEW_EPOCHS: usize = 5;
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
    /// Whether each point is the mean of an epoch's batches, and not one batch.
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
        if by_epoch && batches > 1.0 && history.epochs.0.len() >= FEW_EPOCHS {
            // An epoch's costs are met all through it, so their mean belongs in its middle.
            let points = with_spikes(&history.epochs.0, &|at| at + (1.0 - 1.0 / batches) / 2.0);
            return Curve { points, test, now, epoch_means: true };
        }
        let per_update = if by_epoch && step > 0.0 {
            now / step
        } else if by_epoch {
            1.0 / batches
        } else {
            1.0
        };
        let mut points = with_spikes(&history.updates.0, &|at| at * per_update);
        let place = points.partition_point(|&(at, _)| at < step * per_update);
        if !(is_hurried && setup.is_heavy())
            && points.get(place).is_none_or(|&(at, _)| at > step * per_update)
        {
            let batch = Runner::new(self.now().clone()).batch();
            points.insert(
                place,
                (now, setup.cost(self.now().parameters(), batch.inputs.view(), batch.targets.view())),
            );
        }
        Curve { points, test, now, epoch_means: false }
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
