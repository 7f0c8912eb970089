//! Configuration, lessons, the [`Trainer`], its timeline and its saved state.

pub mod config;
mod defaults;
mod edits;
mod evaluation;
mod history;
mod runner;
mod saved;
mod setup;
mod timeline;
mod trainer;

pub use evaluation::{DatasetSummary, Evaluation, Score};
pub use history::{History, Point};
pub use runner::{Divergence, Moment, Runner, State};
pub use setup::Setup;
pub use trainer::{Status, Trainer, Update};
