//! The stepwise trainer: a run that can be stepped, and gone back over.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::config::RunRequest;
use super::history::{LISTED, Series};
use super::runner::{Attempt, Runner};
use super::setup::batch_of;
use super::timeline::Timeline;
use super::{Divergence, Edit, History, ListedCost, Position, RunState, Setup, Snapshot};
use crate::limits::Limit;
use crate::network::LayerParameters;
use crate::{Error, Result};

/// About two frames of arithmetic.
pub(super) const QUICK_WORK: f64 = 3e7;

#[derive(Clone)]
pub struct Trainer {
    pub(super) runner: Runner,
    pub(super) timeline: Timeline,
    pub(super) history: History,
    pub(super) past: Past,
    pub(super) stop: Option<Stop>,
}

/// How far back the timeline can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Past {
    From(u32),
    /// It was opened at this step, and the steps before have not yet been replayed and compared.
    Unchecked(u32),
}

/// The step from which the next update would overflow.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub step: u32,
    pub divergence: Divergence,
}

/// One update. If it would have overflowed it was not made, and `after` is `before`.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Update {
    pub step: u32,
    /// The batch's, before the update.
    pub cost: f64,
    pub gradients: Vec<LayerParameters>,
    pub before: Vec<LayerParameters>,
    pub after: Vec<LayerParameters>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[cfg_attr(target_arch = "wasm32", tsify(rename = "RunStatus"))]
pub struct Status {
    pub step: u32,
    pub diverged: Option<Divergence>,
}

/// The steps that the timeline holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Span {
    pub first: u32,
    pub last: u32,
}

impl Trainer {
    pub fn from_request(request: &RunRequest) -> Result<Self> {
        Ok(Self::starting_at(RunState::start(Setup::new(request)?)?))
    }

    pub(super) fn starting_at(start: RunState) -> Self {
        let mut trainer = Self {
            runner: Runner::new(start.clone()),
            timeline: Timeline::new(start),
            history: History::default(),
            past: Past::From(0),
            stop: None,
        };
        trainer.record_arrival();
        trainer
    }

    pub fn now(&self) -> &RunState {
        &self.runner.now
    }

    pub fn start(&self) -> &RunState {
        &self.timeline.start
    }

    /// There is none at the start, nor before the past of an opened run that cannot be replayed.
    pub fn knows_last_update(&self) -> bool {
        let (Past::From(first) | Past::Unchecked(first)) = self.past;
        let is_known = |step: u32| step >= first || self.timeline.latest(step).step() == step;
        self.now().step().checked_sub(1).is_some_and(is_known)
    }

    /// The state from which the last update was made.
    pub(super) fn previous(&self) -> Option<RunState> {
        let replay = || self.timeline.replay(self.now().step() - 1);
        self.knows_last_update().then(|| self.runner.previous().unwrap_or_else(replay))
    }

    pub fn last_update(&self) -> Option<Snapshot> {
        self.previous().map(Snapshot::new)
    }

