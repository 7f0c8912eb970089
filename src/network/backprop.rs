//! The forward pass and the backward pass. Stepping, running, predicting and explaining all come here.
//!
//! Every matrix has one row for each row of data, so a single example is a batch of one.

use super::{Loss, Network};
use crate::math::product::{Write, affine, multiply, multiply_transposed, sum_rows};
use crate::math::{Matrix, View};

/// What one layer computes.
#[derive(Clone, Debug)]
pub struct Values {
    /// The weighted sums.
    pub z: Matrix,
    /// The outputs, φ(z).
    pub a: Matrix,
    /// ∂E/∂a.
    pub da: Matrix,
    /// ∂E/∂z: the hubs, from which every derivative in the layer is one multiplication away.
    pub delta: Matrix,
}

/// The values of every layer. Each caller has its own, so drawing never disturbs training.
#[derive(Clone, Debug)]
pub struct Pass {
    pub layers: Vec<Values>,
}

impl Pass {
    pub fn new(network: &Network) -> Self {
        let layers = network.layers.iter().map(|layer| {
            let (per_sum, per_unit) = (Matrix::zeros(0, layer.sums), Matrix::zeros(0, layer.units));
            Values { z: per_sum.clone(), a: per_unit.clone(), da: per_unit, delta: per_sum }
        });
        Self { layers: layers.collect() }
    }

    #[inline(always)]
    pub fn output(&self) -> &Values {
        &self.layers[self.layers.len() - 1]
    }

    fn set_rows(&mut self, rows: usize) {
        if self.output().z.rows() != rows {
            for Values { z, a, da, delta } in &mut self.layers {
                [z, a, da, delta].into_iter().for_each(|matrix| matrix.set_rows(rows));
            }
        }
    }
}

/// From the inputs to the outputs: each layer weighs what the one before it produced.
pub fn forward(network: &Network, parameters: &[f64], inputs: View, pass: &mut Pass) {
    pass.set_rows(inputs.rows());
    let mut incoming = inputs;
    for (layer, Values { z, a, .. }) in network.layers.iter().zip(&mut pass.layers) {
        // z = weights · incoming + bias
        affine(z.values_mut(), incoming, layer.weights(parameters), layer.biases(parameters));
        // a = φ(z)
        layer.activation.apply(a, z);
        incoming = a.view();
    }
}

/// From the error back to the first hidden layer: finds every delta of a pass that has run forward.
pub fn backward(network: &Network, parameters: &[f64], loss: Loss, targets: View, pass: &mut Pass) {
    let last = network.layers.len() - 1;
    loss.output_delta(network.output().activation, &mut pass.layers[last], targets);
    for l in (0..last).rev() {
        let (up_to_here, later) = pass.layers.split_at_mut(l + 1);
        let Values { z, a, da, delta } = &mut up_to_here[l];
        // An output reaches the error through every unit of the next layer: ∂E/∂a = Σ delta × weight
        multiply(da.values_mut(), later[0].delta.view(), network.layers[l + 1].weights(parameters));
        // delta = ∂E/∂a × φ′(z)
        network.layers[l].activation.pass_back(delta, da, z, a);
    }
}

/// Each parameter's derivative, summed over the rows of a pass that has run both ways.
pub fn gradients(network: &Network, inputs: View, pass: &Pass, gradient: &mut [f64], write: Write) {
    let mut incoming = inputs;
    for (layer, Values { a, delta, .. }) in network.layers.iter().zip(&pass.layers) {
        // ∂E/∂weight = delta × the input that the weight multiplies
        multiply_transposed(&mut gradient[layer.weight_range()], delta.view(), incoming, write);
        // ∂E/∂bias = delta × 1
        sum_rows(&mut gradient[layer.bias_range()], delta.view(), write);
        incoming = a.view();
    }
}
