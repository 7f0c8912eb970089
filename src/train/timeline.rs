//! A run's past: its edits, and enough checkpoints to replay to any step quickly.
//!
//! All that is large is shared, so a copy of a timeline is cheap.

use std::collections::HashMap;
use std::sync::Arc;

use super::history::spacing;
use super::runner::Runner;
use super::{Position, RunState, Setup};
use crate::Result;
use crate::limits::Limit;

/// Checkpoints hold at most this many numbers in all.
const CHECKPOINT_NUMBERS: usize = 4_000_000;
/// What an edit's own settings count as, in numbers.
const EDIT_NUMBERS: usize = 200;
/// This many of the last edits lend their prepared data to a new one.
const LENDERS: usize = 8;

/// A change that is made whenever the run arrives at its step. The start of the run is the first.
#[derive(Debug)]
pub struct Edit {
    pub setup: Arc<Setup>,
    pub position: Position,
    /// The state that it leaves, if it changes what has been learned and not only the settings.
    pub(super) state: Option<Arc<RunState>>,
    /// The checksum of the state that the run arrived with.
    pub(super) arrival: u32,
    /// Up to and including this edit: the numbers that a saved state holds, and those of prepared data.
    saved_numbers: f64,
    prepared_numbers: f64,
}

impl Edit {
    pub(super) fn apply(&self, arrived: &RunState) -> RunState {
        match &self.state {
            Some(state) => RunState::clone(state),
            None => RunState {
                setup: self.setup.clone(),
                position: self.position,
                learned: arrived.learned.clone(),
            },
        }
    }
}

/// An edit before it has its place.
pub(super) struct Change {
    pub setup: Arc<Setup>,
    pub position: Position,
    pub state: Option<Arc<RunState>>,
    pub arrival: u32,
}

#[derive(Clone, Debug)]
pub struct Timeline {
    pub start: Arc<RunState>,
    /// In order of step, as are the checkpoints.
    pub edits: Vec<Arc<Edit>>,
    pub checkpoints: Vec<Arc<RunState>>,
    /// The states that a saved run opened with. Thinning leaves them alone.
    pub opened: Vec<Arc<RunState>>,
    /// How far the run has been.
    pub end: u32,
}

impl Timeline {
    pub(super) fn new(start: RunState) -> Self {
        let start = Arc::new(start);
        let edit = Edit {
            setup: start.setup.clone(),
            position: start.position,
            state: Some(start.clone()),
            arrival: 0,
            saved_numbers: start.size() as f64,
            prepared_numbers: 0.0,
        };
        Self { start, edits: vec![Arc::new(edit)], checkpoints: Vec::new(), opened: Vec::new(), end: 0 }
    }

    pub fn edits_up_to(&self, step: u32) -> &[Arc<Edit>] {
        &self.edits[..self.edits.partition_point(|edit| edit.position.step <= step)]
    }

    /// The edit whose settings hold at a step.
    pub fn edit_in_force(&self, step: u32) -> &Edit {
        &self.edits[self.edits_up_to(step).len() - 1]
    }

    pub fn edit_at(&self, step: u32) -> Option<&Edit> {
        Some(self.edit_in_force(step)).filter(|edit| edit.position.step == step)
    }

    pub fn next_edit(&self, step: u32) -> Option<u32> {
        self.edits.get(self.edits_up_to(step).len()).map(|edit| edit.position.step)
    }

    /// The setups that lend their data to an edit at this step, the latest first.
    pub fn lenders(&self, step: u32) -> Vec<&Setup> {
        self.edits_up_to(step).iter().rev().take(LENDERS).map(|edit| &*edit.setup).collect()
    }

    /// Where a replay to `step` starts.
    pub fn latest(&self, step: u32) -> &RunState {
        let edited = self.edits_up_to(step).iter().rev().find_map(|edit| edit.state.as_ref());
        let known = self.checkpoints.iter().chain(&self.opened).chain(edited);
        let reached = known.filter(|state| state.step() <= step);
        reached.max_by_key(|state| state.step()).unwrap_or(&self.start)
    }

    /// Roughly the multiplications that lie between two steps.
    pub fn work(&self, from: u32, to: u32) -> f64 {
        let mut work = 0.0;
        let mut step = from;
        while step < to {
            let pause = self.next_edit(step).map_or(to, |next| next.min(to));
            work += f64::from(pause - step) * self.edit_in_force(step).setup.work_per_update();
            step = pause;
        }
        work
    }

