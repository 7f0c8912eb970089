//! What the page needs to know of each activation, loss and optimizer. Its menus come from here.

use serde::Serialize;

use crate::network::activation::Menu;
use crate::network::{Activation, Bias, Loss, Optimizer, Reduction};

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Catalogue {
    pub activations: Vec<ActivationEntry>,
    pub losses: &'static [Loss],
    pub reductions: &'static [Reduction],
    pub biases: &'static [Bias],
    pub optimizers: &'static [Optimizer],
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct ActivationEntry {
    pub name: Activation,
    pub menus: &'static [Menu],
    /// How many weighted sums one unit has.
    pub pieces: usize,
    pub mixes_units: bool,
    pub is_bounded: bool,
    pub can_die: bool,
    /// The losses that suit it as an output.
    pub losses: Vec<Loss>,
    pub sklearn: Option<&'static str>,
}

pub fn catalogue() -> Catalogue {
    let entry = |&name: &Activation| {
        let definition = name.definition();
        ActivationEntry {
            name,
            menus: definition.menus,
            pieces: name.pieces(),
            mixes_units: name.mixes_units(),
            is_bounded: definition.bounds.is_some(),
            can_die: definition.can_die,
            losses: Loss::ALL.iter().copied().filter(|loss| loss.on(name).is_some()).collect(),
            sklearn: definition.python.sklearn,
        }
    };
    Catalogue {
        activations: Activation::ALL.iter().map(entry).collect(),
        losses: Loss::ALL,
        reductions: Reduction::ALL,
        biases: Bias::ALL,
        optimizers: Optimizer::ALL,
    }
}
