//! Checks that the steps before an opened one are still the same run.
//!
//! Another release may round differently, and so arrive elsewhere. Then those steps would be another
//! run, and the timeline starts at the opened step.

use std::sync::Arc;

use crate::train::runner::Runner;
use crate::train::timeline::Timeline;
use crate::train::trainer::Past;
use crate::train::{RunState, Trainer};

/// A past that would take more work than this to replay (a second or two) is not offered.
const REPLAY_WORK: f64 = 3e9;

impl Trainer {
    /// Does nothing unless `step` lies in a past that is not yet checked.
    pub(in crate::train) fn check_past_before(&mut self, step: u32) {
        let Past::Unchecked(opened) = self.past else { return };
        if step >= opened {
            return;
        }
        let Some(checkpoints) = replay(&self.timeline, opened) else {
            self.past = Past::From(opened);
            return;
        };
        self.past = Past::From(0);
        self.timeline.checkpoints.retain(|state| state.step() >= opened);
        self.timeline.checkpoints.splice(..0, checkpoints);
    }
}

/// The checkpoints on the way, if the replay arrives at each edit, and at the end, with the saved parameters.
fn replay(timeline: &Timeline, end: u32) -> Option<Vec<Arc<RunState>>> {
    if timeline.work(0, end) > REPLAY_WORK {
        return None;
    }
    let mut runner = Runner::new(RunState::clone(&timeline.start));
    let mut replayed = Timeline::new(RunState::clone(&runner.now));
    while runner.now.step() < end {
        replayed.offer(&runner.now);
        let next_edit = timeline.next_edit(runner.now.step()).unwrap_or(end);
        let pause = Timeline::next_checkpoint(&runner.now).min(next_edit).min(end);
        if (runner.now.step()..pause).any(|_| runner.update().divergence.is_some()) {
            return None;
        }
        if let Some(edit) = timeline.edit_at(pause) {
            if runner.now.checksum() != edit.arrival {
                return None;
            }
            runner = Runner::new(edit.apply(&runner.now));
        }
    }
    (runner.now.checksum() == timeline.latest(end).checksum()).then_some(replayed.checkpoints)
}
