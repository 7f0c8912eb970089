//! The coming update as lines for a student to fill in, in order.

use serde::Serialize;
use serde_json::Value;

use super::estimate::{Estimate, estimate};
use super::marking::{Key, Mark, Verdict, fits};
use super::mistakes::{Formulas, Mistake, Slip};
use crate::Trainer;
use crate::data::parse_typed;
use crate::explain::chain::Chain;
use crate::explain::sheet::{Sheet, is_whole};
use crate::explain::update::Trace;
use crate::explain::working::Working;
use crate::network::Optimizer;
use crate::network::formula::{Equation, Formula, Role, Term, f};
use crate::train::config::{Parameter, Spot};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ExerciseLine {
    /// Which of the five phases it belongs to, from 0.
    pub phase: usize,
    pub equation: Equation,
    /// None until it is answered.
    pub verdict: Option<Verdict>,
    /// The chain that the verdict's culprits are in.
    pub chain: Option<Chain>,
}

/// The new values are asked for only where this one row decides them.
fn equations(sheet: Sheet, working: &Working, trace: &Trace) -> [Vec<Equation>; 5] {
    let setup = &working.moment.setup;
    let is_plain = trace.is_only(working) && setup.optimizer == Optimizer::Sgd;
    let update = |parameter: Parameter| {
        let new = trace
            .new_value(working, parameter)
            .filter(|_| is_plain && (setup.train_biases || parameter.input.is_some()))?;
        let step = f(Term::new(working.naming.rate(), setup.rate, Role::Setting))
            .times(working.derivative(parameter));
        Some(new.is(working.leaf(Spot::Parameter(parameter)) - step))
    };
    let derivatives = sheet.parameters.into_iter().map(|line| line.derivative).collect();
    [
        sheet.forward,
        vec![sheet.error],
        sheet.hubs,
        derivatives,
        Parameter::all(working.network).filter_map(update).collect(),
    ]
}

impl Trainer {
    /// `answers` is a list with the text typed for each line so far. A large network has no exercise.
    pub fn exercise(&self, answers: &Value) -> Vec<ExerciseLine> {
        if !is_whole(self.now().setup.network()) {
            return Vec::new();
        }
        let (sheet, trace) = (Sheet::new(self.now(), self.look(), false), Trace::new(self.now()));
        let working = Working::new(self.now(), self.look(), sheet.row);
        let formulas = Formulas::new(&working, trace.after.as_ref());
        let mut marker = Marker {
            versions: formulas.versions(0),
            formulas: &formulas,
            trace: &trace,
            written: Vec::new(),
        };
        let mut lines = Vec::new();
        for (phase, equations) in equations(sheet, &working, &trace).into_iter().enumerate() {
            for equation in equations {
                let text =
                    answers.get(lines.len()).and_then(Value::as_str).filter(|text| !text.trim().is_empty());
                let verdict = text.map(|text| marker.mark(&equation, text));
                let has_culprits = verdict.as_ref().is_some_and(|verdict| !verdict.culprits.is_empty());
                let chain = parameter_of(&equation.left)
                    .filter(|_| has_culprits)
                    .map(|parameter| working.chain(parameter));
                lines.push(ExerciseLine { phase, equation, verdict, chain });
            }
        }
        lines
    }
}

/// A hub's chain is that of its unit's bias.
fn parameter_of(term: &Term) -> Option<Parameter> {
    match term.spot? {
        Spot::Hub(layer, sum) => Some(Parameter { layer, sum, input: None }),
        Spot::Parameter(parameter) if term.role == Role::Backward => Some(parameter),
        _ => None,
    }
}

struct Marker<'a> {
    formulas: &'a Formulas<'a>,
    versions: Vec<(Option<Slip>, Vec<Vec<Estimate>>)>,
    trace: &'a Trace,
    /// The student's earlier lines: what each is, what they wrote, and whether it was right.
    written: Vec<(Term, f64, bool)>,
}

impl Marker<'_> {
    fn key(&self, equation: &Equation) -> Key {
        let (formulas, left) = (self.formulas, &equation.left);
        let right = formulas.line(equation, &self.versions[0].1);
        // The last term of a sum or an update, with the other sign.
        let flipped = |terms: &[Formula]| {
            right.plus(estimate(&terms[terms.len() - 1], &|term| Estimate::exact(term.value)).scaled(-2.0))
        };
        match (left.spot, &equation.right) {
            (Some(Spot::Hub(layer, sum)), _) => formulas.key(&self.versions, &|hubs| hubs[layer][sum]),
            (Some(Spot::Parameter(parameter)), _) if left.role == Role::Backward => formulas
                .derivative_key(&self.versions, parameter)
                .with_new_value(self.trace, formulas.working, parameter),
            (Some(Spot::Error), _) => Key {
                right,
                wrong: formulas
                    .scalings()
                    .iter()
                    .skip(1)
                    .map(|&(slip, factor)| (slip, right.scaled(factor)))
                    .collect(),
            },
            (_, Formula::Sum(terms)) => Key { right, wrong: vec![(Slip::of(Mistake::Sign), flipped(terms))] },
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
            let earlier = self
                .written
                .iter()
                .find(|(line, ..)| term.spot.is_some() && (line.spot, line.role) == (term.spot, term.role));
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
