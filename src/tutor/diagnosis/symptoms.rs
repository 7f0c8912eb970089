//! What can be seen in a run as it stands. Only what has happened since its last edit counts.

use super::Node;
use crate::data::Scale;
use crate::explain::{LayerHealth, health};
use crate::network::Layer;
use crate::train::config::DataSummary;
use crate::train::{Point, RunState, Trainer};

/// A layer or a unit is saturated if more than this share of its outputs are.
const MOSTLY: f64 = 0.6;
/// The mean size of an input that starting weights suit.
const USUAL_INPUTS: std::ops::RangeInclusive<f64> = 0.01..=3.5;
/// A cost that grows by this factor from one epoch to the next has risen, and is not just noisy.
const RISE: f64 = 1.1;
/// Fewer epochs than these are too few to call a run slow, or stalled.
const EPOCHS_TO_BE_SLOW: u32 = 10;
const EPOCHS_TO_STALL: u32 = 100;

pub struct Symptoms<'a> {
    pub now: &'a RunState,
    /// Where the last edit left the run.
    outset: &'a RunState,
    health: Vec<LayerHealth>,
    health_at_outset: Vec<LayerHealth>,
    /// The mean cost of each whole epoch since the last edit.
    costs: &'a [Point],
    /// The test cost after each of those epochs.
    test_costs: &'a [Point],
    epochs: u32,
}

pub fn outputs(state: &RunState) -> Vec<Node> {
    let column = state.network().layers.len();
    (0..state.network().output().units).map(|unit| Node { column, unit }).collect()
}

impl<'a> Symptoms<'a> {
    pub fn new(trainer: &'a Trainer) -> Self {
        let now = trainer.now();
        let edited = trainer.edit_in_force(now.step()).position;
        let first = edited.epoch + u32::from(edited.cursor > 0);
        let last = now.position.epoch;
        Self {
            now,
            outset: trainer.outset(),
            health: health(now),
            health_at_outset: health(trainer.outset()),
            costs: between(&trainer.history().epochs.0, first, last),
            test_costs: between(&trainer.history().tests.0, first + 1, last + 1),
            epochs: last.saturating_sub(first),
        }
    }

    fn layers(&self) -> &[Layer] {
        &self.now.network().layers
    }

    fn last(&self) -> usize {
        self.layers().len() - 1
    }

    /// `is_at_fault` takes a layer, and a unit of it.
    fn units(&self, is_at_fault: &dyn Fn(usize, usize) -> bool) -> Vec<Node> {
        let layers = self.layers().iter().enumerate();
        let all =
            layers.flat_map(|(l, layer)| (0..layer.units).map(move |unit| Node { column: l + 1, unit }));
        all.filter(|node| is_at_fault(node.column - 1, node.unit)).collect()
    }

    pub fn outputs_short_of_targets(&self) -> Vec<Node> {
        let definition = self.now.network().output().activation.definition();
        let half_line = definition.can_die.then_some([0.0, f64::INFINITY]);
        let Some([low, high]) = definition.bounds.or(half_line) else { return Vec::new() };
        let targets = self.now.setup.training_rows().targets;
        self.units(&|l, unit| l == self.last() && targets.column(unit).any(|y| y < low || y > high))
    }

    pub fn units_without_slope(&self) -> Vec<Node> {
        let is_flat = |layer: &LayerHealth| {
            !layer.curve.is_empty() && layer.curve.iter().all(|point| point.slope == 0.0)
        };
        let flat: Vec<bool> = self.health.iter().map(is_flat).collect();
        self.units(&|l, _| flat[l])
    }

    /// All hidden units, if each has one slope everywhere.
    pub fn linear_units(&self) -> Vec<Node> {
        let is_linear = |layer: &LayerHealth| layer.curve.iter().all(|point| point.slope == 1.0);
        let are_all_linear = self.health[..self.last()].iter().all(is_linear);
        self.units(&|l, _| are_all_linear && l < self.last())
    }

    /// Hidden units with the same weights in, and the same weights out, as their neighbour.
    pub fn identical_units(&self) -> Vec<Node> {
        let parameters = self.now.parameters();
        self.units(&|l, unit| {
            let layer = &self.layers()[l];
            let Some(next) = self.layers().get(l + 1).filter(|_| layer.units > 1) else { return false };
            let other = if unit == 0 { 1 } else { unit - 1 };
            let weights_in = |unit: usize| layer.weights(parameters).row(unit * layer.activation.pieces());
            let weights_out = |unit: usize| next.weights(parameters).column(unit);
            weights_in(unit) == weights_in(other) && weights_out(unit).eq(weights_out(other))
        })
    }

    /// Those of hidden layers in which at least half are dead.
    pub fn dead_units(&self) -> Vec<Node> {
        let is_half_dead = |layer: &LayerHealth| {
            2 * layer.units.iter().filter(|unit| unit.dead).count() >= layer.units.len()
        };
        let half_dead: Vec<bool> = self.health.iter().map(is_half_dead).collect();
        self.units(&|l, unit| l < self.last() && half_dead[l] && self.health[l].units[unit].dead)
    }

