//! What the network, and each hidden unit, makes of every point in the plane.

use serde::{Deserialize, Serialize};

use crate::math::Matrix;
use crate::network::backprop::forward;
use crate::network::{Pass, blocks};
use crate::train::config::DataSummary;
use crate::train::{RunState, Setup};

/// Generated points are drawn in a square that reaches this far from the origin.
const GENERATED_REACH: f64 = 6.0;

/// The part of the plane that is drawn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct PlaneWindow {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
}

/// For data with just two columns, both of numbers.
pub fn window(setup: &Setup) -> Option<PlaneWindow> {
    let source = &setup.data.source;
    let is_plane =
        source.columns.len() == 2 && source.columns.iter().all(|column| column.categories.is_empty());
    let range = |column| {
        if matches!(setup.settings.data, DataSummary::Generated { .. }) {
            return (-GENERATED_REACH, GENERATED_REACH);
        }
        let values = source.inputs.view().column(column);
        let least = values.clone().fold(f64::MAX, f64::min);
        let most = values.fold(f64::MIN, f64::max);
        let margin = if most > least { 0.07 * (most - least) } else { 1.0 };
        (least - margin, most + margin)
    };
    is_plane.then(|| {
        let (left, right) = range(0);
        let (bottom, top) = range(1);
        PlaneWindow { left, right, bottom, top }
    })
}

/// Runs the centres of a `size` × `size` grid forward, from the top left.
fn over_grid(state: &RunState, size: usize, visit: &mut dyn FnMut(&Pass)) {
    let Some(PlaneWindow { left, right, bottom, top }) = window(&state.setup) else { return };
    let share = |cell: usize| (cell as f64 + 0.5) / size as f64;
    let centre =
        |cell| [left + (right - left) * share(cell % size), top - (top - bottom) * share(cell / size)];
    let points = Matrix::from_values(2, (0..size * size).flat_map(centre).collect());
    let inputs = state.setup.data.preparation.apply(points.view());
    let mut pass = Pass::new(state.network());
    for rows in blocks(size * size) {
        forward(state.network(), state.parameters(), inputs.view().slice(rows), &mut pass);
        visit(&pass);
    }
}

/// For each cell, its class and how sure the network is, from 0 to 1. In regression, 1 or 0 for an
/// output above or below zero, and its size.
pub fn surface(state: &RunState, size: usize) -> Vec<f32> {
    let mut cells = Vec::with_capacity(2 * size * size);
    over_grid(state, size, &mut |pass| {
        for row in 0..pass.output().a.rows() {
            let (class, sureness) = class_and_sureness(&state.setup, pass.output().a.row(row));
            cells.extend([class as f32, sureness as f32]);
        }
    });
    cells
}

fn class_and_sureness(setup: &Setup, outputs: &[f64]) -> (usize, f64) {
    if setup.data.source.classes.is_none() {
        return (usize::from(outputs[0] > 0.0), outputs[0].abs());
    }
    let class = setup.class_of(outputs);
    if let [only] = outputs {
        let to_nearest_cut = setup.cuts.iter().map(|cut| (only - cut).abs()).fold(0.5, f64::min);
        return (class, 2.0 * to_nearest_cut);
    }
    let count = outputs.len() as f64;
    (class, (outputs[class] * count - 1.0) / (count - 1.0))
}

/// One grid after another, for each unit of each hidden layer: its output, from −1 to 1 of its own range.
pub fn unit_maps(state: &RunState, size: usize) -> Vec<f32> {
    let hidden = state.network().hidden();
    let mut maps = vec![Vec::new(); hidden.iter().map(|layer| layer.units).sum()];
    over_grid(state, size, &mut |pass| {
        let layers = hidden.iter().zip(&pass.layers);
        let units =
            layers.flat_map(|(layer, values)| (0..layer.units).map(move |unit| (layer, values, unit)));
        for (map, (layer, values, unit)) in maps.iter_mut().zip(units) {
            let [bottom, top] = layer.activation.definition().bounds.unwrap_or([-1.0, 1.0]);
            map.extend(
                values.a.view().column(unit).map(|a| ((2.0 * a - bottom - top) / (top - bottom)) as f32),
            );
        }
    });
    let mut cells = Vec::new();
    for map in maps {
        let largest = map.iter().fold(1.0, |largest: f32, a| largest.max(a.abs()));
        cells.extend(map.iter().map(|a| a / largest));
    }
    cells
}
