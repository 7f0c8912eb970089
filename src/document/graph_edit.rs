//! What each of a student's edits does to a lab's graph.

use serde::Deserialize;

use crate::explain::graph::{Example, GraphAnswer, GraphNotes, GraphTrace};
use crate::field::Field;
use crate::graph::{Graph, Kind};
use crate::limits::Limit;
use crate::{Error, Result};

/// The values that newly typed names take. They differ, so that each can be told in the arithmetic.
const FIRST_VALUES: [f64; 10] = [2.0, 0.5, 1.5, 0.8, 0.3, 1.2, 0.6, 0.4, 0.2, 0.7];
/// So many names that the formula has stopped using are remembered.
const SPARE_INPUTS: usize = 30;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum GraphEdit {
    /// Text that cannot be read is kept as a draft, beside the last graph that could.
    Type {
        text: String,
    },
    Example {
        name: String,
    },
    Value {
        name: String,
        value: f64,
    },
    Parameter {
        name: String,
        is_parameter: bool,
    },
    Rate {
        rate: f64,
    },
    /// One gradient step, after which the walk stands at `position`.
    Descend {
        position: u32,
    },
    /// Takes back the gradient steps, and starts the walk again.
    Reset,
    Answer {
        answer: GraphAnswer,
    },
    ClearAnswers {
        lines: Vec<String>,
    },
}

impl GraphEdit {
    pub fn applied_to(self, before: &GraphNotes) -> Result<GraphNotes> {
        let mut notes = GraphNotes { result_before: None, ..before.clone() };
        match self {
            Self::Type { text } => retype(&mut notes, text)?,
            Self::Example { name } => {
                let example = Example::named(&name)?.notes(notes.rate);
                notes = GraphNotes { answers: notes.answers, is_of_network: notes.is_of_network, ..example };
            }
            Self::Value { name, value } => notes.give(&name, value),
            Self::Parameter { name, is_parameter } => {
                let named = notes.inputs.iter_mut().filter(|input| input.name == name);
                named.for_each(|input| input.is_parameter = is_parameter);
            }
            Self::Rate { rate } => notes.rate = Field::root("rate", &rate.into()).at_least(0.0)?,
            Self::Descend { position } => {
                descend(&mut notes, &GraphTrace::new(before)?)?;
                notes.position = position;
                notes.chosen = notes.chosen.filter(|_| position > 0);
            }
            Self::Reset => {
                notes.inputs.iter_mut().for_each(|input| input.value = input.given);
                notes = GraphNotes { updates: 0, position: 0, chosen: None, ..notes };
            }
            Self::Answer { answer } => {
                notes.answers.retain(|other| other.line != answer.line);
                notes.answers.extend((!answer.text.is_empty()).then_some(answer));
            }
            Self::ClearAnswers { lines } => notes.answers.retain(|answer| !lines.contains(&answer.line)),
        }
        Ok(notes)
    }
}

/// A walk that was finished stays finished, so that the numbers follow the typing. Any other starts again.
fn retype(notes: &mut GraphNotes, text: String) -> Result<()> {
    let Ok(graph) = Graph::parse(&text) else {
        // One character past the limit is enough to say that it is too long.
        notes.draft = Some(text.chars().take(Limit::FormulaLength.most() as usize + 1).collect());
        return Ok(());
    };
    let before = GraphTrace::new(notes)?;
    let moves = before.forward_order().count() + before.backward_order().count();
    if graph != before.graph {
        let is_finished = notes.position > 0 && notes.position as usize >= moves;
        notes.position = if is_finished { u32::MAX } else { 0 };
        notes.chosen = None;
    }
    notes.formula = text;
    notes.draft = None;
    supply_values(notes, &graph);
    Ok(())
}

fn supply_values(notes: &mut GraphNotes, graph: &Graph) {
    let names: Vec<&str> = graph.inputs().map(|(_, name)| name).collect();
    // If the line `x = 2` is deleted, x becomes an input, and keeps that value.
    for node in &graph.nodes {
        if let (Some(name), Kind::Number(value)) = (&node.name, &node.kind)
            && !names.contains(&name.as_str())
        {
            notes.give(name, *value);
        }
    }
    for (count, &name) in names.iter().enumerate() {
        if notes.input(name).is_some() {
            continue;
        }
        let in_use = |value| {
            notes.inputs.iter().any(|input| input.value == value && names.contains(&input.name.as_str()))
        };
        let unlike_others = FIRST_VALUES.into_iter().find(|&value| !in_use(value));
        let value = match name {
            "e" => std::f64::consts::E,
            "pi" | "π" => std::f64::consts::PI,
            _ => unlike_others.unwrap_or(FIRST_VALUES[count % FIRST_VALUES.len()]),
        };
        notes.give(name, value);
    }
    let mut excess = notes.inputs.len().saturating_sub(names.len() + SPARE_INPUTS);
    notes.inputs.retain(|input| {
        let goes = excess > 0 && !names.contains(&input.name.as_str());
        excess -= usize::from(goes);
        !goes
    });
}

fn descend(notes: &mut GraphNotes, trace: &GraphTrace) -> Result<()> {
    for (node, name) in trace.parameters() {
        let value = trace.step_equation(node).left.value;
        if !value.is_finite() {
            return Err(Error::Overflow.into());
        }
        notes.inputs.iter_mut().filter(|input| input.name == name).for_each(|input| input.value = value);
    }
    notes.updates += 1;
    notes.result_before = Some(trace.passes.values[trace.graph.result()]).filter(|result| result.is_finite());
    Ok(())
}
