//! Where a run stands: what the toolbar and the captions need on every frame.

use serde::Serialize;

use super::naming::Naming;
use super::sheet::is_whole;
use super::surface::Window;
use crate::Trainer;
use crate::limits::Limit;
use crate::train::Divergence;
use crate::train::config::{Config, Data, Notation};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub step: u32,
    pub epoch: u32,
    pub diverged: Option<Divergence>,
    /// The first and last steps of the timeline.
    pub span: [u32; 2],
    /// The step at which the last of `epochs` ends.
    pub goal: Option<u32>,
    /// The last step, after the start and up to this one, at which the run was edited.
    pub edited_at: Option<u32>,
    pub batches_per_epoch: usize,
    pub training_rows: usize,
    /// The configuration, less what may be large: a table, given data, and starting values.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "SplitConfig"))]
    pub config: Config,
    pub notation: Notation,
    pub notations: Vec<Notation>,
    pub rate_symbol: String,
    /// Whether the network is small enough for every number to be shown.
    pub whole: bool,
    pub inputs: Vec<String>,
    /// How many weighted sums each layer has.
    pub sums: Vec<usize>,
    /// Training and test together.
    pub rows: usize,
    pub parameter_count: usize,
    /// Whether the data was given as numbers, which can be edited one by one.
    pub given_data: bool,
    /// Whether the starting values were given, and not drawn.
    pub given_start: bool,
    /// The sizes that the output layer may have.
    pub output_choices: Vec<usize>,
    /// The part of the plane that the data lies in, if it has just two columns.
    pub window: Option<Window>,
    /// Whether a pass over all the data takes a good part of a frame, and whether one update does.
    pub heavy: (bool, bool),
    /// Whether `testShare` decides the test rows, and not a file of their own.
    pub splits: bool,
    pub listed: Vec<(u32, f64)>,
}

impl Trainer {
    pub fn overview(&self) -> Overview {
        let (setup, state, look) = (&self.now().setup, &self.now().state, self.look());
        let (source, naming, mut config) =
            (&setup.data.source, Naming::new(look, setup.network()), self.config());
        let given_data = matches!(config.recipe.data, Some(Data::Given { .. }));
        config.recipe.data.take_if(|data| !matches!(data, Data::BuiltIn(_) | Data::Generated(_)));
        let given_start = config.recipe.parameters.take().is_some();
        let classes = source.classes.as_ref().map_or(0, |classes| classes.names.len());
        Overview {
            step: state.step,
            epoch: state.epoch,
            diverged: self.status().diverged,
            span: self.span(),
            goal: self.goal(),
            edited_at: self
                .edits()
                .map(|edit| edit.state.step)
                .filter(|&step| step > 0 && step <= state.step)
                .last(),
            batches_per_epoch: setup.batches_per_epoch(),
            training_rows: setup.rows(),
            config,
            notation: naming.notation,
            notations: look.notations(setup.network()),
            rate_symbol: naming.rate(),
            whole: is_whole(setup.network()),
            inputs: setup.data.input_names(),
            sums: setup.network().layers.iter().map(|layer| layer.sums).collect(),
            rows: source.inputs.rows(),
            parameter_count: setup.network().parameter_count(),
            given_data,
            given_start,
            output_choices: [1, classes]
                .into_iter()
                .filter(|&outputs| source.allows_outputs(outputs))
                .collect(),
            window: self.now().window(),
            heavy: (setup.is_heavy(), setup.work_per_update() > 1e7),
            splits: source.held_out.is_none(),
            listed: self.history().listed.clone(),
        }
    }

    /// Counted from the last edit, since an edit may have changed the size of a batch.
    pub fn goal(&self) -> Option<u32> {
        let (epochs, last) = (self.look().epochs.filter(|&epochs| epochs > 0)?, self.edits().last()?);
        let (setup, state) = (&last.setup, &last.state);
        let left = epochs.checked_sub(state.epoch + 1).map_or(0.0, |whole_epochs| {
            (setup.rows() - state.cursor).div_ceil(setup.batch) as f64
                + f64::from(whole_epochs) * setup.batches_per_epoch() as f64
        });
        Some((f64::from(state.step) + left).min(Limit::Updates.most()) as u32)
    }
}
