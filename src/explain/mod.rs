//! The answer to "why is this number what it is?": formulas whose leaves are the engine's own numbers.
//!
//! Nothing here differentiates. The deltas and gradients come from `backprop.rs`, and the tests
//! evaluate every formula and compare it with them.

pub(crate) mod chain;
mod curves;
mod editing;
mod export;
mod figures;
mod forward;
mod hubs;
mod matrices;
mod naming;
mod overview;
pub(crate) mod sheet;
mod surface;
mod survey;
mod units;
pub(crate) mod update;
pub(crate) mod working;

pub use crate::network::formula::{Equation, Formula, Grid, Operator, Relation, Role, Term};
pub use chain::{Chain, ChainPath};
pub use curves::{Curve, Trend};
pub use export::Export;
pub use figures::Comparison;
pub use overview::Overview;
pub use sheet::{LayerSheet, ParameterLine, Sheet};
pub use survey::{RowResult, Survey};
pub use units::{LayerHealth, UnitHealth};
pub use update::Average;
