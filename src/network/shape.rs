//! The shape of a network, and where each parameter sits in its one flat list.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Activation;
use crate::Result;
use crate::error::check_length;
use crate::math::{Matrix, View};

/// Which biases a layer has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Bias {
    /// One for each sum.
    #[default]
    Own,
    /// One for the whole layer.
    Shared,
    None,
}

impl Bias {
    pub const ALL: &[Self] = &[Self::Own, Self::Shared, Self::None];

    fn is_own(&self) -> bool {
        *self == Self::Own
    }

    fn count(self, sums: usize) -> usize {
        match self {
            Self::Own => sums,
            Self::Shared => 1,
            Self::None => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LayerSpec {
    pub units: usize,
    pub activation: Activation,
    /// The default is not written, so that a configuration without it keeps its fingerprint.
    #[serde(default, skip_serializing_if = "Bias::is_own")]
    pub bias: Bias,
}

impl LayerSpec {
    /// With a bias for each unit.
    pub fn new(units: usize, activation: Activation) -> Self {
        Self { units, activation, bias: Bias::Own }
    }
}

/// One layer's numbers as callers see them: `weights[unit][input]`, and biases that are added.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LayerParameters {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number[][]"))]
    pub weights: Matrix,
    pub biases: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub inputs: usize,
    pub units: usize,
    /// How many weighted sums z it has: one for each unit, or two for maxout.
    pub sums: usize,
    pub activation: Activation,
    pub bias: Bias,
    pub bias_count: usize,
    offset: usize,
}

impl Layer {
    #[inline(always)]
    pub fn weight_range(&self) -> Range<usize> {
        self.offset..self.offset + self.sums * self.inputs
    }

    #[inline(always)]
    pub fn bias_range(&self) -> Range<usize> {
        self.weight_range().end..self.weight_range().end + self.bias_count
    }

    /// sums × inputs.
    #[inline(always)]
    pub fn weights<'a>(&self, parameters: &'a [f64]) -> View<'a> {
        View::new(self.sums, self.inputs, &parameters[self.offset..])
    }

    #[inline(always)]
    pub fn biases<'a>(&self, parameters: &'a [f64]) -> &'a [f64] {
        &parameters[self.bias_range()]
    }

    /// What is added to each sum. `room` holds it where that is not simply the layer's biases.
    #[inline(always)]
    pub fn bias_of_each_sum<'a>(&self, parameters: &'a [f64], room: &'a mut Vec<f64>) -> &'a [f64] {
        let added = match self.bias {
            Bias::Own => return self.biases(parameters),
            Bias::Shared => self.biases(parameters)[0],
            Bias::None => 0.0,
        };
        room.clear();
        room.resize(self.sums, added);
        room
    }

    /// Which of the layer's biases is added to a sum.
    pub fn bias_place(&self, sum: usize) -> Option<usize> {
        match self.bias {
            Bias::Own => Some(sum),
            Bias::Shared => Some(0),
            Bias::None => None,
        }
    }

    /// Where the weight from `input` into `sum` sits, or with no input the bias in place `sum`.
    pub fn index(&self, sum: usize, input: Option<usize>) -> usize {
        input.map_or(self.bias_range().start + sum, |input| self.offset + sum * self.inputs + input)
    }
}

/// At least one layer; the last is the output.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    pub layers: Vec<Layer>,
}

impl Network {
    pub fn new(mut inputs: usize, specs: &[LayerSpec]) -> Self {
        let mut layers: Vec<Layer> = Vec::new();
        for &LayerSpec { units, activation, bias } in specs {
            let offset = layers.last().map_or(0, |layer| layer.bias_range().end);
            let sums = units * activation.pieces();
            layers.push(Layer {
                inputs,
                units,
                sums,
                activation,
                bias,
                bias_count: bias.count(sums),
                offset,
            });
            inputs = units;
        }
        Self { layers }
    }

    pub fn inputs(&self) -> usize {
        self.layers[0].inputs
    }

    #[inline(always)]
    pub fn output(&self) -> &Layer {
        &self.layers[self.layers.len() - 1]
    }

    #[inline(always)]
    pub fn hidden(&self) -> &[Layer] {
        &self.layers[..self.layers.len() - 1]
    }

    pub fn parameter_count(&self) -> usize {
        self.output().bias_range().end
    }

    /// Every (layer, sum), in the order in which the backward pass reaches them.
    pub fn sums_backward(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.layers.iter().enumerate().rev().flat_map(|(l, layer)| (0..layer.sums).map(move |sum| (l, sum)))
    }

    pub fn copy_biases(&self, from: &[f64], to: &mut [f64]) {
        for layer in &self.layers {
            to[layer.bias_range()].copy_from_slice(layer.biases(from));
        }
    }

    /// Whether the parameters of one can stand as the parameters of the other.
    pub fn same_shape(&self, other: &Network) -> bool {
        let shape = |layer: &Layer| [layer.units, layer.sums, layer.inputs, layer.bias_count];
        self.layers.iter().map(shape).eq(other.layers.iter().map(shape))
    }

    /// Sets a flat list of parameters, or of their gradients, out by layer.
    pub fn by_layer(&self, flat: &[f64]) -> Vec<LayerParameters> {
        let of = |layer: &Layer| LayerParameters {
            weights: Matrix::from_values(layer.inputs, flat[layer.weight_range()].to_vec()),
            biases: layer.biases(flat).to_vec(),
        };
        self.layers.iter().map(of).collect()
    }

    /// The reverse of `by_layer`. An error names the list that has the wrong length.
    pub fn flatten(&self, parameters: &[LayerParameters]) -> Result<Vec<f64>> {
        check_length("parameters", parameters.len(), self.layers.len())?;
        let mut flat = Vec::with_capacity(self.parameter_count());
        for (l, (LayerParameters { weights, biases }, layer)) in
            parameters.iter().zip(&self.layers).enumerate()
        {
            check_length(&format!("parameters[{l}].weights"), weights.rows(), layer.sums)?;
            check_length(&format!("parameters[{l}].weights[0]"), weights.columns(), layer.inputs)?;
            check_length(&format!("parameters[{l}].biases"), biases.len(), layer.bias_count)?;
            flat.extend_from_slice(weights.values());
            flat.extend_from_slice(biases);
        }
        Ok(flat)
    }
}
