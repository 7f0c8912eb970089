//! All that a lab holds beside its run.

use serde::{Deserialize, Serialize};

use super::config::lesson_display;
use crate::data::Stroke;
use crate::explain::Display;
use crate::explain::graph::{GraphNotes, GraphTrace};
use crate::limits::Limit;
use crate::train::Trainer;
use crate::train::config::Settings;
use crate::tutor::{AssignmentDraft, PracticeAnswer};

/// An update is revealed in this many phases.
const PHASES: u8 = 5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Notes {
    pub display: Display,
    pub focus: Focus,
    pub kept: Vec<KeptRun>,
    pub answers: Vec<PracticeAnswer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub form: Vec<FormEntry>,
    /// What the student's own program printed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub printed: String,
    /// While there is one, it is shown in place of the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional, type = "GraphNotes"))]
    pub graph: Option<GraphNotes>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional, type = "AssignmentDraft"))]
    pub assignment: Option<AssignmentDraft>,
    /// What is on the pad, from 0 to 1,000 across and down.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[number, number][][]"))]
    pub drawing: Vec<Stroke>,
}

/// What one field of the homework form holds. It stays when the field goes, in case the field comes back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FormEntry {
    pub field: String,
    pub text: String,
    pub state: EntryState,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum EntryState {
    /// The run does not have it yet, because the form is unfinished.
    Waiting,
    Typed,
    /// The run's own number, with the engine's sign.
    Untyped,
}

/// What is being looked at in the update on screen. A move to another update clears it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Focus {
    /// How far the update is revealed, from 1.
    pub phase: u8,
    /// Set when the student asks about a number. Otherwise the phase decides.
    pub topic: Option<Topic>,
    /// A row that was asked for, which is shown even if the update does not train on it.
    pub row: Option<usize>,
}

/// Which formulas are written out under the diagram.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Forward,
    Hubs,
    Chain,
}

/// A cost curve that is left on the chart for comparison.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct KeptRun {
    #[serde(deserialize_with = "Settings::deserialize_saved")]
    pub settings: Settings,
    /// The step of its last edit, or 0.
    pub last_edit: u32,
    pub batches_per_epoch: usize,
    pub by_update: Vec<(f64, f64)>,
    pub by_epoch: Vec<(f64, f64)>,
    /// Its way across the landscape, if it has just two parameters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<(f64, f64)>,
    /// The size of each layer's gradient at its start, if the lab shows those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub starting_gradients: Vec<f64>,
}

impl Default for Focus {
    fn default() -> Self {
        Self { phase: PHASES, topic: None, row: None }
    }
}

impl Notes {
    /// The display of the lesson that a run began from, if there is one.
    pub fn of_lesson(trainer: &Trainer) -> Self {
        let lesson = trainer.now().setup.settings.lesson.as_deref();
        Self { display: lesson_display(lesson).unwrap_or_default(), ..Self::default() }
    }

    pub(super) fn is_sound(&self) -> bool {
        (1..=PHASES).contains(&self.focus.phase)
            && self.drawing.iter().flatten().count() as f64 <= Limit::DrawnPoints.most()
            && self.kept.iter().all(|run| !run.settings.layers.is_empty())
            && self.graph.as_ref().is_none_or(|graph| GraphTrace::new(graph).is_ok())
    }
}
