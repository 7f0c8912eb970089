//! Opens a saved run at once, at its saved step. Nothing in it is taken on trust.

use std::sync::Arc;

use super::{SavedEdit, SavedLearned, SavedRun, SavedState, Tables};
use crate::field::Field;
use crate::limits::Limit;
use crate::train::config::RunRequest;
use crate::train::runner::Runner;
use crate::train::timeline::{Change, Timeline};
use crate::train::trainer::{Past, QUICK_WORK, Stop};
use crate::train::{Position, RunState, Setup, Trainer};
use crate::{Error, Result};

fn require(is_sound: bool) -> Result<()> {
    if is_sound { Ok(()) } else { Err(Error::DamagedState.into()) }
}

pub fn open(saved: SavedRun, tables: &Tables) -> Result<Trainer> {
    let SavedRun { edits, previous, now, span, diverged, history } = saved;
    let step = now.position.step;
    require(f64::from(span.last) <= Limit::Updates.most() && (span.first..=span.last).contains(&step))?;
    require(previous.as_ref().is_none_or(|previous| step.checked_sub(1) == Some(previous.position.step)))?;
    require(history.is_sound())?;
    let mut timeline = open_edits(edits, tables)?;
    require(timeline.end <= span.last)?;
    timeline.end = span.last;
    let now = open_state(now, &timeline)?;
    let previous = previous.map(|previous| open_state(previous, &timeline)).transpose()?;
    timeline.opened = previous.into_iter().chain([now.clone()]).map(Arc::new).collect();
    let mut trainer = Trainer {
        runner: Runner::new(now),
        timeline,
        history,
        past: if span.first > 0 || step == 0 { Past::From(step) } else { Past::Unchecked(step) },
        stop: diverged.map(|divergence| Stop { step, divergence }),
    };
    // A short past is replayed at once, so that the charts that are drawn from it are whole.
    if trainer.timeline.work(0, step) < QUICK_WORK {
        trainer.check_past_before(0);
    }
    trainer.timeline.offer(&trainer.runner.now);
    Ok(trainer)
}

fn open_edits(edits: Vec<SavedEdit>, tables: &Tables) -> Result<Timeline> {
    let mut edits = edits.into_iter();
    let first = open_edit(edits.next().ok_or(Error::DamagedState)?, tables, &[])?;
    let start = first.state.filter(|start| start.step() == 0).ok_or(Error::DamagedState)?;
    let mut timeline = Timeline::new(Arc::unwrap_or_clone(start));
    for edit in edits {
        require(edit.position.step > timeline.end)?;
        let change = open_edit(edit, tables, &timeline.lenders(timeline.end))?;
        timeline.edit(change)?;
    }
    Ok(timeline)
}

/// `earlier` has the setup of the edit before it first.
fn open_edit(edit: SavedEdit, tables: &Tables, earlier: &[&Setup]) -> Result<Change> {
    let mut asked = RunRequest::read(Field::root("settings", &edit.settings))?;
    if let Some(id) = &edit.table {
        asked.data = Some(tables.get(id).ok_or(Error::DamagedState)?.clone());
    }
    let before = earlier.first();
    let base = before.filter(|_| !edit.is_whole).map(|setup| setup.request()).unwrap_or_default();
    // Stated again, these two cannot give way to defaults that a later release may choose otherwise.
    asked.layers = asked.layers.or(base.layers.clone());
    asked.loss = asked.loss.or(base.loss);
    let mut setup = Setup::over(&asked, &base, earlier)?;
    check_position(edit.position, &setup)?;
    let learned = edit.learned.map(|learned| open_learned(learned, edit.position, &setup)).transpose()?;
    let can_carry_on = |before: &&Setup| {
        before.network().parameter_count() == setup.network().parameter_count()
            && before.settings.optimizer.definition().memory.len()
                == setup.settings.optimizer.definition().memory.len()
    };
    require(learned.is_some() || before.is_some_and(can_carry_on))?;
    if let Some(learned) = learned.as_ref().filter(|_| edit.is_given) {
        let given = setup.network().by_layer(&learned.parameters);
        setup = setup.with_given_start(Some(Arc::new(given)));
    }
    let setup = Arc::new(setup);
    let state =
        learned.map(|learned| Arc::new(RunState { setup: setup.clone(), position: edit.position, learned }));
    Ok(Change { setup, position: edit.position, state, arrival: edit.arrival })
}

fn open_state(SavedState { position, learned }: SavedState, timeline: &Timeline) -> Result<RunState> {
    let Some(learned) = learned else {
        let edited = timeline.edit_at(position.step).and_then(|edit| edit.state.as_deref());
        return Ok(edited.ok_or(Error::DamagedState)?.clone());
    };
    let setup = timeline.edit_in_force(position.step).setup.clone();
    check_position(position, &setup)?;
    Ok(RunState { learned: open_learned(learned, position, &setup)?, setup, position })
}

fn check_position(position: Position, setup: &Setup) -> Result<()> {
    require(position.epoch <= position.step && position.cursor < setup.rows())
}

fn open_learned(saved: SavedLearned, position: Position, setup: &Setup) -> Result<crate::network::Learned> {
    let parameters = saved.parameters.finite(setup.network().parameter_count()).ok_or(Error::DamagedState)?;
    setup.check_finite(&parameters)?;
    require(saved.age <= position.step)?;
    let mut learned = setup.settings.optimizer.start(parameters);
    if saved.age > 0 {
        learned.memory = saved.memory.finite(learned.memory.len()).ok_or(Error::DamagedState)?;
        learned.age = saved.age;
    }
    Ok(learned)
}
