//! Decides what to say of a run, a slice of work at a time.
//!
//! The run is first left to go on, on a copy: if it ends well, it is healthy. Otherwise each suspect's
//! remedies are tried for as many updates. The first to cure it is offered, or else the one that helps most.

use super::progress::{Measure, Progress};
use super::suspects::{self, Suspect};
use super::symptoms::Symptoms;
use super::trial::{Experiment, Trial};
use super::{Cause, Change, Diagnosis, Remedy};
use crate::train::config::RunRequest;
use crate::train::{Edit, Trainer};

/// A pass over the data cannot be sliced. Past this much work in one, it would stall the page.
const MOST_PASS_WORK: f64 = 1.2e7;
/// What all the trials of one examination may cost: a few seconds.
const MOST_WORK: f64 = 4e9;
/// How long a run with no goal is given to learn.
const EPOCHS_WITHOUT_GOAL: u32 = 300;
/// Nearly any run would be faster at some other rate. One is called slow only if it ends with this share left.
const SLOW: f64 = 0.6;
/// A later remedy displaces an earlier one only if it leaves this much less of the error.
const CLEARLY_BETTER: f64 = 0.1;

/// Examines a run in one call, however long that takes.
pub fn diagnose(trainer: &Trainer, goal: Option<u32>) -> Option<Diagnosis> {
    let mut examination = Examination::new(trainer, goal);
    while !examination.advance(f64::INFINITY) {}
    examination.diagnosis
}

pub struct Examination {
    trainer: Trainer,
    goal: Option<u32>,
    /// None until the first slice has read the run.
    inquiry: Option<Inquiry>,
    trial: Option<Trial>,
    outcomes: Vec<Outcome>,
    diagnosis: Option<Diagnosis>,
    is_finished: bool,
}

struct Inquiry {
    measure: Measure,
    suspects: Vec<Suspect>,
}

#[derive(Clone)]
struct Outcome {
    experiment: Experiment,
    /// None if it could not be tried.
    progress: Option<Progress>,
}

/// An answer, or the experiment that must be made before there can be one.
type Pending<T> = Result<T, Box<Experiment>>;

impl Examination {
    /// `goal` is the step at which the run is meant to end. This does no work yet.
    pub fn new(trainer: &Trainer, goal: Option<u32>) -> Self {
        let overflow = trainer.status().diverged.map(|_| suspects::of_overflow(trainer.now()));
        Self {
            trainer: trainer.clone(),
            goal,
            inquiry: None,
            trial: None,
            outcomes: Vec::new(),
            diagnosis: overflow.map(|Suspect { cause, units, .. }| Diagnosis {
                cause,
                units,
                remedy: None,
                is_partial: false,
            }),
            is_finished: false,
        }
    }

    /// Whether `trainer` is the run that this examines, at any step under the same edit.
    pub fn is_about(&self, trainer: &Trainer) -> bool {
        std::ptr::eq::<Edit>(last_edit(&self.trainer), last_edit(trainer))
    }

    /// Turns to the run as it now stands. Trials that still hold for it are not made again.
    pub fn follow(&mut self, trainer: &Trainer, goal: Option<u32>) {
        let is_same_run = self.is_about(trainer);
        let earlier = std::mem::replace(self, Self::new(trainer, goal));
        if is_same_run {
            let lengths = [self.whole_run(), self.updates_for(Cause::SaturatedOutput)];
            self.outcomes = earlier.outcomes;
            self.outcomes.retain(|outcome| lengths.contains(&outcome.experiment.updates));
            self.trial = earlier.trial.filter(|trial| lengths.contains(&trial.experiment.updates));
        }
    }

