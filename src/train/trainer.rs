//! The stepwise trainer: a run that can be stepped, and gone back over.

use serde::Serialize;
use serde_json::Value;

use super::config::{Config, Look};
use super::history::{LISTED, Series};
use super::timeline::Timeline;
use super::{Divergence, History, Moment, Runner, Setup, State};
use crate::data::Rows;
use crate::limits::Limit;
use crate::network::LayerParameters;
use crate::{Error, Result};

/// About two frames of arithmetic.
const QUICK_WORK: f64 = 3e7;

pub struct Trainer {
    pub(super) runner: Runner,
    pub(super) timeline: Timeline,
    pub(super) history: History,
    pub(super) look: Look,
    pub(super) past: Past,
    /// The step at which the run stopped, and why.
    pub(super) diverged: Option<(u32, Divergence)>,
}

/// How far back the timeline can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Past {
    From(u32),
    /// It was opened at this step, and the steps before have not yet been replayed and compared.
    Unchecked(u32),
}

/// One update. If it would have overflowed it was not made, and `after` is `before`.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Update {
    pub step: u32,
    /// The batch's, before the update.
    pub cost: f64,
    pub gradients: Vec<LayerParameters>,
    pub before: Vec<LayerParameters>,
    pub after: Vec<LayerParameters>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null, rename = "RawStatus"))]
pub struct Status {
    pub step: u32,
    pub diverged: Option<Divergence>,
}

impl Trainer {
    pub fn new(config: &Value) -> Result<Self> {
        let asked = Config::read(config)?;
        let base = asked.lesson()?.unwrap_or_default();
        let setup = Setup::new(&asked.recipe, &base.recipe, None)?;
        let look = asked.look.fitted_over(&base.look, setup.network(), setup.data.source.inputs.rows())?;
        Self::at(Moment::start(setup)?, look)
    }

    pub(super) fn at(start: Moment, look: Look) -> Result<Self> {
        let (timeline, history) = (Timeline::default(), History::default());
        let runner = Runner::new(start.clone());
        let mut trainer = Self { runner, timeline, history, look, past: Past::From(0), diverged: None };
        trainer.branch(start).map(|()| trainer)
    }

    pub fn now(&self) -> &Moment {
        &self.runner.now
    }

    pub fn start(&self) -> &Moment {
        &self.timeline.edits[0].moment
    }

    /// The moment from which the last update was made.
    pub fn previous(&self) -> Option<Moment> {
        let step = self.now().state.step.checked_sub(1)?;
        Some(self.runner.previous().unwrap_or_else(|| self.timeline.replay(step)))
    }

