//! Settings, turned into a network and its data.

use std::sync::Arc;

use super::config::{BatchSize, Data, DataSummary, RunRequest, Settings, resolve};
use crate::data::{Dataset, Plan, Source};
use crate::limits::Limit;
use crate::math::fingerprint;
use crate::math::functions::{exp_of, ln};
use crate::math::lanes::{largest, size};
use crate::network::backprop::Descent;
use crate::network::{Batch, LayerParameters, Network, Objective, with_biases_fitted};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub struct Setup {
    pub settings: Settings,
    /// The data in the form in which it was asked for.
    pub origin: Data,
    /// The starting values, if they were given and not drawn.
    pub given_start: Option<Arc<Vec<LayerParameters>>>,
    pub data: Arc<Dataset>,
    pub objective: Objective,
    pub descent: Descent,
    pub cuts: Vec<f64>,
    /// Rows in a full batch.
    pub batch: usize,
    /// While Σ |parameter| is below this, no value of the forward pass can overflow.
    pub(super) safe_size: f64,
}

impl Setup {
    /// With the keys of the lesson that it names, if any.
    pub fn new(asked: &RunRequest) -> Result<Self> {
        Self::over(asked, &asked.lesson_keys()?, &[])
    }

    /// `asked` over `base`. `earlier` are setups of the same run, the present one first. They lend their data.
    pub(super) fn over(asked: &RunRequest, base: &RunRequest, earlier: &[&Setup]) -> Result<Self> {
        let (origin, summary, source) = source(asked, base, earlier.first().copied())?;
        let settings = resolve(asked, base, summary, &source)?;
        let data = dataset(source, &settings, earlier);
        let objective = objective(&settings, &data)?;
        let given_start = match &asked.parameters {
            Some(given) => objective.network.flatten(given).map(|_| Some(given.clone()))?,
            None if asked.init.is_some() => None,
            None if earlier.is_empty() => base
                .parameters
                .as_ref()
                .and_then(|given| with_biases_fitted(given, &objective.network))
                .map(Arc::new),
            None => base.parameters.clone().filter(|given| objective.network.flatten(given).is_ok()),
        };
        let cut_count = data.source.class_count().saturating_sub(1);
        let halfway = || (0..cut_count).map(|k| (k as f64 + 0.5) / cut_count as f64).collect();
        let rows = data.train.ids.len();
        let setup = Self {
            descent: Descent {
                optimizer: settings.optimizer,
                rate: settings.rate,
                momentum: settings.momentum,
                trains_biases: settings.train_biases,
            },
            cuts: settings.cuts.clone().unwrap_or_else(halfway),
            batch: match settings.batch {
                BatchSize::All => rows,
                BatchSize::Rows(batch) => batch.min(rows),
            },
            safe_size: safe_size(&objective, &data),
            given_start: None,
            settings,
            origin,
            data,
            objective,
        };
        Ok(setup.with_given_start(given_start))
    }

    pub(super) fn with_given_start(mut self, given: Option<Arc<Vec<LayerParameters>>>) -> Self {
        let flat = given.as_ref().and_then(|given| self.network().flatten(given).ok());
        self.settings.given_start = flat.map(|flat| fingerprint(&[&flat], ""));
        self.given_start = given;
        self
    }

    /// The request that gives this setup, with every default filled in.
    pub fn request(&self) -> RunRequest {
        RunRequest {
            data: Some(self.origin.clone()),
            parameters: self.given_start.clone(),
            ..self.settings.request()
        }
    }

    #[inline(always)]
    pub fn network(&self) -> &Network {
        &self.objective.network
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.data.train.ids.len()
    }

    pub fn batches_per_epoch(&self) -> usize {
        self.rows().div_ceil(self.batch)
    }

    /// Roughly the multiplications in one update, with an allowance for what every update costs.
    pub fn work_per_update(&self) -> f64 {
        self.batch as f64 * self.network().parameter_count() as f64 + 200.0
    }

    /// The same for a pass over all the data.
    pub fn work_per_pass(&self) -> f64 {
        self.data.source.inputs.rows() as f64 * (self.network().parameter_count() as f64 + 300.0)
    }

    /// Whether a pass over all the data takes a good part of a frame.
    pub fn is_heavy(&self) -> bool {
        self.work_per_pass() > 4e6
    }

    /// Whether the passes that a screen needs would keep a click waiting.
    pub fn is_very_heavy(&self) -> bool {
        self.work_per_pass() > 3e7
    }

    pub fn starting_parameters(&self) -> Vec<f64> {
        let given = self.given_start.as_ref().and_then(|given| self.network().flatten(given).ok());
        given.unwrap_or_else(|| self.settings.init.draw(self.network(), self.settings.seed))
    }

