//! What the network, and each hidden unit, makes of every point in the plane.

use serde::Serialize;

use crate::math::Matrix;
use crate::network::backprop::{Pass, forward};
use crate::network::blocks;
use crate::train::Moment;

/// The part of the plane that is drawn: the least and the most of each column.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Window(pub [f64; 2], pub [f64; 2]);

impl Moment {
    /// For data with just two columns, both of numbers.
    pub fn window(&self) -> Option<Window> {
        let source = &self.setup.data.source;
        let is_plane =
            source.columns.len() == 2 && source.columns.iter().all(|column| column.categories.is_empty());
        let range = |column| {
            let (least, most) = source
                .inputs
                .view()
                .column(column)
                .fold((f64::MAX, f64::MIN), |(a, b), x| (a.min(x), b.max(x)));
            let margin = if most > least { 0.07 * (most - least) } else { 1.0 };
            [least - margin, most + margin]
        };
        let generated = self.setup.recipe.features.is_some().then_some(Window([-6.0, 6.0], [-6.0, 6.0]));
        is_plane.then(|| generated.unwrap_or_else(|| Window(range(0), range(1))))
    }

    /// Runs the centres of a `size` × `size` grid forward, from the top left.
    fn over_grid(&self, size: usize, visit: &mut dyn FnMut(&Pass)) {
        let Some(Window(x, y)) = self.window() else { return };
        let at =
            |[least, most]: [f64; 2], cell: usize| least + (most - least) * (cell as f64 + 0.5) / size as f64;
        let points =
            (0..size * size).flat_map(|cell| [at(x, cell % size), at(y, size - 1 - cell / size)]).collect();
        let inputs = self.setup.data.preparation.apply(Matrix::from_values(2, points).view());
        let mut pass = Pass::new(self.setup.network());
        for rows in blocks(size * size) {
            forward(self.setup.network(), self.parameters(), inputs.view().slice(rows), &mut pass);
            visit(&pass);
        }
    }

    /// For each cell, its class and how sure the network is, from 0 to 1. In regression, 1 or 0 for an
    /// output above or below zero, and its size.
    pub fn surface(&self, size: usize) -> Vec<f32> {
        let (setup, mut cells) = (&self.setup, Vec::with_capacity(2 * size * size));
        self.over_grid(size, &mut |pass| {
            for outputs in (0..pass.output().a.rows()).map(|row| pass.output().a.row(row)) {
                let (class, count) = (setup.class_of(outputs), outputs.len() as f64);
                let (class, sureness) = match outputs {
                    _ if setup.data.source.classes.is_none() => {
                        (usize::from(outputs[0] > 0.0), outputs[0].abs())
                    }
                    [only] => (
                        class,
                        2.0 * setup
                            .cuts
                            .iter()
                            .fold(0.5, |nearest: f64, cut| nearest.min((only - cut).abs())),
                    ),
                    _ => (class, (outputs[class] * count - 1.0) / (count - 1.0)),
                };
                cells.extend([class as f32, sureness as f32]);
            }
        });
        cells
    }

    /// One grid after another, for each unit of each hidden layer: its output, from −1 to 1 of its own range.
    pub fn unit_maps(&self, size: usize) -> Vec<f32> {
        let hidden = self.setup.network().hidden();
        let mut maps = vec![Vec::new(); hidden.iter().map(|layer| layer.units).sum()];
        self.over_grid(size, &mut |pass| {
            let units = hidden
                .iter()
                .zip(&pass.layers)
                .flat_map(|(layer, values)| (0..layer.units).map(move |unit| (layer, values, unit)));
            for (map, (layer, values, unit)) in maps.iter_mut().zip(units) {
                let [bottom, top] = layer.activation.bounds().unwrap_or([-1.0, 1.0]);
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
}
