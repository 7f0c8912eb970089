//! A graph as lines for a student to fill in, marked by the same rule as a network's update.

use std::collections::BTreeMap;

use serde::Serialize;

use super::estimate::Estimate;
use super::marking::Marker;
use super::mistakes::Mistake;
use super::solution::{Markable, Solution};
use super::verdict::Verdict;
use crate::explain::graph::{GraphAnswer, GraphTrace};
use crate::graph::parse_typed;
use crate::math::fingerprint;
use crate::network::formula::{Equation, Formula, Role, Term};

/// A graph of more nodes than this is no exercise to do by hand.
const MOST_NODES: usize = 80;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct GraphLine {
    pub equation: Equation,
    /// Its text is empty until it is answered.
    pub answer: GraphAnswer,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Value(usize),
    Derivative(usize),
    NewValue(usize),
}

/// Each is made in the line itself.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slip {
    /// The whole derivative, or the step of a new value, has the other sign.
    Negated,
    OnlyUse(usize),
    /// What came back is passed on as it is.
    NoLocal,
    /// What came back is left out.
    OnlyLocal,
    /// Where the local derivative is another node's value, the node's own is taken.
    OwnValue,
}

struct Lines {
    equations: BTreeMap<Line, Equation>,
    /// Of each node.
    values: BTreeMap<usize, Term>,
}

/// The lines in the order in which they are worked out, marked. A graph that is too large, or fails, has none.
pub fn graph_exercise(trace: &GraphTrace) -> Vec<GraphLine> {
    if trace.nodes().count() > MOST_NODES || trace.passes.fault.is_some() {
        return Vec::new();
    }
    let values =
        trace.forward_order().filter_map(|node| Some((Line::Value(node), trace.value_equation(node)?)));
    let derivatives =
        trace.backward_order().skip(1).map(|node| (Line::Derivative(node), trace.derivative_equation(node)));
    let new_values = trace.parameters().map(|(node, _)| (Line::NewValue(node), trace.step_equation(node)));
    let in_order: Vec<(Line, Equation)> = values.chain(derivatives).chain(new_values).collect();
    let values = trace.nodes().map(|node| (node, trace.term(node))).collect();
    let lines = Lines { equations: in_order.iter().cloned().collect(), values };
    let update = format!("{} {}", fingerprint(&[], &trace.graph.to_string()), trace.notes.updates);

    let mut marker = Marker::new(&lines);
    let marked = in_order.into_iter().map(|(line, equation)| {
        let blank = GraphAnswer { line: format!("{update} {}", line.spelling()), text: String::new() };
        let answer =
            trace.notes.answers.iter().find(|answer| answer.line == blank.line).cloned().unwrap_or(blank);
        let is_answered = !answer.text.trim().is_empty();
        let verdict = is_answered.then(|| marker.mark(line, parse_typed(&answer.text)));
        GraphLine { equation, answer, verdict }
    });
    marked.collect()
}

impl Line {
    fn spelling(self) -> String {
        match self {
            Self::Value(node) => format!("value {node}"),
            Self::Derivative(node) => format!("derivative {node}"),
            Self::NewValue(node) => format!("new {node}"),
        }
    }
}

impl Lines {
    /// The terms of a line. A derivative has one for each use of its node.
    fn terms(&self, line: Line) -> &[Formula] {
        match &self.equations[&line].right {
            Formula::Sum { terms } => terms,
            only => std::slice::from_ref(only),
        }
    }

    /// A line's formula as a slip rewrites it.
    fn rewritten(&self, line: Line, slip: Slip) -> Formula {
        let terms = self.terms(line);
        let only_factor = |place: usize| {
            let factor = |term: &Formula| match term {
                Formula::Times { factors } => factors[place].clone(),
                other => other.clone(),
            };
            Formula::sum(terms.iter().map(factor).collect())
        };
        match (slip, line) {
            (Slip::Negated, Line::NewValue(_)) => terms[0].clone() - terms[1].clone(),
            (Slip::Negated, _) => -Formula::sum(terms.to_vec()),
            (Slip::OnlyUse(place), _) => terms[place].clone(),
            (Slip::NoLocal, _) => only_factor(0),
            (Slip::OnlyLocal, _) => only_factor(1),
            (Slip::OwnValue, Line::Value(node) | Line::Derivative(node) | Line::NewValue(node)) => {
                let with_own = |term: &Formula| match term {
                    Formula::Times { factors } if matches!(factors[1], Formula::Term { .. }) => {
                        factors[0].clone().times(self.values[&node].clone())
                    }
                    other => other.clone(),
                };
                Formula::sum(terms.iter().map(with_own).collect())
            }
        }
    }

    /// The earlier line that a term stands for, if it is not a given number.
    fn line_of(&self, term: &Term) -> Option<Line> {
        let line =
            if term.role == Role::Backward { Line::Derivative(term.node?) } else { Line::Value(term.node?) };
        self.equations.contains_key(&line).then_some(line)
    }
}

impl Markable for Lines {
    type Line = Line;
    type Slip = Slip;

    fn true_value(&self, line: Line) -> f64 {
        self.equations[&line].left.value
    }

    fn old_value(&self, line: Line) -> Option<f64> {
        let (Line::NewValue(_), [Formula::Term { term }, ..]) = (line, self.terms(line)) else { return None };
        Some(term.value)
    }

    fn slips(&self, line: Line) -> Vec<Slip> {
        let uses = (0..self.terms(line).len()).map(Slip::OnlyUse);
        match line {
            Line::Value(_) => Vec::new(),
            Line::Derivative(_) => {
                uses.chain([Slip::Negated, Slip::NoLocal, Slip::OnlyLocal, Slip::OwnValue]).collect()
            }
            Line::NewValue(_) => vec![Slip::Negated],
        }
    }

    fn work_out(solution: &Solution<Self>, line: Line, slip: Option<Slip>) -> Estimate {
        let lines = solution.lines;
        let leaf = |term: &Term| {
            lines.line_of(term).map_or(solution.given(term), |line| solution.earlier(line, None))
        };
        match slip {
            Some(slip) => solution.rounding.evaluate(&lines.rewritten(line, slip), &leaf),
            None => solution.rounding.evaluate(&lines.equations[&line].right, &leaf),
        }
    }

    fn wrong(_: &Solution<Self>, _: Line, slips: &[Slip]) -> Verdict {
        let mut verdict = Verdict::wrong_by(slips.iter().map(|slip| match slip {
            Slip::Negated => Mistake::Sign,
            Slip::OnlyUse(_) => Mistake::OnePath,
            Slip::NoLocal => Mistake::MissingLocal,
            Slip::OnlyLocal => Mistake::OnlyLocal,
            Slip::OwnValue => Mistake::OwnFactor,
        }));
        verdict.mistake = verdict.mistakes.first().copied().filter(|_| verdict.mistakes.len() == 1);
        verdict
    }
}
