//! Why a run is not learning, from its own numbers. A run that is doing well gets no diagnosis.

use std::cell::LazyCell;

use serde::Serialize;

use crate::data::Scale;
use crate::explain::{LayerHealth, health};
use crate::math::View;
use crate::network::{Activation, Layer, Optimizer};
use crate::train::config::DataSummary;
use crate::train::{Point, Setup, Trainer};

/// A run is doing well once this share, or less, is left of the way from no learning down to the floor.
const WELL: f64 = 0.25;
/// The rules make several passes over the data. Past this many rows × parameters, they would stall the page.
const MOST_WORK: f64 = 2e8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    RateTooHigh,
    RateTooLow,
    Saturated,
    /// A sigmoid output that is confidently wrong, under squared error.
    SaturatedOutput,
    DeadRelus,
    IdenticalUnits,
    StepFunction,
    FadingGradients,
    UnscaledInputs,
    Plateau,
    Overfitting,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Diagnosis {
    pub cause: Cause,
    /// Where on the diagram it is.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "DiagramNode[]"))]
    pub units: Vec<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[cfg_attr(target_arch = "wasm32", tsify(rename = "DiagramNode"))]
pub struct Node {
    /// The inputs are column 0.
    pub column: usize,
    pub unit: usize,
}

/// What the rules look at.
struct Signs<'a> {
    trainer: &'a Trainer,
    layers: &'a [Layer],
    health: Vec<LayerHealth>,
    cost: f64,
    /// The cost at the start, and the least that is possible.
    first_cost: f64,
    floor: f64,
    /// The cost of always giving the mean target.
    constant_cost: f64,
    /// The mean cost of each epoch so far.
    epochs: &'a [Point],
}

pub fn diagnose(trainer: &Trainer) -> Option<Diagnosis> {
    let now = trainer.now();
    let setup = &now.setup;
    let layers = &now.network().layers;
    let outputs = (0..now.network().output().units).map(|unit| Node { column: layers.len(), unit }).collect();
    let at_outputs = |cause| Some(Diagnosis { cause, units: outputs });
    if now.step() == 0 {
        return None;
    }
    if trainer.status().diverged.is_some() {
        return at_outputs(Cause::RateTooHigh);
    }
    if setup.rows() as f64 * now.parameters().len() as f64 > MOST_WORK {
        return None;
    }
    let score = now.score(&setup.data.train, &mut |_, _| {});
    let epochs = &trainer.history().epochs.0;
    let signs = Signs {
        trainer,
        layers,
        health: health(now),
        cost: score.cost,
        constant_cost: constant_cost(setup),
        first_cost: trainer.start().training_cost(),
        floor: setup.floor(),
        epochs: &epochs[..epochs.partition_point(|point| point.at < now.position.epoch)],
    };
    if signs.overfits() {
        return at_outputs(Cause::Overfitting);
    }
    let is_well = signs.share_left() <= WELL
        || score.correct.is_some_and(|correct| 20 * correct >= 19 * score.rows)
        || score.cost < 1e-9;
    if is_well {
        return None;
    }
    signs
        .in_units(Cause::StepFunction, &|l, _| layers[l].activation == Activation::Step)
        .or_else(|| signs.identical_units())
        .or_else(|| signs.unscaled_inputs())
        .or_else(|| signs.stuck_units())
        .or_else(|| signs.pace().and_then(at_outputs))
}

fn constant_cost(setup: &Setup) -> f64 {
    let loss = setup.objective.loss;
    let means = setup.data.mean_targets();
    if loss.needs_probabilities {
        return (loss.floor)(&means);
    }
    let said = View::new(1, means.len(), &means);
    let targets = setup.training_rows().targets;
    let errors = (0..setup.rows()).map(|row| (loss.total)(said, said, targets.slice(row..row + 1)));
    errors.sum::<f64>() / setup.rows() as f64
}