    /// Checks that the cost, and every z of every row, is finite. Returns Σ |parameter|.
    pub fn check_finite(&self, parameters: &[f64]) -> Result<f64> {
        let size = size(parameters);
        let is_finite = size < self.safe_size || (size.is_finite() && self.passes_are_finite(parameters));
        if is_finite { Ok(size) } else { Err(Error::Overflow.into()) }
    }

    fn passes_are_finite(&self, parameters: &[f64]) -> bool {
        self.data.parts().all(|rows| {
            let mut are_sums_finite = true;
            let cost = self.objective.visit_cost(parameters, batch_of(rows), &mut |_, pass| {
                are_sums_finite &=
                    pass.layers.iter().flat_map(|layer| layer.z.values()).all(|z| z.is_finite());
            });
            are_sums_finite && cost.is_finite()
        })
    }

    pub fn training_rows(&self) -> Batch<'_> {
        batch_of(&self.data.train)
    }

    pub fn training_cost(&self, parameters: &[f64]) -> f64 {
        self.objective.cost(parameters, self.training_rows())
    }

    /// The least training cost that any outputs could have.
    pub fn floor(&self) -> f64 {
        let total = self.objective.loss.total_floor(self.data.train.targets.view());
        total / self.objective.reduction.divisor(self.rows())
    }

    /// The class that a row's outputs stand for.
    pub fn class_of(&self, outputs: &[f64]) -> usize {
        match outputs {
            [only] => self.cuts.iter().filter(|&cut| only > cut).count(),
            _ => largest(outputs),
        }
    }
}

#[inline(always)]
pub(super) fn batch_of(rows: &crate::data::Rows) -> Batch<'_> {
    Batch { inputs: rows.inputs.view(), targets: rows.targets.view() }
}

fn source(
    asked: &RunRequest,
    base: &RunRequest,
    present: Option<&Setup>,
) -> Result<(Data, DataSummary, Arc<Source>)> {
    let request = asked.over(base);
    let data = request.data.as_ref().ok_or_else(|| Error::MissingKey { key: "data".into() })?;
    let is_redrawn =
        matches!(data, Data::Generated(_)) && (asked.data_seed.is_some() || asked.test_share.is_some());
    if let Some(present) = present.filter(|_| asked.data.is_none() && !is_redrawn) {
        return Ok((present.origin.clone(), present.settings.data.clone(), present.data.source.clone()));
    }
    let (origin, source) = data.open(&request)?;
    let has_training_rows = source.held_out.as_ref().is_none_or(|held_out| held_out.contains(&false));
    if !has_training_rows {
        return Err(Error::NothingToLearn.into());
    }
    let summary = origin.summary(&source);
    Ok((origin, summary, source))
}

/// Prepared data can be far larger than its source, so an earlier preparation is used again if it is the same.
fn dataset(source: Arc<Source>, settings: &Settings, earlier: &[&Setup]) -> Arc<Dataset> {
    let plan = Plan {
        scale: settings.scale,
        test_share: settings.test_share,
        split: settings.split,
        seed: settings.data_seed,
        outputs: settings.output().units,
        features: settings.features.clone(),
    };
    let mut prepared = earlier.iter().map(|setup| &setup.data);
    let same = prepared.find(|data| data.plan == plan && Arc::ptr_eq(&data.source, &source));
    same.cloned().unwrap_or_else(|| Arc::new(Dataset::new(source, plan)))
}

fn objective(settings: &Settings, data: &Dataset) -> Result<Objective> {
    let network = Network::new(data.train.inputs.columns(), &settings.layers);
    let parameters = network.parameter_count() as f64;
    Limit::Parameters.check("layers", parameters)?;
    Limit::PassWork.check("layers", parameters * data.source.inputs.rows() as f64)?;
    let objective = Objective {
        reduction: settings.reduction,
        l1: settings.l1,
        l2: settings.l2,
        ..Objective::new(network, settings.loss)?
    };
    let mut targets = data.parts().flat_map(|rows| rows.targets.values());
    if objective.loss.needs_probabilities && !targets.all(|y| (0.0..=1.0).contains(y)) {
        return Err(Error::UnsuitedTargets.into());
    }
    Ok(objective)
}

/// A layer multiplies the largest value by at most Σ |parameter|, and 1e140 can still be squared and summed.
fn safe_size(objective: &Objective, data: &Dataset) -> f64 {
    let largest = data.largest.max(objective.l1).max(objective.l2).max(1.0);
    if largest > 1e140 { 0.0 } else { exp_of(ln(1e140 / largest) / objective.network.layers.len() as f64) }
}