    pub fn coming_update(&self) -> Snapshot {
        Snapshot::new(self.now().clone())
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn span(&self) -> Span {
        let first = match self.past {
            Past::From(first) => first,
            Past::Unchecked(_) => 0,
        };
        Span { first, last: self.timeline.end }
    }

    /// The start, and then each edit.
    pub fn edits(&self) -> &[Arc<Edit>] {
        &self.timeline.edits
    }

    /// The edit whose settings hold at a step.
    pub fn edit_in_force(&self, step: u32) -> &Edit {
        self.timeline.edit_in_force(step)
    }

    /// The first state that is known to have had the present settings.
    pub fn outset(&self) -> &RunState {
        let edit = self.edit_in_force(self.now().step());
        let since = edit.position.step..=self.now().step();
        let checkpoint = || self.checkpoints().iter().find(|state| since.contains(&state.step()));
        edit.state.as_ref().or_else(checkpoint).map_or(self.now(), |state| state)
    }

    /// The states at steps 0 to `count` − 1, made again. There are none if that past cannot be replayed.
    pub fn first_states(&self, count: usize) -> Vec<RunState> {
        self.timeline.first_states(if self.span().first == 0 {
            count.min(self.timeline.end as usize)
        } else {
            0
        })
    }

    /// States spread evenly over the run.
    pub fn checkpoints(&self) -> &[Arc<RunState>] {
        &self.timeline.checkpoints
    }

    /// The configuration in force at this step, with every default filled in.
    pub fn config(&self) -> RunRequest {
        if self.edits().len() == 1 { self.starting_config() } else { self.now().setup.request() }
    }

    /// The configuration that starts this run.
    pub fn starting_config(&self) -> RunRequest {
        let RunState { setup, learned, .. } = self.start();
        let mut request = setup.request();
        // Drawn values that were carried through a change of shape are no longer what the seed gives.
        if learned.parameters != setup.starting_parameters() {
            request.parameters = Some(Arc::new(setup.network().by_layer(&learned.parameters)));
        }
        request
    }

    pub fn status(&self) -> Status {
        let step = self.now().step();
        Status { step, diverged: self.stop.filter(|stop| stop.step == step).map(|stop| stop.divergence) }
    }

    pub fn parameters(&self) -> Vec<LayerParameters> {
        self.now().network().by_layer(self.now().parameters())
    }

    /// The step at which this many epochs end. It counts from the last edit, which may have changed the batch.
    pub fn step_after_epochs(&self, epochs: u32) -> u32 {
        let Edit { setup, position, .. } = self.timeline.edit_in_force(u32::MAX);
        let left = epochs.checked_sub(position.epoch + 1).map_or(0.0, |whole_epochs| {
            let in_this_epoch = (setup.rows() - position.cursor).div_ceil(setup.batch) as f64;
            in_this_epoch + f64::from(whole_epochs) * setup.batches_per_epoch() as f64
        });
        (f64::from(position.step) + left).min(Limit::Updates.most()) as u32
    }

    /// Roughly the bytes that this trainer holds and does not share with `other`.
    pub fn bytes_beyond(&self, other: &Trainer) -> usize {
        let shared = other.timeline.holdings();
        let own = self.timeline.holdings().into_iter().filter(|(address, _)| !shared.contains_key(address));
        let runner = 8 * (2 * self.now().size() + self.now().parameters().len());
        own.map(|(_, bytes)| bytes).sum::<usize>() + runner + self.history.bytes()
    }

    pub fn step(&mut self) -> Result<Update> {
        Limit::Updates.check("step", f64::from(self.now().step()) + 1.0)?;
        let before = self.parameters();
        let attempt = self.update();
        let gradients = self.now().network().by_layer(self.runner.gradient());
        let after = self.parameters();
        if attempt.divergence.is_none() {
            self.arrive();
        }
        Ok(Update { step: self.now().step(), cost: attempt.cost, gradients, before, after })
    }

    /// Does about `work` of the coming update ahead of time, and returns the share of it that is done.
    /// A batch too large for one frame is spread over several in this way, and gives the same bits.
    pub fn work_ahead(&mut self, work: f64) -> f64 {
        let rows = work / self.now().parameters().len() as f64;
        self.runner.work_ahead(rows as usize)
    }

    /// Makes `updates` updates, or as many as are finite.
    pub fn run(&mut self, updates: u32) -> Result<()> {
        self.go_to("run", self.now().step().saturating_add(updates))
    }

    /// Goes to the state after `step` updates, backward or forward.
    pub fn seek(&mut self, step: u32) -> Result<()> {
        self.go_to("seek", step)
    }

    /// `step` if seeking it is quick; otherwise the last step before it that is.
    pub fn quick_step(&self, step: u32) -> u32 {
        let latest = self.timeline.latest(step).step();
        let here = self.now().step();
        let from = if (latest..=step).contains(&here) { here } else { latest };
        if self.timeline.work(from, step) < QUICK_WORK { step } else { from }
    }

    fn go_to(&mut self, key: &str, step: u32) -> Result<()> {
        Limit::Updates.check(key, step.into())?;
        self.check_past_before(step);
        let (Past::From(first) | Past::Unchecked(first)) = self.past;
        let here = self.now().step();
        if step < first {
            return Err(Error::BeforeStart { first }.into());
        }
        // Starting short of the step leaves the runner knowing the state before it too.
        let latest = self.timeline.latest(step.saturating_sub(1).max(first));
        let restarts = step < here || latest.step() > here;
        Limit::CallWork.check(key, self.timeline.work(if restarts { latest.step() } else { here }, step))?;
        if restarts {
            self.runner = Runner::new(latest.clone());
        }
        self.advance(step);
        Ok(())
    }

    fn advance(&mut self, step: u32) {
        while self.now().step() < step {
            let pause = self.next_pause().min(step);
            for _ in self.now().step()..pause {
                if self.update().divergence.is_some() {
                    return;
                }
            }
            self.arrive();
        }
    }

    /// The next step at which something is due: an edit, a listed cost or a checkpoint.
    fn next_pause(&self) -> u32 {
        let now = self.now();
        let listing = (now.step() + 1).checked_next_multiple_of(now.setup.settings.list_every);
        let others = [self.timeline.next_edit(now.step()), listing.filter(|&step| self.lists(step))];
        others.into_iter().flatten().fold(Timeline::next_checkpoint(now), u32::min)
    }

    fn lists(&self, step: u32) -> bool {
        let every = self.now().setup.settings.list_every;
        step.checked_rem(every) == Some(0) && step / every < LISTED
    }

    /// One update, whose cost is recorded the first time that the run gets this far.
    #[inline(always)]
    fn update(&mut self) -> Attempt {
        let Position { step, epoch, .. } = self.now().position;
        let attempt = self.runner.update();
        if let Some(divergence) = attempt.divergence {
            self.stop = Some(Stop { step, divergence });
        } else if step == self.timeline.end {
            self.timeline.end += 1;
            self.history.updates.record(step, attempt.cost);
            if let Some(cost) = attempt.epoch_cost {
                self.history.epochs.record(epoch, cost);
                self.record_test_cost();
            }
        }
        attempt
    }

    #[inline(always)]
    fn record_test_cost(&mut self) {
        let RunState { setup, position, learned } = &*self.runner.now;
        let Some(test) = &setup.data.test else { return };
        let work = test.ids.len() as f64 * learned.parameters.len() as f64;
        if Series::keeps(position.epoch) && work <= 2.0 * QUICK_WORK {
            self.history
                .tests
                .record(position.epoch, setup.objective.cost(&learned.parameters, batch_of(test)));
        }
    }

    fn arrive(&mut self) {
        self.timeline.redo_edit(&mut self.runner);
        self.record_arrival();
    }

    pub(super) fn record_arrival(&mut self) {
        let step = self.now().step();
        self.timeline.offer(&self.runner.now);
        if self.lists(step) && self.history.listed.last().is_none_or(|last| last.step < step) {
            let cost = self.now().training_cost();
            self.history.listed.push(ListedCost { step, cost });
        }
    }
}
