//! The training cost over two parameters, and the way that a run takes across it.

use serde::Serialize;

use super::affordable;
use super::window::{around, doubled, misses};
use crate::explain::{Display, PlaneWindow, RowTrace};
use crate::math::fingerprint;
use crate::network::formula::Term;
use crate::network::{LayerParameters, Optimizer, Parameter};
use crate::train::config::Settings;
use crate::train::{RunState, Trainer};

/// The picture is 4 wide to 3 high, so these give both axes one scale.
const USUAL_RANGES: [(f64, f64); 2] = [(-2.0, 2.0), (-1.5, 1.5)];
const CONTOURS: usize = 11;
/// A path has every one of this many first updates, and after them the checkpoints.
const EXACT_UPDATES: usize = 300;

/// Points are the two parameters, as the notation shows them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Landscape {
    pub window: PlaneWindow,
    /// Their values are where the run stands.
    pub axes: [Term; 2],
    /// What the engine's numbers are multiplied by to be shown.
    pub signs: [f64; 2],
    pub cost: f64,
    /// None if the update would overflow.
    pub stepped: Option<(f64, f64)>,
    /// From the start to here. It is empty if there are more parameters, as the ground then moves with them.
    pub path: Vec<(f64, f64)>,
    /// The parameters at the start of the path.
    pub start: Option<Vec<LayerParameters>>,
    /// The same for as long as the ground is, so that it need not be drawn again.
    pub ground_id: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Ground {
    pub columns: usize,
    /// From corner to corner of the window, a row at a time from the top left.
    pub costs: Vec<f64>,
    /// The costs to draw contours at. Around a bowl's bottom these are evenly spaced rings.
    pub levels: Vec<f64>,
}

/// The chosen parameter and a neighbour, in the order of the network's list.
fn pair(trace: &RowTrace) -> Option<[Parameter; 2]> {
    let RowTrace { network, chosen, .. } = *trace;
    let mut neighbours = Parameter::of_sum(network, chosen.layer, chosen.sum).chain(Parameter::all(network));
    let mut pair = [chosen, neighbours.find(|&other| other != chosen)?];
    pair.sort_by_key(|parameter| parameter.index(network));
    Some(pair)
}

/// A network of just two parameters, from the start of its run to `end`. These are the engine's numbers.
pub fn path(trainer: &Trainer, end: &RunState) -> Vec<(f64, f64)> {
    let is_on_this_ground = |state: &RunState| state.network().same_shape(end.network());
    if end.parameters().len() != 2 {
        return Vec::new();
    }
    let count = affordable(end.setup.work_per_update(), 1, EXACT_UPDATES).min(end.step() as usize);
    let first = trainer.first_states(count);
    let later =
        trainer.checkpoints().iter().filter(|state| (first.len() as u32..end.step()).contains(&state.step()));
    let states = first.iter().chain(later.map(|state| &**state)).chain([end]);
    states
        .filter(|state| is_on_this_ground(state))
        .map(|state| (state.parameters()[0], state.parameters()[1]))
        .collect()
}

/// None for a network of one parameter. `held` keeps the axes still while the start is dragged.
pub fn landscape(
    trainer: &Trainer,
    trace: &RowTrace,
    display: &Display,
    held: Option<PlaneWindow>,
) -> Option<Landscape> {
    let pair = pair(trace)?;
    let now = &trace.snapshot.before;
    let signs = pair.map(|parameter| trace.naming.sign(parameter.into()));
    let axes = pair.map(|parameter| trace.term(parameter.into()));
    let path: Vec<_> = path(trainer, now).into_iter().map(|(x, y)| (signs[0] * x, signs[1] * y)).collect();
    let here = (axes[0].value, axes[1].value);
    let cost = trace.snapshot.training_cost();

    // The map grows to follow a run that is on its way down, but not one that diverges.
    let first = path.first().copied().unwrap_or(here);
    let is_lost = display.ranges.is_some() || cost > trainer.start().training_cost();
    let asked = |axis: usize| display.ranges.as_ref().and_then(|ranges| ranges.get(axis).copied());
    let [mut across, mut up] = [0, 1].map(|axis| asked(axis).unwrap_or(USUAL_RANGES[axis]));
    for (x, y) in [first, if is_lost { first } else { here }] {
        while misses(across, x) || misses(up, y) {
            (across, up) = (doubled(across), doubled(up));
        }
    }
    let window = held.unwrap_or(PlaneWindow::of(across, up));

    let [new_x, new_y] = pair.map(|parameter| trace.new_value(parameter).map(|new| new.value));
    let start = trainer.start();
    let has_start =
        !path.is_empty() && trainer.span().first == 0 && start.network().same_shape(trace.network);
    Some(Landscape {
        window,
        axes,
        signs,
        cost,
        stepped: new_x.zip(new_y),
        path,
        start: has_start.then(|| trace.network.by_layer(start.parameters())),
        ground_id: ground_id(trace, pair, window, signs),
    })
}

fn ground_id(trace: &RowTrace, pair: [Parameter; 2], window: PlaneWindow, signs: [f64; 2]) -> String {
    let now = &trace.snapshot.before;
    let mut others = now.parameters().to_vec();
    let places = pair.map(|parameter| parameter.index(trace.network));
    places.iter().for_each(|&place| others[place] = 0.0);
    let settings =
        Settings { rate: 0.0, optimizer: Optimizer::Sgd, given_start: None, ..now.setup.settings.clone() };
    fingerprint(&[&others, &signs], &serde_json::to_string(&(settings, places, window)).unwrap_or_default())
}

/// In a hurry the grid is coarser.
pub fn ground(trace: &RowTrace, window: PlaneWindow, is_hurried: bool) -> Option<Ground> {
    let pair = pair(trace)?;
    let now = &trace.snapshot.before;
    let work = now.setup.rows() as f64 * now.parameters().len() as f64;
    // The grid is 4 of these across and 3 down.
    let unit = affordable(12.0 * (work + 200.0), 4, if is_hurried { 64 } else { 400 }).isqrt();
    let columns = 4 * unit + 1;
    let mut parameters = now.parameters().to_vec();
    let cost_at = |point: [f64; 2]| {
        for (parameter, value) in pair.into_iter().zip(point) {
            parameters[parameter.index(trace.network)] = trace.naming.sign(parameter.into()) * value;
        }
        now.setup.training_cost(&parameters).min(1e300)
    };
    let costs: Vec<f64> = window.grid(columns, 3 * unit + 1).map(cost_at).collect();
    let (least, most) = around(costs.iter().copied(), 0.0);
    let level = |ring: usize| least + (most - least) * ((ring as f64 + 0.4) / CONTOURS as f64).powi(2);
    Some(Ground { columns, costs, levels: (0..CONTOURS).map(level).collect() })
}