impl Signs<'_> {
    fn share_left(&self) -> f64 {
        let unlearned = if self.constant_cost > self.floor + 1e-9 {
            self.constant_cost.min(self.first_cost)
        } else {
            self.first_cost
        };
        (self.cost - self.floor) / (unlearned - self.floor).max(1e-300)
    }

    fn in_units(&self, cause: Cause, is_at_fault: &dyn Fn(usize, usize) -> bool) -> Option<Diagnosis> {
        let all =
            self.layers.iter().enumerate().flat_map(|(l, layer)| (0..layer.units).map(move |unit| (l, unit)));
        let units: Vec<_> = all
            .filter(|&(l, unit)| is_at_fault(l, unit))
            .map(|(l, unit)| Node { column: l + 1, unit })
            .collect();
        (!units.is_empty()).then_some(Diagnosis { cause, units })
    }

    /// Hidden units with the same weights in, and the same weights out, as their neighbour.
    fn identical_units(&self) -> Option<Diagnosis> {
        let parameters = self.trainer.now().parameters();
        self.in_units(Cause::IdenticalUnits, &|l, unit| {
            let (layer, Some(next)) = (&self.layers[l], self.layers.get(l + 1)) else { return false };
            let (other, pieces) = (if unit == 0 { 1 } else { unit - 1 }, layer.activation.pieces());
            let into = |unit: usize| {
                (layer.weights(parameters).row(unit * pieces), layer.biases(parameters)[unit * pieces])
            };
            layer.units > 1
                && into(unit) == into(other)
                && next.weights(parameters).column(unit).eq(next.weights(parameters).column(other))
        })
    }

    fn unscaled_inputs(&self) -> Option<Diagnosis> {
        let setup = &self.trainer.now().setup;
        let can_scale =
            !matches!(setup.settings.data, DataSummary::Given { .. }) && setup.data.plan.scale == Scale::None;
        let inputs = setup.data.train.inputs.view();
        let is_large = |&input: &usize| {
            can_scale && inputs.column(input).map(f64::abs).sum::<f64>() > 15.0 * inputs.rows() as f64
        };
        let units: Vec<_> =
            (0..inputs.columns()).filter(is_large).map(|input| Node { column: 0, unit: input }).collect();
        (!units.is_empty()).then_some(Diagnosis { cause: Cause::UnscaledInputs, units })
    }

    fn stuck_units(&self) -> Option<Diagnosis> {
        let at_outset = LazyCell::new(|| health(self.trainer.outset()));
        let health = &self.health;
        let last = self.layers.len() - 1;
        let setup = &self.trainer.now().setup;
        let is_mostly_dead = |l: usize| {
            2 * health[l].units.iter().filter(|unit| unit.dead).count() > self.layers[l].units
                || self.layers[l].units == 2
        };
        let is_stuck = |l: usize, unit: usize| health[l].units[unit].low + health[l].units[unit].high > 0.6;

        let is_faint = |health: &[LayerHealth]| health[0].gradient * 100.0 < health[last].gradient;
        let fades = last >= 3
            && self.layers[0].activation == Activation::Sigmoid
            && (is_faint(health) || is_faint(&at_outset));
        let is_confident = self.layers[last].activation == Activation::Sigmoid
            && !setup.objective.loss.cancels_slope
            && self.cost > 0.4;
        // Units that training itself drove to their ends are the mark of a local minimum or a wild rate, not its cause.
        let began_saturated = |l: usize| health[l].saturated > 0.6 && at_outset[l].saturated > 0.6;
        let saturated: Vec<bool> = (0..last).map(began_saturated).chain([false]).collect();
        self.in_units(Cause::DeadRelus, &|l, unit| health[l].units[unit].dead && is_mostly_dead(l))
            .or_else(|| self.in_units(Cause::Saturated, &|l, unit| saturated[l] && is_stuck(l, unit)))
            .or_else(|| self.in_units(Cause::FadingGradients, &|l, _| fades && l == 0))
            .or_else(|| {
                self.in_units(Cause::SaturatedOutput, &|l, _| {
                    is_confident && l == last && self.share_left() <= 1.0
                })
            })
    }

    /// The training cost after a plain step of this rate on all rows.
    fn cost_after(&self, rate: f64) -> f64 {
        let now = self.trainer.now();
        let gradient = now.setup.objective.gradient(now.parameters(), now.setup.training_rows());
        now.setup.training_cost(
            &now.parameters().iter().zip(gradient).map(|(p, g)| p - rate * g).collect::<Vec<_>>(),
        )
    }

    fn pace(&self) -> Option<Cause> {
        let setup = &self.trainer.now().setup;
        let state = self.trainer.now().position;
        let recent = &self.epochs[self.epochs.len().saturating_sub(8)..];
        let rises =
            recent.windows(2).filter(|pair| pair[0].high.max(pair[1].cost) > 1.15 * pair[0].cost).count();
        let is_worse = recent.len() >= 2
            && recent[recent.len() - 1].cost > 1.2 * self.first_cost
            && self.share_left() > 1.2;
        if is_worse || rises >= 3 && self.share_left() > 0.6 {
            return Some(Cause::RateTooHigh);
        }
        let stride = setup.settings.rate
            * setup.batches_per_epoch() as f64
            * setup.settings.optimizer.definition().reach;
        let is_slow = state.epoch >= 10
            && stride <= 0.0101
            && (setup.settings.optimizer != Optimizer::Sgd
                || self.cost_after(10.0 * setup.settings.rate) <= self.cost);
        let halfway = self.epochs.iter().rfind(|point| point.at <= state.epoch / 2);
        let is_flat = halfway
            .zip(recent.last())
            .is_some_and(|(halfway, last)| halfway.cost - last.cost < 0.02 * (last.cost - self.floor));
        // A penalty, or noise in many rows, leaves a cost that no run could remove.
        let could_fit =
            !setup.objective.is_penalised() && setup.rows() <= 4 * setup.network().parameter_count();
        let is_stalled =
            state.epoch >= 300 && is_flat && self.share_left() > if could_fit { WELL } else { 0.7 };
        if is_slow { Some(Cause::RateTooLow) } else { is_stalled.then_some(Cause::Plateau) }
    }

    /// The test cost has risen well above its best, while the training cost is far below it.
    fn overfits(&self) -> bool {
        let tests = &self.trainer.history().tests.0;
        let tests = &tests[..tests.partition_point(|point| point.at <= self.trainer.now().position.epoch)];
        let lowest = |points: &[Point]| points.iter().fold(f64::MAX, |lowest, point| lowest.min(point.cost));
        let (best, lately) = (lowest(tests), lowest(&tests[tests.len() * 3 / 4..]));
        tests.len() >= 20
            && lately > 1.25 * best + 0.05 * self.first_cost
            && self.cost < 0.7 * lately
            && self.cost < best
    }
}
