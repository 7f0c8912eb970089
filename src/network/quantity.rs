//! Addresses of the numbers in one update. As text they link the panels and go into saved states.

use serde::{Serialize, Serializer};

use crate::Result;
use crate::field::Field;
use crate::network::Network;

/// A weight, or with no `input` a bias. `sum` is the unit, or for maxout one of its two rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parameter {
    pub layer: usize,
    pub sum: usize,
    pub input: Option<usize>,
}

/// Indices count from 0, and a layer comes before a place in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Input(usize),
    Target(usize),
    Z(usize, usize),
    A(usize, usize),
    Error,
    Hub(usize, usize),
    Parameter(Parameter),
}

impl Parameter {
    pub fn index(self, network: &Network) -> usize {
        network.layers[self.layer].index(self.sum, self.input)
    }

    /// The weights into one sum, then its bias.
    pub fn of_sum(network: &Network, layer: usize, sum: usize) -> impl Iterator<Item = Self> + use<> {
        (0..network.layers[layer].inputs).map(Some).chain([None]).map(move |input| Self { layer, sum, input })
    }

    /// All of them, in the order in which the backward pass reaches them.
    pub fn all(network: &Network) -> impl Iterator<Item = Self> + '_ {
        let sums = |layer: usize| (0..network.layers[layer].sums).map(move |sum| (layer, sum));
        (0..network.layers.len())
            .rev()
            .flat_map(sums)
            .flat_map(|(layer, sum)| Self::of_sum(network, layer, sum))
    }
}

impl Spot {
    pub fn read(field: Field) -> Result<Self> {
        let forms = [
            "\"weight 0 1 0\"",
            "\"bias 0 1\"",
            "\"z 0 1\"",
            "\"a 0 1\"",
            "\"input 0\"",
            "\"target 0\"",
            "\"error\"",
        ];
        field.value.as_str().and_then(Self::parse).ok_or_else(|| field.refuse_form(&forms))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split(' ');
        let kind = words.next()?;
        let indices: Vec<usize> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        Some(match (kind, indices.as_slice()) {
            ("input", &[input]) => Self::Input(input),
            ("target", &[output]) => Self::Target(output),
            ("z", &[layer, sum]) => Self::Z(layer, sum),
            ("a", &[layer, unit]) => Self::A(layer, unit),
            ("error", []) => Self::Error,
            ("hub", &[layer, sum]) => Self::Hub(layer, sum),
            ("weight", &[layer, sum, input]) => Self::Parameter(Parameter { layer, sum, input: Some(input) }),
            ("bias", &[layer, sum]) => Self::Parameter(Parameter { layer, sum, input: None }),
            _ => return None,
        })
    }

    pub fn is_in(self, network: &Network) -> bool {
        let layer = |layer: usize| network.layers.get(layer);
        match self {
            Self::Input(input) => input < network.inputs(),
            Self::Target(output) => output < network.output().units,
            Self::Z(l, sum) | Self::Hub(l, sum) => layer(l).is_some_and(|layer| sum < layer.sums),
            Self::A(l, unit) => layer(l).is_some_and(|layer| unit < layer.units),
            Self::Error => true,
            Self::Parameter(Parameter { layer: l, sum, input }) => layer(l)
                .is_some_and(|layer| sum < layer.sums && input.is_none_or(|input| input < layer.inputs)),
        }
    }
}

impl std::fmt::Display for Spot {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::Input(input) => write!(out, "input {input}"),
            Self::Target(output) => write!(out, "target {output}"),
            Self::Z(layer, sum) => write!(out, "z {layer} {sum}"),
            Self::A(layer, unit) => write!(out, "a {layer} {unit}"),
            Self::Error => write!(out, "error"),
            Self::Hub(layer, sum) => write!(out, "hub {layer} {sum}"),
            Self::Parameter(Parameter { layer, sum, input: Some(input) }) => {
                write!(out, "weight {layer} {sum} {input}")
            }
            Self::Parameter(Parameter { layer, sum, input: None }) => write!(out, "bias {layer} {sum}"),
        }
    }
}

impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}
