//! A run's past: its edits, and enough checkpoints to replay to any step quickly.

use std::sync::Arc;

use super::history::spacing;
use super::{Moment, Runner, State};
use crate::Result;
use crate::limits::Limit;

/// Checkpoints hold at most this many numbers in all.
const CHECKPOINT_NUMBERS: usize = 4_000_000;

/// The state that an edit left. The start of the run is the first.
#[derive(Clone, Debug)]
pub struct Edit {
    pub moment: Moment,
    /// The [`fingerprint`] of the state that the run arrived with.
    pub arrival: u32,
    /// How many numbers this edit and those before it hold.
    held: f64,
}

impl Edit {
    pub fn new(moment: Moment, arrival: u32, earlier: Option<&Edit>) -> Result<Self> {
        let data = &moment.setup.data;
        let has_own_data = earlier.is_some_and(|earlier| !Arc::ptr_eq(&earlier.moment.setup.data, data));
        let own = numbers_in(&moment.state)
            + 200
            + if has_own_data { data.source.inputs.values().len() } else { 0 };
        let held = earlier.map_or(0.0, |earlier| earlier.held) + own as f64;
        Limit::Edits.check("configure", held).map(|()| Self { moment, arrival, held })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// In order of step, as are the checkpoints.
    pub edits: Vec<Edit>,
    pub checkpoints: Vec<Moment>,
    /// The moments that a saved state opened with. Thinning leaves them alone.
    pub opened: Vec<Moment>,
    /// How far the run has been.
    pub end: u32,
}

/// FNV-1a over the bits of the parameters. Adding 0 turns −0 into 0, as JSON may.
pub fn fingerprint(state: &State) -> u32 {
    let bytes = state.learned.parameters.iter().flat_map(|p| (p + 0.0).to_le_bytes());
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn numbers_in(state: &State) -> usize {
    state.learned.parameters.len() + state.learned.memory.len()
}

impl Timeline {
    /// Where a replay to `step` starts.
    pub fn latest(&self, step: u32) -> &Moment {
        let edit = &self.edits[self.edits_up_to(step) - 1].moment;
        let others = self.checkpoints.iter().chain(&self.opened).filter(|moment| moment.state.step <= step);
        others.fold(edit, |best, moment| if moment.state.step > best.state.step { moment } else { best })
    }

    /// A step that the run has already reached.
    pub fn replay(&self, step: u32) -> Moment {
        let mut runner = Runner::new(self.latest(step).clone());
        while runner.now.state.step < step && runner.update().is_ok() {}
        runner.now
    }

    pub fn edits_up_to(&self, step: u32) -> usize {
        self.edits.partition_point(|edit| edit.moment.state.step <= step)
    }

    fn spacing(state: &State) -> u32 {
        spacing(state.step, (CHECKPOINT_NUMBERS / numbers_in(state)).clamp(4, 256))
    }

    /// The next step at which a checkpoint is due.
    pub fn next_checkpoint(state: &State) -> u32 {
        (state.step + 1).next_multiple_of(Self::spacing(state))
    }

    /// Keeps `moment` if a checkpoint is due there. Whenever the run doubles, every other one goes.
    pub fn offer(&mut self, moment: &Moment) {
        let (step, spacing) = (moment.state.step, Self::spacing(&moment.state));
        if step % spacing == 0 && self.checkpoints.last().is_none_or(|last| last.state.step < step) {
            self.checkpoints.retain(|kept| kept.state.step % spacing == 0);
            self.checkpoints.push(moment.clone());
        }
    }

    /// Makes `moment` the state at its step, and discards what came after it.
    pub fn edit(&mut self, moment: Moment, arrival: u32) -> Result<()> {
        let step = moment.state.step;
        let (kept, later) =
            self.edits.split_at(self.edits.partition_point(|edit| edit.moment.state.step < step));
        let replaced = later.first().filter(|edit| edit.moment.state.step == step);
        let edit = Edit::new(moment, replaced.map_or(arrival, |edit| edit.arrival), kept.last())?;
        self.edits.truncate(kept.len());
        self.checkpoints.retain(|kept| kept.state.step < step);
        self.opened.retain(|kept| kept.state.step < step);
        self.edits.push(edit);
        self.end = step;
        Ok(())
    }
}
