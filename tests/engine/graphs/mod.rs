//! Typed formulas: their language, their derivatives, and the lab that walks through them.

mod derivatives;
mod functions;
mod language;
mod networks;
mod notes;
mod practice;
mod random;

use backprop_lab::explain::graph::{GraphNotes, GraphReport, GraphTrace, report};
use backprop_lab::graph::{Differentiated, Values};
use backprop_lab::{Result, Value, differentiate, json};

use crate::lab::Lab;
use crate::support::trainer;

fn values(pairs: &[(&str, f64)]) -> Values {
    pairs.iter().map(|&(name, value)| (name.into(), value)).collect()
}

fn at(formula: &str, pairs: &[(&str, f64)]) -> Result<Differentiated> {
    differentiate(formula, &values(pairs))
}

fn refusal(formula: &str, pairs: &[(&str, f64)]) -> Value {
    json!(at(formula, pairs).expect_err(formula))
}

fn notes_of(formula: &str, values: Value) -> GraphNotes {
    trainer(json!({ "lesson": "textbook", "formula": formula, "values": values })).notes.graph.unwrap()
}

fn report_in(lab: &Lab, notes: &GraphNotes) -> GraphReport {
    lab.on_screen(|update| report(&GraphTrace::new(notes).unwrap(), update))
}

fn report_of(notes: &GraphNotes) -> GraphReport {
    report_in(&trainer(json!({ "lesson": "textbook" })), notes)
}
