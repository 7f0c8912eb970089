//! The answer to "why is this number what it is?": a snapshot of a run, as formulas and reports.
//!
//! Nothing here differentiates, and nothing changes a run. The deltas and gradients come from
//! `backprop.rs`, and the tests evaluate every formula and compare it with them.

mod case;
mod catalogue;
mod chain;
mod curves;
pub mod display;
mod editing;
mod export;
mod form;
mod forward;
pub mod graph;
mod health;
mod hubs;
mod images;
mod layout;
mod matrices;
mod naming;
mod overview;
pub mod pictures;
mod published;
mod report;
mod results;
mod rule;
mod surface;
mod symbols;
mod trace;

pub use case::{Case, CaseForm, CaseReport, case_form, case_report};
pub use catalogue::{Catalogue, catalogue};
pub use chain::{Chain, ChainPath};
pub use curves::{Curve, TimeAxis, Trend, curve, trends};
pub use display::{Display, DisplayRequest, Notation};
pub use editing::edit_of_number;
pub use export::{Export, export};
pub use form::{FormNumbers, FormShape, FormSymbols, form_numbers, form_symbols};
pub use health::{Checkup, LayerHealth, UnitHealth, gradient_sizes, health};
pub use images::{ImageReading, ImageRequest, Misreadings, image_size, misreadings, read_image};
pub use layout::{Subject, is_small, shown_row, shown_update};
pub use matrices::{backward_lines, forward_lines};
pub use naming::fitted_request;
pub use overview::{Overview, overview};
pub use published::{Comparison, comparisons};
pub use report::{NetworkTerms, ParameterLine, UpdateReport, network_terms, report, worked_report};
pub use results::{Baseline, Results, RowResult, results};
pub use rule::Average;
pub use surface::{PlaneWindow, surface, unit_maps};
pub use symbols::Symbols;
pub use trace::RowTrace;
