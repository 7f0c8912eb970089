//! The keys of a configuration that set up a lab's graph.

use crate::explain::graph::{Example, GraphNotes, GraphTrace};
use crate::field::Field;
use crate::graph::{Graph, Values};
use crate::limits::Limit;
use crate::{Error, Result, Takes};

keys! {
    /// With any of these, the lab shows a graph in place of its network.
    GraphRequest {
        /// One of the Examples menu, for the other keys to change.
        "example" example: String = |field| field.text(60),
        "formula" formula: String = read_formula,
        #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number>"))]
        "values" values: Values = read_values,
        /// The names that are parameters.
        "learn" learn: Vec<String> = |field| field.list(|name| name.text(200)),
    }
}

pub fn read_formula(field: Field) -> Result<String> {
    let longest = Limit::FormulaLength.most() as usize;
    let text = field.value.as_str().ok_or_else(|| field.refuse(Takes::Text { longest }))?;
    Graph::parse(text).map(|_| text.into())
}

pub fn read_values(field: Field) -> Result<Values> {
    let names = field.value.as_object().ok_or_else(|| field.refuse(Takes::Object))?.keys();
    Limit::Nodes.check("values", names.len() as f64)?;
    names.map(|name| Ok((name.clone(), field.need(name)?.number()?))).collect()
}

impl GraphRequest {
    /// The keys that make this graph as it now stands.
    pub fn of(notes: Option<&GraphNotes>) -> Self {
        let Some(trace) = notes.and_then(|notes| GraphTrace::new(notes).ok()) else { return Self::default() };
        let used = || trace.graph.inputs().filter_map(|(_, name)| trace.notes.input(name));
        Self {
            example: None,
            formula: Some(trace.notes.formula.clone()),
            values: Some(used().map(|input| (input.name.clone(), input.value)).collect()),
            learn: Some(used().filter(|input| input.is_parameter).map(|input| input.name.clone()).collect()),
        }
    }

    /// `base` with these keys. A new graph starts with this `rate`.
    pub(super) fn applied_to(&self, base: Option<GraphNotes>, rate: f64) -> Result<Option<GraphNotes>> {
        if *self == Self::default() {
            return Ok(base);
        }
        let example = self.example.as_deref().map(Example::named).transpose()?;
        let mut notes = match (example, base) {
            (Some(example), _) => example.notes(rate),
            (None, Some(base)) => base,
            (None, None) if self.formula.is_some() => GraphNotes { rate, ..GraphNotes::default() },
            (None, None) => return Err(Error::MissingKey { key: "formula".into() }.into()),
        };
        if let Some(formula) = self.formula.as_ref().filter(|&formula| *formula != notes.formula) {
            notes = GraphNotes { formula: formula.clone(), draft: None, position: 0, chosen: None, ..notes };
        }
        for (name, &value) in self.values.iter().flatten() {
            notes.give(name, value);
        }
        if let Some(learn) = &self.learn {
            mark_parameters(&mut notes, learn)?;
        }
        notes.result_before = None;
        GraphTrace::new(&notes)?;
        Ok(Some(notes))
    }
}

fn mark_parameters(notes: &mut GraphNotes, names: &[String]) -> Result<()> {
    if let Some(name) = names.iter().find(|name| notes.input(name).is_none()) {
        return Err(Error::NoValue { name: name.clone() }.into());
    }
    for input in &mut notes.inputs {
        input.is_parameter = names.contains(&input.name);
    }
    Ok(())
}
