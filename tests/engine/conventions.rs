//! Other books' conventions. `reference.rs` has their arithmetic; here they are edited, saved and opened.

use backprop_lab::explain::TimeAxis;
use backprop_lab::network::{Bias, Reduction};
use backprop_lab::{Value, json};

use crate::lab::Lab;
use crate::support::{assert_close, bits, cost, trainer};

fn sigmoids(outputs: usize, bias: &str) -> Value {
    json!([2, outputs].map(|units| json!({ "units": units, "activation": "sigmoid", "bias": bias })))
}

fn biases(lab: &Lab) -> Vec<Vec<f64>> {
    lab.parameters().into_iter().map(|layer| layer.biases).collect()
}

#[test]
fn mazur_has_one_b1_and_one_b2() {
    let mut mazur = trainer(json!({ "lesson": "mazur" }));
    let lines = mazur.report().parameters;
    let of_biases: Vec<_> = lines.iter().filter(|line| line.parameter.input.is_none()).collect();
    assert_eq!(of_biases.iter().map(|line| &line.before.symbol).collect::<Vec<_>>(), ["b_2", "b_1"]);
    // His two output deltas are 0.138498562 and −0.038098236.
    assert_close(of_biases[0].derivative.left.value, 0.100400326, 1e-8);
    mazur.set_number("bias 0 0", 0.5);
    assert_eq!(biases(&mazur), [[0.5], [0.6]]);
}

#[test]
fn a_change_of_bias_keeps_the_weights_and_what_it_can_of_the_biases() {
    let mut mazur = trainer(json!({ "lesson": "mazur" }));
    let start = cost(&mazur);
    mazur.configure(&json!({ "layers": sigmoids(2, "own") })).unwrap();
    assert_eq!(biases(&mazur), [[0.35, 0.35], [0.6, 0.6]]);
    assert_eq!(cost(&mazur), start);
    assert_eq!(bits(&trainer(json!({ "lesson": "mazur", "layers": sigmoids(2, "own") }))), bits(&mazur));
    mazur.configure(&json!({ "layers": sigmoids(2, "none") })).unwrap();
    assert_eq!(mazur.now().parameters(), [0.15, 0.2, 0.25, 0.3, 0.4, 0.45, 0.5, 0.55]);
}

#[test]
fn biases_that_a_layer_does_not_have_are_refused() {
    let parameters = serde_json::to_value(trainer(json!({ "lesson": "textbook" })).parameters()).unwrap();
    for bias in ["shared", "none"] {
        let with = |key: &str, value: &Value| {
            Lab::new(&json!({ "lesson": "textbook", "layers": sigmoids(1, bias), key: value }))
        };
        assert!(with("parameters", &parameters).is_err());
        assert!(with("chosen", &json!("bias 0 1")).is_err());
    }
}

#[test]
fn every_convention_is_saved_and_carries_on_bit_for_bit() {
    let mut lab = trainer(json!({
        "lesson": "xor", "layers": sigmoids(1, "shared"), "loss": "mean-squared", "reduction": "sum",
        "optimizer": "momentum", "momentum": 0.5, "rate": 0.1,
    }));
    lab.run(5).unwrap();
    lab.configure(&json!({ "layers": sigmoids(1, "none"), "momentum": 0.7 })).unwrap();
    lab.run(5).unwrap();
    let mut opened = Lab::load(&lab.save().unwrap()).unwrap();
    assert_eq!(opened.now().setup.settings, lab.now().setup.settings);
    for step in [20, 3] {
        lab.seek(step).unwrap();
        opened.seek(step).unwrap();
        assert_eq!(bits(&opened), bits(&lab));
    }
}

#[test]
fn a_state_from_before_the_conventions_opens_with_the_ones_it_had() {
    let lab = trainer(json!({ "lesson": "mazur", "layers": sigmoids(2, "own") }));
    let mut state: Value = serde_json::from_str(&lab.save().unwrap()).unwrap();
    let settings = &lab.now().setup.settings;
    state["notes"]["kept"] =
        json!([{ "settings": settings, "lastEdit": 0, "batchesPerEpoch": 1, "byUpdate": [], "byEpoch": [] }]);
    for place in ["/run/edits/0/settings", "/notes/kept/0/settings"] {
        let keys = state.pointer_mut(place).unwrap().as_object_mut().unwrap();
        keys.retain(|key, _| key != "momentum" && key != "reduction");
        assert!(keys["layers"][0].get("bias").is_none());
    }
    let opened = Lab::load(&state.to_string()).unwrap();
    for settings in [&opened.now().setup.settings, &opened.notes.kept[0].settings] {
        assert_eq!(settings.reduction, Reduction::Mean);
        assert_eq!(settings.momentum, 0.9);
        assert_eq!(settings.layers[0].bias, Bias::Own);
    }
}

#[test]
fn summed_rows_cost_the_same_for_an_epoch_whatever_the_batch() {
    let still = |keys: Value| {
        let mut lab = trainer(json!({ "lesson": "xor", "rate": 0, "l2": 0.1 }));
        lab.configure(&keys).unwrap();
        lab.run(12).unwrap();
        lab
    };
    let unpenalised = cost(&still(json!({ "l2": 0 })));
    let penalty = cost(&still(json!({}))) - unpenalised;
    for batch in [1, 3, 4] {
        // The history keeps five digits.
        for [_, cost] in still(json!({ "reduction": "sum", "batch": batch })).curve(TimeAxis::Epochs).past {
            assert_close(cost, 4.0 * unpenalised + penalty, 1e-3);
        }
    }
}
