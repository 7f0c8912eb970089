//! The answer to "why is this number what it is?": formulas whose leaves are the engine's own numbers.
//!
//! Nothing here differentiates. The deltas and gradients come from `backprop.rs`, and the tests
//! evaluate every formula and compare it with them.

mod chain;
mod curves;
mod editing;
mod export;
mod figures;
mod formula;
mod forward;
mod hubs;
mod matrices;
mod naming;
mod overview;
mod sheet;
mod surface;
mod survey;
pub mod tutor;
mod units;
mod update;
mod working;

pub use chain::{Chain, ChainPath};
pub use curves::{Curve, Trend};
pub use export::Export;
pub use figures::Comparison;
pub use formula::{Equation, Formula, Grid, Operator, Relation, Role, Term};
pub use overview::Overview;
pub use sheet::{LayerSheet, ParameterLine, Sheet};
pub use survey::{RowResult, Survey};
pub use units::{LayerHealth, UnitHealth};
pub use update::Average;
