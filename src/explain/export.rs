//! Everything that another program needs to take the run over. `www/export/` writes it out.

use serde::Serialize;

use crate::Trainer;
use crate::data::Feature;
use crate::math::Matrix;
use crate::network::LayerParameters;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Export {
    /// Each column's name, and its categories if it has any.
    pub columns: Vec<(String, Vec<String>)>,
    pub features: Vec<Feature>,
    /// The offset and spread of a regression target.
    pub target_scale: (f64, f64),
    /// The training rows, then the test rows if there are any.
    pub parts: Vec<ExportPart>,
    pub parameters: Vec<LayerParameters>,
    /// The optimizer's m, then its v.
    pub memory: Vec<Vec<LayerParameters>>,
    pub age: u32,
    pub epoch: u32,
    pub cursor: usize,
    pub batch: usize,
    /// (update, the cost of the batch that comes next), thinned in a long run.
    pub costs: Vec<(u32, f64)>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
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
    /// Each row's class, and what the network calls it. Empty in regression.
    pub classes: Vec<(usize, usize)>,
}

impl Trainer {
    pub fn export(&self) -> Export {
        let (setup, state) = (&self.now().setup, &self.now().state);
        let (data, source) = (&setup.data, &setup.data.source);
        let parts = data.parts().map(|part| {
            let (outputs, mut rows, mut targets) =
                (self.now().outputs(part.inputs.view()), Matrix::default(), part.targets.clone());
            rows.gather(&source.inputs, &part.ids);
            source.targets.as_ref().inspect(|own| targets.gather(own, &part.ids));
            let labels =
                source.classes.iter().flat_map(|classes| part.ids.iter().map(|&id| classes.labels[id]));
            let classes =
                labels.enumerate().map(|(row, label)| (label, setup.class_of(outputs.row(row)))).collect();
            ExportPart {
                numbers: part.ids.iter().map(|&id| source.number(id)).collect(),
                rows,
                targets,
                classes,
                outputs: data.in_own_units(outputs),
            }
        });
        Export {
            columns: source
                .columns
                .iter()
                .map(|column| (column.name.clone(), column.categories.clone()))
                .collect(),
            features: data.preparation.features.clone(),
            target_scale: data.target_scale,
            parts: parts.collect(),
            parameters: self.parameters(),
            memory: state
                .learned
                .memory
                .chunks(self.now().parameters().len())
                .map(|flat| setup.network().by_layer(flat))
                .collect(),
            age: state.learned.age,
            epoch: state.epoch,
            cursor: state.cursor,
            batch: setup.batch,
            costs: self.history().updates.0.iter().map(|point| (point.at, point.cost)).collect(),
        }
    }
}
