//! The chain rule for one parameter, written out along each path from the error back to it.

use serde::Serialize;

use super::{RowTrace, is_small};
use crate::network::formula::{Equation, KEPT_TERMS, Rest, Term};
use crate::network::{Parameter, Quantity};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Chain {
    /// For one row of data. It is the sum of the paths and the rest.
    pub derivative: Term,
    /// The largest paths, largest first. A small network's, if none is left out, are in the order of their units.
    pub paths: Vec<ChainPath>,
    /// The smaller ones.
    pub rest: Option<Rest>,
    /// None for a bias that several sums share, whose paths end at several hubs.
    pub hub: Option<Term>,
    /// How many parameters share the hub.
    pub hub_uses: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct ChainPath {
    /// From the error to the parameter. All but the last belong to the hub.
    pub factors: Vec<Equation>,
    pub product: f64,
    /// The sum that it passes through in each layer, from the parameter's own to the output.
    pub sums: Vec<usize>,
}

/// The start of a path, and the product of the factors that differ from path to path.
#[derive(Clone)]
struct PartPath {
    sums: Vec<usize>,
    product: f64,
}

impl RowTrace<'_> {
    pub fn chain(&self, parameter: Parameter) -> Chain {
        let derivative = self.derivative(parameter);
        let largest = self.largest_paths(parameter).into_iter();
        let mut paths: Vec<ChainPath> = largest.map(|path| self.path(parameter, path.sums)).collect();
        if let [only] = paths.as_mut_slice() {
            only.product = derivative.value;
        }
        let later_layers = &self.network.layers[parameter.layer + 1..];
        let paths_from_each_sum: f64 = later_layers.iter().map(|layer| layer.units as f64).product();
        let sums = parameter.sums(self.network);
        let hub = Quantity::Hub { layer: parameter.layer, sum: parameter.sum };
        let rest = Rest {
            count: sums.len() as f64 * paths_from_each_sum - paths.len() as f64,
            total: derivative.value - paths.iter().map(|path| path.product).sum::<f64>(),
        };
        if rest.count <= 0.0 && is_small(self.network) {
            paths.sort_by(|one, other| one.sums.cmp(&other.sums));
        }
        Chain {
            derivative,
            paths,
            rest: (rest.count > 0.0).then_some(rest),
            hub: (sums.len() == 1).then(|| self.term(hub)),
            hub_uses: Parameter::of_sum(self.network, parameter.layer, parameter.sum).count(),
        }
    }

    /// The paths multiply with every layer, so each sum keeps only the largest that reach it. A path
    /// dropped there could not have been among the largest in the end.
    fn largest_paths(&self, parameter: Parameter) -> Vec<PartPath> {
        let sums = parameter.sums(self.network);
        let has_choice = sums.len() > 1;
        let start = |sum| PartPath {
            sums: vec![sum],
            product: if has_choice { self.onward(parameter.layer, sum) } else { 1.0 },
        };
        let mut paths: Vec<PartPath> = sums.map(start).collect();
        for layer in parameter.layer + 1..=self.last() {
            // Of a unit with several sums, only one reaches its output.
            let is_used = |&sum: &usize| self.activation(layer).pieces() == 1 || self.slope(layer, sum) > 0.0;
            let sums = (0..self.network.layers[layer].sums).filter(is_used);
            paths = sums.flat_map(|sum| self.extended(&paths, layer, sum)).collect();
        }
        let products: Vec<f64> = paths.iter().map(|path| path.product).collect();
        largest(&products).into_iter().map(|place| paths[place].clone()).collect()
    }

    /// What passing through a sum multiplies a path by.
    fn onward(&self, layer: usize, sum: usize) -> f64 {
        if layer == self.last() { self.value(Quantity::Hub { layer, sum }) } else { self.slope(layer, sum) }
    }

    /// The largest of the paths, taken on to one sum of the next layer.
    fn extended(&self, paths: &[PartPath], layer: usize, sum: usize) -> Vec<PartPath> {
        let onward = self.onward(layer, sum);
        let product = |path: &PartPath| {
            let from = self.unit(layer - 1, path.sums[path.sums.len() - 1]);
            path.product * self.value(Quantity::weight(layer, sum, from)) * onward
        };
        let products: Vec<f64> = paths.iter().map(product).collect();
        let extend = |place: usize| PartPath {
            sums: [&paths[place].sums[..], &[sum]].concat(),
            product: products[place],
        };
        largest(&products).into_iter().map(extend).collect()
    }

    fn path(&self, parameter: Parameter, sums: Vec<usize>) -> ChainPath {
        let sum_in = |layer: usize| sums[layer - parameter.layer];
        let z_in = |layer| self.z_term(layer, sum_in(layer));
        let mut factors = self.output_factors(sum_in(self.last()));
        for layer in (parameter.layer..self.last()).rev() {
            let unit = self.unit(layer, sum_in(layer));
            let weight = self.term(Quantity::weight(layer + 1, sum_in(layer + 1), unit));
            factors.push(z_in(layer + 1).derivative(&self.a_term(layer, unit), weight.value).is(weight));
            factors.push(self.slope_equation(layer, sum_in(layer)));
        }
        let last_factor =
            z_in(parameter.layer).derivative(&self.term(parameter.into()), self.multiplier_value(parameter));
        factors.push(last_factor.is(self.multiplier(parameter)));
        ChainPath { product: factors.iter().map(|factor| factor.left.value).product(), factors, sums }
    }

    /// From the error to one sum of the output layer.
    fn output_factors(&self, sum: usize) -> Vec<Equation> {
        let layer = self.last();
        let error = self.term(Quantity::Error);
        if self.output_has_slope() {
            let unit = self.unit(layer, sum);
            let by_output = error.derivative(&self.a_term(layer, unit), self.da(layer, unit));
            return vec![by_output.is(self.miss(unit, false)), self.slope_equation(layer, sum)];
        }
        let hub = Quantity::Hub { layer, sum };
        vec![
            error
                .derivative(&self.z_term(layer, sum), self.value(hub))
                .at(hub)
                .is(self.output_delta(sum, false)),
        ]
    }
}

/// The places of the few largest values, largest first.
fn largest(values: &[f64]) -> Vec<usize> {
    let mut places: Vec<usize> = Vec::with_capacity(KEPT_TERMS + 1);
    for (place, value) in values.iter().enumerate() {
        let rank = places.iter().take_while(|&&kept| values[kept].abs() >= value.abs()).count();
        if rank < KEPT_TERMS {
            places.insert(rank, place);
            places.truncate(KEPT_TERMS);
        }
    }
    places
}
