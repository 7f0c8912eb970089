//! The keys that decide a run.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::data::read_matrix;
use super::{Data, lesson};
use crate::Result;
use crate::data::{PlaneInput, Scale, Split};
use crate::field::Field;
use crate::limits::Limit;
use crate::network::{Bias, Init, LayerParameters, LayerSpec, Loss, Optimizer, Reduction};

keys! {
    RunRequest {
        /// Gives every other key a value. Once they have one, it is only a name.
        "lesson" lesson: String = |field| field.text(60),
        "data" data: Data = Data::read,
        /// The inputs that are made of generated points.
        "features" features: Vec<PlaneInput> = |field| field.filled(Limit::Layers)?.list(|input| input.choice()),
        "scale" scale: Scale = |field| field.choice(),
        /// The share of rows held out for testing.
        "testShare" test_share: f64 = |field| field.between(0.0, 0.9),
        "split" split: Split = |field| field.choice(),
        /// Seeds what belongs to the data, so that `seed` can change while the data stays.
        "dataSeed" data_seed: u32 = |field| field.seed(),
        /// With one output for several classes: the outputs at which one class gives way to the next.
        "cuts" cuts: Vec<f64> = read_cuts,
        "layers" layers: Vec<LayerSpec> = read_layers,
        "loss" loss: Loss = |field| field.choice(),
        /// How the errors of a batch's rows combine.
        "reduction" reduction: Reduction = |field| field.choice(),
        "rate" rate: f64 = |field| field.at_least(0.0),
        #[cfg_attr(target_arch = "wasm32", tsify(type = "number | \"all\""))]
        "batch" batch: BatchSize = read_batch,
        "shuffle" shuffle: bool = |field| field.flag(),
        "optimizer" optimizer: Optimizer = |field| field.choice(),
        /// How much of the past gradient the momentum optimizer keeps.
        "momentum" momentum: f64 = |field| field.between(0.0, 1.0),
        "l1" l1: f64 = |field| field.at_least(0.0),
        "l2" l2: f64 = |field| field.at_least(0.0),
        "trainBiases" train_biases: bool = |field| field.flag(),
        "seed" seed: u32 = |field| field.seed(),
        "init" init: Init = read_init,
        "parameters" parameters: Arc<Vec<LayerParameters>> = |field| read_parameters(field).map(Arc::new),
        /// The training cost is noted once in this many updates. 0 notes none.
        "listEvery" list_every: u32 = |field| field.updates(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BatchSize {
    All,
    Rows(usize),
}

impl Serialize for BatchSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match *self {
            Self::All => serializer.serialize_str("all"),
            Self::Rows(rows) => serializer.serialize_u32(rows as u32),
        }
    }
}

impl<'de> Deserialize<'de> for BatchSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        read_batch(Field::root("batch", &value)).map_err(serde::de::Error::custom)
    }
}

impl RunRequest {
    /// What the keys that this leaves out stand at: its lesson's values, if it names one.
    pub fn lesson_keys(&self) -> Result<Self> {
        let Some(name) = &self.lesson else { return Ok(Self::default()) };
        Self::read_keys(Field::root("lesson", &lesson(name)?))
    }
}

fn read_cuts(field: Field) -> Result<Vec<f64>> {
    let mut cuts: Vec<f64> = Vec::new();
    for cut in field.items()? {
        cuts.push(cuts.last().map_or(cut.number(), |&last| cut.at_least(last))?);
    }
    Ok(cuts)
}

pub fn read_layers(field: Field) -> Result<Vec<LayerSpec>> {
    field.filled(Limit::Layers)?.list(read_layer)
}

fn read_layer(field: Field) -> Result<LayerSpec> {
    field.only(&["units", "activation", "bias"])?;
    Ok(LayerSpec {
        units: field.need("units")?.count(1, Limit::Units)?,
        activation: field.need("activation")?.choice()?,
        bias: field.get("bias").map_or(Ok(Bias::Own), |bias| bias.choice())?,
    })
}

fn read_batch(field: Field) -> Result<BatchSize> {
    match field.value {
        Value::Number(_) => field.count(1, Limit::Rows).map(BatchSize::Rows),
        value if value == "all" => Ok(BatchSize::All),
        _ => Err(field.refuse_form(&["1, 2, 3, …", "\"all\""])),
    }
}

fn read_init(field: Field) -> Result<Init> {
    if field.value == "scaled" {
        return Ok(Init::Scaled);
    }
    let has_one_key = field.value.as_object().is_some_and(|object| object.len() == 1);
    match (has_one_key, field.get("normal"), field.get("constant"), field.get("integers")) {
        (true, Some(deviation), ..) => deviation.at_least(0.0).map(Init::Normal),
        (true, _, Some(value), _) => value.number().map(Init::Constant),
        (true, .., Some(ends)) => {
            let ends = ends.sized(2)?.list(|end| end.whole(-1e6, 1e6))?;
            Ok(Init::Integers(ends[0].min(ends[1]) as i32, ends[0].max(ends[1]) as i32))
        }
        _ => Err(field.refuse_form(&[
            "\"scaled\"",
            "{ normal: 0.01 }",
            "{ constant: 0.5 }",
            "{ integers: [-5, 4] }",
        ])),
    }
}

pub fn read_parameters(field: Field) -> Result<Vec<LayerParameters>> {
    field.filled(Limit::Layers)?.list(|layer| {
        layer.only(&["weights", "biases"])?;
        Ok(LayerParameters {
            weights: read_matrix(layer.need("weights")?)?,
            biases: layer.need("biases")?.numbers()?,
        })
    })
}
