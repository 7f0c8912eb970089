//! The symbols that numbers are given.

use std::collections::HashSet;

use backprop_lab::document::{Config, least_config};
use backprop_lab::json;
use backprop_lab::network::Quantity;

use crate::lab::{Lab, joined};
use crate::support::{layers, trainer};

fn symbol(lab: &Lab, quantity: &str) -> String {
    lab.on_screen(|trace| trace.term(Quantity::parse(quantity).unwrap()).symbol)
}

/// Of every number in the diagram.
fn symbols(lab: &Lab) -> Vec<String> {
    let network = lab.report().network.unwrap();
    let layers = network.layers.into_iter();
    let lists = layers.flat_map(|layer| [layer.z, layer.a, layer.biases].into_iter().chain(layer.weights));
    lists.chain([network.inputs, network.targets]).flatten().map(|term| term.symbol).collect()
}

#[test]
fn nielsen_counts_the_inputs_as_the_first_layer() {
    let deep = layers(&[(3, "tanh"), (2, "tanh"), (1, "sigmoid")]);
    let lab = trainer(json!({ "lesson": "textbook", "layers": deep, "notation": "nielsen" }));
    let quantities = ["weight 1 1 2", "bias 0 2", "z 2 0", "a 1 0", "hub 0 1", "error"];
    assert_eq!(quantities.map(|of| symbol(&lab, of)), ["w_23^3", "b_3^2", "z_1^4", "a_1^3", "δ_2^2", "C"]);
    assert_eq!(symbol(&trainer(json!({ "lesson": "xor", "notation": "nielsen" })), "error"), "C_x");
}

#[test]
fn own_symbols_stay_with_their_numbers_when_the_shape_changes() {
    let mut lab = trainer(json!({ "lesson": "han-kamber" }));
    lab.configure(&json!({ "layers": layers(&[(3, "sigmoid"), (2, "sigmoid"), (1, "sigmoid")]) })).unwrap();
    let quantities = ["weight 0 1 2", "a 0 0", "a 2 0", "hub 2 0", "a 0 2", "a 1 0"];
    assert_eq!(quantities.map(|of| symbol(&lab, of)), ["w_35", "O_4", "O_6", "Err_6", "a_3^(1)", "a_1^(2)"]);
}

#[test]
fn after_a_change_of_shape_no_symbol_names_two_numbers_and_the_configuration_opens() {
    for lesson in ["mazur", "han-kamber", "negnevitsky"] {
        for hidden in [&[][..], &[1], &[3], &[5], &[2, 2]] {
            let mut lab = trainer(json!({ "lesson": lesson }));
            let outputs = lab.now().network().output().units;
            let specs: Vec<_> = hidden.iter().chain([&outputs]).map(|&units| (units, "sigmoid")).collect();
            lab.configure(&json!({ "layers": layers(&specs), "chosen": "weight 0 0 0" })).unwrap();
            let shown = symbols(&lab);
            assert_eq!(shown.iter().collect::<HashSet<_>>().len(), shown.len(), "{shown:?}");
            for config in [Config::of(&lab, &lab.notes), least_config(&lab, &lab.notes)] {
                assert_eq!(symbols(&trainer(joined(config))), shown);
            }
        }
    }
}
