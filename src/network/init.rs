//! Starting values for the parameters.

use serde::{Deserialize, Serialize};

use super::Network;
use crate::math::{Random, Stream};

/// Biases start at 0, except under `integers`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Init {
    /// Normal weights whose variance is the activation's gain over the number of inputs.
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
            let gain = layer.activation.definition().gain;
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
