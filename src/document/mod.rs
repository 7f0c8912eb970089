//! A run with what a lab holds beside it: configuring both, saving both, and opening them again.
//!
//! `www/lab/` owns the document while a lab is open. Here it is read, checked and written.

mod config;
mod format_1;
mod graph_edit;
mod graph_request;
mod notes;
mod saving;

pub use config::{Config, least_config};
pub use graph_edit::GraphEdit;
pub use graph_request::{GraphRequest, read_formula, read_values};
pub use notes::{EntryState, Focus, FormEntry, KeptRun, Notes, Topic};

pub use saving::{load, save, save_run_apart, save_table};

use crate::train::Trainer;

pub struct Document {
    pub trainer: Trainer,
    pub notes: Notes,
}
