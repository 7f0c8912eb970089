//! One row taken through the network, with a name for every number that it met.

use super::naming::Naming;
use crate::math::View;
use crate::network::backprop::{Pass, backward};
use crate::network::formula::{Role, Term};
use crate::network::{Activation, Loss, Network};
use crate::train::Moment;
use crate::train::config::{Look, Parameter, Spot};

pub struct Working<'a> {
    pub moment: &'a Moment,
    pub network: &'a Network,
    pub loss: Loss,
    pub naming: Naming<'a>,
    /// The row's place in the source.
    pub row: usize,
    inputs: &'a [f64],
    targets: &'a [f64],
    pass: Pass,
    error: f64,
}

impl<'a> Working<'a> {
    /// A row that the data does not have stands for its first training row.
    pub fn new(moment: &'a Moment, look: &'a Look, row: usize) -> Self {
        let (objective, data) = (&moment.setup.objective, &moment.setup.data);
        let (rows, place) = data.find(row).unwrap_or((&data.train, 0));
        let [inputs, targets]: [View; 2] =
            [&rows.inputs, &rows.targets].map(|all| all.view().slice(place..place + 1));
        let (network, loss) = (&objective.network, objective.loss);
        let mut pass = Pass::new(network);
        let error = objective.loss_of(moment.parameters(), inputs, targets, &mut pass);
        backward(network, moment.parameters(), loss, targets, &mut pass);
        let (inputs, targets, naming) = (inputs.values(), targets.values(), Naming::new(look, network));
        Self { moment, network, loss, naming, row: rows.ids[place], inputs, targets, pass, error }
    }

    /// The engine's number, whatever the notation.
    pub fn value(&self, spot: Spot) -> f64 {
        match spot {
            Spot::Input(input) => self.inputs[input],
            Spot::Target(output) => self.targets[output],
            Spot::Z(layer, sum) => self.z(layer)[sum],
            Spot::A(layer, unit) => self.a(layer)[unit],
            Spot::Error => self.error,
            Spot::Hub(layer, sum) => self.pass.layers[layer].delta.row(0)[sum],
            Spot::Parameter(parameter) => self.moment.parameters()[parameter.index(self.network)],
        }
    }

    /// The number as the notation shows it.
    pub fn term(&self, spot: Spot) -> Term {
        let value = self.naming.sign(spot) * self.value(spot);
        let named = |role| Term::new(self.naming.symbol(spot), value, role);
        let term = match spot {
            Spot::Input(_) | Spot::Target(_) | Spot::Parameter(_) => named(Role::Given),
            Spot::Z(layer, sum) if self.naming.is_merged(layer) => return self.term(Spot::A(layer, sum)),
            Spot::Z(..) | Spot::A(..) | Spot::Error => named(Role::Forward),
            Spot::Hub(layer, sum) => match self.naming.hub(layer, sum) {
                Some(symbol) => Term::new(symbol, value, Role::Backward),
                None => self.term(Spot::Error).derivative(&self.term(Spot::Z(layer, sum)), value),
            },
        };
        term.at(spot)
    }

    pub fn z(&self, layer: usize) -> &[f64] {
        self.pass.layers[layer].z.row(0)
    }

    pub fn a(&self, layer: usize) -> &[f64] {
        self.pass.layers[layer].a.row(0)
    }

    /// ∂E/∂a. Under cross-entropy the output layer has none.
    pub fn da(&self, layer: usize, unit: usize) -> f64 {
        self.pass.layers[layer].da.row(0)[unit]
    }

    pub fn slope(&self, layer: usize, sum: usize) -> f64 {
        self.activation(layer).slope(self.z(layer), self.a(layer), sum)
    }

    /// This row's ∂E/∂parameter, for the parameter as the notation shows it.
    pub fn derivative(&self, parameter: Parameter) -> Term {
        let input = parameter.input.map_or(1.0, |input| self.value(incoming(parameter.layer, input)));
        let (spot, hub) = (Spot::Parameter(parameter), self.value(Spot::Hub(parameter.layer, parameter.sum)));
        self.term(Spot::Error).derivative(&self.term(spot), self.naming.sign(spot) * hub * input).at(spot)
    }

    pub fn activation(&self, layer: usize) -> Activation {
        self.network.layers[layer].activation
    }

    /// The unit that a sum belongs to.
    pub fn unit(&self, layer: usize, sum: usize) -> usize {
        sum / self.activation(layer).pieces()
    }

    pub fn last(&self) -> usize {
        self.network.hidden().len()
    }
}

/// What feeds a layer: an input of the network, or an output of the layer before.
pub fn incoming(layer: usize, input: usize) -> Spot {
    layer.checked_sub(1).map_or(Spot::Input(input), |before| Spot::A(before, input))
}

pub fn weight(layer: usize, sum: usize, input: usize) -> Spot {
    Spot::Parameter(Parameter { layer, sum, input: Some(input) })
}

pub fn bias(layer: usize, sum: usize) -> Spot {
    Spot::Parameter(Parameter { layer, sum, input: None })
}
