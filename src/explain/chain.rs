//! The chain rule for one parameter, written out along each path from the error back to it.

use serde::Serialize;

use super::working::{Working, incoming, weight};
use crate::network::Activation;
use crate::network::formula::{Equation, KEPT_TERMS, Term};
use crate::train::config::{Parameter, Spot};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Chain {
    /// For one row of data. It is the sum of the paths and the rest.
    pub derivative: Term,
    /// The largest paths.
    pub paths: Vec<ChainPath>,
    /// How many smaller paths there are, and their total.
    pub rest: Option<(f64, f64)>,
    pub hub: Term,
    /// Whether the notation's hub is minus the product of its factors.
    pub is_downhill: bool,
    /// How many parameters share the hub.
    pub hub_uses: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChainPath {
    /// From the error to the parameter. All but the last belong to the hub.
    pub factors: Vec<Equation>,
    pub product: f64,
    /// The sum that it passes through in each layer, from the parameter's own to the output.
    pub sums: Vec<usize>,
}

/// The start of a path, and the product of the factors that differ from path to path.
type Trail = (Vec<usize>, f64);

impl Working<'_> {
    pub fn chain(&self, parameter: Parameter) -> Chain {
        let derivative = self.derivative(parameter);
        let mut paths: Vec<ChainPath> =
            self.largest_trails(parameter).into_iter().map(|sums| self.path(parameter, sums)).collect();
        if let [only] = paths.as_mut_slice() {
            only.product = derivative.value;
        }
        let count: f64 =
            self.network.layers[parameter.layer + 1..].iter().map(|layer| layer.units as f64).product();
        let rest = (
            count - paths.len() as f64,
            derivative.value - paths.iter().map(|path| path.product).sum::<f64>(),
        );
        Chain {
            derivative,
            paths,
            rest: (rest.0 > 0.0).then_some(rest),
            hub: self.term(Spot::Hub(parameter.layer, parameter.sum)),
            is_downhill: self.naming.downhill,
            hub_uses: self.network.layers[parameter.layer].inputs + 1,
        }
    }

    /// The paths multiply with every layer, so each sum keeps only the largest that reach it. A path
    /// dropped there could not have been among the largest in the end.
    fn largest_trails(&self, parameter: Parameter) -> Vec<Vec<usize>> {
        let mut trails: Vec<Trail> = vec![(vec![parameter.sum], 1.0)];
        for layer in parameter.layer + 1..=self.last() {
            let is_live =
                |&sum: &usize| self.activation(layer) != Activation::Maxout || self.slope(layer, sum) > 0.0;
            let mut longer = Vec::new();
            for sum in (0..self.network.layers[layer].sums).filter(is_live) {
                let onward = if layer == self.last() {
                    self.value(Spot::Hub(layer, sum))
                } else {
                    self.slope(layer, sum)
                };
                let link = |sums: &[usize]| {
                    self.value(weight(layer, sum, self.unit(layer - 1, sums[sums.len() - 1])))
                };
                let products: Vec<f64> =
                    trails.iter().map(|(sums, product)| product * link(sums) * onward).collect();
                longer.extend(
                    largest(&products)
                        .into_iter()
                        .map(|i| ([trails[i].0.as_slice(), &[sum]].concat(), products[i])),
                );
            }
            trails = longer;
        }
        let products: Vec<f64> = trails.iter().map(|(_, product)| *product).collect();
        largest(&products).into_iter().map(|i| trails[i].0.clone()).collect()
    }

    fn path(&self, parameter: Parameter, sums: Vec<usize>) -> ChainPath {
        let (last, error) = (self.last(), self.term(Spot::Error));
        let sum_in = |layer: usize| sums[layer - parameter.layer];
        let z_in = |layer| self.term(Spot::Z(layer, sum_in(layer)));
        let (top, output) = (sum_in(last), self.unit(last, sum_in(last)));
        let mut factors = if self.output_has_slope() {
            let by_output = error.derivative(&self.term(Spot::A(last, output)), self.da(last, output));
            vec![by_output.is(self.miss(output, false)), self.slope_equation(last, top)]
        } else {
            let hub = Spot::Hub(last, top);
            vec![error.derivative(&z_in(last), self.value(hub)).at(hub).is(self.output_delta(top, false))]
        };
        for layer in (parameter.layer..last).rev() {
            let unit = self.unit(layer, sum_in(layer));
            let link = self.term(weight(layer + 1, sum_in(layer + 1), unit));
            factors.push(z_in(layer + 1).derivative(&self.term(Spot::A(layer, unit)), link.value).is(link));
            factors.push(self.slope_equation(layer, sum_in(layer)));
        }
        let spot = Spot::Parameter(parameter);
        let multiplier = parameter
            .input
            .map_or(self.naming.sign(spot), |input| self.value(incoming(parameter.layer, input)));
        factors.push(
            z_in(parameter.layer).derivative(&self.term(spot), multiplier).is(self.multiplier(parameter)),
        );
        ChainPath { product: factors.iter().map(|factor| factor.left.value).product(), factors, sums }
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
