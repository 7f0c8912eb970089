//! A typed formula's graph, as formulas and reports. Its numbers come from `crate::graph`.

mod examples;
mod network;
mod notes;
mod nudge;
mod report;
mod symbols;
mod trace;

pub use examples::{Example, example_names};
pub use network::of_network;
pub use notes::{GraphAnswer, GraphInput, GraphNotes};
pub use nudge::{Nudge, NudgeOutcome, nudge};
pub use report::{GraphReport, report};
pub use trace::GraphTrace;
