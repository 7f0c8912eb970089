//! Addresses of the numbers in one update.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Bias, Network};

/// A weight, or with no `input` a bias. `sum` is the unit, or for maxout one of its two rows.
/// A shared bias has the `sum` 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Parameter {
    pub layer: usize,
    pub sum: usize,
    pub input: Option<usize>,
}

/// Indices count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Quantity {
    Input { input: usize },
    Target { output: usize },
    Z { layer: usize, sum: usize },
    A { layer: usize, unit: usize },
    Error,
    Hub { layer: usize, sum: usize },
    Parameter(Parameter),
}

impl Parameter {
    pub const FIRST: Self = Self { layer: 0, sum: 0, input: Some(0) };

    pub fn index(self, network: &Network) -> usize {
        network.layers[self.layer].index(self.sum, self.input)
    }

    /// The sums that it is a part of: one, or for a shared bias all of its layer's.
    pub fn sums(self, network: &Network) -> Range<usize> {
        let layer = &network.layers[self.layer];
        let is_shared = self.input.is_none() && layer.bias == Bias::Shared;
        if is_shared { 0..layer.sums } else { self.sum..self.sum + 1 }
    }

    /// The hubs of those sums.
    pub fn hubs(self, network: &Network) -> impl Iterator<Item = Quantity> + use<> {
        self.sums(network).map(move |sum| Quantity::Hub { layer: self.layer, sum })
    }

    /// The bias that is added to a sum.
    pub fn bias_of(network: &Network, layer: usize, sum: usize) -> Option<Self> {
        network.layers[layer].bias_place(sum).map(|sum| Self { layer, sum, input: None })
    }

    /// The weights into one sum, then its bias.
    pub fn of_sum(network: &Network, layer: usize, sum: usize) -> impl Iterator<Item = Self> + use<> {
        let weights =
            (0..network.layers[layer].inputs).map(move |input| Self { layer, sum, input: Some(input) });
        weights.chain(Self::bias_of(network, layer, sum))
    }

    /// All of them, in the order in which the backward pass reaches them. A shared bias follows its last sum.
    pub fn all(network: &Network) -> impl Iterator<Item = Self> + '_ {
        network.sums_backward().flat_map(move |(layer, sum)| {
            Self::of_sum(network, layer, sum).filter(move |parameter| parameter.sums(network).end == sum + 1)
        })
    }
}

impl From<Parameter> for Quantity {
    fn from(parameter: Parameter) -> Self {
        Self::Parameter(parameter)
    }
}

impl Quantity {
    pub fn weight(layer: usize, sum: usize, input: usize) -> Self {
        Parameter { layer, sum, input: Some(input) }.into()
    }

    pub fn bias(layer: usize, sum: usize) -> Self {
        Parameter { layer, sum, input: None }.into()
    }

    /// What feeds a layer: an input of the network, or an output of the layer before.
    pub fn incoming(layer: usize, input: usize) -> Self {
        layer.checked_sub(1).map_or(Self::Input { input }, |layer| Self::A { layer, unit: input })
    }

    /// Reads the spelling that a configuration uses, such as `weight 0 1 0`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let kind = words.next()?;
        let indices: Vec<usize> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        Some(match (kind, indices.as_slice()) {
            ("input", &[input]) => Self::Input { input },
            ("target", &[output]) => Self::Target { output },
            ("z", &[layer, sum]) => Self::Z { layer, sum },
            ("a", &[layer, unit]) => Self::A { layer, unit },
            ("error", []) => Self::Error,
            ("hub", &[layer, sum]) => Self::Hub { layer, sum },
            ("weight", &[layer, sum, input]) => Self::weight(layer, sum, input),
            ("bias", &[layer, sum]) => Self::bias(layer, sum),
            _ => return None,
        })
    }

    pub fn is_in(self, network: &Network) -> bool {
        let has_sum =
            |layer: usize, sum: usize| network.layers.get(layer).is_some_and(|layer| sum < layer.sums);
        match self {
            Self::Input { input } => input < network.inputs(),
            Self::Target { output } => output < network.output().units,
            Self::Z { layer, sum } | Self::Hub { layer, sum } => has_sum(layer, sum),
            Self::A { layer, unit } => network.layers.get(layer).is_some_and(|layer| unit < layer.units),
            Self::Error => true,
            Self::Parameter(Parameter { layer, sum, input: Some(input) }) => {
                has_sum(layer, sum) && input < network.layers[layer].inputs
            }
            Self::Parameter(Parameter { layer, sum, input: None }) => {
                has_sum(layer, sum) && sum < network.layers[layer].bias_count
            }
        }
    }
}

impl std::fmt::Display for Quantity {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Input { input } => write!(out, "input {input}"),
            Self::Target { output } => write!(out, "target {output}"),
            Self::Z { layer, sum } => write!(out, "z {layer} {sum}"),
            Self::A { layer, unit } => write!(out, "a {layer} {unit}"),
            Self::Error => write!(out, "error"),
            Self::Hub { layer, sum } => write!(out, "hub {layer} {sum}"),
            Self::Parameter(Parameter { layer, sum, input: Some(input) }) => {
                write!(out, "weight {layer} {sum} {input}")
            }
            Self::Parameter(Parameter { layer, sum, input: None }) => write!(out, "bias {layer} {sum}"),
        }
    }
}
