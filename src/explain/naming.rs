//! A notation is a table of symbols and two signs. Symbols are written `base_sub^sup`.

use super::display::Notation;
use super::symbols::Symbols;
use super::{Display, DisplayRequest};
use crate::data::PlaneInput;
use crate::network::{Activation, Network, Parameter, Quantity};

#[derive(Clone, Copy)]
pub struct Naming<'a> {
    network: &'a Network,
    pub notation: Notation,
    own: Option<&'a Symbols>,
    /// Biases are shown with the other sign, and subtracted.
    pub thresholds: bool,
    /// Hubs are shown as −∂E/∂z.
    pub downhill: bool,
    /// Whether a row's error is only a part of the cost.
    pub has_batches: bool,
    /// What the inputs are made of, if they are made of a point in the plane.
    pub features: &'a [PlaneInput],
}

/// Of a notation that writes the layer above each symbol.
struct Letters {
    input: &'static str,
    target: &'static str,
    error: &'static str,
    z: &'static str,
    a: &'static str,
    weight: &'static str,
}

impl<'a> Naming<'a> {
    pub fn new(display: &'a Display, network: &'a Network) -> Self {
        let notation = display.notation_for(network);
        let own = display.symbols.as_ref().filter(|_| notation == Notation::Own);
        let sign = |own: Option<bool>| own.unwrap_or(notation == Notation::Threshold);
        let thresholds = sign(own.and_then(|own| own.thresholds));
        let downhill = sign(own.and_then(|own| own.downhill));
        Self { network, notation, own, thresholds, downhill, has_batches: false, features: &[] }
    }

    /// What the engine's number at `quantity` is multiplied by to be shown.
    pub fn sign(&self, quantity: Quantity) -> f64 {
        let is_turned = match quantity {
            Quantity::Hub { .. } => self.downhill,
            Quantity::Parameter(parameter) => self.thresholds && parameter.input.is_none(),
            Quantity::Input { .. }
            | Quantity::Target { .. }
            | Quantity::Z { .. }
            | Quantity::A { .. }
            | Quantity::Error => false,
        };
        if is_turned { -1.0 } else { 1.0 }
    }

    /// A linear output has one name for its z and its a.
    pub fn is_merged(&self, layer: usize) -> bool {
        self.is_output(layer) && self.network.output().activation == Activation::Linear
    }

    pub fn rate(&self) -> String {
        self.own.and_then(|own| own.rate.clone()).unwrap_or_else(|| "η".into())
    }

    /// The error of the batch's rows together, with the penalty.
    pub fn cost(&self) -> String {
        if self.notation == Notation::Matrix { "J" } else { "C" }.into()
    }

    /// A hub with no symbol of its own is written as the derivative that it is.
    pub fn hub(&self, layer: usize, sum: usize) -> Option<String> {
        let unit = self.unit(layer, sum);
        let has_own_hubs = self.own(Quantity::Hub { layer, sum: 0 }).is_some();
        self.own(Quantity::Hub { layer, sum }).or_else(|| match self.notation {
            Notation::Nielsen => Some(format!("δ_{unit}^{}", nielsen_layer(layer))),
            Notation::Matrix => Some(format!("dZ_{unit}^[{}]", layer + 1)),
            Notation::Threshold => Some(format!("{}_{unit}", if self.is_output(layer) { "g" } else { "e" })),
            Notation::Scalar | Notation::Own => {
                (self.downhill || has_own_hubs).then(|| self.unlike_own(format!("δ_{unit}^({})", layer + 1)))
            }
        })
    }

    pub fn symbol(&self, quantity: Quantity) -> String {
        match quantity {
            Quantity::Parameter(bias) if bias.sums(self.network).len() > 1 => {
                self.own(quantity).unwrap_or_else(|| self.shared_bias(bias.layer))
            }
            Quantity::Z { layer, sum } if self.is_merged(layer) => {
                self.symbol(Quantity::A { layer, unit: sum })
            }
            _ => self.own(quantity).unwrap_or_else(|| match self.notation {
                Notation::Matrix => self.matrix(quantity),
                Notation::Threshold => self.threshold(quantity),
                Notation::Nielsen => self.nielsen(quantity),
                Notation::Scalar => self.scalar(quantity, false),
                Notation::Own => self.beside_own(quantity),
            }),
        }
    }

