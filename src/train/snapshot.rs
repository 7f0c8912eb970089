//! One update, whole: its settings, its batch, and its parameters before and after.
//!
//! Training keeps no record of its updates. A snapshot makes one again on a copy, when it is first asked.

use std::cell::{OnceCell, RefCell};

use super::runner::Runner;
use super::setup::batch_of;
use super::sweep::Sweep;
use super::{Evaluation, RunState, Score, Setup};
use crate::data::Rows;
use crate::network::{Batch, Network};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DataPart {
    Train,
    Test,
}

pub struct Snapshot {
    pub before: RunState,
    /// The update, while it is made a little at a time.
    making: RefCell<Option<Runner>>,
    made: OnceCell<Made>,
    train_before: RefCell<Sweep>,
    test_before: RefCell<Sweep>,
    train_after: RefCell<Sweep>,
    batch_after: RefCell<Sweep>,
}

struct Made {
    batch: Rows,
    cost: f64,
    gradient: Vec<f64>,
    after: Option<RunState>,
}

/// A sweep, with the state and the rows that it is of.
type SweepOf<'a> = (&'a RefCell<Sweep>, &'a RunState, &'a Rows);

impl Snapshot {
    pub fn new(before: RunState) -> Self {
        Self {
            before,
            making: RefCell::default(),
            made: OnceCell::new(),
            train_before: RefCell::default(),
            test_before: RefCell::default(),
            train_after: RefCell::default(),
            batch_after: RefCell::default(),
        }
    }

    fn made(&self) -> &Made {
        self.made.get_or_init(|| {
            let mut runner = self.making.take().unwrap_or_else(|| Runner::new(self.before.clone()));
            let batch = runner.batch();
            let attempt = runner.update();
            let gradient = runner.gradient().to_vec();
            Made {
                batch,
                cost: attempt.cost,
                gradient,
                after: attempt.divergence.is_none().then_some(*runner.now),
            }
        })
    }

    /// Does about `count` rows of what the other methods would do when asked, and returns the share that is done.
    /// At 1, none of them has a pass left to make.
    pub fn work_ahead(&self, count: usize) -> f64 {
        if self.made.get().is_none() {
            let share = self.make_ahead(count);
            if share == 1.0 {
                self.made();
            }
            return share / 2.0;
        }
        let sweeps = [
            self.sweep_before(DataPart::Train),
            self.sweep_before(DataPart::Test),
            self.sweep_of_training_after(),
            self.sweep_of_batch_after(),
        ];
        for (place, &(sweep, state, rows)) in sweeps.iter().flatten().enumerate() {
            let share = sweep.borrow_mut().advance(state, rows, count);
            if share < 1.0 {
                return 0.5 + (place as f64 + share) / sweeps.len() as f64 / 2.0;
            }
        }
        1.0
    }

    fn make_ahead(&self, count: usize) -> f64 {
        self.making.borrow_mut().get_or_insert_with(|| Runner::new(self.before.clone())).work_ahead(count)
    }

    fn sweep_before(&self, part: DataPart) -> Option<SweepOf<'_>> {
        let data = &self.setup().data;
        match part {
            DataPart::Train => Some((&self.train_before, &self.before, &data.train)),
            DataPart::Test => Some((&self.test_before, &self.before, data.test.as_ref()?)),
        }
    }

    fn sweep_of_training_after(&self) -> Option<SweepOf<'_>> {
        Some((&self.train_after, self.after()?, &self.setup().data.train))
    }

    fn sweep_of_batch_after(&self) -> Option<SweepOf<'_>> {
        if self.setup().batches_per_epoch() == 1 {
            return self.sweep_of_training_after();
        }
        Some((&self.batch_after, self.after()?, &self.made().batch))
    }

    /// Before the update, if the data has that part. `visit` sees each row's place in the source, and its outputs.
    pub fn score(&self, part: DataPart, visit: &mut dyn FnMut(usize, &[f64])) -> Option<Score> {
        let (sweep, state, rows) = self.sweep_before(part)?;
        Some(sweep.borrow_mut().score(state, rows, visit))
    }

    /// Before the update.
    pub fn evaluate(&self) -> Evaluation {
        let train = &self.setup().data.train;
        Evaluation {
            train: self.train_before.borrow_mut().score(&self.before, train, &mut |_, _| {}),
            test: self.score(DataPart::Test, &mut |_, _| {}),
        }
    }

    /// That of all the training rows, before the update.
    pub fn training_cost(&self) -> f64 {
        self.train_before.borrow_mut().cost(&self.before, &self.setup().data.train)
    }

    pub fn training_cost_after(&self) -> Option<f64> {
        self.sweep_of_training_after().map(cost_of)
    }

    /// Which update this is, from 1.
    pub fn number(&self) -> u32 {
        self.before.step() + 1
    }

    pub fn setup(&self) -> &Setup {
        &self.before.setup
    }

    pub fn network(&self) -> &Network {
        self.before.network()
    }

    /// The places in the source of the batch's rows.
    pub fn rows(&self) -> &[usize] {
        &self.made().batch.ids
    }

    pub fn batch(&self) -> Batch<'_> {
        batch_of(&self.made().batch)
    }

    /// The batch's, before the update.
    pub fn cost(&self) -> f64 {
        self.made().cost
    }

    /// The same batch's, after the update.
    pub fn cost_after(&self) -> Option<f64> {
        self.sweep_of_batch_after().map(cost_of)
    }

    pub fn gradient(&self) -> &[f64] {
        &self.made().gradient
    }

    /// None if the update would overflow.
    pub fn after(&self) -> Option<&RunState> {
        self.made().after.as_ref()
    }
}

fn cost_of((sweep, state, rows): SweepOf) -> f64 {
    sweep.borrow_mut().cost(state, rows)
}
