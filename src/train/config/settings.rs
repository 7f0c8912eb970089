//! A request is resolved once into settings, in which every key has its value.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value, json};

use super::{BatchSize, DataSummary, RunRequest, defaults};
use crate::data::{PlaneInput, Scale, Source, Split};
use crate::error::check_length;
use crate::network::{Init, LayerSpec, Loss, Optimizer, Reduction};
use crate::{Error, Result};

/// What decides a run. It is small: the data and any given starting values are only summarised.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// The lesson that the run began from. It is only a name.
    pub lesson: Option<String>,
    pub data: DataSummary,
    /// Empty unless the data is generated.
    pub features: Vec<PlaneInput>,
    pub scale: Scale,
    pub test_share: f64,
    pub split: Split,
    pub data_seed: u32,
    /// None puts them halfway between the classes' targets.
    pub cuts: Option<Vec<f64>>,
    pub layers: Vec<LayerSpec>,
    pub loss: Loss,
    pub reduction: Reduction,
    pub rate: f64,
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number | \"all\""))]
    pub batch: BatchSize,
    pub shuffle: bool,
    pub optimizer: Optimizer,
    pub momentum: f64,
    pub l1: f64,
    pub l2: f64,
    pub train_biases: bool,
    pub seed: u32,
    pub init: Init,
    /// A fingerprint of the starting values, if they were given and not drawn.
    pub given_start: Option<String>,
    pub list_every: u32,
}

impl Settings {
    /// Reads settings that any release saved. A key that came later takes the value that such runs had.
    pub fn deserialize_saved<'de, D: Deserializer<'de>>(saved: D) -> std::result::Result<Self, D::Error> {
        let mut keys = Map::<String, Value>::deserialize(saved)?;
        keys.entry("reduction").or_insert(json!(Reduction::Mean));
        keys.entry("momentum").or_insert(json!(defaults::MOMENTUM));
        serde_json::from_value(keys.into()).map_err(D::Error::custom)
    }

    /// These settings as a request, less the data and the starting values.
    pub(in crate::train) fn request(&self) -> RunRequest {
        RunRequest {
            lesson: self.lesson.clone(),
            data: None,
            features: Some(self.features.clone()).filter(|features| !features.is_empty()),
            scale: Some(self.scale),
            test_share: Some(self.test_share),
            split: Some(self.split),
            data_seed: Some(self.data_seed),
            cuts: self.cuts.clone(),
            layers: Some(self.layers.clone()),
            loss: Some(self.loss),
            reduction: Some(self.reduction),
            rate: Some(self.rate),
            batch: Some(self.batch),
            shuffle: Some(self.shuffle),
            optimizer: Some(self.optimizer),
            momentum: Some(self.momentum),
            l1: Some(self.l1),
            l2: Some(self.l2),
            train_biases: Some(self.train_biases),
            seed: Some(self.seed),
            init: Some(self.init),
            parameters: None,
            list_every: Some(self.list_every),
        }
    }

    pub fn output(&self) -> LayerSpec {
        self.layers[self.layers.len() - 1]
    }
}

/// `asked` over `base`, and defaults that suit the data for the rest. A key of `asked` that does not
/// fit is an error, while a key of `base` that no longer fits gives way.
pub fn resolve(
    asked: &RunRequest,
    base: &RunRequest,
    data: DataSummary,
    source: &Source,
) -> Result<Settings> {
    let mut request = asked.over(base);
    let is_given = matches!(data, DataSummary::Given { .. });
    let is_new_data = asked.data.is_some() && !is_given;
    if is_new_data && asked.layers.is_none() && defaults::refit_output(&mut request, source) {
        request.loss = asked.loss;
    }
    let layers = request.layers.unwrap_or_else(|| defaults::layers(source));
    check_layers(&layers, source)?;
    let pace = defaults::pace(&data, source);
    let scale = if is_given { Scale::None } else { request.scale.unwrap_or(Scale::Standard) };
    Ok(Settings {
        lesson: request.lesson,
        features: features(asked, request.features, &data)?,
        data,
        scale,
        test_share: if is_given { 0.0 } else { request.test_share.unwrap_or(defaults::TEST_SHARE) },
        split: request.split.unwrap_or(Split::Random),
        data_seed: request.data_seed.unwrap_or(defaults::SEED),
        cuts: cuts(asked, request.cuts, source)?,
        loss: request.loss.unwrap_or_else(|| defaults::loss(layers[layers.len() - 1], source, scale)),
        layers,
        reduction: request.reduction.unwrap_or_default(),
        rate: request.rate.unwrap_or(pace.rate),
        batch: request.batch.unwrap_or(pace.batch),
        shuffle: request.shuffle.unwrap_or(pace.shuffle),
        optimizer: request.optimizer.unwrap_or(Optimizer::Sgd),
        momentum: request.momentum.unwrap_or(defaults::MOMENTUM),
        l1: request.l1.unwrap_or(0.0),
        l2: request.l2.unwrap_or(0.0),
        train_biases: request.train_biases.unwrap_or(true),
        seed: request.seed.unwrap_or(defaults::SEED),
        init: request.init.unwrap_or(Init::Scaled),
        given_start: None,
        list_every: request.list_every.unwrap_or(0),
    })
}

fn features(
    asked: &RunRequest,
    merged: Option<Vec<PlaneInput>>,
    data: &DataSummary,
) -> Result<Vec<PlaneInput>> {
    if matches!(data, DataSummary::Generated { .. }) {
        return Ok(merged.unwrap_or(vec![PlaneInput::X1, PlaneInput::X2]));
    }
    if asked.features.is_some() { Err(Error::UnsuitedFeatures.into()) } else { Ok(Vec::new()) }
}

fn cuts(asked: &RunRequest, merged: Option<Vec<f64>>, source: &Source) -> Result<Option<Vec<f64>>> {
    let wanted = source.class_count().saturating_sub(1);
    if let Some(cuts) = &asked.cuts {
        check_length("cuts", cuts.len(), wanted)?;
    }
    Ok(merged.filter(|cuts| cuts.len() == wanted))
}

fn check_layers(layers: &[LayerSpec], source: &Source) -> Result<()> {
    for (l, layer) in layers.iter().enumerate() {
        let key = |key| format!("layers[{l}].{key}");
        let is_output = l == layers.len() - 1;
        if layer.activation.mixes_units() && !is_output {
            return Err(Error::HiddenSoftmax { key: key("activation") }.into());
        }
        if layer.activation.mixes_units() && layer.units == 1 {
            return Err(Error::LoneSoftmax { key: key("activation") }.into());
        }
        if is_output && !source.allows_outputs(layer.units) {
            return Err(Error::WrongOutputs {
                key: key("units"),
                wanted: source.outputs(),
                got: layer.units,
            }
            .into());
        }
    }
    Ok(())
}