    /// Until it is finished there is none, except that an overflow is explained at once.
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.diagnosis.as_ref()
    }

    /// Does about `work` multiplications, or a few passes over the data. Returns whether it has finished.
    pub fn advance(&mut self, work: f64) -> bool {
        if self.is_finished {
            return true;
        }
        let Some(inquiry) = &self.inquiry else {
            self.inquiry = self.open_inquiry();
            self.is_finished = self.inquiry.is_none();
            return self.is_finished;
        };
        if let Some(trial) = &mut self.trial {
            if let Some(progress) = trial.advance(work, inquiry.measure) {
                self.outcomes
                    .push(Outcome { experiment: trial.experiment.clone(), progress: Some(progress) });
                self.trial = None;
            }
            return false;
        }
        match self.decide(&inquiry.suspects) {
            Ok(proved) => {
                self.diagnosis = proved.or(self.diagnosis.take());
                self.is_finished = true;
            }
            Err(experiment) => self.begin(*experiment),
        }
        self.is_finished
    }

    fn open_inquiry(&self) -> Option<Inquiry> {
        let now = self.trainer.now();
        let has_overflowed = self.trainer.status().diverged.is_some();
        let is_too_large = now.setup.work_per_pass() > MOST_PASS_WORK || self.affordable_remedies() == 0;
        if is_too_large || self.updates_since_edit() == 0 && !has_overflowed {
            return None;
        }
        let mut restarted = self.trainer.clone();
        restarted.reset().ok()?;
        let measure = Measure::new(restarted.now());
        if has_overflowed {
            return Some(Inquiry { measure, suspects: vec![suspects::of_overflow(now)] });
        }
        let symptoms = Symptoms::new(&self.trainer);
        let suspects = match suspects::of_overfitting(&symptoms) {
            Some(overfitting) => vec![overfitting],
            None if measure.progress(now).is_well => return None,
            None => suspects::of_poor_learning(&symptoms),
        };
        Some(Inquiry { measure, suspects })
    }

    fn begin(&mut self, experiment: Experiment) {
        let trial = Trial::new(&self.trainer, experiment.clone()).ok();
        // A remedy may make the network larger.
        self.trial = trial
            .filter(|trial| trial.work_left() <= MOST_WORK / 2.0 && trial.work_per_pass() <= MOST_PASS_WORK);
        if self.trial.is_none() {
            self.outcomes.push(Outcome { experiment, progress: None });
        }
    }

    fn updates_since_edit(&self) -> u32 {
        self.trainer.now().step() - last_edit(&self.trainer).position.step
    }

    fn planned_updates(&self) -> u32 {
        let epoch = self.trainer.now().setup.batches_per_epoch() as u32;
        self.goal.unwrap_or(EPOCHS_WITHOUT_GOAL * epoch)
    }

    /// An edit gives the run its time afresh.
    fn whole_run(&self) -> u32 {
        self.planned_updates().max(self.updates_since_edit())
    }

    /// How many updates the run and its remedies are compared over.
    fn updates_for(&self, cause: Cause) -> u32 {
        // A saturated output gets free in the end. The harm is the slow start.
        let start = (self.planned_updates() / 4).max(self.updates_since_edit());
        if cause == Cause::SaturatedOutput { start } else { self.whole_run() }
    }

    fn affordable_remedies(&self) -> usize {
        let trial = f64::from(self.whole_run()) * self.trainer.now().setup.work_per_update();
        ((MOST_WORK / trial) as usize).saturating_sub(1)
    }

    fn outcome(&self, restart: Option<RunRequest>, updates: u32) -> Pending<Option<Progress>> {
        let experiment = Experiment { restart, updates };
        let known = self.outcomes.iter().find(|outcome| outcome.experiment == experiment);
        known.map(|outcome| outcome.progress).ok_or_else(|| Box::new(experiment))
    }

    /// What a remedy must beat: the run left alone and, if it was edited on the way, a plain reset.
    /// Without the second, a remedy would get the credit for undoing the edit.
    fn baselines(&self, updates: u32) -> Pending<Option<Vec<Progress>>> {
        if self.trainer.status().diverged.is_some() {
            return Ok(Some(vec![Progress::OVERFLOWED]));
        }
        let mut baselines = vec![self.outcome(None, updates)?];
        if last_edit(&self.trainer).position.step > 0 {
            baselines.push(self.outcome(Some(RunRequest::default()), updates)?);
        }
        Ok(baselines.into_iter().collect())
    }

    /// Where a remedy ends, if that is clearly better than every baseline.
    fn if_it_helps(
        &self,
        cause: Cause,
        remedy: &Remedy,
        baselines: &[Progress],
    ) -> Pending<Option<Progress>> {
        let mended = self.outcome(Some(remedy.request.clone()), self.updates_for(cause))?;
        Ok(mended.filter(|&mended| baselines.iter().all(|&baseline| helps(cause, mended, baseline))))
    }

    fn has_simpler_explanation(&self, suspect: &Suspect, baselines: &[Progress]) -> Pending<bool> {
        for changes in &suspect.simpler_remedies {
            if self.if_it_helps(suspect.cause, &self.remedy(changes), baselines)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn remedy(&self, changes: &[Change]) -> Remedy {
        Remedy::new(changes, &self.trainer.now().setup.settings)
    }

    fn decide(&self, suspects: &[Suspect]) -> Pending<Option<Diagnosis>> {
        let mut best = None;
        let mut least_left = f64::INFINITY;
        let mut trials_left = self.affordable_remedies();
        for suspect in suspects {
            let cause = suspect.cause;
            let Some(baselines) = self.baselines(self.updates_for(cause))? else { continue };
            let is_ailing = baselines.iter().all(|&baseline| ails(cause, baseline));
            if !is_ailing || trials_left <= suspect.simpler_remedies.len() {
                continue;
            }
            trials_left -= suspect.simpler_remedies.len();
            if self.has_simpler_explanation(suspect, &baselines)? {
                continue;
            }
            for changes in suspect.remedies.iter().take(trials_left) {
                trials_left -= 1;
                let remedy = self.remedy(changes);
                let Some(mended) = self.if_it_helps(cause, &remedy, &baselines)? else { continue };
                let is_partial = cause != Cause::Overfitting && !mended.is_well;
                let diagnosis =
                    Diagnosis { cause, units: suspect.units.clone(), remedy: Some(remedy), is_partial };
                if !is_partial {
                    return Ok(Some(diagnosis));
                }
                if mended.train < least_left - CLEARLY_BETTER {
                    least_left = mended.train;
                    best = Some(diagnosis);
                }
            }
        }
        Ok(best)
    }
}

fn last_edit(trainer: &Trainer) -> &Edit {
    trainer.edit_in_force(trainer.now().step())
}

fn ails(cause: Cause, end: Progress) -> bool {
    if cause == Cause::Overfitting {
        return !end.is_well_on_test_rows();
    }
    !end.is_well && (cause != Cause::RateTooLow || end.train > SLOW)
}

fn helps(cause: Cause, mended: Progress, baseline: Progress) -> bool {
    if cause == Cause::Overfitting {
        mended.generalises_better_than(baseline)
    } else {
        mended.learns_more_than(baseline)
    }
}
