//! The saved state: the one format behind links, files, storage, `save()` and `load()`.
//!
//! `docs/saved-state.md` describes it. Whatever a release has written must open in every later one.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Document, Notes, format_1};
use crate::limits::Limit;
use crate::train::Trainer;
use crate::train::saved::{self, SavedRun, SavedTable, Tables, tables_of};
use crate::{Error, Result};

const FORMAT: &str = "backprop-lab";
const VERSION: u32 = 2;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Saved<Settings = Value> {
    format: String,
    version: u32,
    /// What the lab is about. A lab of another kind, such as a formula's, would have another key here.
    run: SavedRun<Settings>,
    notes: Notes,
    tables: Vec<SavedTable>,
}

fn write(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|_| Error::DamagedState.into())
}

pub(super) fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|_| Error::DamagedState.into())
}

fn write_state(trainer: &Trainer, notes: &Notes, tables: Vec<SavedTable>) -> Result<String> {
    write(&Saved {
        format: FORMAT.into(),
        version: VERSION,
        run: saved::save(trainer),
        notes: notes.clone(),
        tables,
    })
}

pub fn save(trainer: &Trainer, notes: &Notes) -> Result<String> {
    write_state(trainer, notes, tables_of(trainer, |_| true))
}

/// The state without its tables, which [`save_table`] writes one by one.
pub fn save_run_apart(trainer: &Trainer, notes: &Notes) -> Result<String> {
    write_state(trainer, notes, Vec::new())
}

pub fn save_table(trainer: &Trainer, id: &str) -> Result<String> {
    write(tables_of(trainer, |other| other == id).first().ok_or(Error::DamagedState)?)
}

/// `tables` are those that were saved apart from it.
pub fn load(text: &str, tables: &[String]) -> Result<Document> {
    Limit::SavedBytes.check("load", text.len() as f64)?;
    let Header { format, version } = read(text)?;
    let opened = match version {
        _ if format != FORMAT => return Err(Error::DamagedState.into()),
        0 => return Err(Error::DamagedState.into()),
        1 => format_1::open(text),
        VERSION => open(read(text)?, tables),
        _ => return Err(Error::NewerState { version }.into()),
    };
    opened.map_err(
        |error| if matches!(*error, Error::TooLarge { .. }) { error } else { Error::DamagedState.into() },
    )
}

fn open(saved: Saved, apart: &[String]) -> Result<Document> {
    if !saved.notes.is_sound() {
        return Err(Error::DamagedState.into());
    }
    let all = saved.tables.into_iter().map(Ok).chain(apart.iter().map(|text| read(text)));
    let tables = all.map(|table: Result<SavedTable>| table?.open()).collect::<Result<Tables>>()?;
    Ok(Document { trainer: saved::open(saved.run, &tables)?, notes: saved.notes })
}
