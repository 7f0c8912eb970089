//! The calls of [`Trainer`] that take or give what a user writes: configurations, saved states and answers.
//!
//! A trainer is only the run. Keys that decide the display are checked here, and then have no effect.

use serde_json::Value;

use crate::Result;
use crate::document::{self, Config, Notes};
use crate::train::Trainer;
use crate::tutor::code::CodeReport;
use crate::tutor::{self, Verdict};

impl Trainer {
    pub fn new(config: &Value) -> Result<Self> {
        Ok(Config::read(config)?.open()?.trainer)
    }

    /// An edit at this step, which discards the steps after it.
    pub fn configure(&mut self, changes: &Value) -> Result<()> {
        Config::read(changes)?.apply(self, &mut Notes::default())
    }

    pub fn save(&self) -> Result<String> {
        document::save(self, &Notes::of_lesson(self))
    }

    /// Opens the run of a saved state.
    pub fn load(text: &str) -> Result<Self> {
        Ok(document::load(text, &[])?.trainer)
    }

    /// Marks the gradients of the coming update that a program printed, and names the bugs that give them.
    pub fn check_gradients(&self, text: &str) -> Result<CodeReport> {
        tutor::code::check_gradients(&self.coming_update(), text)
    }

    /// Marks a derivative of the coming update.
    pub fn check_answer(&self, answer: &Value) -> Result<Verdict> {
        tutor::check_answer(&self.coming_update(), answer)
    }
}
