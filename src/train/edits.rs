//! Changing a run: an edit at the present step, or starting it again.

use std::sync::Arc;

use serde_json::Value;

use super::config::{RunRequest, read_parameters};
use super::runner::Runner;
use super::timeline::Change;
use super::trainer::Past;
use super::{Position, RunState, Setup, Trainer};
use crate::Result;
use crate::field::Field;
use crate::network::{Layer, carry_over};

impl Trainer {
    /// Returns to update 0 and forgets the run. It keeps what was edited there, and the present settings.
    pub fn reset(&mut self) -> Result<()> {
        *self = self.restarted(RunRequest { parameters: None, ..self.changes_since_start() })?;
        Ok(())
    }

    /// Like [`Trainer::reset`], but from the last parameters that were set by hand, wherever that was.
    pub fn reset_to_given(&mut self) -> Result<()> {
        *self = self.restarted(self.changes_since_start())?;
        Ok(())
    }

    fn changes_since_start(&self) -> RunRequest {
        self.now().setup.request().changes_from(&self.start().setup.request())
    }

    fn restarted(&self, changes: RunRequest) -> Result<Self> {
        let mut fresh = Self::starting_at(self.start().clone());
        if changes != RunRequest::default() {
            fresh.branch(fresh.changed_by(&changes)?)?;
        }
        Ok(fresh)
    }

    /// Goes to where the last update began, so that an edit there can make that update again.
    /// Unlike a seek, this works at the first step of an opened run too.
    pub fn unmake_update(&mut self) {
        self.check_past_before(self.now().step().saturating_sub(1));
        let Some(previous) = self.previous() else { return };
        if let Past::From(first) = &mut self.past {
            *first = previous.step().min(*first);
        }
        self.runner = Runner::new(previous);
    }

    pub fn set_parameters(&mut self, parameters: &Value) -> Result<()> {
        let parameters = read_parameters(Field::root("parameters", parameters))?;
        self.edit(&RunRequest { parameters: Some(Arc::new(parameters)), ..RunRequest::default() })
    }

    /// An edit at this step, which discards the steps after it.
    pub fn edit(&mut self, asked: &RunRequest) -> Result<()> {
        self.branch(self.edited(asked)?)
    }

    /// The state that an edit would leave. Naming a lesson takes all of its keys, and its start.
    pub fn edited(&self, asked: &RunRequest) -> Result<RunState> {
        if asked.lesson.is_none() {
            return self.changed_by(asked);
        }
        let start = RunState::start(Setup::new(asked)?)?;
        Ok(RunState { position: self.position_under(&start.setup), ..start })
    }

    /// What has been learned carries over wherever it still can.
    fn changed_by(&self, asked: &RunRequest) -> Result<RunState> {
        let now = self.now();
        let mut setup = Setup::over(asked, &now.setup.request(), &self.timeline.lenders(now.step()))?;
        let is_reshaped = !setup.network().same_shape(now.network());
        let takes_start = asked.parameters.is_some() || asked.init.is_some() || self.is_redrawn_by(&setup);
        let mut learned = now.learned.clone();
        if takes_start {
            learned.parameters = setup.starting_parameters();
        } else if is_reshaped {
            // With the plain seed, a new layer would repeat the weights that were drawn for the layer in its place.
            let seed = setup.settings.seed.wrapping_add(setup.network().parameter_count() as u32);
            learned.parameters = setup.settings.init.draw(setup.network(), seed);
            carry_over(now.network(), now.parameters(), setup.network(), &mut learned.parameters);
            let stays_given = now.step() == 0 && now.setup.given_start.is_some();
            let given = stays_given.then(|| Arc::new(setup.network().by_layer(&learned.parameters)));
            setup = setup.with_given_start(given);
        }
        let is_new_start = asked.init.is_some() && asked.parameters.is_none();
        if is_new_start || is_reshaped || setup.settings.optimizer != now.setup.settings.optimizer {
            learned = setup.settings.optimizer.start(learned.parameters);
        }
        setup.check_finite(&learned.parameters)?;
        Ok(RunState { position: self.position_under(&setup), setup: Arc::new(setup), learned })
    }

    /// Before the first update, drawn values follow the seed and the activations' gains.
    fn is_redrawn_by(&self, new: &Setup) -> bool {
        let old = &self.now().setup;
        let gain = |layer: &Layer| layer.activation.definition().gain;
        let has_other_gains = new.network().same_shape(old.network())
            && !old.network().layers.iter().map(gain).eq(new.network().layers.iter().map(gain));
        self.now().step() == 0
            && old.given_start.is_none()
            && (new.settings.seed != old.settings.seed || has_other_gains)
    }

    /// With another number of rows, the epoch begins again.
    fn position_under(&self, setup: &Setup) -> Position {
        let position = self.now().position;
        if setup.rows() == self.now().setup.rows() {
            position
        } else {
            Position { cursor: 0, epoch_cost: 0.0, ..position }
        }
    }

    /// Makes `state`, which [`Trainer::edited`] gave, the state at this step.
    pub fn branch(&mut self, state: RunState) -> Result<()> {
        let Position { step, epoch, .. } = state.position;
        let replaced = self.timeline.edit_at(step);
        let changes_learned =
            state.learned != self.now().learned || replaced.is_some_and(|edit| edit.state.is_some());
        let change = Change {
            setup: state.setup.clone(),
            position: state.position,
            state: changes_learned.then(|| Arc::new(state.clone())),
            arrival: replaced.map_or_else(|| self.now().checksum(), |edit| edit.arrival),
        };
        let discards = step < self.timeline.end;
        self.timeline.edit(change)?;
        if discards {
            self.history.cut(step, epoch);
        }
        // The past of an opened run may not be replayable, so its first known state is kept as it is.
        if self.past != Past::From(0)
            && matches!(self.past, Past::From(first) | Past::Unchecked(first) if first == step)
        {
            self.timeline.opened.push(Arc::new(state.clone()));
        }
        self.history.listed.retain(|listed| listed.step < step);
        self.stop = None;
        self.runner = Runner::new(state);
        self.record_arrival();
        Ok(())
    }
}