    pub fn unscaled_inputs(&self) -> Vec<Node> {
        let setup = &self.now.setup;
        if matches!(setup.settings.data, DataSummary::Given { .. }) || setup.settings.scale != Scale::None {
            return Vec::new();
        }
        let inputs = setup.training_rows().inputs;
        let is_unusual = |&input: &usize| {
            let sizes = || inputs.column(input).map(f64::abs).filter(|&size| size > 0.0);
            sizes().count() > 0 && !USUAL_INPUTS.contains(&(sizes().sum::<f64>() / sizes().count() as f64))
        };
        (0..inputs.columns()).filter(is_unusual).map(|unit| Node { column: 0, unit }).collect()
    }

    /// Units that training itself drove to their ends are the mark of a local minimum or a wild rate, not a cause.
    pub fn units_saturated_from_outset(&self) -> Vec<Node> {
        self.units(&|l, unit| {
            let unit = self.health[l].units[unit];
            l < self.last()
                && self.health_at_outset[l].saturated > MOSTLY
                && self.health[l].saturated > MOSTLY
                && unit.low + unit.high > MOSTLY
        })
    }

    /// The first layer of a deep network, if its gradient is a small part of the output's.
    pub fn units_with_vanishing_gradients(&self) -> Vec<Node> {
        let is_faint = |health: &[LayerHealth]| health[0].gradient * 30.0 < health[self.last()].gradient;
        let vanishes = self.last() >= 3
            && self.layers()[0].activation.definition().bounds.is_some()
            && (is_faint(&self.health) || is_faint(&self.health_at_outset));
        self.units(&|l, _| vanishes && l == 0)
    }

    /// Outputs that are, and were at the outset, at the far end of their range from most of their targets.
    pub fn confidently_wrong_outputs(&self) -> Vec<Node> {
        let Some([low, high]) = self.now.network().output().activation.definition().bounds else {
            return Vec::new();
        };
        let rows = self.now.setup.training_rows();
        let outputs = [self.now, self.outset].map(|state| state.outputs(rows.inputs));
        self.units(&|l, unit| {
            l == self.last()
                && outputs.iter().all(|outputs| {
                    let pairs = outputs.view().column(unit).zip(rows.targets.column(unit));
                    let wrong = pairs.filter(|(y, target)| (y - target).abs() > 0.9 * (high - low));
                    wrong.count() as f64 > MOSTLY * rows.rows() as f64
                })
        })
    }

    /// The cost has gone up, or the very first updates threw a layer into saturation.
    pub fn has_overshot(&self) -> bool {
        let first_cost = self.outset.training_cost();
        let rises = |pair: &[Point]| pair[0].high.max(pair[1].cost) > RISE * pair[0].cost;
        let is_thrown = |(now, before): (&LayerHealth, &LayerHealth)| now.saturated > before.saturated + 0.5;
        let has_not_fallen = self.costs.last().is_some_and(|last| last.cost > 0.8 * self.costs[0].cost);
        self.now.training_cost() > RISE * first_cost
            || self.costs.windows(2).any(rises)
            || has_not_fallen && self.health.iter().zip(&self.health_at_outset).any(is_thrown)
    }

    /// After some epochs, the parameters are still near where they began.
    pub fn has_crawled(&self) -> bool {
        let pairs = self.now.parameters().iter().zip(self.outset.parameters());
        let squares: f64 = pairs.map(|(now, before)| (now - before) * (now - before)).sum();
        self.epochs >= EPOCHS_TO_BE_SLOW && squares < self.now.parameters().len() as f64
    }

    /// The later half of the epochs took little off the cost.
    pub fn has_stalled(&self) -> bool {
        let Some(last) = self.costs.last().filter(|_| self.epochs >= EPOCHS_TO_STALL) else { return false };
        let halfway = self.costs.iter().rfind(|point| point.at <= self.now.position.epoch - self.epochs / 2);
        halfway.is_some_and(|halfway| {
            (halfway.cost - last.cost).abs() < 0.05 * (last.cost - self.now.setup.floor())
        })
    }

    /// The test cost has risen well above its best, while the training cost has fallen below that.
    pub fn overfits(&self) -> bool {
        let tests = self.test_costs;
        let lowest = |points: &[Point]| points.iter().fold(f64::MAX, |lowest, point| lowest.min(point.cost));
        let best = lowest(tests);
        let lately = lowest(&tests[tests.len() * 3 / 4..]);
        tests.len() >= 20 && lately > 1.25 * best && self.now.training_cost() < best.min(0.7 * lately)
    }
}

/// From `first`, up to but not including `end`.
fn between(points: &[Point], first: u32, end: u32) -> &[Point] {
    let before = &points[..points.partition_point(|point| point.at < end)];
    &before[before.partition_point(|point| point.at < first)..]
}
