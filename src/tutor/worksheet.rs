//! Finds friendly numbers that make a good exercise.

use std::sync::Arc;

use serde_json::Value;

use super::estimate::{Digits, Estimate, Rounding};
use super::lines::{Line, Lines};
use super::marking::{FEWEST_DECIMALS, Marker};
use super::mistakes::{Mistake, Slip};
use super::solution::{Solution, Written};
use crate::explain::{Display, RowTrace, is_small};
use crate::field::Field;
use crate::graph::Typed;
use crate::limits::Limit;
use crate::math::{Matrix, Random, Stream};
use crate::network::{Activation, LayerSpec, Loss, Network, Parameter};
use crate::train::config::{Data, RunRequest};
use crate::train::{RunState, Setup, Snapshot};
use crate::{Error, Result};

const TRIES: usize = 1500;
/// Two answers closer than this, and than their rounding, cannot be told apart on paper.
const APART: f64 = 2e-4;

/// `request` is `{ shape: [2, 2, 1], activation, seed }`. The output is linear, as in the first lesson.
pub fn worksheet(request: &Value) -> Result<RunRequest> {
    let field = Field::root("worksheet", request);
    field.only(&["shape", "activation", "seed"])?;
    let shape = field.need("shape")?.filled(Limit::Layers)?.list(|size| size.count(1, Limit::Units))?;
    let activation: Activation = field.need("activation")?.choice()?;
    let spec = |l: usize| {
        LayerSpec::new(shape[l], if l + 1 < shape.len() { activation } else { Activation::Linear })
    };
    let layers: Vec<LayerSpec> = (1..shape.len()).map(spec).collect();
    let network = Network::new(shape[0], &layers);
    if layers.is_empty() || !is_small(&network) {
        return Err(Error::NoWorksheet.into());
    }

    // The inputs, the targets and the parameters, in tenths. None is 0 or 1, which would hide a factor.
    let inputs = shape[0];
    let outputs = network.output().units;
    let mut random = Random::new(field.need("seed")?.seed()?, Stream::Worksheet);
    let draw = |place: usize, random: &mut Random| {
        let tenths = 2 + random.below(if place < inputs + outputs { 17 } else { 8 });
        (tenths + usize::from(tenths >= 10)) as f64 / if random.below(3) == 0 { -10.0 } else { 10.0 }
    };
    let request_of = |numbers: &[f64]| {
        let row = |values: &[f64]| Arc::new(Matrix::from_values(values.len(), values.to_vec()));
        RunRequest {
            data: Some(Data::Given {
                inputs: row(&numbers[..inputs]),
                targets: row(&numbers[inputs..inputs + outputs]),
            }),
            layers: Some(layers.clone()),
            parameters: Some(Arc::new(network.by_layer(&numbers[inputs + outputs..]))),
            loss: Some(Loss::Squared),
            rate: Some(0.4),
            ..RunRequest::default()
        }
    };
    let mut numbers: Vec<f64> =
        (0..inputs + outputs + network.parameter_count()).map(|place| draw(place, &mut random)).collect();
    let mut fewest = usize::MAX;
    let mut trial = numbers.clone();
    for _ in 0..TRIES {
        let request = request_of(&trial);
        match faults(&Snapshot::new(RunState::start(Setup::new(&request)?)?), fewest) {
            0 => return Ok(request),
            count if count <= fewest => (fewest, numbers) = (count, trial),
            _ => {}
        }
        let place = random.below(numbers.len());
        trial = numbers.clone();
        trial[place] = draw(place, &mut random);
    }
    Err(Error::NoWorksheet.into())
}

/// Units that are saturated or off, and pairs of answers that are too alike to tell which was meant.
/// It stops counting once they are more than `most`.
fn faults(snapshot: &Snapshot, most: usize) -> usize {
    let display = Display::default();
    let trace = RowTrace::new(snapshot, &display, 0);
    let mut faults = 0;
    for (l, layer) in trace.network.hidden().iter().enumerate() {
        let is_faint = |&sum: &usize| trace.slope(l, sum) < 0.15 || trace.z(l)[sum].abs() < 0.05;
        faults += 20 * (0..layer.sums).filter(is_faint).count();
    }
    let lines = Lines::of_batch(&trace);
    let nothing_written = Written::<Lines>::new();
    let solution = Solution::new(&lines, &nothing_written, Rounding::any_to(4));
    for parameter in Parameter::all(trace.network) {
        if faults > most {
            return faults;
        }
        let line = lines.gradient(parameter);
        faults += clashes(&lines, &solution, line) + 5 * usize::from(lines.value(line).abs() < 0.005);
    }
    if faults > 0 {
        return faults;
    }
    let hardest = Solution::new(&lines, &nothing_written, Rounding::any_to(FEWEST_DECIMALS));
    let of_parameter = |parameter| unnamed_mistakes(&lines, &solution, &hardest, lines.gradient(parameter));
    Parameter::all(trace.network).map(of_parameter).sum()
}

/// How many mistakes in a line the marker cannot name at four decimals, since hard rounding gives the same.
fn unnamed_mistakes(
    lines: &Lines,
    solution: &Solution<Lines>,
    hardest: &Solution<Lines>,
    line: Line,
) -> usize {
    let reach = hardest.result(line, None).kept_to(Digits::AtLeast(FEWEST_DECIMALS)).slack + APART;
    let is_unnamed = |&slip: &Slip| {
        let answer = solution.result(line, Some(slip)).value;
        let typed = Typed { value: (answer * 1e4).round() / 1e4, place: 1e-4 };
        let gap = (answer - lines.value(line)).abs();
        gap > 1e-12
            && (gap < reach || typed.value == 0.0)
            && Marker::new(lines).mark(line, Some(typed)).mistake.is_none()
    };
    Slip::all_on_the_way_to(line, lines).iter().filter(|slip| is_unnamed(slip)).count()
}

/// How many pairs of a line's answers, right or mistaken, are too alike.
fn clashes(lines: &Lines, solution: &Solution<Lines>, line: Line) -> usize {
    struct Outcome {
        mistake: Option<Mistake>,
        answer: Estimate,
    }
    let right = solution.result(line, None);
    let mut outcomes = vec![Outcome { mistake: None, answer: right }];
    let mut clashes = 0;
    for slip in Slip::all_on_the_way_to(line, lines) {
        let answer = solution.result(line, Some(slip));
        let mistake = Some(slip.mistake(lines));
        // A mistake that changes nothing here, such as leaving out a slope of 1, is not one.
        if (answer.value - right.value).abs() > 1e-12 {
            let is_alike = |other: &&Outcome| {
                let gap = (answer.value - other.answer.value).abs();
                other.mistake != mistake && gap < APART + answer.slack + other.answer.slack
            };
            clashes += outcomes.iter().filter(is_alike).count();
            outcomes.push(Outcome { mistake, answer });
        }
    }
    clashes
}
