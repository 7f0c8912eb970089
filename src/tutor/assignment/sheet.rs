//! One student's sheet: what is given, what is asked, and the marks for their answers.

use serde::Serialize;

use super::credit::SheetMarker;
use super::{AssignedTask, SheetNumbers};
use crate::explain::{NetworkTerms, RowTrace, network_terms};
use crate::graph::parse_typed;
use crate::math::fingerprint;
use crate::network::Quantity;
use crate::network::formula::{Equation, Term, f};
use crate::tutor::exercise::Exercise;
use crate::tutor::lines::Line;
use crate::tutor::verdict::Verdict;
use crate::{Error, Result};

/// It holds the solution too. The page decides how much of that is seen.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Sheet {
    /// A fingerprint of the numbers.
    pub id: String,
    /// The network as each row goes through it.
    pub rows: Vec<NetworkTerms>,
    pub error: Term,
    pub rate: Term,
    /// What each hub stands for, unless it is written as that derivative.
    pub hubs: Vec<Equation>,
    pub lines: Vec<SheetLine>,
    pub cost: f64,
    pub cost_after: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct SheetLine {
    pub id: String,
    /// From 0.
    pub phase: usize,
    /// None for a line of the whole update.
    pub row: Option<usize>,
    pub is_asked: bool,
    pub equation: Equation,
}

/// Assignments and answer files hold these.
fn id_of(line: Line) -> String {
    let quantity = line.quantity();
    match line {
        Line::OfRow { place, .. } => format!("row {place} {quantity}"),
        Line::Gradient(_) => format!("gradient {quantity}"),
        Line::NewValue(_) => format!("new {quantity}"),
    }
}

impl AssignedTask {
    fn asks(&self, line: Line) -> bool {
        self.asked.as_ref().is_none_or(|asked| asked.contains(&id_of(line)))
    }

    fn with_exercise<T>(&self, numbers: &SheetNumbers, read: impl FnOnce(&Exercise) -> T) -> Result<T> {
        let update = self.lab.update(numbers)?;
        let display = self.lab.display(update.setup())?;
        let trace = RowTrace::new(&update, &display, 0);
        Ok(read(&Exercise::new(&trace).ok_or(Error::NoWorksheet)?))
    }

    /// `numbers` are those that [`AssignedTask::numbers`] gave.
    pub fn sheet(&self, numbers: &SheetNumbers) -> Result<Sheet> {
        self.with_exercise(numbers, |exercise| {
            let lines = &exercise.lines;
            let trace = lines.trace();
            let written = |line: Line| SheetLine {
                id: id_of(line),
                phase: line.phase(),
                row: matches!(line, Line::OfRow { .. }).then(|| line.place()),
                is_asked: self.asks(line),
                equation: Equation::clone(&lines.equation(line)),
            };
            Sheet {
                id: fingerprint(
                    &[&numbers.inputs, &numbers.targets, &numbers.parameters, &[numbers.rate]],
                    "",
                ),
                rows: lines.rows.iter().map(network_terms).collect(),
                error: trace.term(Quantity::Error),
                rate: trace.rate(),
                hubs: hub_definitions(trace),
                lines: exercise.in_order().into_iter().map(written).collect(),
                cost: trace.snapshot.cost(),
                cost_after: trace.snapshot.cost_after(),
            }
        })
    }

    /// There is a text, and a verdict unless that is blank, for each line that is asked for.
    pub fn mark(&self, numbers: &SheetNumbers, texts: &[String]) -> Result<Vec<Option<Verdict>>> {
        self.with_exercise(numbers, |exercise| {
            let mut marker = SheetMarker::new(&exercise.lines);
            let mut mark = |line, text: &str| marker.mark(line, parse_typed(text));
            let asked = exercise.in_order().into_iter().filter(|&line| self.asks(line));
            asked.zip(texts).map(|(line, text)| (!text.trim().is_empty()).then(|| mark(line, text))).collect()
        })
    }
}

fn hub_definitions(trace: &RowTrace) -> Vec<Equation> {
    let define = |(layer, sum)| {
        let quantity = Quantity::Hub { layer, sum };
        let hub = trace.term(quantity);
        let slope =
            f(trace.term(Quantity::Error).derivative(&trace.z_term(layer, sum), trace.value(quantity)));
        hub.by.is_none().then(|| hub.is(if trace.naming.sign(quantity) < 0.0 { -slope } else { slope }))
    };
    trace.network.sums_backward().filter_map(define).collect()
}
