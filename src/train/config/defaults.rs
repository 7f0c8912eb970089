//! The settings that suit the data, for the keys that a request leaves out.

use super::{BatchSize, DataSummary, RunRequest};
use crate::data::{Scale, Source, Task};
use crate::network::{Activation, LayerSpec, Loss};

pub const TEST_SHARE: f64 = 0.25;
pub const SEED: u32 = 1;
pub const MOMENTUM: f64 = 0.9;

fn output_layer(source: &Source) -> LayerSpec {
    let units = source.outputs();
    let activation = match source.task() {
        Task::Regression => Activation::Linear,
        Task::Classification if units == 1 => Activation::Sigmoid,
        Task::Classification => Activation::Softmax,
    };
    LayerSpec::new(units, activation)
}

fn input_count(source: &Source) -> usize {
    source.columns.iter().map(|column| column.categories.len().max(1)).sum()
}

pub fn layers(source: &Source) -> Vec<LayerSpec> {
    let units = (2 * input_count(source).max(source.outputs())).clamp(8, 32);
    vec![LayerSpec::new(units, Activation::Tanh), output_layer(source)]
}

/// An output layer gives way when it is asked to learn another kind of target. Returns whether it did.
pub fn refit_output(request: &mut RunRequest, source: &Source) -> bool {
    let Some(output) = request.layers.as_mut().and_then(|layers| layers.last_mut()) else { return false };
    let classes = source.class_count();
    let has_cuts = classes <= 2 || request.cuts.as_ref().is_some_and(|cuts| cuts.len() + 1 == classes);
    let suits_task = (output.activation == Activation::Linear) == (source.task() == Task::Regression);
    let suits = suits_task && source.allows_outputs(output.units) && (output.units > 1 || has_cuts);
    if !suits {
        *output = LayerSpec { bias: output.bias, ..output_layer(source) };
    }
    !suits
}

/// Cross-entropy wherever the output and the targets allow it.
pub fn loss(output: LayerSpec, source: &Source, scale: Scale) -> Loss {
    let mut targets = source.targets.iter().flat_map(|targets| targets.values());
    let are_probabilities = !source.standardises_targets(scale) && targets.all(|y| (0.0..=1.0).contains(y));
    let suits = are_probabilities && Loss::CrossEntropy.on(output.activation).is_some();
    if suits { Loss::CrossEntropy } else { Loss::Squared }
}

pub struct Pace {
    pub rate: f64,
    pub batch: BatchSize,
    pub shuffle: bool,
}

pub fn pace(data: &DataSummary, source: &Source) -> Pace {
    match data {
        DataSummary::BuiltIn { .. } | DataSummary::Given { .. } => {
            Pace { rate: 0.1, batch: BatchSize::All, shuffle: false }
        }
        DataSummary::Table { .. } | DataSummary::Generated { .. } => {
            Pace { rate: rate(source), batch: BatchSize::Rows(16), shuffle: true }
        }
    }
}

/// With few rows for each input, long steps only overfit sooner.
fn rate(source: &Source) -> f64 {
    if source.task() == Task::Regression {
        return 0.02;
    }
    match source.inputs.rows() / input_count(source) {
        ..20 => 0.02,
        20..30 => 0.05,
        30..50 => 0.1,
        50.. => 0.2,
    }
}
