//! How the units are doing over the training rows: saturated, dead, or passing gradients on.

use serde::Serialize;

use crate::math::Matrix;
use crate::math::lanes::sum;
use crate::network::{Activation, Layer};
use crate::train::RunState;

/// An output this close to a bound of its curve, as a share of the curve's height, is saturated.
const SATURATED: f64 = 0.01;
/// About how many z values of a layer are shown on its curve.
const SAMPLES: usize = 120;
const CURVE_POINTS: usize = 240;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LayerHealth {
    pub activation: Activation,
    pub units: Vec<UnitHealth>,
    /// The share of all its outputs that are saturated.
    pub saturated: f64,
    /// The root mean square of its weights' gradients.
    pub gradient: f64,
    /// Some of the present values.
    pub present: Vec<CurvePoint>,
    /// Empty for softmax, which has none.
    pub curve: Vec<CurvePoint>,
}

/// For maxout, z is the first sum less the second, and a is the output less the second sum.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct CurvePoint {
    pub z: f64,
    pub a: f64,
    pub slope: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct UnitHealth {
    /// The shares of rows on which its output is stuck at the bottom, and at the top.
    pub low: f64,
    pub high: f64,
    /// A ReLU whose slope is 0 on every row.
    pub dead: bool,
}

/// For each layer, the root mean square of its weights' gradients.
pub fn gradient_sizes(state: &RunState) -> Vec<f64> {
    let gradient = state.setup.objective.gradient(state.parameters(), state.setup.training_rows());
    let size = |layer: &Layer| {
        let gradient = &gradient[layer.weight_range()];
        let largest = gradient.iter().fold(f64::MIN_POSITIVE, |largest, g| largest.max(g.abs()));
        largest * (sum(gradient, |g| (g / largest) * (g / largest)) / gradient.len() as f64).sqrt()
    };
    state.network().layers.iter().map(size).collect()
}

pub fn health(state: &RunState) -> Vec<LayerHealth> {
    let objective = &state.setup.objective;
    let rows = state.setup.training_rows();
    let layers = state.network().layers.iter().zip(gradient_sizes(state));
    let mut health: Vec<_> = layers.map(|(layer, gradient)| LayerHealth::new(layer, gradient)).collect();
    objective.visit_cost(state.parameters(), rows, &mut |block, pass| {
        for (health, values) in health.iter_mut().zip(&pass.layers) {
            for (row, place) in block.clone().enumerate() {
                health.count(values.z.row(row), values.a.row(row), place, rows.rows());
            }
        }
    });
    health.iter_mut().for_each(|health| health.finish(rows.rows()));
    health
}

impl LayerHealth {
    fn new(layer: &Layer, gradient: f64) -> Self {
        Self {
            activation: layer.activation,
            units: vec![
                UnitHealth { low: 0.0, high: 0.0, dead: layer.activation.definition().can_die };
                layer.units
            ],
            saturated: 0.0,
            gradient,
            present: Vec::new(),
            curve: Vec::new(),
        }
    }

    fn count(&mut self, z: &[f64], a: &[f64], row: usize, rows: usize) {
        let [bottom, top] = self.activation.definition().bounds.unwrap_or([f64::NAN; 2]);
        let margin = SATURATED * (top - bottom);
        for (unit, &a) in self.units.iter_mut().zip(a) {
            unit.low += f64::from(a < bottom + margin);
            unit.high += f64::from(a > top - margin);
            unit.dead &= a == 0.0;
        }
        if row.is_multiple_of((rows * a.len()).div_ceil(SAMPLES)) {
            self.present.extend((0..a.len().min(SAMPLES)).map(|unit| on_curve(self.activation, z, a, unit)));
        }
    }

    fn finish(&mut self, rows: usize) {
        self.saturated = self.units.iter().map(|unit| unit.low + unit.high).sum::<f64>()
            / (rows * self.units.len()) as f64;
        for unit in &mut self.units {
            unit.low /= rows as f64;
            unit.high /= rows as f64;
        }
        if self.activation.mixes_units() {
            return;
        }
        let reach = self.present.iter().fold(4.0, |reach: f64, point| reach.max(point.z.abs()));
        let pieces = self.activation.pieces();
        let mut z = Matrix::zeros(CURVE_POINTS + 1, pieces);
        let mut a = Matrix::zeros(CURVE_POINTS + 1, 1);
        for point in 0..=CURVE_POINTS {
            // Cubing crowds the points round 0, where the curves bend.
            let t = 2.0 * point as f64 / CURVE_POINTS as f64 - 1.0;
            z.row_mut(point)[0] = reach * t * t * t;
        }
        self.activation.apply(&mut a, &z);
        self.curve = (0..=CURVE_POINTS)
            .map(|point| on_curve(self.activation, z.row(point), a.row(point), 0))
            .collect();
    }
}

fn on_curve(activation: Activation, z: &[f64], a: &[f64], unit: usize) -> CurvePoint {
    let sum = unit * activation.pieces();
    let other = if activation.pieces() > 1 { z[sum + 1] } else { 0.0 };
    CurvePoint { z: z[sum] - other, a: a[unit] - other, slope: activation.slope(z, a, sum) }
}
