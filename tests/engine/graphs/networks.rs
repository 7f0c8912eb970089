//! A network's update as a graph: the two are one algorithm.

use backprop_lab::explain::graph::{GraphNotes, of_network};
use backprop_lab::explain::is_small;
use backprop_lab::network::Parameter;
use backprop_lab::{Error, differentiate, json};
use proptest::prelude::*;

use super::report_in;
use crate::lab::Lab;
use crate::support::{assert_close, flat, random_config, seeded, trainer};

fn graph_of(lab: &Lab) -> GraphNotes {
    lab.on_screen(of_network).unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_graphs_gradients_are_the_engines(seed: u32, notation in prop::sample::select(vec!["scalar", "nielsen", "threshold", "matrix"])) {
        let mut lab = trainer(random_config(seed, 3, 4));
        prop_assume!(is_small(lab.now().network()));
        let _ = lab.configure(&json!({ "notation": notation }));
        let notes = graph_of(&lab);
        let result = differentiate(&notes.formula, &notes.values()).unwrap();
        let report = report_in(&lab, &notes);
        prop_assert!(report.network.is_some_and(|source| source.is_whole_update));
        prop_assert!(report.comparisons.iter().all(|figure| figure.agrees));

        // No two random parameters are alike, so each is found in the graph by its value, or as a threshold by minus that.
        let network = lab.now().network().clone();
        let update = lab.step().unwrap();
        assert_close(result.value, update.cost, 1e-12 * (1.0 + update.cost));
        for place in Parameter::all(&network).map(|parameter| parameter.index(&network)) {
            let value = flat(&update.before)[place];
            let input = notes.inputs.iter().find(|input| input.value.abs() == value.abs()).unwrap();
            let expected = flat(&update.gradients)[place] * (input.value / value);
            assert_close(result.gradients[&input.name], expected, 1e-12 * (1.0 + expected.abs()));
        }
    }
}

#[test]
fn the_textbook_is_written_in_its_own_symbols() {
    let lines = [
        "z1 = w11*x1 + w12*x2 + b1",
        "z2 = w21*x1 + w22*x2 + b2",
        "a1 = sigmoid(z1)",
        "a2 = sigmoid(z2)",
        "y = w1*a1 + w2*a2 + b3",
        "E = 0.5*(y - Y)^2",
    ];
    assert_eq!(graph_of(&trainer(json!({ "lesson": "textbook" }))).formula, lines.join("\n"));
}

#[test]
fn published_notations_and_large_batches_agree_too() {
    for (config, is_whole_update) in [
        (json!({ "lesson": "mazur" }), true),
        (json!({ "lesson": "negnevitsky" }), true),
        (json!({ "lesson": "han-kamber" }), true),
        (json!({ "lesson": "xor" }), true),
        (json!({ "lesson": "iris-softmax", "layers": [{ "units": 3, "activation": "softmax" }] }), false),
    ] {
        let lab = trainer(config);
        let report = report_in(&lab, &graph_of(&lab));
        assert_eq!(report.network.unwrap().is_whole_update, is_whole_update);
        assert_eq!(report.comparisons.len(), 1 + lab.now().network().parameter_count());
        assert!(report.comparisons.iter().all(|figure| figure.agrees));
    }
}

#[test]
fn the_log_of_a_saturated_output_is_named() {
    let lab = trainer(json!({
        "data": { "inputs": [[1]], "targets": [[0]] },
        "layers": [{ "units": 1, "activation": "sigmoid" }],
        "parameters": [{ "weights": [[40]], "biases": [0] }],
        "loss": "cross-entropy",
    }));
    let report = report_in(&lab, &graph_of(&lab));
    assert!(
        matches!(report.fault.unwrap().error, Error::Arithmetic { operation, .. } if operation == "ln(0)")
    );
    assert!(report.network.is_some() && report.backward.is_empty());
}

#[test]
fn an_input_that_is_made_of_a_point_is_named_for_what_it_is() {
    let layers = json!([{ "units": 1, "activation": "sigmoid" }]);
    let features = ["x1", "x1-squared", "x1-x2"];
    let lab = trainer(json!({ "lesson": "playground", "features": features, "layers": layers }));
    let formula = graph_of(&lab).formula;
    assert!(formula.contains("w2*square_x1 + w3*product_x1x2"), "{formula}");
}
