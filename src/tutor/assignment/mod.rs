//! Homework: one update of a small network, with other numbers for each student.

mod credit;
mod numbers;
mod sheet;

use std::sync::Arc;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::exercise::MOST_ROWS;
use crate::explain::{Display, DisplayRequest, Notation, Symbols, fitted_request, is_small};
use crate::field::Field;
use crate::math::{Matrix, fingerprint};
use crate::network::{LayerSpec, Loss, Network, Optimizer, Reduction};
use crate::train::config::{BatchSize, Data, RunRequest};
use crate::train::{RunState, Setup, Snapshot};
use crate::{Error, Result};

pub use numbers::SheetNumbers;
pub use sheet::{Sheet, SheetLine};

/// The rows of a sheet whose lab has too large a batch to work by hand.
const ROWS_FOR_LARGE_BATCH: usize = 2;
/// No small network has a wider layer, or more layers.
const MOST_UNITS: usize = 40;

/// What a lab lends to an assignment: all but its numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct AssignedLab {
    pub inputs: usize,
    pub rows: usize,
    /// Whether the targets are 0 or 1.
    pub has_classes: bool,
    pub layers: Vec<LayerSpec>,
    pub loss: Loss,
    pub reduction: Reduction,
    pub rate: f64,
    pub optimizer: Optimizer,
    pub momentum: f64,
    pub l1: f64,
    pub l2: f64,
    pub train_biases: bool,
    pub notation: Notation,
    #[serde(default, deserialize_with = "read_symbols")]
    pub symbols: Option<Symbols>,
}

fn read_symbols<'de, D: Deserializer<'de>>(saved: D) -> std::result::Result<Option<Symbols>, D::Error> {
    let value = Option::<Value>::deserialize(saved)?;
    value.map(|value| Symbols::read(Field::root("symbols", &value))).transpose().map_err(D::Error::custom)
}

/// All that decides a student's numbers and marks.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct AssignedTask {
    pub title: String,
    pub lab: AssignedLab,
    /// The ids of the lines that are asked for. None asks for all.
    pub asked: Option<Vec<String>>,
}

/// What a lecturer has chosen so far. It is one of a lab's notes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct AssignmentDraft {
    pub title: String,
    /// That of an assignment which was opened from a file. Otherwise the lab on screen is used.
    pub lab: Option<AssignedLab>,
    pub asked: Option<Vec<String>>,
    pub shows_hints: bool,
    pub shows_marks: bool,
    /// Where the student's page is, if sheets are to link to it.
    pub address: String,
}

impl AssignedLab {
    pub fn of(snapshot: &Snapshot, display: &Display) -> Self {
        let setup = snapshot.setup();
        let settings = &setup.settings;
        let network = setup.network();
        let output = network.output().activation;
        let are_targets_labels = setup.data.train.targets.values().iter().all(|&y| y == 0.0 || y == 1.0);
        let gives_probability = output.definition().bounds == Some([0.0, 1.0]);
        Self {
            inputs: network.inputs(),
            rows: if setup.batch <= MOST_ROWS { setup.batch } else { ROWS_FOR_LARGE_BATCH },
            has_classes: output.mixes_units() || gives_probability && are_targets_labels,
            layers: settings.layers.clone(),
            loss: settings.loss,
            reduction: settings.reduction,
            rate: settings.rate,
            optimizer: settings.optimizer,
            momentum: settings.momentum,
            l1: settings.l1,
            l2: settings.l2,
            train_biases: settings.train_biases,
            notation: display.notation_for(network),
            symbols: fitted_request(display, network).symbols,
        }
    }

    /// A lab may come from a file, so this also checks it.
    fn network(&self) -> Result<Network> {
        let mut sizes = self.layers.iter().map(|layer| layer.units).chain([self.inputs, self.layers.len()]);
        if !sizes.all(|size| (1..=MOST_UNITS).contains(&size)) || !(1..=MOST_ROWS).contains(&self.rows) {
            return Err(Error::NoWorksheet.into());
        }
        let settings = serde_json::to_value(self.settings()).map_err(|_| Error::DamagedState)?;
        RunRequest::read(Field::root("assignment", &settings))?;
        let network = Network::new(self.inputs, &self.layers);
        if is_small(&network) { Ok(network) } else { Err(Error::NoWorksheet.into()) }
    }

    fn settings(&self) -> RunRequest {
        RunRequest {
            layers: Some(self.layers.clone()),
            loss: Some(self.loss),
            reduction: Some(self.reduction),
            rate: Some(self.rate),
            batch: Some(BatchSize::All),
            shuffle: Some(false),
            optimizer: Some(self.optimizer),
            momentum: Some(self.momentum),
            l1: Some(self.l1),
            l2: Some(self.l2),
            train_biases: Some(self.train_biases),
            ..RunRequest::default()
        }
    }

    /// The configuration of a run with one student's numbers.
    pub fn request(&self, numbers: &SheetNumbers) -> RunRequest {
        let network = Network::new(self.inputs, &self.layers);
        let matrix = |columns, values: &[f64]| Arc::new(Matrix::from_values(columns, values.to_vec()));
        RunRequest {
            data: Some(Data::Given {
                inputs: matrix(self.inputs, &numbers.inputs),
                targets: matrix(network.output().units, &numbers.targets),
            }),
            parameters: Some(Arc::new(network.by_layer(&numbers.parameters))),
            rate: Some(numbers.rate),
            ..self.settings()
        }
    }

    fn update(&self, numbers: &SheetNumbers) -> Result<Snapshot> {
        Ok(Snapshot::new(RunState::start(Setup::new(&self.request(numbers))?)?))
    }

    fn display(&self, setup: &Setup) -> Result<Display> {
        let request = DisplayRequest {
            notation: Some(self.notation),
            symbols: self.symbols.clone(),
            ..DisplayRequest::default()
        };
        request.fitted_over(&Display::default(), setup)
    }
}

impl AssignedTask {
    /// What an answer file knows its assignment by. It is the same in every release.
    pub fn id(&self) -> String {
        fingerprint(&[], &serde_json::to_string(self).unwrap_or_default())
    }
}
