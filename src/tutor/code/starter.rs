//! The arrays that a student's program starts from, chosen so that every bug that can show does.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::bugs::{Rewrite, Variant, WeightsRewrite};
use super::rewritten::{Gradients, Rewriter, as_arrays};
use crate::Result;
use crate::explain::display::ArrayLayout;
use crate::explain::{Display, RowTrace, forward_lines};
use crate::field::Field;
use crate::limits::Limit;
use crate::math::{Matrix, Random, Stream};
use crate::network::formula::Equation;
use crate::network::{Activation, LayerParameters, LayerSpec, Loss, Network, Reduction};
use crate::train::config::{BatchSize, Data, RunRequest};
use crate::train::{RunState, Setup, Snapshot};

/// So many sets of arrays are drawn, and so many sets of weights for each unit of those.
const DRAWS: usize = 8;
const DRAWS_FOR_A_UNIT: usize = 400;
/// Two gradients that are this far apart somewhere can be told apart when they are printed to four decimals.
const APART: f64 = 5e-4;

/// The numbers of one update, as the network meets them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Starter {
    /// A row for each row of the batch.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
    pub inputs: Matrix,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
    pub targets: Matrix,
    pub parameters: Vec<LayerParameters>,
    /// The forward pass in matrix notation.
    pub forward: Vec<Equation>,
}

pub fn starter(update: &Snapshot, layout: ArrayLayout) -> Result<Starter> {
    let batch = update.batch();
    let count =
        batch.inputs.values().len() + batch.targets.values().len() + update.network().parameter_count();
    Limit::StarterNumbers.check("starter", count as f64)?;
    let [inputs, targets] =
        [batch.inputs, batch.targets].map(|rows| Matrix::from_values(rows.columns(), rows.values().to_vec()));
    let display = Display::default();
    let forward = forward_lines(&RowTrace::new(update, &display, update.rows()[0]), layout);
    Ok(Starter {
        inputs,
        targets,
        parameters: update.network().by_layer(update.before.parameters()),
        forward,
    })
}

/// `request` is `{ shape: [2, 3, 3, 1], activation, output, loss, l2, seed }`. An output that does not suit becomes a sigmoid.
pub fn code_exercise(request: &Value) -> Result<RunRequest> {
    let field = Field::root("exercise", request);
    field.only(&["shape", "activation", "output", "loss", "l2", "seed"])?;
    let shape = field.need("shape")?.filled(Limit::Layers)?.list(|size| size.count(1, Limit::Units))?;
    let hidden: Activation = field.need("activation")?.choice()?;
    let loss: Loss = field.need("loss")?.choice()?;
    let output: Activation = field.need("output")?.choice()?;
    let suits = loss.on(output).is_some() && !(output.mixes_units() && shape.last() == Some(&1));
    let output = if suits { output } else { Activation::Sigmoid };
    let layers: Vec<LayerSpec> = (1..shape.len())
        .map(|l| LayerSpec::new(shape[l], if l + 1 < shape.len() { hidden } else { output }))
        .collect();
    if layers.is_empty() {
        return Err(field.need("shape")?.refuse_form(&["[inputs, …, outputs]"]));
    }
    let network = Network::new(shape[0], &layers);
    Limit::FormParameters.check("shape", network.parameter_count() as f64)?;

    let base = RunRequest {
        layers: Some(layers),
        loss: Some(loss),
        seed: Some(field.need("seed")?.seed()?),
        l2: Some(field.need("l2")?.at_least(0.0)?),
        reduction: Some(Reduction::Mean),
        batch: Some(BatchSize::All),
        // A large step makes weights that were updated too early unlike the old ones.
        rate: Some(1.0),
        ..RunRequest::default()
    };
    // With a row count unlike every width, a sum over the wrong axis has the wrong shape.
    let rows = (5..).find(|rows| !shape.contains(rows)).unwrap_or_default();
    let mut random = Random::new(field.need("seed")?.seed()?, Stream::Worksheet);
    let mut best = (usize::MAX, base.clone());
    for _ in 0..DRAWS {
        let request = draw(&network, rows, &mut random).over(&base);
        let hidden = hidden_bugs(&Snapshot::new(RunState::start(Setup::new(&request)?)?));
        if hidden < best.0 {
            best = (hidden, request);
        }
    }
    Ok(best.1)
}

