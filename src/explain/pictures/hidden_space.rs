//! The data as the output layer sees it: at the outputs of the last hidden layer's two units.

use serde::Serialize;

use super::affordable;
use super::plane::{Dot, Regions, dots, grid_lines, has_few_classes};
use super::window::around;
use crate::explain::{PlaneWindow, RowTrace};
use crate::math::{Matrix, View};
use crate::network::backprop::forward;
use crate::network::{Network, Pass, Quantity};
use crate::train::RunState;

/// Boundaries are straight here, so a coarse grid finds them.
const SIZE: usize = 33;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct HiddenSpace {
    /// What the output layer makes of each pair of values.
    pub regions: Regions,
    pub symbols: [String; 2],
    pub dots: Vec<Dot>,
    /// Where the lines of the plane's grid have gone.
    pub grid: Vec<Vec<(f64, f64)>>,
}

/// For rows in the data's own units.
fn hidden_outputs(state: &RunState, rows: View) -> Vec<(f64, f64)> {
    let mut pass = Pass::new(state.network());
    forward(state.network(), state.parameters(), state.setup.data.preparation.apply(rows).view(), &mut pass);
    let outputs = &pass.layers[state.network().hidden().len() - 1].a;
    outputs.values().as_chunks().0.iter().map(|&[first, second]| (first, second)).collect()
}

/// The output layer alone, over a grid of its two inputs.
fn regions(state: &RunState, window: PlaneWindow) -> Regions {
    let alone = Network::new(2, &[state.setup.settings.output()]);
    let parameters = &state.parameters()[state.network().output().weight_range().start..];
    let points = Matrix::from_values(2, window.grid(SIZE, SIZE).flatten().collect());
    let mut pass = Pass::new(&alone);
    forward(&alone, parameters, points.view(), &mut pass);
    Regions::new(&state.setup, window, SIZE, &pass.output().a)
}

/// For a few classes, and a last hidden layer of two units.
pub fn hidden_space(trace: &RowTrace) -> Option<HiddenSpace> {
    let state = &trace.snapshot.before;
    let setup = &state.setup;
    let hidden = trace.network.hidden().last().filter(|layer| layer.units == 2 && has_few_classes(setup))?;
    let mut dots = dots(setup);
    let mut rows = Matrix::default();
    rows.gather(&setup.data.source.inputs, &dots.iter().map(|dot| dot.row).collect::<Vec<_>>());
    for (dot, at) in dots.iter_mut().zip(hidden_outputs(state, rows.view())) {
        dot.at = at;
    }
    let bent = |line: Vec<(f64, f64)>| {
        let points = Matrix::from_values(2, line.into_iter().flat_map(|(x, y)| [x, y]).collect());
        hidden_outputs(state, points.view())
    };
    let points = affordable(20.0 * state.parameters().len() as f64, 5, 41);
    let grid: Vec<_> = grid_lines(setup, points).into_iter().map(bent).collect();
    let range = |side: fn(&(f64, f64)) -> f64| match hidden.activation.definition().bounds {
        Some(bounds) => around(bounds, 0.06),
        None => around(dots.iter().map(|dot| &dot.at).chain(grid.iter().flatten()).map(side), 0.06),
    };
    Some(HiddenSpace {
        regions: regions(state, PlaneWindow::of(range(|at| at.0), range(|at| at.1))),
        symbols: [0, 1].map(|unit| trace.naming.symbol(Quantity::A { layer: trace.last() - 1, unit })),
        dots,
        grid,
    })
}
