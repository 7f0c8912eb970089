//! The run and nothing else: its settings, the [`Trainer`], its timeline, and how it is saved.

pub mod config;
mod edits;
mod evaluation;
mod history;
mod runner;
pub mod saved;
mod setup;
mod snapshot;
mod state;
mod sweep;
mod timeline;
mod trainer;

pub use evaluation::{DatasetSummary, Evaluation, Score};
pub use history::{History, ListedCost, Point};
pub use runner::Divergence;
pub use setup::Setup;
pub use snapshot::{DataPart, Snapshot};
pub use state::{Position, RunState};
pub use timeline::Edit;
pub use trainer::{Span, Status, Trainer, Update};
