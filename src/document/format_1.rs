//! Opens a state of format 1, by turning it into one of the present format.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::saving::read;
use super::{Config, Document, Notes};
use crate::Result;
use crate::data::table::read_format_1;
use crate::field::Field;
use crate::train::config::{Data, Numbers, UsedColumns};
use crate::train::saved::{self, SavedEdit, SavedLearned, SavedRun, SavedState, Tables};
use crate::train::{Divergence, History, Position, Span};

#[derive(Deserialize)]
struct OldState {
    /// The display, with the lesson's name and the answers for one update.
    look: Value,
    edits: Vec<OldEdit>,
    previous: Option<OldRunState>,
    now: OldRunState,
    span: [u32; 2],
    diverged: Option<Divergence>,
    history: History,
}

#[derive(Deserialize)]
struct OldEdit {
    /// The settings, with the data and any given starting values in them.
    recipe: Map<String, Value>,
    arrival: u32,
    state: OldRunState,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldRunState {
    step: u32,
    epoch: u32,
    cursor: usize,
    epoch_cost: f64,
    parameters: Numbers,
    memory: Numbers,
    age: u32,
}

impl From<OldRunState> for SavedState {
    fn from(old: OldRunState) -> Self {
        let OldRunState { step, epoch, cursor, epoch_cost, parameters, memory, age } = old;
        Self {
            position: Position { step, epoch, cursor, epoch_cost },
            learned: Some(SavedLearned { parameters, memory, age }),
        }
    }
}

pub fn open(text: &str) -> Result<Document> {
    let mut old: OldState = read(text)?;
    let look = Config::read(&old.look)?;
    if let (Some(lesson), Some(start)) = (look.run.lesson, old.edits.first_mut()) {
        start.recipe.insert("lesson".into(), lesson.into());
    }
    let mut tables = Tables::new();
    let run = SavedRun {
        edits: old.edits.into_iter().map(|edit| migrate_edit(edit, &mut tables)).collect::<Result<_>>()?,
        previous: old.previous.map(SavedState::from),
        now: old.now.into(),
        span: Span { first: old.span[0], last: old.span[1] },
        diverged: old.diverged,
        history: old.history,
    };
    let trainer = saved::open(run, &tables)?;
    let mut notes = Notes { display: look.display.resolve(), ..Notes::default() };
    // Answers were for the chosen row, whether or not the update trained on it.
    notes.focus.row = notes.display.row.filter(|_| notes.display.practice);
    look.answers.apply(&trainer, &mut notes);
    Ok(Document { trainer, notes })
}

fn migrate_edit(OldEdit { mut recipe, arrival, state }: OldEdit, tables: &mut Tables) -> Result<SavedEdit> {
    let SavedState { position, learned } = state.into();
    let is_given = recipe.remove("parameters").is_some();
    let mut table = None;
    let data = recipe.get("data").map(|data| Data::read(Field::root("data", data))).transpose()?;
    if let Some(Data::Table(file)) = data {
        let id = tables.len().to_string();
        let source = read_format_1(&file)?;
        tables.insert(id.clone(), Data::Columns(UsedColumns(Arc::new(source))));
        recipe.remove("data");
        table = Some(id);
    }
    Ok(SavedEdit { position, settings: recipe.into(), is_whole: false, table, learned, is_given, arrival })
}
