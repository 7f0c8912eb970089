//! Where a run stands, and the settings of the update on screen: what every frame needs.

use serde::Serialize;

use super::display::Notation;
use super::layout::Columns;
use super::naming::Naming;
use super::surface::{PlaneWindow, window};
use super::{Display, Subject, is_small};
use crate::network::Parameter;
use crate::train::config::Settings;
use crate::train::{Divergence, ListedCost, Span, Trainer};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    pub step: u32,
    pub epoch: u32,
    pub diverged: Option<Divergence>,
    pub span: Span,
    /// The step at which the last of `epochs` ends.
    pub goal: Option<u32>,
    /// The step of the timeline's last edit, or 0.
    pub last_edit: u32,
    pub subject: Subject,
    pub columns: Columns,
    /// Which update is on screen, from 1. All that follows is of that update.
    pub update: u32,
    pub settings: Settings,
    pub batches_per_epoch: usize,
    pub training_rows: usize,
    /// Training and test together.
    pub rows: usize,
    pub inputs: Vec<String>,
    /// The columns of a table that are not used.
    pub ignored: Vec<String>,
    pub parameter_count: usize,
    /// Whether the network is small enough for every number to be shown.
    pub is_small: bool,
    pub chosen: Option<Parameter>,
    pub notation: Notation,
    pub notations: Vec<Notation>,
    /// Whether the notation's hubs are minus the derivatives.
    pub is_downhill: bool,
    pub rate_symbol: String,
    /// The sizes that the output layer may have.
    pub output_choices: Vec<usize>,
    /// The part of the plane that the data lies in, if it has just two columns.
    pub window: Option<PlaneWindow>,
    /// Whether a pass over all the data takes a good part of a frame.
    pub is_pass_slow: bool,
    pub is_update_slow: bool,
    /// Whether a screen's numbers are to be worked out over several frames.
    pub is_screen_slow: bool,
    /// Whether `testShare` decides the test rows, and not a file of their own.
    pub splits: bool,
    /// Those up to this step.
    pub listed: Vec<ListedCost>,
}

pub fn overview(trainer: &Trainer, display: &Display) -> Overview {
    let step = trainer.now().step();
    let subject = Subject::of(trainer, display);
    let step_before = subject.step_before(trainer);
    let setup = &trainer.edit_in_force(step_before).setup;
    let network = setup.network();
    let source = &setup.data.source;
    let naming = Naming::new(display, network);
    Overview {
        step,
        epoch: trainer.now().position.epoch,
        diverged: trainer.status().diverged,
        span: trainer.span(),
        goal: (display.epochs > 0).then(|| trainer.step_after_epochs(display.epochs)),
        last_edit: trainer.edit_in_force(u32::MAX).position.step,
        subject,
        columns: Columns::of(display, &trainer.now().setup),
        update: step_before + 1,
        settings: setup.settings.clone(),
        batches_per_epoch: setup.batches_per_epoch(),
        training_rows: setup.rows(),
        rows: source.inputs.rows(),
        inputs: setup.data.input_names(),
        ignored: source.ignored.clone(),
        parameter_count: network.parameter_count(),
        is_small: is_small(network),
        chosen: display.chosen_in(network),
        notation: naming.notation,
        notations: display.notations(network),
        is_downhill: naming.downhill,
        rate_symbol: naming.rate(),
        output_choices: [1, source.class_count()]
            .into_iter()
            .filter(|&count| source.allows_outputs(count))
            .collect(),
        window: window(setup),
        is_pass_slow: setup.is_heavy(),
        is_update_slow: setup.work_per_update() > 1e7,
        is_screen_slow: setup.is_very_heavy(),
        splits: source.held_out.is_none(),
        listed: trainer.history().listed.iter().copied().filter(|listed| listed.step <= step).collect(),
    }
}