    /// Makes the edit that was made at the runner's step before, if there is one.
    pub(super) fn redo_edit(&self, runner: &mut Runner) {
        if let Some(edit) = self.edit_at(runner.now.step()) {
            *runner = Runner::new(edit.apply(&runner.now));
        }
    }

    /// A step that the run has already reached.
    pub fn replay(&self, step: u32) -> RunState {
        let mut runner = Runner::new(self.latest(step).clone());
        while runner.now.step() < step && runner.update().divergence.is_none() {
            self.redo_edit(&mut runner);
        }
        *runner.now
    }

    /// The start and the states after it, of steps that the run has already reached.
    pub fn first_states(&self, count: usize) -> Vec<RunState> {
        let mut runner = Runner::new(RunState::clone(&self.start));
        let mut states = Vec::with_capacity(count);
        for _ in 0..count {
            states.push(RunState::clone(&runner.now));
            runner.update();
            self.redo_edit(&mut runner);
        }
        states
    }

    fn spacing(state: &RunState) -> u32 {
        spacing(state.step(), (CHECKPOINT_NUMBERS / state.size()).clamp(4, 256))
    }

    /// The next step at which a checkpoint is due.
    pub fn next_checkpoint(state: &RunState) -> u32 {
        (state.step() + 1).next_multiple_of(Self::spacing(state))
    }

    /// Keeps `state` if a checkpoint is due there. Whenever the run doubles, every other one goes.
    pub fn offer(&mut self, state: &RunState) {
        let spacing = Self::spacing(state);
        let is_new = self.checkpoints.last().is_none_or(|last| last.step() < state.step());
        if is_new && state.step().is_multiple_of(spacing) {
            self.checkpoints.retain(|kept| kept.step().is_multiple_of(spacing));
            self.checkpoints.push(Arc::new(state.clone()));
        }
    }

    /// Puts an edit at its step, in place of any that was there, and discards what came after it.
    pub(super) fn edit(&mut self, change: Change) -> Result<()> {
        let Change { setup, position, state, arrival } = change;
        let step = position.step;
        if let Some(start) = state.as_ref().filter(|_| step == 0) {
            *self = Self::new(RunState::clone(start));
            return Ok(());
        }
        let before = self.edit_in_force(step - 1);
        let data = &setup.data;
        let is_new_source = !Arc::ptr_eq(&before.setup.data.source, &data.source);
        let is_lent = self.lenders(step - 1).iter().any(|lender| Arc::ptr_eq(&lender.data, data));
        let own_numbers = EDIT_NUMBERS
            + state.as_ref().map_or(0, |state| state.size())
            + if is_new_source { data.source.size() } else { 0 };
        let saved_numbers = before.saved_numbers + own_numbers as f64;
        let prepared_numbers = before.prepared_numbers + if is_lent { 0.0 } else { data.size() as f64 };
        Limit::Edits.check("configure", saved_numbers)?;
        Limit::PreparedData.check("configure", prepared_numbers)?;

        self.edits.truncate(self.edits_up_to(step - 1).len());
        self.edits.push(Arc::new(Edit { setup, position, state, arrival, saved_numbers, prepared_numbers }));
        self.checkpoints.retain(|kept| kept.step() < step);
        self.opened.retain(|kept| kept.step() < step);
        self.end = step;
        Ok(())
    }

    /// Roughly the bytes of each thing that it holds, by its address.
    pub fn holdings(&self) -> HashMap<*const (), usize> {
        let mut bytes = HashMap::new();
        let edited = self.edits.iter().filter_map(|edit| edit.state.as_ref());
        for state in self.checkpoints.iter().chain(&self.opened).chain(edited) {
            bytes.insert(Arc::as_ptr(state).cast(), 8 * state.size());
        }
        for setup in self.edits.iter().map(|edit| &edit.setup) {
            bytes.insert(Arc::as_ptr(setup).cast(), 8 * EDIT_NUMBERS);
            bytes.insert(Arc::as_ptr(&setup.data).cast(), 8 * setup.data.size());
            // The numbers as they were given, or the text that they were read from, are kept too.
            bytes.insert(Arc::as_ptr(&setup.data.source).cast(), 16 * setup.data.source.size());
            if let Some(given) = &setup.given_start {
                bytes.insert(Arc::as_ptr(given).cast(), 8 * setup.network().parameter_count());
            }
        }
        bytes
    }
}