    pub fn look(&self) -> &Look {
        &self.look
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The first and last steps of the timeline.
    pub fn span(&self) -> [u32; 2] {
        [if let Past::From(first) = self.past { first } else { 0 }, self.timeline.end]
    }

    /// The start, and the moment that each edit left.
    pub fn edits(&self) -> impl Iterator<Item = &Moment> {
        self.timeline.edits.iter().map(|edit| &edit.moment)
    }

    /// Moments spread evenly over the run.
    pub fn checkpoints(&self) -> &[Moment] {
        &self.timeline.checkpoints
    }

    /// The configuration in force at this step, with every default filled in.
    pub fn config(&self) -> Config {
        Config { recipe: self.now().setup.recipe.clone(), look: self.look.clone() }
    }

    pub fn status(&self) -> Status {
        let step = self.now().state.step;
        Status { step, diverged: self.diverged.filter(|&(at, _)| at == step).map(|(_, why)| why) }
    }

    pub fn parameters(&self) -> Vec<LayerParameters> {
        self.now().setup.network().by_layer(self.now().parameters())
    }

    pub fn step(&mut self) -> Result<Update> {
        let (setup, before, step) = (self.now().setup.clone(), self.parameters(), self.now().state.step + 1);
        Limit::Updates.check("step", step.into())?;
        let cost = self.update().unwrap_or_else(|| self.runner.measure());
        let (gradients, after) = (setup.network().by_layer(self.runner.gradient()), self.parameters());
        self.arrive();
        Ok(Update { step: self.now().state.step, cost, gradients, before, after })
    }

    /// Does about `work` of the coming update ahead of time, and returns the share of it that is done.
    /// A batch too large for one frame is spread over several in this way, and gives the same bits.
    pub fn work_ahead(&mut self, work: f64) -> f64 {
        let rows = work / self.now().parameters().len() as f64;
        self.runner.work_ahead(rows as usize)
    }

    /// Makes `updates` updates, or as many as are finite.
    pub fn run(&mut self, updates: u32) -> Result<()> {
        self.go_to("run", self.now().state.step.saturating_add(updates))
    }

    /// Goes to the state after `step` updates, backward or forward.
    pub fn seek(&mut self, step: u32) -> Result<()> {
        self.go_to("seek", step)
    }

    /// `step` if seeking it is quick; otherwise the last step before it that is.
    pub fn quick_step(&self, step: u32) -> u32 {
        let latest = self.timeline.latest(step);
        let from =
            if (latest.state.step..=step).contains(&self.now().state.step) { self.now() } else { latest };
        if f64::from(step - from.state.step) * from.setup.work_per_update() < QUICK_WORK {
            step
        } else {
            from.state.step
        }
    }

    fn go_to(&mut self, key: &str, step: u32) -> Result<()> {
        Limit::Updates.check(key, step.into())?;
        if matches!(self.past, Past::Unchecked(opened) if step < opened) {
            self.check_past();
        }
        let (Past::From(first) | Past::Unchecked(first)) = self.past;
        let here = self.now().state.step;
        if step < first {
            return Err(Error::BeforeStart { first }.into());
        }
        // Starting short of the step leaves the runner knowing the moment before it too.
        let latest = self.timeline.latest(step.saturating_sub(1).max(first));
        let restarts = step < here || latest.state.step > here;
        let from = if restarts { latest } else { self.now() };
        Limit::CallWork.check(key, f64::from(step - from.state.step) * from.setup.work_per_update())?;
        if restarts {
            self.runner = Runner::new(latest.clone());
        }
        self.advance(step);
        Ok(())
    }

    fn advance(&mut self, step: u32) {
        while self.now().state.step < step {
            let Moment { setup, state } = self.now();
            let edit = self
                .timeline
                .edits
                .get(self.timeline.edits_up_to(state.step))
                .map(|edit| edit.moment.state.step);
            let listing = (state.step + 1).checked_next_multiple_of(setup.list_every);
            let listing = listing.filter(|at| at / setup.list_every < LISTED);
            let pause = [edit, listing]
                .into_iter()
                .flatten()
                .fold(step.min(Timeline::next_checkpoint(state)), u32::min);
            for _ in state.step..pause {
                if self.update().is_none() {
                    return;
                }
            }
            self.arrive();
        }
    }

    /// One update and its cost, which is recorded the first time that the run gets this far.
    #[inline(always)]
    fn update(&mut self) -> Option<f64> {
        let State { step, epoch, .. } = self.runner.now.state;
        let (cost, epoch_cost) =
            self.runner.update().map_err(|why| self.diverged = Some((step, why))).ok()?;
        if step == self.timeline.end {
            self.timeline.end += 1;
            self.history.updates.record(step, cost);
            if let Some(cost) = epoch_cost {
                self.history.epochs.record(epoch, cost);
                let Moment { setup, state } = &self.runner.now;
                let is_quick = |test: &Rows| {
                    test.ids.len() as f64 * state.learned.parameters.len() as f64 <= 2.0 * QUICK_WORK
                };
                if let Some(test) =
                    setup.data.test.as_ref().filter(|test| Series::keeps(state.epoch) && is_quick(test))
                {
                    let cost = setup.cost(&state.learned.parameters, test.inputs.view(), test.targets.view());
                    self.history.tests.record(state.epoch, cost);
                }
            }
        }
        Some(cost)
    }

    /// Does what is due at this step: an edit made here before, a checkpoint, a listed cost.
    pub(super) fn arrive(&mut self) {
        let step = self.now().state.step;
        let edit = &self.timeline.edits[self.timeline.edits_up_to(step) - 1].moment;
        if edit.state.step == step {
            self.runner = Runner::new(edit.clone());
        }
        let now = &self.runner.now;
        self.timeline.offer(now);
        let is_due =
            step.checked_rem(now.setup.list_every) == Some(0) && step / now.setup.list_every < LISTED;
        if is_due && self.history.listed.last().is_none_or(|&(at, _)| at < step) {
            self.history.listed.push((step, now.setup.training_cost(now.parameters())));
        }
    }
}
