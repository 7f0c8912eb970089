//! A typed formula's graph. It is small, so the page holds it as plain data and hands it back with each call.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Thrown, from_js, serialize, to_js};
use super::input::Input;
use super::shown::Shown;
use crate::document::{GraphEdit, read_formula, read_values};
use crate::explain::graph::{self, GraphNotes, GraphReport, GraphTrace};
use crate::field::Field;
use crate::tutor;

/// The value, and the gradients as pairs, since not every name can be set as a key of an object.
#[wasm_bindgen(unchecked_return_type = "[number, [string, number][]]")]
pub fn differentiate(formula: Input, values: Input) -> Thrown<JsValue> {
    let formula = read_formula(Field::root("formula", &formula.0))?;
    let result = crate::differentiate(&formula, &read_values(Field::root("values", &values.0))?)?;
    serialize(&(result.value, Vec::from_iter(result.gradients)))
}

#[wasm_bindgen(js_name = exampleNames, unchecked_return_type = "string[]")]
pub fn example_names() -> Thrown<JsValue> {
    serialize(&graph::example_names())
}

#[wasm_bindgen(js_name = editGraph)]
pub fn edit_graph(notes: Ts<GraphNotes>, edit: Ts<GraphEdit>) -> Thrown<Ts<GraphNotes>> {
    to_js(&from_js(&edit)?.applied_to(&from_js(&notes)?)?)
}

#[wasm_bindgen(js_name = graphNudge, unchecked_return_type = "Nudge | null")]
pub fn graph_nudge(notes: Ts<GraphNotes>, node: usize) -> Thrown<JsValue> {
    serialize(&graph::nudge(&GraphTrace::new(&from_js(&notes)?)?, node))
}

#[wasm_bindgen(js_name = graphExercise, unchecked_return_type = "GraphLine[]")]
pub fn graph_exercise(notes: Ts<GraphNotes>) -> Thrown<JsValue> {
    serialize(&tutor::graph_exercise(&GraphTrace::new(&from_js(&notes)?)?))
}

#[wasm_bindgen(js_name = graphInTorch)]
pub fn graph_in_torch(notes: Ts<GraphNotes>) -> Thrown<String> {
    let notes = from_js(&notes)?;
    let trace = GraphTrace::new(&notes)?;
    Ok(trace.graph.torch_script(&trace.passes))
}

/// The calls that need the network's update on screen too.
#[wasm_bindgen]
impl Shown {
    #[wasm_bindgen(js_name = asGraph)]
    pub fn as_graph(&self) -> Thrown<Ts<GraphNotes>> {
        to_js(&graph::of_network(&self.trace())?)
    }

    #[wasm_bindgen(js_name = graphReport)]
    pub fn graph_report(&self, notes: Ts<GraphNotes>) -> Thrown<Ts<GraphReport>> {
        to_js(&graph::report(&GraphTrace::new(&from_js(&notes)?)?, &self.trace()))
    }
}
