//! One row taken through the network of a snapshot, with a name for every number that it met.

use super::Display;
use super::naming::Naming;
use crate::network::activation::Unit;
use crate::network::backprop::{backward, forward, output_delta};
use crate::network::formula::{Detail, Formula, Role, Term};
use crate::network::{Activation, Batch, Network, Parameter, Pass, Quantity, loss};
use crate::train::Snapshot;

pub struct RowTrace<'a> {
    pub snapshot: &'a Snapshot,
    pub network: &'a Network,
    pub loss: &'static loss::Definition,
    pub naming: Naming<'a>,
    /// The row's place in the source.
    pub row: usize,
    /// The parameter whose chain is shown.
    pub chosen: Parameter,
    pub detail: Detail,
    display: &'a Display,
    data: Batch<'a>,
    pass: Pass,
    error: f64,
}

impl<'a> RowTrace<'a> {
    /// A row that the data does not have stands for its first training row.
    pub fn new(snapshot: &'a Snapshot, display: &'a Display, row: usize) -> Self {
        let setup = snapshot.setup();
        let (rows, place) = setup.data.find(row).unwrap_or((&setup.data.train, 0));
        let data = Batch { inputs: rows.inputs.view(), targets: rows.targets.view() }.slice(place..place + 1);
        Self { row: rows.ids[place], ..Self::of_new_row(snapshot, display, data) }
    }

    /// Of one prepared row that is not in the data. Its place is after the last row.
    pub(super) fn of_new_row(snapshot: &'a Snapshot, display: &'a Display, data: Batch<'a>) -> Self {
        let setup = snapshot.setup();
        let network = setup.network();
        let pass = pass_of(snapshot, data);
        let mut naming = Naming::new(display, network);
        naming.has_batches = setup.batch > 1 || setup.objective.is_penalised();
        naming.features = &setup.settings.features;
        Self {
            snapshot,
            network,
            loss: setup.objective.loss,
            naming,
            row: setup.data.source.inputs.rows(),
            chosen: display.chosen_in(network).unwrap_or(Parameter::FIRST),
            error: setup.objective.error(&pass, data.targets),
            detail: Detail::OnScreen,
            display,
            data,
            pass,
        }
    }

    /// A row of the same update, with its formulas as a student would work them out.
    pub fn by_hand(&self, row: usize) -> Self {
        Self { detail: Detail::ByHand, ..Self::new(self.snapshot, self.display, row) }
    }

    /// The engine's number, whatever the notation.
    pub fn value(&self, quantity: Quantity) -> f64 {
        match quantity {
            Quantity::Input { input } => self.data.inputs.values()[input],
            Quantity::Target { output } => self.targets()[output],
            Quantity::Z { layer, sum } => self.z(layer)[sum],
            Quantity::A { layer, unit } => self.a(layer)[unit],
            Quantity::Error => self.error,
            Quantity::Hub { layer, sum } => self.pass.layers[layer].delta.row(0)[sum],
            Quantity::Parameter(parameter) => {
                self.snapshot.before.parameters()[parameter.index(self.network)]
            }
        }
    }

    /// The number as the notation shows it.
    pub fn term(&self, quantity: Quantity) -> Term {
        let value = self.naming.sign(quantity) * self.value(quantity);
        let named = |role| Term::new(self.naming.symbol(quantity), value, role);
        let term = match quantity {
            Quantity::Input { .. } | Quantity::Target { .. } | Quantity::Parameter(_) => named(Role::Given),
            Quantity::Z { layer, sum } if self.naming.is_merged(layer) => return self.a_term(layer, sum),
            Quantity::Z { .. } | Quantity::A { .. } | Quantity::Error => named(Role::Forward),
            Quantity::Hub { layer, sum } => match self.naming.hub(layer, sum) {
                Some(symbol) => Term::new(symbol, value, Role::Backward),
                None => self.term(Quantity::Error).derivative(&self.z_term(layer, sum), value),
            },
        };
        term.at(quantity)
    }

    pub fn leaf(&self, quantity: Quantity) -> Formula {
        self.term(quantity).into()
    }

    pub fn z_term(&self, layer: usize, sum: usize) -> Term {
        self.term(Quantity::Z { layer, sum })
    }

    pub fn a_term(&self, layer: usize, unit: usize) -> Term {
        self.term(Quantity::A { layer, unit })
    }

    pub fn rate(&self) -> Term {
        Term::new(self.naming.rate(), self.snapshot.setup().settings.rate, Role::Setting)
    }

    /// One of an activation's formulas, for the unit that a sum belongs to.
    pub(super) fn write_unit(&self, layer: usize, sum: usize, formula: fn(&Unit) -> Formula) -> Formula {
        let a = self.a_term(layer, self.unit(layer, sum));
        formula(&Unit {
            z_values: self.z(layer),
            z_at: &|sum| self.z_term(layer, sum),
            sum,
            a,
            detail: self.detail,
        })
    }

    pub fn z(&self, layer: usize) -> &[f64] {
        self.pass.layers[layer].z.row(0)
    }

    pub fn a(&self, layer: usize) -> &[f64] {
        self.pass.layers[layer].a.row(0)
    }

    pub fn targets(&self) -> &[f64] {
        self.data.targets.values()
    }

    /// ∂E/∂a. The output layer has none under a loss that cancels its slope.
    pub fn da(&self, layer: usize, unit: usize) -> f64 {
        self.pass.layers[layer].da.row(0)[unit]
    }

    pub fn slope(&self, layer: usize, sum: usize) -> f64 {
        self.activation(layer).slope(self.z(layer), self.a(layer), sum)
    }

    /// What a parameter multiplies, as the notation shows it: its input, 1 for a bias, or −1 for a threshold.
    pub fn multiplier_value(&self, parameter: Parameter) -> f64 {
        let incoming = |input| self.value(Quantity::incoming(parameter.layer, input));
        parameter.input.map_or(self.naming.sign(parameter.into()), incoming)
    }

    /// This row's ∂E/∂parameter, for the parameter as the notation shows it.
    pub fn derivative(&self, parameter: Parameter) -> Term {
        let hubs: f64 = parameter.hubs(self.network).map(|hub| self.value(hub)).sum();
        let value = hubs * self.multiplier_value(parameter);
        self.term(Quantity::Error).derivative(&self.term(parameter.into()), value).at(parameter.into())
    }

    pub fn activation(&self, layer: usize) -> Activation {
        self.network.layers[layer].activation
    }

    /// The unit that a sum belongs to.
    pub fn unit(&self, layer: usize, sum: usize) -> usize {
        sum / self.activation(layer).pieces()
    }

    /// The output layer.
    pub fn last(&self) -> usize {
        self.network.hidden().len()
    }
}

/// A few rows, taken forward and back through the network before the update.
pub(super) fn pass_of(snapshot: &Snapshot, rows: Batch) -> Pass {
    let objective = &snapshot.setup().objective;
    let parameters = snapshot.before.parameters();
    let mut pass = Pass::new(&objective.network);
    forward(&objective.network, parameters, rows.inputs, &mut pass);
    output_delta(objective, rows.targets, &mut pass);
    backward(&objective.network, parameters, &mut pass);
    pass
}
