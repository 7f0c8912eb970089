//! A book's or a lecturer's own symbols. Each is written `base_sub^sup`, as in `net_h1` or `w_12^(2)`.

use crate::Result;
use crate::error::check_length;
use crate::field::Field;
use crate::network::Network;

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
