//! A change of shape keeps the parameters that still fit.

use backprop_lab::{Value, json};

use crate::lab::Lab;
use crate::support::{bits, flat, layers, trainer};

const TEXTBOOK: [f64; 9] = [0.3, -0.4, -0.5, 0.8, 0.1, -0.4, 0.7, -0.6, 0.2];

fn reshaped(changes: &[Value]) -> Lab {
    let mut lab = trainer(json!({ "lesson": "textbook" }));
    changes.iter().for_each(|change| lab.configure(change).unwrap());
    lab
}

fn with_hidden(hidden: &[(usize, &str)]) -> Value {
    json!({ "layers": layers(&[hidden, &[(1, "linear")]].concat()) })
}

#[test]
fn a_new_unit_leaves_the_others_as_they_were() {
    let parameters = reshaped(&[with_hidden(&[(3, "sigmoid")])]).parameters();
    assert_eq!(parameters[0].weights.values()[..4], TEXTBOOK[..4]);
    assert_eq!(parameters[0].biases, [0.1, -0.4, 0.0]);
    assert_eq!(parameters[1].weights.values()[..2], [0.7, -0.6]);
    assert_eq!(parameters[1].biases, [0.2]);
    assert!(parameters[0].weights.row(2).iter().all(|&weight| weight != 0.0));
}

#[test]
fn a_new_layer_repeats_no_weight() {
    let mut lab = trainer(json!({ "lesson": "network" }));
    lab.configure(&json!({ "layers": layers(&[(2, "sigmoid"), (2, "sigmoid"), (2, "linear")]) })).unwrap();
    let parameters = lab.parameters();
    assert!(
        parameters[1].weights.values().iter().all(|weight| !parameters[2].weights.values().contains(weight))
    );
}

#[test]
fn a_new_input_leaves_each_weight_with_its_own_input() {
    let wider = json!({ "data": { "inputs": [[1.5, 0.4, 2]], "targets": [[1]] } });
    let parameters = reshaped(&[wider]).parameters();
    assert_eq!(parameters[0].weights.row(0)[..2], [0.3, -0.4]);
    assert_eq!(parameters[0].weights.row(1)[..2], [-0.5, 0.8]);
    assert_eq!(flat(&parameters[1..]), TEXTBOOK[6..]);
}

#[test]
fn there_and_back_gives_the_first_weights() {
    let detours = [
        with_hidden(&[(2, "maxout")]),
        with_hidden(&[(5, "tanh")]),
        with_hidden(&[(2, "sigmoid"), (3, "relu")]),
        with_hidden(&[(4, "relu"), (2, "sigmoid")]),
        json!({ "seed": 9 }),
    ];
    for detour in detours {
        let lab = reshaped(&[detour.clone(), with_hidden(&[(2, "sigmoid")])]);
        assert_eq!(flat(&lab.parameters()), TEXTBOOK, "{detour}");
    }
}

#[test]
fn what_was_learned_carries_through_a_change_of_shape() {
    let mut lab = trainer(json!({ "lesson": "iris", "optimizer": "adam", "rate": 0.01 }));
    lab.run(20).unwrap();
    let learned = lab.parameters();
    lab.configure(&json!({ "layers": layers(&[(12, "tanh"), (1, "sigmoid")]) })).unwrap();
    assert_eq!(lab.parameters()[0].weights.values()[..40], *learned[0].weights.values());
}

#[test]
fn a_drawn_start_still_follows_the_seed_and_its_configuration_gives_it_again() {
    let wider = layers(&[(3, "sigmoid"), (1, "sigmoid")]);
    let mut lab = trainer(json!({ "lesson": "xor" }));
    let drawn = lab.parameters();
    lab.configure(&json!({ "layers": wider })).unwrap();
    lab.configure(&json!({ "rate": 1 })).unwrap();
    assert_eq!(lab.parameters()[1].weights.values()[..2], *drawn[1].weights.values());
    assert_eq!(bits(&trainer(serde_json::to_value(lab.config()).unwrap())), bits(&lab));

    lab.configure(&json!({ "seed": 5 })).unwrap();
    assert_eq!(bits(&lab), bits(&trainer(json!({ "lesson": "xor", "layers": wider, "seed": 5 }))));
}
