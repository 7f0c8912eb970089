//! One whole update. Stepping, running, predicting and explaining all come here.
//!
//! Every matrix has one row for each row of data, so a single example is a batch of one.
//!
//! This is the first update of the 2-2-1 lesson:
//!
//! ```
//! use backprop_lab::math::View;
//! use backprop_lab::network::backprop::{Descent, update};
//! use backprop_lab::network::{Activation, Batch, BatchSum, LayerSpec, Loss, Network, Objective, Optimizer};
//!
//! let hidden = LayerSpec::new(2, Activation::Sigmoid);
//! let output = LayerSpec::new(1, Activation::Linear);
//! let objective = Objective::new(Network::new(2, &[hidden, output]), Loss::Squared)?;
//! let descent = Descent { optimizer: Optimizer::Sgd, rate: 0.1, momentum: 0.0, trains_biases: true };
//! let batch = Batch { inputs: View::new(1, 2, &[1.5, 0.4]), targets: View::new(1, 1, &[1.0]) };
//! //                                    w₁₁   w₁₂   w₂₁  w₂₂   b₁    b₂   w₁    w₂   b₃
//! let old = Optimizer::Sgd.start(vec![0.3, -0.4, -0.5, 0.8, 0.1, -0.4, 0.7, -0.6, 0.2]);
//! let mut new = old.clone();
//! let mut sum = BatchSum::new(&objective.network);
//!
//! let outcome = update(&objective, descent, batch, &old, &mut new, &mut sum);
//!
//! let is_about = |got: f64, by_hand: f64| (got - by_hand).abs() < 5e-5;
//! // Forward: z₁ = 0.3 × 1.5 − 0.4 × 0.4 + 0.1 = 0.39, so a₁ = 0.5963. Likewise a₂ = 0.3036.
//! // Then y = 0.7 a₁ − 0.6 a₂ + 0.2 = 0.4352, and E = ½ (y − 1)².
//! assert!(is_about(outcome.cost, 0.1595));
//! // Output delta: y − Y.
//! assert!(is_about(sum.pass.layers[1].delta.values()[0], -0.5648));
//! // Backward: δ₁ = −0.5648 × w₁ × a₁ (1 − a₁).
//! assert!(is_about(sum.pass.layers[0].delta.values()[0], -0.0952));
//! // Gradient: ∂E/∂w₁₁ = δ₁ × x₁.
//! assert!(is_about(sum.gradient[0], -0.1428));
//! // Step: w₁₁ ← 0.3 − 0.1 × (−0.1428).
//! assert!(is_about(new.parameters[0], 0.3143));
//! # Ok::<(), Box<backprop_lab::Error>>(())
//! ```

use super::optimizer::Tuning;
use super::{Batch, BatchSum, Bias, Layer, Learned, Network, Objective, Optimizer, Pass, Values};
use crate::math::product::{Write, affine, multiply, multiply_transposed, sum_rows};
use crate::math::{Matrix, View};

/// How the parameters follow their gradient.
#[derive(Clone, Copy, Debug)]
pub struct Descent {
    pub optimizer: Optimizer,
    pub rate: f64,
    /// Only the momentum optimizer uses it.
    pub momentum: f64,
    pub trains_biases: bool,
}

pub struct Outcome {
    /// The batch's cost before the update.
    pub cost: f64,
    /// Σ |parameter| grew by at most this. It is not finite if the update overflowed.
    pub growth: f64,
}

/// One update on one batch, from `old` to `new`. It leaves the batch's gradient in `sum`.
#[inline(always)]
pub fn update(
    objective: &Objective,
    descent: Descent,
    batch: Batch,
    old: &Learned,
    new: &mut Learned,
    sum: &mut BatchSum,
) -> Outcome {
    let cost = cost_and_gradient(objective, &old.parameters, batch, sum);
    let growth = step(&objective.network, descent, &sum.gradient, old, new);
    Outcome { cost, growth }
}

/// The mean or the sum over the batch, with the penalty. Returns the cost, and leaves the gradient in `sum`.
#[inline(always)]
pub fn cost_and_gradient(objective: &Objective, parameters: &[f64], batch: Batch, sum: &mut BatchSum) -> f64 {
    while let Some(rows) = sum.next_rows(batch) {
        backpropagate(objective, parameters, rows, sum);
    }
    objective.reduce(parameters, sum)
}

