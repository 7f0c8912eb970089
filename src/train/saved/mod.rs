//! A run as a saved state holds it. `docs/saved-state.md` describes the format.

mod open;
mod past;
mod tables;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use open::open;
pub use tables::{SavedTable, Tables, table_ids, tables_of};

use super::config::{Numbers, RunRequest};
use super::{Divergence, History, Position, RunState, Span, Trainer};
use crate::network::Learned;

/// `Settings` is a request as it is written, and any JSON as it is read.
#[derive(Serialize, Deserialize)]
pub struct SavedRun<Settings = Value> {
    /// The start, and then each edit.
    pub edits: Vec<SavedEdit<Settings>>,
    /// The state that the last update was made from.
    pub previous: Option<SavedState>,
    pub now: SavedState,
    pub span: Span,
    pub diverged: Option<Divergence>,
    pub history: History,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedEdit<Settings = Value> {
    #[serde(flatten)]
    pub position: Position,
    /// The first has every key. A later one has those that it changed, unless it `is_whole`.
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_whole: bool,
    /// The id of its data among the saved tables, if it changed to such data.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<String>,
    /// Left out if it carries on from what the run had learned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub learned: Option<SavedLearned>,
    /// Whether those parameters were given, and not drawn or learned.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_given: bool,
    pub arrival: u32,
}

#[derive(Serialize, Deserialize)]
pub struct SavedState {
    #[serde(flatten)]
    pub position: Position,
    /// Left out if an edit at this step has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub learned: Option<SavedLearned>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedLearned {
    pub parameters: Numbers,
    /// Empty while it has seen no update, and so is all 0.
    pub memory: Numbers,
    pub age: u32,
}

impl SavedLearned {
    fn of(learned: &Learned) -> Self {
        let memory = if learned.age == 0 { Vec::new() } else { learned.memory.clone() };
        Self { parameters: Numbers(learned.parameters.clone()), memory: Numbers(memory), age: learned.age }
    }
}

pub fn save(trainer: &Trainer) -> SavedRun<RunRequest> {
    let saved_state = |state: &RunState| {
        let is_in_edit = trainer.timeline.edit_at(state.step()).is_some_and(|edit| edit.state.is_some());
        SavedState {
            position: state.position,
            learned: (!is_in_edit).then(|| SavedLearned::of(&state.learned)),
        }
    };
    SavedRun {
        edits: saved_edits(trainer),
        previous: trainer.previous().as_ref().map(saved_state),
        now: saved_state(trainer.now()),
        span: trainer.span(),
        diverged: trainer.status().diverged,
        history: trainer.history.clone(),
    }
}

fn saved_edits(trainer: &Trainer) -> Vec<SavedEdit<RunRequest>> {
    let mut edits = Vec::new();
    let mut base = RunRequest::default();
    let mut base_table = None;
    for edit in trainer.edits() {
        let table = edit.setup.settings.data.table_id();
        let mut request = RunRequest { parameters: None, ..edit.setup.request() };
        request.data.take_if(|_| table.is_some());
        // A list of changes cannot say that a key has gone.
        let is_whole = base.cuts.is_some() && request.cuts.is_none();
        let is_given = |state: &RunState| {
            edit.setup.given_start.is_some() && edit.setup.starting_parameters() == state.parameters()
        };
        edits.push(SavedEdit {
            position: edit.position,
            settings: if is_whole { request.clone() } else { request.changes_from(&base) },
            is_whole,
            table: table.filter(|_| is_whole || table != base_table).map(String::from),
            learned: edit.state.as_ref().map(|state| SavedLearned::of(&state.learned)),
            is_given: edit.state.as_deref().is_some_and(is_given),
            arrival: edit.arrival,
        });
        base = request;
        base_table = table;
    }
    edits
}
