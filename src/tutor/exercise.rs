//! The coming update as lines for a student to fill in, in order.

use serde::{Deserialize, Serialize};

use super::lines::{Line, Lines, Stage};
use super::marking::Marker;
use super::verdict::Verdict;
use crate::explain::{Chain, RowTrace, is_small};
use crate::graph::parse_typed;
use crate::network::formula::{Equation, Role};
use crate::network::{Parameter, Quantity};

/// The gradient and the new values of a batch are asked for up to this many rows.
pub(super) const MOST_ROWS: usize = 8;

/// What a student typed. It belongs to a number of one update, wherever that is on the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct PracticeAnswer {
    pub update: u32,
    /// None for a line of the whole batch.
    pub row: Option<usize>,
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

impl PracticeAnswer {
    fn is_for_same_line(&self, other: &Self) -> bool {
        self.update == other.update
            && self.row == other.row
            && self.quantity == other.quantity
            && self.role == other.role
    }
}

/// The lines of the row on screen, and where they are few enough, those of its whole batch.
pub(super) struct Exercise<'a> {
    trace: &'a RowTrace<'a>,
    pub lines: Lines<'a>,
}

impl<'a> Exercise<'a> {
    /// A network that is not small has none.
    pub fn new(trace: &'a RowTrace<'a>) -> Option<Self> {
        let batch = trace.snapshot.rows();
        let has_batch = batch.len() <= MOST_ROWS && batch.contains(&trace.row);
        let lines = || if has_batch { Lines::of_batch(trace) } else { Lines::of_row(trace) };
        is_small(trace.network).then(|| Self { trace, lines: lines() })
    }

    /// Every row's lines, and then the batch's. Each comes after all that its formula uses.
    pub fn in_order(&self) -> Vec<Line> {
        let quantities = self.quantities_of_row();
        let of_row = |place| quantities.iter().map(move |&quantity| Line::OfRow { place, quantity });
        let mut order: Vec<Line> = (0..self.lines.rows.len()).flat_map(of_row).collect();
        if self.lines.has_batch {
            let parameters = || Parameter::all(self.trace.network);
            order.extend(parameters().map(Line::Gradient).filter(|_| !self.trace.decides_update()));
            order.extend(parameters().filter_map(|parameter| self.lines.new_value(parameter)));
        }
        order
    }

    fn quantities_of_row(&self) -> Vec<Quantity> {
        let network = self.trace.network;
        let mut quantities = Vec::new();
        for (layer, shape) in network.layers.iter().enumerate() {
            let pieces = shape.activation.pieces();
            for unit in 0..shape.units {
                let sums =
                    (unit * pieces..(unit + 1) * pieces).filter(|_| !self.trace.naming.is_merged(layer));
                quantities.extend(sums.map(|sum| Quantity::Z { layer, sum }));
                quantities.push(Quantity::A { layer, unit });
            }
        }
        quantities.push(Quantity::Error);
        quantities.extend(network.sums_backward().map(|(layer, sum)| Quantity::Hub { layer, sum }));
        quantities.extend(Parameter::all(network).map(Quantity::from));
        quantities
    }

    fn is_on_screen(&self, line: Line) -> bool {
        self.row_of(line).is_none_or(|row| row == self.trace.row)
    }

    fn row_of(&self, line: Line) -> Option<usize> {
        let is_of_one_row = matches!(line, Line::OfRow { .. }) || self.trace.decides_update();
        is_of_one_row.then(|| self.lines.rows[line.place()].row)
    }

    /// What the student has typed in a line, which may be nothing.
    fn answer(&self, line: Line, answers: &[PracticeAnswer]) -> PracticeAnswer {
        let role = match line.stage() {
            Stage::Forward | Stage::Error => Role::Forward,
            Stage::Hubs | Stage::Derivatives | Stage::Gradients => Role::Backward,
            Stage::NewValues => Role::New,
        };
        let update = self.trace.snapshot.number();
        let blank = PracticeAnswer {
            update,
            row: self.row_of(line),
            quantity: line.quantity(),
            role,
            text: String::new(),
        };
        answers.iter().find(|answer| answer.is_for_same_line(&blank)).cloned().unwrap_or(blank)
    }

    /// The chain whose product is the line's number. A hub's is that of a weight into it, less the last factor.
    fn chain(&self, line: Line) -> Option<Chain> {
        match line {
            Line::OfRow { quantity: Quantity::Hub { layer, sum }, .. } if !self.trace.naming.downhill => {
                let mut chain = self.trace.chain(Parameter { layer, sum, input: Some(0) });
                chain.paths.iter_mut().for_each(|path| path.factors.truncate(path.factors.len() - 1));
                Some(chain)
            }
            Line::OfRow { quantity: Quantity::Parameter(parameter), .. } => Some(self.trace.chain(parameter)),
            Line::OfRow { .. } | Line::Gradient(_) | Line::NewValue(_) => None,
        }
    }

    fn shown(&self, line: Line, answer: PracticeAnswer, verdict: Option<Verdict>) -> ExerciseLine {
        let has_culprits = verdict.as_ref().is_some_and(|verdict| !verdict.culprits.is_empty());
        let chain = has_culprits.then(|| self.chain(line)).flatten();
        ExerciseLine {
            phase: line.phase(),
            equation: self.lines.write(line, self.trace),
            answer,
            verdict,
            chain,
        }
    }
}

/// The lines on screen, marked. The answers for the batch's other rows count towards its gradient.
pub fn exercise(trace: &RowTrace, answers: &[PracticeAnswer]) -> Vec<ExerciseLine> {
    let Some(exercise) = Exercise::new(trace) else { return Vec::new() };
    let mut marker = Marker::new(&exercise.lines);
    let mut shown = Vec::new();
    for line in exercise.in_order() {
        let answer = exercise.answer(line, answers);
        let is_answered = !answer.text.trim().is_empty();
        let verdict = is_answered.then(|| marker.mark(line, parse_typed(&answer.text)));
        if exercise.is_on_screen(line) {
            shown.push(exercise.shown(line, answer, verdict));
        }
    }
    shown
}

/// One for each blank on screen.
fn blanks(trace: &RowTrace, answers: &[PracticeAnswer]) -> Vec<PracticeAnswer> {
    let Some(exercise) = Exercise::new(trace) else { return Vec::new() };
    let on_screen = exercise.in_order().into_iter().filter(|&line| exercise.is_on_screen(line));
    on_screen.map(|line| exercise.answer(line, answers)).collect()
}

/// The texts of an update's blanks, up to the last that is filled in.
pub fn answers_in_order(trace: &RowTrace, answers: &[PracticeAnswer]) -> Vec<String> {
    let mut texts: Vec<String> = blanks(trace, answers).into_iter().map(|answer| answer.text).collect();
    texts.truncate(texts.iter().rposition(|text| !text.is_empty()).map_or(0, |last| last + 1));
    texts
}

/// The reverse of [`answers_in_order`].
pub fn answers_from_list(trace: &RowTrace, update: u32, texts: &[String]) -> Vec<PracticeAnswer> {
    let filled = blanks(trace, &[]).into_iter().zip(texts).filter(|(_, text)| !text.is_empty());
    filled.map(|(blank, text)| PracticeAnswer { update, text: text.clone(), ..blank }).collect()
}
