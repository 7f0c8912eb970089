//! The regions into which a network parts the plane, with the data on them.

use serde::Serialize;

use super::affordable;
use super::window::{around, spread};
use crate::explain::PlaneWindow;
use crate::explain::surface::window;
use crate::math::Matrix;
use crate::math::functions::ln;
use crate::network::LayerSpec;
use crate::train::config::DataSummary;
use crate::train::{Evaluation, Setup, Snapshot};

/// At most this many rows are drawn, evenly spread.
const DOTS: usize = 600;
/// More classes than this could not be told apart.
const MOST_CLASSES: usize = 6;
/// The lines of the grid that a hidden layer bends, each way.
const GRID_LINES: usize = 11;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Plane {
    pub regions: Regions,
    pub dots: Vec<Dot>,
    /// The names of the two columns.
    pub names: [String; 2],
    /// The straight lines whose images the hidden space shows.
    pub grid: Vec<Vec<(f64, f64)>>,
    pub layers: Vec<LayerSpec>,
    pub parameter_count: usize,
    pub scores: Evaluation,
}

/// A square grid from corner to corner of the window, a row at a time from the top left.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Regions {
    pub window: PlaneWindow,
    pub size: usize,
    /// The class that is predicted at each point.
    pub classes: Vec<u8>,
    /// How far it is ahead: 0 on a boundary, and for a sigmoid output |z|.
    pub leads: Vec<f32>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Dot {
    /// Its place in the source.
    pub row: usize,
    pub at: (f64, f64),
    pub label: usize,
    pub test: bool,
}

impl Regions {
    /// `outputs` are the network's at the grid's points.
    pub(super) fn new(setup: &Setup, window: PlaneWindow, size: usize, outputs: &Matrix) -> Self {
        let rows = (0..outputs.rows()).map(|row| outputs.row(row));
        Self {
            window,
            size,
            classes: rows.clone().map(|outputs| setup.class_of(outputs) as u8).collect(),
            leads: rows.map(|outputs| lead(setup, outputs) as f32).collect(),
        }
    }
}

/// An output flattens on both sides of a boundary. This undoes that, so the boundary can be found between two points.
fn lead(setup: &Setup, outputs: &[f64]) -> f64 {
    let gap = if let [only] = outputs {
        2.0 * setup.cuts.iter().map(|cut| (only - cut).abs()).fold(0.5, f64::min)
    } else {
        let class = setup.class_of(outputs);
        let others = outputs.iter().enumerate().filter(|&(other, _)| other != class);
        others.map(|(_, output)| outputs[class] - output).fold(1.0, f64::min)
    };
    let gap = gap.min(1.0 - 1e-15);
    ln((1.0 + gap) / (1.0 - gap))
}

pub(super) fn has_few_classes(setup: &Setup) -> bool {
    setup.data.source.classes.is_some() && setup.data.source.class_count() <= MOST_CLASSES
}

/// The rows that are drawn, each at its own first and last input.
pub(super) fn dots(setup: &Setup) -> Vec<Dot> {
    let source = &setup.data.source;
    let Some(classes) = &source.classes else { return Vec::new() };
    let dot = |row: usize| Dot {
        row,
        at: (source.inputs.row(row)[0], source.inputs.row(row)[source.columns.len() - 1]),
        label: classes.labels[row],
        test: setup.data.train.ids.binary_search(&row).is_err(),
    };
    // An odd stride meets both of two classes that take turns.
    (0..source.inputs.rows()).step_by(source.inputs.rows().div_ceil(DOTS) | 1).map(dot).collect()
}

/// A few given rows lie at the very edge of their range, so they get more room.
fn roomy_window(setup: &Setup) -> Option<PlaneWindow> {
    let window = window(setup)?;
    let margin = if matches!(setup.settings.data, DataSummary::Given { .. }) { 0.1 } else { 0.0 };
    Some(PlaneWindow::of(
        around([window.left, window.right], margin),
        around([window.bottom, window.top], margin),
    ))
}

/// Upright lines and then level ones, each of `points` points. It is empty unless the data lies in a plane.
pub(super) fn grid_lines(setup: &Setup, points: usize) -> Vec<Vec<(f64, f64)>> {
    let Some(window) = roomy_window(setup) else { return Vec::new() };
    let upright = |x| spread(window.up(), points).map(|y| (x, y)).collect();
    let level = |y| spread(window.across(), points).map(|x| (x, y)).collect();
    spread(window.across(), GRID_LINES)
        .map(upright)
        .chain(spread(window.up(), GRID_LINES).map(level))
        .collect()
}

/// For a few classes over two columns of numbers. The grid has at most `size` points a side.
pub fn plane(snapshot: &Snapshot, size: usize) -> Option<Plane> {
    let state = &snapshot.before;
    let setup = &state.setup;
    let window = roomy_window(setup).filter(|_| has_few_classes(setup))?;
    let size = affordable(state.parameters().len() as f64, 100, usize::MAX).isqrt().min(size).max(2);
    let points = Matrix::from_values(2, window.grid(size, size).flatten().collect());
    let outputs = state.outputs(setup.data.preparation.apply(points.view()).view());
    Some(Plane {
        regions: Regions::new(setup, window, size, &outputs),
        dots: dots(setup),
        names: [0, 1].map(|column| setup.data.source.columns[column].name.clone()),
        grid: grid_lines(setup, 2),
        layers: setup.settings.layers.clone(),
        parameter_count: state.parameters().len(),
        scores: snapshot.evaluate(),
    })
}
