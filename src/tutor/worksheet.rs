//! Finds friendly numbers that make a good exercise.

use std::sync::Arc;

use serde_json::Value;

use super::mistakes::Formulas;
use crate::explain::{Display, RowTrace, is_small};
use crate::field::Field;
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
        match faults(&Snapshot::new(RunState::start(Setup::new(&request)?)?)) {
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
fn faults(snapshot: &Snapshot) -> usize {
    let display = Display::default();
    let trace = RowTrace::new(snapshot, &display, 0);
    let formulas = Formulas::new(&trace);
    let versions = formulas.versions(0);
    let mut faults = 0;
    for (l, layer) in trace.network.hidden().iter().enumerate() {
        faults += 20
            * (0..layer.sums)
                .filter(|&sum| trace.slope(l, sum) < 0.15 || trace.z(l)[sum].abs() < 0.05)
                .count();
    }
    for parameter in Parameter::all(trace.network) {
        let key = formulas.derivative_key(&versions, parameter).with_new_value(&trace, parameter);
        // A mistake that changes nothing here, such as leaving out a slope of 1, is not one.
        let wrong = key
            .wrong
            .iter()
            .filter(|(_, wrong)| (wrong.value - key.right.value).abs() > 1e-12)
            .map(|&(slip, wrong)| (Some(slip.mistake), wrong));
        let answers: Vec<_> = wrong.chain([(None, key.right)]).collect();
        for (place, (mistake, answer)) in answers.iter().enumerate() {
            let clashes = |(other, to): &&(_, super::estimate::Estimate)| {
                other != mistake && (answer.value - to.value).abs() < APART + answer.slack + to.slack
            };
            faults += answers[..place].iter().filter(clashes).count();
        }
        faults += 5 * usize::from(key.right.value.abs() < 0.005);
    }
    faults
}
