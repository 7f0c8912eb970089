//! Starting values for the parameters.

use serde::Serialize;

use super::{Activation, Network};
use crate::math::{Random, Stream};

/// Biases start at 0, except under `integers`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Init {
    /// Normal weights of variance 1 / inputs, or 2 / inputs for the ReLUs, which drop half their sums.
    Scaled,
    /// Normal weights with this standard deviation.
    Normal(f64),
    /// Weights and thresholds (minus the biases) are whole numbers from the first to the second.
    Integers(i32, i32),
    /// Every weight has this value.
    Constant(f64),
}

impl Init {
    pub fn draw(self, network: &Network, seed: u32) -> Vec<f64> {
        let mut random = Random::new(seed, Stream::Parameters);
        let mut parameters = vec![0.0; network.parameter_count()];
        for layer in &network.layers {
            let gain =
                if matches!(layer.activation, Activation::Relu | Activation::LeakyRelu) { 2.0 } else { 1.0 };
            let mut draw = || match self {
                Self::Scaled => random.normal() * (gain / layer.inputs as f64).sqrt(),
                Self::Normal(deviation) => random.normal() * deviation,
                Self::Integers(low, high) => {
                    f64::from(low) + random.below(low.abs_diff(high) as usize + 1) as f64
                }
                Self::Constant(value) => value,
            };
            parameters[layer.weight_range()].fill_with(&mut draw);
            if matches!(self, Self::Integers(..)) {
                parameters[layer.bias_range()].fill_with(|| 0.0 - draw());
            }
        }
        parameters
    }
}