/// In tenths, from 0.2 to 1.9 of either sign, and never 1, which would hide a factor.
fn friendly(random: &mut Random) -> f64 {
    let tenths = 2 + random.below(17);
    (tenths + usize::from(tenths >= 10)) as f64 / if random.below(2) == 0 { -10.0 } else { 10.0 }
}

fn draw(network: &Network, rows: usize, random: &mut Random) -> RunRequest {
    let inputs = Matrix::from_fn(rows, network.inputs(), |_, _| friendly(random));
    let output = network.output();
    let targets = Matrix::from_fn(rows, output.units, |row, unit| match output.activation {
        activation if activation.mixes_units() => f64::from(row % output.units == unit),
        Activation::Sigmoid => f64::from((row + unit) % 2 == 0),
        _ => friendly(random),
    });
    let mut incoming = inputs.clone();
    let mut parameters = Vec::new();
    for layer in &network.layers {
        let units: Vec<Unit> = (0..layer.sums).map(|_| Unit::best(&incoming, random)).collect();
        let z = Matrix::from_fn(rows, layer.sums, |row, sum| units[sum].z[row]);
        incoming = Matrix::zeros(rows, layer.units);
        layer.activation.apply(&mut incoming, &z);
        let weights = Matrix::from_fn(layer.sums, layer.inputs, |sum, input| units[sum].weights[input]);
        parameters.push(LayerParameters { weights, biases: units.iter().map(|unit| unit.bias).collect() });
    }
    let data = Data::Given { inputs: Arc::new(inputs), targets: Arc::new(targets) };
    RunRequest { data: Some(data), parameters: Some(Arc::new(parameters)), ..RunRequest::default() }
}

struct Unit {
    weights: Vec<f64>,
    bias: f64,
    /// For each row.
    z: Vec<f64>,
}

impl Unit {
    fn best(incoming: &Matrix, random: &mut Random) -> Self {
        let mut draw = || {
            let weights: Vec<f64> = (0..incoming.columns()).map(|_| friendly(random)).collect();
            let bias = friendly(random);
            let sum = |row| {
                bias + incoming
                    .row(row)
                    .iter()
                    .zip(&weights)
                    .map(|(input, weight)| input * weight)
                    .sum::<f64>()
            };
            Self { z: (0..incoming.rows()).map(sum).collect(), weights, bias }
        };
        let first = draw();
        (1..DRAWS_FOR_A_UNIT)
            .map(|_| draw())
            .fold(first, |best, unit| if unit.flaw() < best.flaw() { unit } else { best })
    }

    /// Sums of both signs and of size 0.5 to 2 are on the bend of every activation, and away from its kink.
    fn flaw(&self) -> f64 {
        let has_both_signs = self.z.iter().any(|&z| z > 0.0) && self.z.iter().any(|&z| z < 0.0);
        let outside = |z: &f64| {
            if z.abs() < 0.01 { 100.0 } else { 4.0 * (0.5 - z.abs()).max(0.0) + (z.abs() - 2.0).max(0.0) }
        };
        self.z.iter().map(outside).sum::<f64>() + if has_both_signs { 0.0 } else { 20.0 }
    }
}

/// How many variants look like the right gradient, and then how many look like one of another bug.
fn hidden_bugs(update: &Snapshot) -> usize {
    let settings = &update.setup().settings;
    let truth = as_arrays(update.network(), update.gradient());
    let rewriter = Rewriter::new(update);
    let mut seen: Vec<(Variant, Gradients)> = Vec::new();
    let mut hidden = 0;
    let is_at_own_rate = |variant: &Variant| {
        !matches!(variant.rewrite, Rewrite::Weights(WeightsRewrite::Updated { rate: Some(_), .. }))
    };
    for variant in Variant::all(settings).into_iter().filter(is_at_own_rate) {
        let gradients = rewriter.gradients(&variant);
        if are_alike(&truth, &gradients) {
            hidden += 1000;
            continue;
        }
        let is_other_bug = |other: &Variant| other.rewrite.bug(settings) != variant.rewrite.bug(settings);
        hidden +=
            usize::from(seen.iter().any(|(other, its)| is_other_bug(other) && are_alike(its, &gradients)));
        seen.push((variant, gradients));
    }
    hidden
}

fn are_alike(one: &Gradients, other: &Gradients) -> bool {
    one.iter().all(|(label, one)| {
        let other = &other[label];
        let mut pairs = one.values().iter().zip(other.values());
        one.rows() == other.rows() && pairs.all(|(one, other)| (one - other).abs() < APART)
    })
}