    /// It belongs to no one unit, so it is named by its layer alone.
    fn shared_bias(&self, layer: usize) -> String {
        match self.notation {
            Notation::Matrix => format!("b^[{}]", layer + 1),
            Notation::Threshold => if self.is_output(layer) { "θ" } else { "γ" }.into(),
            Notation::Nielsen => format!("b^{}", nielsen_layer(layer)),
            Notation::Scalar | Notation::Own => {
                self.unlike_own(format!("{}^({})", self.bias_letter(), layer + 1))
            }
        }
    }

    /// An input that is made of a point is named by what it is, and not by its place.
    fn input(&self, input: usize) -> String {
        let Some(feature) = self.features.get(input) else { return format!("x_{}", input + 1) };
        let symbol = match feature {
            PlaneInput::X1 => "x_1",
            PlaneInput::X2 => "x_2",
            PlaneInput::X1Squared => "x_1^2",
            PlaneInput::X2Squared => "x_2^2",
            PlaneInput::X1X2 => "x₁x₂",
            PlaneInput::SinX1 => "sin x_1",
            PlaneInput::SinX2 => "sin x_2",
        };
        symbol.into()
    }

    fn bias_letter(&self) -> &'static str {
        if self.thresholds { "θ" } else { "b" }
    }

    fn own(&self, quantity: Quantity) -> Option<String> {
        self.own?.of(quantity, self.network).cloned()
    }

    fn is_own(&self, symbol: &str) -> bool {
        self.own.is_some_and(|own| own.contains(symbol))
    }

    /// The scalar symbol of a number that has none of its own. If that is taken, its layer is added.
    fn beside_own(&self, quantity: Quantity) -> String {
        let plain = self.scalar(quantity, false);
        if self.is_own(&plain) { self.unlike_own(self.scalar(quantity, true)) } else { plain }
    }

    /// With a prime, if the symbol is taken.
    fn unlike_own(&self, mut symbol: String) -> String {
        while self.is_own(&symbol) {
            symbol.insert(symbol.find(['_', '^']).unwrap_or(symbol.len()), '′');
        }
        symbol
    }

    fn scalar(&self, quantity: Quantity, names_layer: bool) -> String {
        let hidden = self.network.hidden();
        let outputs = self.network.output();
        let by_output =
            |base: &str, k: usize| if outputs.units == 1 { base.into() } else { format!("{base}_{}", k + 1) };
        // The units of a small network are numbered straight through. Otherwise the layer is written above.
        let is_small =
            !names_layer && hidden.len() <= 1 && hidden.iter().all(|layer| layer.units + outputs.units <= 9);
        let in_layer = |base: &str, layer: usize, sub: String| {
            if is_small { format!("{base}_{sub}") } else { format!("{base}_{sub}^({})", layer + 1) }
        };
        let through = |layer: usize, sum: usize| match (hidden, layer) {
            ([only], 1) if is_small => self.unit(layer, sum + only.units * outputs.activation.pieces()),
            _ => self.unit(layer, sum),
        };
        match quantity {
            Quantity::Input { input } => self.input(input),
            Quantity::Target { output } => by_output("Y", output),
            Quantity::Error | Quantity::Hub { .. } => "E".into(),
            Quantity::A { layer, unit } if self.is_output(layer) => by_output("y", unit),
            Quantity::A { layer, unit } => in_layer("a", layer, (unit + 1).to_string()),
            Quantity::Z { layer, sum } => in_layer("z", layer, through(layer, sum)),
            Quantity::Parameter(Parameter { layer, sum, input: None }) => {
                in_layer(self.bias_letter(), layer, through(layer, sum))
            }
            Quantity::Parameter(Parameter { layer, sum, input: Some(input) }) => match outputs.sums {
                1 if is_small && self.is_output(layer) => format!("w_{}", input + 1),
                _ => in_layer("w", layer, self.pair(through(layer, sum), (input + 1).to_string())),
            },
        }
    }

    fn nielsen(&self, quantity: Quantity) -> String {
        let error = if self.has_batches { "C_x" } else { "C" };
        let letters = Letters { input: "x", target: "y", error, z: "z", a: "a", weight: "w" };
        self.with_layer_above(quantity, letters, |layer| nielsen_layer(layer).to_string())
    }

    fn matrix(&self, quantity: Quantity) -> String {
        let letters = Letters { input: "X", target: "Y", error: "L", z: "Z", a: "A", weight: "W" };
        self.with_layer_above(quantity, letters, |layer| format!("[{}]", layer + 1))
    }

    /// The layer is above, and the unit below.
    fn with_layer_above(&self, quantity: Quantity, letters: Letters, above: fn(usize) -> String) -> String {
        let entry = |base: &str, layer: usize, sub: String| format!("{base}_{sub}^{}", above(layer));
        match quantity {
            Quantity::Input { input } => format!("{}_{}", letters.input, input + 1),
            Quantity::Target { output } => format!("{}_{}", letters.target, output + 1),
            Quantity::Error | Quantity::Hub { .. } => letters.error.into(),
            Quantity::Z { layer, sum } => entry(letters.z, layer, self.unit(layer, sum)),
            Quantity::A { layer, unit } => entry(letters.a, layer, (unit + 1).to_string()),
            Quantity::Parameter(Parameter { layer, sum, input: None }) => {
                entry("b", layer, self.unit(layer, sum))
            }
            Quantity::Parameter(Parameter { layer, sum, input: Some(input) }) => {
                entry(letters.weight, layer, self.pair(self.unit(layer, sum), (input + 1).to_string()))
            }
        }
    }

    /// Here a weight is named from its input to its unit.
    fn threshold(&self, quantity: Quantity) -> String {
        let letter =
            |layer: usize, hidden: &'static str, output| if self.is_output(layer) { output } else { hidden };
        match quantity {
            Quantity::Input { input } => self.input(input),
            Quantity::Target { output } => format!("y_{}", output + 1),
            Quantity::Error | Quantity::Hub { .. } => "E".into(),
            Quantity::Z { layer, sum } => {
                let input = format!("{}_{}", letter(layer, "α", "β"), sum + 1);
                match Parameter::bias_of(self.network, layer, sum) {
                    Some(threshold) => format!("{input} − {}", self.symbol(threshold.into())),
                    None => input,
                }
            }
            Quantity::A { layer: l, unit } => format!("{}_{}", letter(l, "b", "ŷ"), unit + 1),
            Quantity::Parameter(Parameter { layer, sum, input: None }) => {
                format!("{}_{}", letter(layer, "γ", "θ"), sum + 1)
            }
            Quantity::Parameter(Parameter { layer, sum, input: Some(input) }) => {
                format!(
                    "{}_{}",
                    letter(layer, "v", "w"),
                    self.pair((input + 1).to_string(), self.unit(layer, sum))
                )
            }
        }
    }

    fn is_output(&self, layer: usize) -> bool {
        layer == self.network.hidden().len()
    }

    /// The two pieces of maxout unit 1 are 1a and 1b.
    fn unit(&self, layer: usize, sum: usize) -> String {
        match self.network.layers[layer].activation.pieces() {
            1 => (sum + 1).to_string(),
            pieces => format!("{}{}", sum / pieces + 1, char::from(b'a' + (sum % pieces) as u8)),
        }
    }

    /// Two indices run together only where none in the network has two digits.
    fn pair(&self, first: String, second: String) -> String {
        let is_wide = self.network.layers.iter().any(|layer| layer.inputs > 9 || layer.units > 9);
        format!("{first}{}{second}", if is_wide || first.len() > 1 { "," } else { "" })
    }
}

/// Nielsen counts the inputs as layer 1.
fn nielsen_layer(layer: usize) -> usize {
    layer + 2
}

/// The display as a request that a new lab with this network accepts. After a change of shape, each
/// list of symbols is cut or filled out to be what the screen shows.
pub fn fitted_request(display: &Display, network: &Network) -> DisplayRequest {
    let own = Display { notation: Some(Notation::Own), ..display.clone() };
    let naming = Naming::new(&own, network);
    let name = |quantity| match quantity {
        Quantity::Hub { layer, sum } => naming.hub(layer, sum).unwrap_or_default(),
        Quantity::Input { .. }
        | Quantity::Target { .. }
        | Quantity::Z { .. }
        | Quantity::A { .. }
        | Quantity::Error
        | Quantity::Parameter(_) => naming.symbol(quantity),
    };
    let fitted = |symbols: &Symbols| match symbols.check(network) {
        Ok(()) => symbols.clone(),
        Err(_) => symbols.renamed(network, &name),
    };
    DisplayRequest { symbols: display.symbols.as_ref().map(fitted), ..display.request() }
}
