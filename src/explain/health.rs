//! How the units are doing over the training rows: saturated, dead, or passing gradients on.

use serde::Serialize;

use crate::math::Matrix;
use crate::math::lanes::sum;
use crate::network::backprop::{backpropagate, cost_and_gradient};
use crate::network::{Activation, BatchSum, Layer};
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
    state.network().layers.iter().map(|layer| root_mean_square(&gradient[layer.weight_range()])).collect()
}

/// Scaled by the largest, so that the squares neither overflow nor vanish.
fn root_mean_square(values: &[f64]) -> f64 {
    let largest = values.iter().fold(f64::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
    largest * (sum(values, |value| (value / largest) * (value / largest)) / values.len() as f64).sqrt()
}

pub fn health(state: &RunState) -> Vec<LayerHealth> {
    Checkup::new(state).health(state).to_vec()
}

/// The pass over the training rows that finds their health. It can be made a little at a time.
/// Every call must be given the same state.
pub struct Checkup {
    /// None when the pass is finished.
    sum: Option<BatchSum>,
    layers: Vec<LayerHealth>,
}

impl Checkup {
    pub fn new(state: &RunState) -> Self {
        let network = state.network();
        Self {
            sum: Some(BatchSum::new(network)),
            layers: network.layers.iter().map(LayerHealth::new).collect(),
        }
    }

    /// Takes about `count` more rows forward and back, and returns the share that is done.
    pub fn advance(&mut self, state: &RunState, count: usize) -> f64 {
        let Some(sum) = &mut self.sum else { return 1.0 };
        let objective = &state.setup.objective;
        let all = state.setup.training_rows();
        let until = sum.rows.saturating_add(count.max(1));
        while let Some(rows) = sum.next_rows(all) {
            let first = sum.rows;
            if first >= until {
                return first as f64 / all.rows() as f64;
            }
            backpropagate(objective, state.parameters(), rows, sum);
            for (health, values) in self.layers.iter_mut().zip(&sum.pass.layers) {
                for row in 0..rows.rows() {
                    health.count(values.z.row(row), values.a.row(row), first + row, all.rows());
                }
            }
        }
        cost_and_gradient(objective, state.parameters(), all, sum);
        for (health, layer) in self.layers.iter_mut().zip(&state.network().layers) {
            health.finish(all.rows(), &sum.gradient[layer.weight_range()]);
        }
        self.sum = None;
        1.0
    }

    pub fn health(&mut self, state: &RunState) -> &[LayerHealth] {
        self.advance(state, usize::MAX);
        &self.layers
    }
}

impl LayerHealth {
    fn new(layer: &Layer) -> Self {
        Self {
            activation: layer.activation,
            units: vec![
                UnitHealth { low: 0.0, high: 0.0, dead: layer.activation.definition().can_die };
                layer.units
            ],
            saturated: 0.0,
            gradient: 0.0,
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

    fn finish(&mut self, rows: usize, gradient: &[f64]) {
        self.gradient = root_mean_square(gradient);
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
