//! A recipe with every default filled in, checked, and turned into a network and its data.

use std::sync::Arc;

use super::config::{Batch, Data, Recipe};
use super::defaults;
use crate::data::{Dataset, Plan, PlaneInput, Scale, Source, Split};
use crate::limits::Limit;
use crate::math::View;
use crate::math::functions::{exp_of, ln};
use crate::math::lanes::{largest, sum};
use crate::network::{Activation, Init, LayerParameters, LayerSpec, Loss, Network, Objective, Optimizer};
use crate::{Error, Result};

#[derive(Debug)]
pub struct Setup {
    /// Every key has a value, except perhaps `parameters`, `cuts` and `features`.
    pub recipe: Recipe,
    pub data: Arc<Dataset>,
    pub objective: Objective,
    pub cuts: Vec<f64>,
    pub rate: f64,
    /// Rows in a full batch.
    pub batch: usize,
    pub shuffle: bool,
    pub optimizer: Optimizer,
    pub train_biases: bool,
    pub seed: u32,
    pub init: Init,
    pub list_every: u32,
    /// While Σ |parameter| is below this, no value of the forward pass can overflow.
    safe_size: f64,
}

impl Setup {
    /// `asked` over `base`. A key of `asked` that does not fit is an error; starting values or cuts of
    /// `base` that no longer fit are dropped. `earlier` lends its data if that has not changed.
    pub fn new(asked: &Recipe, base: &Recipe, earlier: Option<&Setup>) -> Result<Self> {
        let mut recipe = asked.over(base);
        let source = source(&mut recipe, asked, earlier)?;
        defaults::refit_output(&mut recipe, asked, &source);
        defaults::fill(&mut recipe, &source);
        let layers = recipe.layers.clone().unwrap_or_default();
        check_layers(&layers, &source)?;
        let plan = plan(&mut recipe, layers[layers.len() - 1].units);
        let data = match earlier.map(|setup| &setup.data) {
            Some(data) if data.plan == plan && Arc::ptr_eq(&data.source, &source) => data.clone(),
            _ => Arc::new(Dataset::new(source, plan)),
        };
        let objective = objective(&mut recipe, &layers, &data)?;
        match &asked.parameters {
            Some(parameters) => drop(flatten(parameters, &objective.network)?),
            None if asked.init.is_some() => recipe.parameters = None,
            None => {
                drop(recipe.parameters.take_if(|parameters| flatten(parameters, &objective.network).is_err()))
            }
        }
        let rows = data.train.ids.len();
        Ok(Self {
            cuts: cuts(&mut recipe, asked, &data.source)?,
            rate: *recipe.rate.get_or_insert(0.1),
            batch: match *recipe.batch.get_or_insert(Batch::All) {
                Batch::All => rows,
                Batch::Rows(batch) => batch.min(rows),
            },
            shuffle: *recipe.shuffle.get_or_insert(false),
            optimizer: *recipe.optimizer.get_or_insert(Optimizer::Sgd),
            train_biases: *recipe.train_biases.get_or_insert(true),
            seed: *recipe.seed.get_or_insert(1),
            init: *recipe.init.get_or_insert(Init::Scaled),
            list_every: *recipe.list_every.get_or_insert(0),
            safe_size: safe_size(&objective, &data),
            recipe,
            data,
            objective,
        })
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

    /// Whether a pass over all the data takes a good part of a frame.
    pub fn is_heavy(&self) -> bool {
        self.data.source.inputs.rows() as f64 * (self.network().parameter_count() as f64 + 300.0) > 4e6
    }

    pub fn starting_parameters(&self) -> Vec<f64> {
        let given = self.recipe.parameters.as_ref().and_then(|given| flatten(given, self.network()).ok());
        given.unwrap_or_else(|| self.init.draw(self.network(), self.seed))
    }

    /// Whether the cost, and every z of every row, is finite. `size` is at least Σ |parameter|.
    #[inline(always)]
    pub fn is_finite_at(&self, parameters: &[f64], size: f64) -> bool {
        size < self.safe_size || (size.is_finite() && self.passes_are_finite(parameters))
    }

    pub fn check_finite(&self, parameters: &[f64]) -> Result<()> {
        if self.is_finite_at(parameters, sum(parameters, |p| p.abs())) {
            Ok(())
        } else {
            Err(Error::Overflow.into())
        }
    }

    fn passes_are_finite(&self, parameters: &[f64]) -> bool {
        self.data.parts().all(|rows| {
            let mut finite = true;
            let cost =
                self.objective.cost(parameters, rows.inputs.view(), rows.targets.view(), &mut |_, pass| {
                    finite &= pass.layers.iter().all(|layer| layer.z.values().iter().all(|z| z.is_finite()));
                });
            finite && cost.is_finite()
        })
    }

    pub fn cost(&self, parameters: &[f64], inputs: View, targets: View) -> f64 {
        self.objective.cost(parameters, inputs, targets, &mut |_, _| {})
    }

    pub fn training_cost(&self, parameters: &[f64]) -> f64 {
        self.cost(parameters, self.data.train.inputs.view(), self.data.train.targets.view())
    }

    /// The class that a row's outputs stand for.
    pub fn class_of(&self, outputs: &[f64]) -> usize {
        match outputs {
            [only] => self.cuts.iter().filter(|&cut| only > cut).count(),
            _ => largest(outputs),
        }
    }
}

fn source(recipe: &mut Recipe, asked: &Recipe, earlier: Option<&Setup>) -> Result<Arc<Source>> {
    let is_generated = matches!(recipe.data, Some(Data::Generated(_)));
    if !is_generated && asked.features.is_some() {
        return Err(Error::UnsuitedFeatures.into());
    }
    recipe.features =
        is_generated.then(|| recipe.features.take().unwrap_or(vec![PlaneInput::X1, PlaneInput::X2]));
    let is_redrawn = is_generated && (asked.data_seed.is_some() || asked.test_share.is_some());
    if let Some(earlier) = earlier.filter(|_| asked.data.is_none() && !is_redrawn) {
        return Ok(earlier.data.source.clone());
    }
    let (seed, test_share) =
        (*recipe.data_seed.get_or_insert(1), *recipe.test_share.get_or_insert(defaults::TEST_SHARE));
    let source =
        match recipe.data.as_mut().ok_or_else(|| Box::new(Error::MissingKey { key: "data".into() }))? {
            Data::BuiltIn(name) => name.source(),
            Data::Given { inputs, targets } => Source::given(inputs, targets),
            Data::Generated(generated) => generated.source(seed, test_share),
            Data::Table(table) => table.resolve().map(|(source, resolved)| {
                *table = resolved;
                source
            })?,
        };
    let trains = source.held_out.as_ref().is_none_or(|held_out| held_out.contains(&false));
    if trains { Ok(Arc::new(source)) } else { Err(Error::NothingToLearn.into()) }
}

fn check_layers(layers: &[LayerSpec], source: &Source) -> Result<()> {
    for (l, layer) in layers.iter().enumerate() {
        let key = |key| format!("layers[{l}].{key}");
        let is_output = l == layers.len() - 1;
        match layer.activation {
            Activation::Softmax if !is_output => {
                return Err(Error::HiddenSoftmax { key: key("activation") }.into());
            }
            Activation::Softmax if layer.units == 1 => {
                return Err(Error::LoneSoftmax { key: key("activation") }.into());
            }
            _ if is_output && !source.allows_outputs(layer.units) => {
                return Err(Error::WrongOutputs {
                    key: key("units"),
                    wanted: source.outputs(),
                    got: layer.units,
                }
                .into());
            }
            _ => {}
        }
    }
    Ok(())
}

fn plan(recipe: &mut Recipe, outputs: usize) -> Plan {
    Plan {
        scale: *recipe.scale.get_or_insert(Scale::Standard),
        test_share: recipe.test_share.unwrap_or_default(),
        split: *recipe.split.get_or_insert(Split::Random),
        seed: recipe.data_seed.unwrap_or_default(),
        outputs,
        features: recipe.features.clone().unwrap_or_default(),
    }
}

fn objective(recipe: &mut Recipe, layers: &[LayerSpec], data: &Dataset) -> Result<Objective> {
    let network = Network::new(data.train.inputs.columns(), layers);
    let parameters = network.parameter_count() as f64;
    Limit::Parameters.check("layers", parameters)?;
    Limit::PassWork.check("layers", parameters * data.source.inputs.rows() as f64)?;
    let output_suits = Loss::CrossEntropy.suits(network.output().activation);
    let targets_suit = data.parts().all(|rows| rows.targets.values().iter().all(|y| (0.0..=1.0).contains(y)));
    match *recipe.loss.get_or_insert(if output_suits && targets_suit {
        Loss::CrossEntropy
    } else {
        Loss::Squared
    }) {
        Loss::CrossEntropy if !output_suits => Err(Error::UnsuitedLoss.into()),
        Loss::CrossEntropy if !targets_suit => Err(Error::UnsuitedTargets.into()),
        loss => Ok(Objective {
            network,
            loss,
            l1: *recipe.l1.get_or_insert(0.0),
            l2: *recipe.l2.get_or_insert(0.0),
        }),
    }
}

/// By default, halfway between one class's target and the next.
fn cuts(recipe: &mut Recipe, asked: &Recipe, source: &Source) -> Result<Vec<f64>> {
    let wanted = source.classes.as_ref().map_or(0, |classes| classes.names.len() - 1);
    if let Some(cuts) = asked.cuts.as_ref().filter(|cuts| cuts.len() != wanted) {
        return Err(Error::WrongLength { key: "cuts".into(), wanted, got: cuts.len() }.into());
    }
    recipe.cuts.take_if(|cuts| cuts.len() != wanted);
    Ok(recipe.cuts.clone().unwrap_or_else(|| (0..wanted).map(|k| (k as f64 + 0.5) / wanted as f64).collect()))
}

/// A layer multiplies the largest value by at most Σ |parameter|, and 1e140 can still be squared and summed.
fn safe_size(objective: &Objective, data: &Dataset) -> f64 {
    let values = data.parts().flat_map(|rows| rows.inputs.values().iter().chain(rows.targets.values()));
    let largest = values.fold(objective.l1.max(objective.l2).max(1.0), |largest, x| {
        if x.is_finite() { largest.max(x.abs()) } else { f64::MAX }
    });
    if largest > 1e140 { 0.0 } else { exp_of(ln(1e140 / largest) / objective.network.layers.len() as f64) }
}

/// One flat list, once the shapes are known to be the network's.
pub fn flatten(parameters: &[LayerParameters], network: &Network) -> Result<Vec<f64>> {
    let check = |key: String, got: usize, wanted: usize| {
        if got == wanted {
            Ok(())
        } else {
            Err(Box::new(Error::WrongLength { key: format!("parameters{key}"), wanted, got }))
        }
    };
    check(String::new(), parameters.len(), network.layers.len())?;
    let mut flat = Vec::with_capacity(network.parameter_count());
    for (l, (LayerParameters { weights, biases }, layer)) in
        parameters.iter().zip(&network.layers).enumerate()
    {
        check(format!("[{l}].weights"), weights.rows(), layer.sums)?;
        check(format!("[{l}].weights[0]"), weights.columns(), layer.inputs)?;
        check(format!("[{l}].biases"), biases.len(), layer.sums)?;
        flat.extend_from_slice(weights.values());
        flat.extend_from_slice(biases);
    }
    Ok(flat)
}
