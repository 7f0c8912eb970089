//! How far a run has got, on one scale for the run and for every remedy that is tried on it.

use crate::data::Rows;
use crate::math::View;
use crate::network::Batch;
use crate::network::loss::Definition;
use crate::train::{RunState, Setup};

/// A run is doing well once this share of its error, or less, is left.
const WELL: f64 = 0.25;
/// It is also doing well if it gets this share of its training rows right.
const ACCURATE: f64 = 0.95;
/// A remedy must remove this much more of the error than the run does by itself.
const CLEAR_GAIN: f64 = 0.15;
/// An error this close to the least that is possible is no error.
const NEGLIGIBLE: f64 = 1e-9;

/// The share of the error that is left: 1 for a network that has learned nothing, and 0 for a perfect one.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub train: f64,
    pub test: Option<f64>,
    pub is_well: bool,
}

impl Progress {
    pub const OVERFLOWED: Self = Self { train: f64::INFINITY, test: None, is_well: false };

    pub fn is_well_on_test_rows(self) -> bool {
        self.test.is_some_and(|test| test <= WELL)
    }

    /// Being less bad than a run that has blown up is not enough, and nor is learning the training rows by heart.
    pub fn learns_more_than(self, other: Self) -> bool {
        let holds_on_test_rows = self.test.zip(other.test).is_none_or(|(own, other)| own < 0.95 * other);
        self.train <= other.train.min(1.0) - CLEAR_GAIN && holds_on_test_rows
    }

    pub fn generalises_better_than(self, other: Self) -> bool {
        self.test.zip(other.test).is_some_and(|(own, other)| own < 1.0 && own <= 0.9 * other - CLEAR_GAIN)
    }
}

/// It keeps the run's own loss and leaves out the penalty, since a remedy may change either.
#[derive(Clone, Copy)]
pub struct Measure {
    loss: &'static Definition,
    first_error: f64,
}

impl Measure {
    /// `start` is update 0 under the present settings.
    pub fn new(start: &RunState) -> Self {
        let loss = start.setup.objective.loss;
        Self { loss, first_error: mean_error(loss, start, &start.setup.data.train) }
    }

    pub fn progress(self, state: &RunState) -> Progress {
        let data = &state.setup.data;
        let floor = |rows: &Rows| self.loss.total_floor(rows.targets.view()) / rows.ids.len() as f64;
        // Where one answer fits every row, there is only the start to compare with.
        let to_learn = [self.constant_error(&state.setup), self.first_error]
            .map(|unlearned| unlearned - floor(&data.train))
            .into_iter()
            .find(|&error| error > NEGLIGIBLE)
            .unwrap_or(1.0);
        let share_left = |rows: &Rows| (mean_error(self.loss, state, rows) - floor(rows)) / to_learn;
        let score = state.score(&data.train);
        let is_accurate = score.correct.is_some_and(|correct| correct as f64 >= ACCURATE * score.rows as f64);
        let train = share_left(&data.train);
        Progress { train, test: data.test.as_ref().map(share_left), is_well: train <= WELL || is_accurate }
    }

    /// The error of always giving the mean target.
    fn constant_error(self, setup: &Setup) -> f64 {
        let means = setup.data.mean_targets();
        if self.loss.needs_probabilities {
            return (self.loss.floor)(&means);
        }
        let said = View::new(1, means.len(), &means);
        let targets = setup.training_rows().targets;
        let errors = (0..setup.rows()).map(|row| (self.loss.total)(said, said, targets.slice(row..row + 1)));
        errors.sum::<f64>() / setup.rows() as f64
    }
}

fn mean_error(loss: &Definition, state: &RunState, rows: &Rows) -> f64 {
    let batch = Batch { inputs: rows.inputs.view(), targets: rows.targets.view() };
    let mut total = 0.0;
    state.setup.objective.visit_cost(state.parameters(), batch, &mut |block, pass| {
        total += (loss.total)(pass.output().z.view(), pass.output().a.view(), batch.targets.slice(block));
    });
    total / batch.rows() as f64
}
