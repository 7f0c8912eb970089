//! What a user asks of a run, with every key optional, and the [`Settings`] that this resolves to.

mod columns;
mod data;
mod defaults;
mod lessons;
mod numbers;
mod request;
mod settings;
mod table;

pub use columns::{StoredColumns, UsedColumns};
pub use data::{Data, DataSummary};
pub use lessons::{lesson, lesson_names};
pub use numbers::Numbers;
pub use request::{BatchSize, RunRequest, read_layers, read_parameters};
pub use settings::Settings;
pub(super) use settings::resolve;
pub use table::read_table;
