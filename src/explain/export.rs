//! Everything that another program needs to take the run over. `www/files/export/` writes it out.

use serde::Serialize;

use super::hubs::adds_to_one;
use super::results::Prediction;
use crate::data::{Feature, Rows, TargetScale};
use crate::math::Matrix;
use crate::network::{LayerParameters, activation, loss, optimizer};
use crate::train::config::Settings;
use crate::train::{History, ListedCost, RunState, Setup};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Export {
    pub settings: Settings,
    pub columns: Vec<ExportColumn>,
    pub features: Vec<Feature>,
    /// The name of each input of the network.
    pub inputs: Vec<String>,
    pub target: ExportColumn,
    pub target_scale: TargetScale,
    pub train: ExportPart,
    pub test: Option<ExportPart>,
    pub parameters: Vec<LayerParameters>,
    /// The optimizer's m, then its v.
    pub memory: Vec<Vec<LayerParameters>>,
    pub age: u32,
    pub epoch: u32,
    pub cursor: usize,
    pub batch: usize,
    /// The cost of the batch that comes after each step, thinned in a long run.
    pub costs: Vec<ListedCost>,
    /// For each layer.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "ActivationCode[]"))]
    pub activation_code: Vec<activation::Python>,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "LossCode"))]
    pub loss_code: loss::Python,
    pub loss_cancels_slope: bool,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "OptimizerCode"))]
    pub optimizer_code: optimizer::Python,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ExportColumn {
    pub name: String,
    pub categories: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ExportPart {
    /// Each row's number in the user's table.
    pub numbers: Vec<usize>,
    /// In the data's own units, with a category as its place and a missing value as NaN.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
    pub rows: Matrix,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
    pub targets: Matrix,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
    pub outputs: Matrix,
    /// Empty in regression.
    pub classes: Vec<Prediction>,
}

pub fn export(state: &RunState, history: &History) -> Export {
    let RunState { setup, position, learned } = state;
    let data = &setup.data;
    let source = &data.source;
    let network = setup.network();
    let columns = source.columns.iter();
    Export {
        settings: setup.settings.clone(),
        columns: columns
            .map(|column| ExportColumn { name: column.name.clone(), categories: column.categories.clone() })
            .collect(),
        features: data.preparation.features.clone(),
        inputs: data.input_names(),
        target: ExportColumn { name: source.target.clone(), categories: source.class_names() },
        target_scale: data.target_scale,
        train: part(state, &data.train),
        test: data.test.as_ref().map(|test| part(state, test)),
        parameters: network.by_layer(&learned.parameters),
        memory: learned.memory.chunks(learned.parameters.len()).map(|flat| network.by_layer(flat)).collect(),
        age: learned.age,
        epoch: position.epoch,
        cursor: position.cursor,
        batch: setup.batch,
        costs: history
            .updates
            .0
            .iter()
            .map(|point| ListedCost { step: point.at, cost: point.cost })
            .collect(),
        activation_code: network.layers.iter().map(|layer| layer.activation.definition().python).collect(),
        loss_code: loss_code(setup),
        loss_cancels_slope: setup.objective.loss.cancels_slope,
        optimizer_code: setup.settings.optimizer.definition().python,
    }
}

/// Where every row's targets add up to 1, the general delta of a softmax is the A − Y of the books.
fn loss_code(setup: &Setup) -> loss::Python {
    let loss = setup.objective.loss;
    let targets = &setup.data.train.targets;
    let is_plain = loss.shares_targets && (0..targets.rows()).all(|row| adds_to_one(targets.row(row)));
    if is_plain { loss::Python { numpy_delta: "A - Y", ..loss.python } } else { loss.python }
}

fn part(state: &RunState, part: &Rows) -> ExportPart {
    let data = &state.setup.data;
    let outputs = state.outputs(part.inputs.view());
    let mut rows = Matrix::default();
    rows.gather(&data.source.inputs, &part.ids);
    let mut targets = part.targets.clone();
    if let Some(in_own_units) = &data.source.targets {
        targets.gather(in_own_units, &part.ids);
    }
    let ids = part.ids.iter().enumerate();
    ExportPart {
        numbers: part.ids.iter().map(|&id| data.source.number(id)).collect(),
        rows,
        targets,
        classes: ids.filter_map(|(row, &id)| Prediction::of(&state.setup, id, outputs.row(row))).collect(),
        outputs: data.in_own_units(outputs),
    }
}