/// Takes some rows forward and back, and adds their errors and derivatives to `sum`.
#[inline(always)]
pub fn backpropagate(objective: &Objective, parameters: &[f64], rows: Batch, sum: &mut BatchSum) {
    let network = &objective.network;
    let write = sum.write();
    forward(network, parameters, rows.inputs, &mut sum.pass);
    let error = objective.error(&sum.pass, rows.targets);
    output_delta(objective, rows.targets, &mut sum.pass);
    backward(network, parameters, &mut sum.pass);
    gradients(network, rows.inputs, &sum.pass, &mut sum.gradient, write);
    sum.count(rows, error);
}

/// From the inputs to the outputs: each layer weighs what the one before it produced.
pub fn forward(network: &Network, parameters: &[f64], inputs: View, pass: &mut Pass) {
    pass.set_rows(inputs.rows());
    let mut incoming = inputs;
    for (layer, Values { z, a, biases, .. }) in network.layers.iter().zip(&mut pass.layers) {
        // z = weights · incoming + bias
        affine(
            z.values_mut(),
            incoming,
            layer.weights(parameters),
            layer.bias_of_each_sum(parameters, biases),
        );
        // a = φ(z)
        layer.activation.apply(a, z);
        incoming = a.view();
    }
}

/// The output layer's δ = ∂E/∂z comes from the loss. For squared error it is (y − Y) × φ′(z).
#[inline(always)]
pub fn output_delta(objective: &Objective, targets: View, pass: &mut Pass) {
    let activation = objective.network.output().activation;
    objective.loss.set_delta(activation, pass.output_mut(), targets.values());
}

/// From the output's δ back to the first hidden layer's.
#[inline(never)]
pub fn backward(network: &Network, parameters: &[f64], pass: &mut Pass) {
    for l in (0..network.hidden().len()).rev() {
        let (Values { z, a, da, delta, .. }, next) = pass.layer_and_next(l);
        // An output reaches the error through every unit of the next layer: ∂E/∂a = Σ δ × weight
        multiply(da.values_mut(), next.delta.view(), network.layers[l + 1].weights(parameters));
        // δ = ∂E/∂a × φ′(z)
        network.layers[l].activation.pass_back(delta, da, z, a);
    }
}

/// One step further back than training needs: ∂E/∂input = Σ δ × weight, over the first layer.
pub fn input_gradient(network: &Network, parameters: &[f64], pass: &Pass) -> Matrix {
    let delta = &pass.layers[0].delta;
    let mut gradient = Matrix::zeros(delta.rows(), network.inputs());
    multiply(gradient.values_mut(), delta.view(), network.layers[0].weights(parameters));
    gradient
}

/// Each parameter's derivative, summed over the rows.
#[inline(always)]
fn gradients(network: &Network, inputs: View, pass: &Pass, gradient: &mut [f64], write: Write) {
    let mut incoming = inputs;
    for (layer, Values { a, delta, .. }) in network.layers.iter().zip(&pass.layers) {
        layer_gradient(layer, incoming, delta, gradient, write);
        incoming = a.view();
    }
}

#[inline(always)]
pub fn layer_gradient(layer: &Layer, incoming: View, delta: &Matrix, gradient: &mut [f64], write: Write) {
    // ∂E/∂weight = δ × the input that the weight multiplies
    multiply_transposed(&mut gradient[layer.weight_range()], delta.view(), incoming, write);
    // ∂E/∂bias = δ × 1, summed over the units if they share it
    match layer.bias {
        Bias::Own => sum_rows(&mut gradient[layer.bias_range()], delta.view(), write),
        Bias::Shared => sum_rows(&mut gradient[layer.bias_range()], delta.as_one_column(), write),
        Bias::None => {}
    }
}

/// Against the gradient. For plain gradient descent, new = old − rate × gradient.
#[inline(always)]
fn step(network: &Network, descent: Descent, gradient: &[f64], old: &Learned, new: &mut Learned) -> f64 {
    let tuning = Tuning { rate: descent.rate, momentum: descent.momentum };
    let growth = descent.optimizer.step(tuning, gradient, old, new);
    if !descent.trains_biases {
        network.copy_biases(&old.parameters, &mut new.parameters);
    }
    growth
}
