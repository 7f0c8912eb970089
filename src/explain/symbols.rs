//! A book's or a lecturer's own symbols. Each is written `base_sub^sup`, as in `net_h1` or `w_12^(2)`.

use crate::Result;
use crate::error::check_length;
use crate::field::Field;
use crate::network::{Network, Parameter, Quantity};

keys! {
    /// Whatever is left out keeps its scalar symbol.
    Symbols {
        "inputs" inputs: Vec<String> = read_symbols,
        "targets" targets: Vec<String> = read_symbols,
        "error" error: String = read_symbol,
        "rate" rate: String = read_symbol,
        "layers" layers: Vec<LayerSymbols> = |field| field.list(LayerSymbols::read),
        /// The biases are shown as thresholds: with the other sign, and subtracted.
        "thresholds" thresholds: bool = |field| field.flag(),
        /// The hubs are shown with the other sign, as −∂E/∂z.
        "downhill" downhill: bool = |field| field.flag(),
    }
}

keys! {
    LayerSymbols {
        "z" z: Vec<String> = read_symbols,
        "a" a: Vec<String> = read_symbols,
        "hubs" hubs: Vec<String> = read_symbols,
        "weights" weights: Vec<Vec<String>> = |field| field.list(read_symbols),
        "biases" biases: Vec<String> = read_symbols,
    }
}

fn read_symbol(field: Field) -> Result<String> {
    field.text(24)
}

fn read_symbols(field: Field) -> Result<Vec<String>> {
    field.list(read_symbol)
}

impl Symbols {
    /// The network may have changed shape since these were given. The outputs keep the last layer's
    /// symbols, and the hidden layers take the others from the front.
    fn of_layer(&self, layer: usize, network: &Network) -> Option<&LayerSymbols> {
        let (output, hidden) = self.layers.as_ref()?.split_last()?;
        if layer == network.hidden().len() { Some(output) } else { hidden.get(layer) }
    }

    pub fn of(&self, quantity: Quantity, network: &Network) -> Option<&String> {
        let of_layer = |layer| self.of_layer(layer, network);
        match quantity {
            Quantity::Error => self.error.as_ref(),
            Quantity::Input { input } => self.inputs.as_ref()?.get(input),
            Quantity::Target { output } => self.targets.as_ref()?.get(output),
            Quantity::Z { layer, sum } => of_layer(layer)?.z.as_ref()?.get(sum),
            Quantity::A { layer, unit } => of_layer(layer)?.a.as_ref()?.get(unit),
            Quantity::Hub { layer, sum } => of_layer(layer)?.hubs.as_ref()?.get(sum),
            Quantity::Parameter(Parameter { layer, sum, input: Some(input) }) => {
                of_layer(layer)?.weights.as_ref()?.get(sum)?.get(input)
            }
            Quantity::Parameter(bias @ Parameter { layer, sum, input: None }) => {
                // One unit's symbol does not suit a bias that several have come to share.
                let is_shared = bias.sums(network).len() > 1;
                of_layer(layer)?.biases.as_ref().filter(|biases| !is_shared || biases.len() == 1)?.get(sum)
            }
        }
    }

    pub fn contains(&self, symbol: &str) -> bool {
        let layers = self.layers.iter().flatten();
        let of_units = layers.clone().flat_map(|layer| [&layer.z, &layer.a, &layer.hubs, &layer.biases]);
        let of_weights = layers.flat_map(|layer| layer.weights.iter().flatten());
        let lists = [&self.inputs, &self.targets].into_iter().chain(of_units).flatten().chain(of_weights);
        lists.flatten().chain(&self.error).chain(&self.rate).any(|own| own == symbol)
    }

    /// The same lists, each with what `name` gives for the numbers that the network has.
    pub fn renamed(&self, network: &Network, name: &dyn Fn(Quantity) -> String) -> Self {
        let list = |count: usize, quantity: &dyn Fn(usize) -> Quantity| -> Vec<String> {
            (0..count).map(|place| name(quantity(place))).collect()
        };
        let of_layer = |layer: usize| {
            let shape = &network.layers[layer];
            let given = self.of_layer(layer, network).cloned().unwrap_or_default();
            let into = |sum| list(shape.inputs, &|input| Quantity::weight(layer, sum, input));
            LayerSymbols {
                z: given.z.map(|_| list(shape.sums, &|sum| Quantity::Z { layer, sum })),
                a: given.a.map(|_| list(shape.units, &|unit| Quantity::A { layer, unit })),
                hubs: given.hubs.map(|_| list(shape.sums, &|sum| Quantity::Hub { layer, sum })),
                weights: given.weights.map(|_| (0..shape.sums).map(into).collect()),
                biases: given.biases.map(|_| list(shape.bias_count, &|sum| Quantity::bias(layer, sum))),
            }
        };
        let outputs = network.output().units;
        Self {
            inputs: self.inputs.as_ref().map(|_| list(network.inputs(), &|input| Quantity::Input { input })),
            targets: self.targets.as_ref().map(|_| list(outputs, &|output| Quantity::Target { output })),
            layers: self.layers.as_ref().map(|_| (0..network.layers.len()).map(of_layer).collect()),
            ..self.clone()
        }
    }

    /// Every list that is given must have one symbol for each number that it names.
    pub fn check(&self, network: &Network) -> Result<()> {
        let check = |key: &str, got: Option<usize>, wanted: usize| {
            check_length(&format!("symbols.{key}"), got.unwrap_or(wanted), wanted)
        };
        let length = |list: &Option<Vec<String>>| list.as_ref().map(Vec::len);
        check("inputs", length(&self.inputs), network.inputs())?;
        check("targets", length(&self.targets), network.output().units)?;
        check("layers", self.layers.as_ref().map(Vec::len), network.layers.len())?;
        for (l, (symbols, layer)) in self.layers.iter().flatten().zip(&network.layers).enumerate() {
            let check = |key: &str, got, wanted| check(&format!("layers[{l}].{key}"), got, wanted);
            check("z", length(&symbols.z), layer.sums)?;
            check("a", length(&symbols.a), layer.units)?;
            check("hubs", length(&symbols.hubs), layer.sums)?;
            check("biases", length(&symbols.biases), layer.bias_count)?;
            check("weights", symbols.weights.as_ref().map(Vec::len), layer.sums)?;
            for (sum, row) in symbols.weights.iter().flatten().enumerate() {
                check(&format!("weights[{sum}]"), Some(row.len()), layer.inputs)?;
            }
        }
        Ok(())
    }
}
