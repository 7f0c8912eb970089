//! The coming update as lines for a student to fill in, in order.

use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, estimate};
use super::marking::{Key, Mark, Verdict, fits};
use super::mistakes::{Formulas, Mistake, Slip};
use crate::data::parse_typed;
use crate::explain::{Chain, RowTrace, is_small, report};
use crate::network::formula::{Equation, Formula, Role, Term, f};
use crate::network::{Parameter, Quantity};

/// What a student typed. It belongs to a number of one update and one row, wherever that is on the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct PracticeAnswer {
    pub update: u32,
    pub row: usize,
    pub quantity: Quantity,
    /// Tells a parameter's derivative from its new value.
    pub role: Role,
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ExerciseLine {
    /// Which of the five phases it belongs to, from 0.
    pub phase: usize,
    pub equation: Equation,
    /// Its text is empty until it is answered.
    pub answer: PracticeAnswer,
    pub verdict: Option<Verdict>,
    /// The chain that the verdict's culprits are in.
    pub chain: Option<Chain>,
}

/// By phase. The new values are asked for only where this one row decides them.
fn equations(trace: &RowTrace) -> [Vec<Equation>; 5] {
    let update = |parameter: Parameter| {
        let new =
            trace.new_value(parameter).filter(|_| trace.is_plain_step() && trace.is_trained(parameter))?;
        Some(new.is(trace.leaf(parameter.into()) - f(trace.rate()).times(trace.derivative(parameter))))
    };
    let report = report(trace);
    let derivatives = report.parameters.into_iter().map(|line| line.derivative).collect();
    let updates = Parameter::all(trace.network).filter_map(update).collect();
    [report.forward, vec![report.error], report.hubs, derivatives, updates]
}

/// The lines with their answers, not yet marked. A network that is not small has none.
fn lines(trace: &RowTrace, answers: &[PracticeAnswer]) -> Vec<ExerciseLine> {
    if !is_small(trace.network) {
        return Vec::new();
    }
    let update = trace.snapshot.number();
    let row = trace.row;
    let line = |phase: usize, equation: Equation| {
        let quantity = equation.left.quantity?;
        let role = equation.left.role;
        let is_for_line = |answer: &&PracticeAnswer| {
            answer.update == update && answer.row == row && answer.quantity == quantity && answer.role == role
        };
        let text = answers.iter().find(is_for_line).map_or(String::new(), |answer| answer.text.clone());
        Some(ExerciseLine {
            phase,
            equation,
            answer: PracticeAnswer { update, row, quantity, role, text },
            verdict: None,
            chain: None,
        })
    };
    let phases = equations(trace).into_iter().enumerate();
    phases
        .flat_map(|(phase, equations)| {
            equations.into_iter().filter_map(move |equation| line(phase, equation))
        })
        .collect()
}

pub fn exercise(trace: &RowTrace, answers: &[PracticeAnswer]) -> Vec<ExerciseLine> {
    let mut lines = lines(trace, answers);
    if lines.is_empty() {
        return lines;
    }
    let formulas = Formulas::new(trace);
    let mut marker = Marker { versions: formulas.versions(0), formulas: &formulas, written: Vec::new() };
    for line in lines.iter_mut().filter(|line| !line.answer.text.trim().is_empty()) {
        let verdict = marker.mark(&line.equation, &line.answer.text);
        let parameter = parameter_of(&line.equation.left).filter(|_| !verdict.culprits.is_empty());
        line.chain = parameter.map(|parameter| trace.chain(parameter));
        line.verdict = Some(verdict);
    }
    lines
}

/// The texts of an update's blanks, up to the last that is filled in.
pub fn answers_in_order(trace: &RowTrace, answers: &[PracticeAnswer]) -> Vec<String> {
    let mut texts: Vec<String> = lines(trace, answers).into_iter().map(|line| line.answer.text).collect();
    texts.truncate(texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1));
    texts
}

/// The reverse of [`answers_in_order`].
pub fn answers_from_list(trace: &RowTrace, update: u32, texts: &[String]) -> Vec<PracticeAnswer> {
    let filled = lines(trace, &[]).into_iter().zip(texts).filter(|(_, text)| !text.is_empty());
    filled.map(|(line, text)| PracticeAnswer { update, text: text.clone(), ..line.answer }).collect()
}

/// A hub's chain is that of its unit's bias.
fn parameter_of(term: &Term) -> Option<Parameter> {
    match term.quantity? {
        Quantity::Hub { layer, sum } => Some(Parameter { layer, sum, input: None }),
        Quantity::Parameter(parameter) if term.role == Role::Backward => Some(parameter),
        _ => None,
    }
}

struct Marker<'a> {
    formulas: &'a Formulas<'a>,
    versions: Vec<(Option<Slip>, Vec<Vec<Estimate>>)>,

    /// The student's earlier lines: what each is, what they wrote, and whether it was right.
    written: Vec<(Term, f64, bool)>,
}

impl Marker<'_> {
    fn key(&self, equation: &Equation) -> Key {
        let formulas = self.formulas;
        let left = &equation.left;
        let right = formulas.line(equation, &self.versions[0].1);
        // The last term of a sum or an update, with the other sign.
        let flipped = |terms: &[Formula]| {
            right.plus(estimate(&terms[terms.len() - 1], &|term| Estimate::exact(term.value)).scaled(-2.0))
        };
        match (left.quantity, &equation.right) {
            (Some(Quantity::Hub { layer, sum }), _) => formulas.key(&self.versions, &|hubs| hubs[layer][sum]),
            (Some(Quantity::Parameter(parameter)), _) if left.role == Role::Backward => {
                formulas.derivative_key(&self.versions, parameter).with_new_value(formulas.trace, parameter)
            }
            (Some(Quantity::Error), _) => Key {
                right,
                wrong: formulas
                    .scalings()
                    .iter()
                    .skip(1)
                    .map(|&(slip, factor)| (slip, right.scaled(factor)))
                    .collect(),
            },
            (_, Formula::Sum { terms }) => {
                Key { right, wrong: vec![(Slip::of(Mistake::Sign), flipped(terms))] }
            }
            _ => Key { right, wrong: Vec::new() },
        }
    }

    fn mark(&mut self, equation: &Equation, text: &str) -> Verdict {
        let Some(answer) = parse_typed(text) else { return Verdict::of(Mark::Unreadable) };
        let layer = parameter_of(&equation.left).map(|parameter| parameter.layer);
        let mut verdict = self
            .key(equation)
            .judge(answer, &|slip| layer.map_or(Vec::new(), |layer| self.formulas.culprits(slip, layer)));

        // The same line from the student's own earlier numbers, which may be rounded harder, or wrong.
        let uses_a_slip = std::cell::Cell::new(false);
        let own = estimate(&equation.right, &|term| {
            let earlier = self.written.iter().find(|(line, ..)| {
                term.quantity.is_some() && (line.quantity, line.role) == (term.quantity, term.role)
            });
            uses_a_slip.set(uses_a_slip.get() || earlier.is_some_and(|&(.., is_right)| !is_right));
            earlier.map_or(Estimate::exact(term.value).rounded(), |&(_, value, _)| Estimate::exact(value))
        });
        if verdict.mark == Mark::Wrong && fits(answer, own.value, own.slack) {
            verdict = Verdict::of(if uses_a_slip.get() { Mark::Carried } else { Mark::Right });
        }
        self.written.push((equation.left.clone(), answer.value, verdict.mark == Mark::Right));
        verdict
    }
}
