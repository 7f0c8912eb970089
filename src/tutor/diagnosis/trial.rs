//! A copy of a run, trained a slice at a time.

use super::progress::{Measure, Progress};
use crate::Result;
use crate::train::Trainer;
use crate::train::config::RunRequest;

/// A copy with a parameter this large has blown up. On its way to an overflow, each update would be far slower.
const BLOWN_UP: f64 = 1e8;
/// How many updates are made between looks at the size of the parameters.
const STRIDE: u32 = 64;
/// A copy ends well only if it is well after each of its last few updates. One that bounces may land anywhere.
const LAST_UPDATES: u32 = 3;

/// What to try.
#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    /// The edit to start again with. None lets the run go on as it is.
    pub restart: Option<RunRequest>,
    /// Counted from the new start, or else from the run's last edit.
    pub updates: u32,
}

pub struct Trial {
    pub experiment: Experiment,
    copy: Trainer,
    end: u32,
    is_steady: bool,
}

impl Trial {
    pub fn new(trainer: &Trainer, experiment: Experiment) -> Result<Self> {
        let mut copy = trainer.clone();
        let mut end = experiment.updates;
        if let Some(request) = &experiment.restart {
            copy.reset()?;
            copy.edit(request)?;
        } else {
            let step = trainer.now().step();
            end = end.saturating_add(trainer.edit_in_force(step).position.step);
            let has_later_edits = trainer.edit_in_force(u32::MAX).position.step > step;
            if has_later_edits {
                copy.branch(trainer.now().clone())?;
            }
        }
        Ok(Self { experiment, copy, end, is_steady: true })
    }

    pub fn work_left(&self) -> f64 {
        f64::from(self.updates_left()) * self.copy.now().setup.work_per_update()
    }

    pub fn work_per_pass(&self) -> f64 {
        self.copy.now().setup.work_per_pass()
    }

    fn updates_left(&self) -> u32 {
        self.end.saturating_sub(self.copy.now().step())
    }

    /// Does about `work`, and at least one update. Returns where the copy ended, once it has.
    pub fn advance(&mut self, work: f64, measure: Measure) -> Option<Progress> {
        let affordable = (work / self.copy.now().setup.work_per_update()).max(1.0) as u32;
        let left = self.updates_left();
        let mut updates = if left > LAST_UPDATES { affordable.min(left - LAST_UPDATES) } else { left.min(1) };
        while updates > 0 {
            let stride = updates.min(STRIDE);
            if self.copy.run(stride).is_err() || self.has_blown_up() {
                return Some(Progress::OVERFLOWED);
            }
            updates -= stride;
        }
        if self.updates_left() >= LAST_UPDATES {
            return None;
        }
        let progress = measure.progress(self.copy.now());
        self.is_steady &= progress.is_well;
        (self.updates_left() == 0).then_some(Progress { is_well: self.is_steady, ..progress })
    }

    fn has_blown_up(&self) -> bool {
        self.copy.status().diverged.is_some()
            || self.copy.now().parameters().iter().any(|parameter| parameter.abs() > BLOWN_UP)
    }
}
