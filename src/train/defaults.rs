//! The settings that suit the data, for the keys that a recipe leaves out.

use super::config::{Batch, Data, Recipe};
use crate::data::{Scale, Source, Task};
use crate::network::{Activation, LayerSpec};

pub const TEST_SHARE: f64 = 0.25;

fn output_layer(source: &Source) -> LayerSpec {
    let units = source.outputs();
    let activation = match (source.task(), units) {
        (Task::Regression, _) => Activation::Linear,
        (Task::Classification, 1) => Activation::Sigmoid,
        (Task::Classification, _) => Activation::Softmax,
    };
    LayerSpec { units, activation }
}

/// A lesson's output layer gives way when it is asked to learn another kind of target.
pub fn refit_output(recipe: &mut Recipe, asked: &Recipe, source: &Source) {
    let is_new_data =
        asked.layers.is_none() && asked.data.as_ref().is_some_and(|data| !matches!(data, Data::Given { .. }));
    let Some(output) = recipe.layers.as_mut().and_then(|layers| layers.last_mut()).filter(|_| is_new_data)
    else {
        return;
    };
    let classes = source.classes.as_ref().map_or(0, |classes| classes.names.len());
    let has_cuts = classes <= 2 || recipe.cuts.as_ref().is_some_and(|cuts| cuts.len() + 1 == classes);
    let suits_task = (output.activation == Activation::Linear) == (source.task() == Task::Regression);
    if !(suits_task && source.allows_outputs(output.units) && (output.units > 1 || has_cuts)) {
        (*output, recipe.loss) = (output_layer(source), asked.loss);
    }
}

pub fn fill(recipe: &mut Recipe, source: &Source) {
    let inputs: usize = source.columns.iter().map(|column| column.categories.len().max(1)).sum();
    let hidden =
        LayerSpec { units: (2 * inputs.max(source.outputs())).clamp(8, 32), activation: Activation::Tanh };
    recipe.layers.get_or_insert(vec![hidden, output_layer(source)]);
    match recipe.data {
        Some(Data::Given { .. }) => (recipe.scale, recipe.test_share) = (Some(Scale::None), Some(0.0)),
        Some(Data::Table(_) | Data::Generated(_)) => {
            recipe.batch.get_or_insert(Batch::Rows(16));
            recipe.shuffle.get_or_insert(true);
            // With few rows for each input, long steps only overfit sooner.
            let rows_per_input = source.inputs.rows() / inputs;
            let rate =
                [0.02, 0.05, 0.1, 0.2][[20, 30, 50].iter().filter(|&&least| rows_per_input >= least).count()];
            recipe.rate.get_or_insert(if source.task() == Task::Regression { 0.02 } else { rate });
        }
        _ => {}
    }
}
