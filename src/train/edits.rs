//! Changing a run: an edit at the present step, or starting it again.

use std::sync::Arc;

use serde_json::Value;

use super::config::{Config, Field, Look, Recipe, read_parameters};
use super::timeline::fingerprint;
use super::{Moment, Setup, State, Trainer};
use crate::Result;

impl Trainer {
    /// Returns to update 0 and forgets the run. It keeps what was edited there, and the present settings.
    pub fn reset(&mut self) -> Result<()> {
        *self = self.restarted_with(&Recipe::default())?;
        Ok(())
    }

    /// [`Trainer::reset`], then [`Trainer::configure`]; or neither, if that is refused.
    pub fn restart(&mut self, changes: &Value) -> Result<()> {
        let mut fresh = self.restarted_with(&Recipe::default())?;
        fresh.configure(changes)?;
        *self = fresh;
        Ok(())
    }

    pub fn restarted_with(&self, changes: &Recipe) -> Result<Self> {
        let mut fresh = Self::at(self.start().clone(), self.look.clone())?;
        let changed =
            Recipe { parameters: None, ..self.now().setup.recipe.changes_from(&self.start().setup.recipe) };
        let changes = changes.over(&changed);
        if changes != Recipe::default() {
            fresh.edit(&changes)?;
        }
        Ok(fresh)
    }

    /// Shows this run as `other` is shown.
    pub fn adopt_look(&mut self, other: &Trainer) {
        self.look = other.look.clone();
    }

    /// The least configuration that starts this run: its lesson, and the keys that differ from that.
    pub fn starting_config(&self) -> Config {
        let setup = &self.start().setup;
        let named = Config {
            look: Look { lesson: self.look.lesson.clone(), ..Look::default() },
            ..Config::default()
        };
        let lesson = named.lesson().ok().flatten().unwrap_or_default();
        let base = Setup::new(&Recipe::default(), &lesson.recipe, None).ok();
        // Defaults follow the data, so with other data they are all stated.
        let base = base
            .as_ref()
            .map(|base| &base.recipe)
            .filter(|base| base.data == setup.recipe.data)
            .unwrap_or(&lesson.recipe);
        let (mut recipe, mut look) = (setup.recipe.changes_from(base), self.look.changes_from(&lesson.look));
        if base.parameters.is_some() && setup.recipe.parameters.is_none() {
            recipe.init = Some(setup.init);
        }
        if recipe.init.is_some() {
            recipe.parameters = setup.recipe.parameters.clone();
        }
        (look.answers, look.answered_at) = (None, None);
        if look.fitted_over(&lesson.look, setup.network(), setup.data.source.inputs.rows()).is_err() {
            (look.chosen, look.row, look.notation, look.symbols) = (None, None, None, None);
        }
        Config {
            recipe,
            look: Look { lesson: named.look.lesson.filter(|_| lesson.recipe.data.is_some()), ..look },
        }
    }

    /// An edit at this step, which discards the steps after it. Keys of the [`Look`] edit nothing.
    pub fn configure(&mut self, changes: &Value) -> Result<()> {
        let asked = Config::read(changes)?;
        let lesson = asked.lesson()?;
        let edits_run = lesson.is_some() || asked.recipe != Recipe::default();
        let moment = match &lesson {
            Some(lesson) => self.edited(Setup::new(&asked.recipe, &lesson.recipe, None)?, true, true)?,
            None if edits_run => self.edited_by(&asked.recipe)?,
            None => self.now().clone(),
        };
        let base = lesson.as_ref().map_or(&self.look, |lesson| &lesson.look);
        let look =
            asked.look.fitted_over(base, moment.setup.network(), moment.setup.data.source.inputs.rows())?;
        if edits_run {
            self.branch(moment)?;
        }
        self.look = look;
        Ok(())
    }

    pub fn set_parameters(&mut self, parameters: &Value) -> Result<()> {
        let parameters = read_parameters(Field::root("parameters", parameters))?;
        self.edit(&Recipe { parameters: Some(Arc::new(parameters)), ..Recipe::default() })
    }

    pub fn edit(&mut self, asked: &Recipe) -> Result<()> {
        self.branch(self.edited_by(asked)?)
    }

    fn edited_by(&self, asked: &Recipe) -> Result<Moment> {
        let old = &self.now().setup;
        let setup = Setup::new(asked, &old.recipe, Some(old))?;
        match &asked.parameters {
            Some(_) => self.edited(setup, true, false),
            None => {
                self.edited(setup, self.now().state.step == 0 || asked.init.is_some(), asked.init.is_some())
            }
        }
    }

    /// This moment under another setup. What has been learned carries over wherever it still can.
    fn edited(&self, setup: Setup, takes_start: bool, forgets: bool) -> Result<Moment> {
        let Moment { setup: old, state } = self.now();
        let mut state = state.clone();
        let reshaped = !setup.network().same_shape(old.network());
        if takes_start || reshaped {
            state.learned.parameters = setup.starting_parameters();
        }
        if forgets || reshaped || setup.optimizer != old.optimizer {
            state.learned = setup.optimizer.start(state.learned.parameters);
        }
        if setup.rows() != old.rows() {
            (state.cursor, state.epoch_cost) = (0, 0.0);
        }
        setup.check_finite(&state.learned.parameters)?;
        Ok(Moment { setup: Arc::new(setup), state })
    }

    pub(super) fn branch(&mut self, moment: Moment) -> Result<()> {
        let State { step, epoch, .. } = moment.state;
        let discards = step < self.timeline.end;
        self.timeline.edit(moment, fingerprint(&self.runner.now.state))?;
        if discards {
            self.history.cut(step, epoch);
        }
        self.history.listed.retain(|&(at, _)| at < step);
        self.diverged = None;
        self.arrive();
        Ok(())
    }
}
