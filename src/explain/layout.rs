//! Which panels a lab has, and so which update and which row are on its screen.

use serde::Serialize;

use super::Display;
use super::display::{Layout, Panel, Part};
use super::pictures::has_one_input;
use crate::network::Network;
use crate::train::config::DataSummary;
use crate::train::{Setup, Snapshot, Trainer};

/// A network of up to this many parameters is written out whole.
const SMALL: usize = 40;

pub fn is_small(network: &Network) -> bool {
    network.parameter_count() <= SMALL
}

/// The panels that are shown.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Columns {
    pub left: Vec<Panel>,
    pub right: Vec<Panel>,
    pub below: Vec<Panel>,
}

/// What a whole screen is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// The update that led to this step.
    LastUpdate,
    /// The update that Step will make: at the start, in practice, and after an edit that no update has followed.
    ComingUpdate,
    /// What the network has learned by this step. Its chains are those of the coming update.
    TrainedNetwork,
}

impl Columns {
    pub fn of(display: &Display, setup: &Setup) -> Self {
        use Panel::*;
        let network = setup.network();
        let has_curve = matches!(setup.settings.data, DataSummary::Table { .. }) && has_one_input(setup);
        let columns = match &display.panels {
            _ if display.practice && is_small(network) && display.shows(Part::Panel(Practice)) => {
                &vec![vec![Diagram], vec![Practice], vec![]]
            }
            Some(columns) => columns,
            None if has_curve => &vec![vec![Curve, Score], vec![Cost, Diagram], vec![Chain]],
            None if is_small(network) => {
                &vec![vec![Phases, Diagram, Chain], vec![Rows, Hubs, Derivatives, Cost], vec![]]
            }
            None => &vec![vec![Cost, Score], vec![Diagram], vec![Chain]],
        };
        let shown = |column: &[Panel]| {
            column.iter().copied().filter(|&panel| display.shows(Part::Panel(panel))).collect()
        };
        Self { left: shown(&columns[0]), right: shown(&columns[1]), below: shown(&columns[2]) }
    }

    fn panels(&self) -> impl Iterator<Item = Panel> {
        self.left.iter().chain(&self.right).chain(&self.below).copied()
    }

    fn has(&self, panel: Panel) -> bool {
        self.panels().any(|other| other == panel)
    }
}

impl Subject {
    pub fn of(trainer: &Trainer, display: &Display) -> Self {
        let columns = Columns::of(display, &trainer.now().setup);
        let is_practice = columns.has(Panel::Practice);
        // A figure shows the present weights, so that even the first Step is seen to move them.
        let is_about_now =
            display.layout == Some(Layout::Figure) || columns.panels().any(Panel::is_about_results);
        if !is_practice && !columns.has(Panel::Phases) && is_about_now {
            return Self::TrainedNetwork;
        }
        let last_edit = trainer.edits().last().map(|edit| edit.position.step);
        let is_just_edited =
            last_edit == Some(trainer.now().step()) && last_edit == Some(trainer.span().last);
        if is_practice || columns.has(Panel::Code) || is_just_edited || !trainer.knows_last_update() {
            Self::ComingUpdate
        } else {
            Self::LastUpdate
        }
    }

    /// The step from which the update on screen is made.
    pub fn step_before(self, trainer: &Trainer) -> u32 {
        trainer.now().step() - u32::from(self == Self::LastUpdate)
    }
}

/// The one update that everything on a screen is drawn from.
pub fn shown_update(trainer: &Trainer, subject: Subject) -> Snapshot {
    let last = (subject == Subject::LastUpdate).then(|| trainer.last_update());
    last.flatten().unwrap_or_else(|| trainer.coming_update())
}

/// A screen about an update shows a row that it trains on, unless another was asked for at this very step.
pub fn shown_row(snapshot: &Snapshot, subject: Subject, display: &Display, asked: Option<usize>) -> usize {
    let exists = |&row: &usize| snapshot.setup().data.find(row).is_some();
    let belongs = |row: &usize| subject == Subject::TrainedNetwork || snapshot.rows().contains(row);
    asked.or_else(|| display.row.filter(belongs)).filter(exists).unwrap_or_else(|| snapshot.rows()[0])
}
