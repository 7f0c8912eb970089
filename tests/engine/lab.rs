//! A run with its notes, and the questions that the page asks of them.

use std::ops::{Deref, DerefMut};

use backprop_lab::document::{self, Config, Document, Notes};
use backprop_lab::explain::{
    self, Comparison, Curve, Overview, Results, RowTrace, Subject, TimeAxis, UpdateReport,
};
use backprop_lab::network::Quantity;
use backprop_lab::train::Snapshot;
use backprop_lab::tutor::{self, ExerciseLine, Verdict};
use backprop_lab::{Result, Trainer, Value};

pub struct Lab {
    pub trainer: Trainer,
    pub notes: Notes,
}

impl Deref for Lab {
    type Target = Trainer;
    fn deref(&self) -> &Trainer {
        &self.trainer
    }
}

impl DerefMut for Lab {
    fn deref_mut(&mut self) -> &mut Trainer {
        &mut self.trainer
    }
}

/// A configuration as one object, as a user writes it.
pub fn joined(config: Config) -> Value {
    let parts = serde_json::to_value(config).unwrap();
    parts.as_object().unwrap().values().flat_map(|part| part.as_object().unwrap().clone()).collect()
}

impl Lab {
    pub fn new(config: &Value) -> Result<Self> {
        Config::read(config)?.open().map(|Document { trainer, notes }| Self { trainer, notes })
    }

    pub fn load(text: &str) -> Result<Self> {
        document::load(text, &[]).map(|Document { trainer, notes }| Self { trainer, notes })
    }

    pub fn save(&self) -> Result<String> {
        document::save(&self.trainer, &self.notes)
    }

    pub fn configure(&mut self, changes: &Value) -> Result<()> {
        Config::read(changes)?.apply(&mut self.trainer, &mut self.notes)
    }

    pub fn set_number(&mut self, quantity: &str, value: f64) {
        let quantity = Quantity::parse(quantity).unwrap();
        let edit = explain::edit_of_number(self.now(), &self.notes.display, quantity, 0, value).unwrap();
        self.edit(&edit).unwrap();
    }

    pub fn overview(&self) -> Overview {
        explain::overview(self, &self.notes.display)
    }

    pub fn goal(&self) -> Option<u32> {
        self.overview().goal
    }

    pub fn shown(&self) -> Snapshot {
        explain::shown_update(self, self.overview().subject)
    }

    fn trace_of<T>(&self, snapshot: &Snapshot, subject: Subject, ask: impl FnOnce(&RowTrace) -> T) -> T {
        let row = explain::shown_row(snapshot, subject, &self.notes.display, self.notes.focus.row);
        ask(&RowTrace::new(snapshot, &self.notes.display, row))
    }

    pub fn on_screen<T>(&self, ask: impl FnOnce(&RowTrace) -> T) -> T {
        self.trace_of(&self.shown(), self.overview().subject, ask)
    }

    pub fn report(&self) -> UpdateReport {
        self.on_screen(explain::report)
    }

    /// Whatever the panels are.
    pub fn last_report(&self) -> UpdateReport {
        self.trace_of(&self.last_update().unwrap(), Subject::LastUpdate, explain::report)
    }

    pub fn results(&self) -> Results {
        explain::results(&self.coming_update(), &self.notes.display)
    }

    pub fn curve(&self, axis: TimeAxis) -> Curve {
        explain::curve(self, &self.shown(), self.overview().subject, axis, false)
    }

    /// The whole cost curve, by update.
    pub fn costs(&self) -> Vec<[f64; 2]> {
        let curve = self.curve(TimeAxis::Updates);
        curve.past.into_iter().chain(curve.before).chain(curve.after).chain(curve.ahead).collect()
    }

    pub fn comparisons(&self) -> Vec<Comparison> {
        explain::comparisons(&Snapshot::new(self.start().clone()), &self.notes.display)
    }

    /// The coming update, with these texts in its first blanks.
    pub fn exercise(&self, texts: &[&str]) -> Vec<ExerciseLine> {
        let texts: Vec<String> = texts.iter().map(|&text| text.into()).collect();
        self.trace_of(&self.coming_update(), Subject::ComingUpdate, |trace| {
            tutor::exercise(trace, &tutor::answers_from_list(trace, trace.snapshot.number(), &texts))
        })
    }

    /// The verdicts on those of the texts that are not empty.
    pub fn verdicts(&self, texts: &[&str]) -> Vec<Verdict> {
        self.exercise(texts).into_iter().filter_map(|line| line.verdict).collect()
    }
}
