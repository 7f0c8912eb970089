//! The checker of students' code, on any network and any text. `tests/lab/code.test.js` has real programs.

use backprop_lab::tutor::code::code_exercise;
use backprop_lab::{Value, json};
use proptest::prelude::*;

use crate::support::{random_config, seeded, trainer};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_networks_own_gradients_are_right_and_their_negatives_are_not(seed: u32) {
        let lab = trainer(random_config(seed, 4, 6));
        let gradients = lab.clone().step().unwrap().gradients;
        let printed = |sign: f64| -> String {
            let signed = |row: &[f64]| Value::from_iter(row.iter().map(|value| sign * value));
            let layers = gradients.iter().zip(1..).map(|(layer, number)| {
                let weights = Value::from_iter((0..layer.weights.rows()).map(|row| signed(layer.weights.row(row))));
                format!("dW{number} = {weights}\ndb{number} = {}\n", signed(&layer.biases))
            });
            layers.collect()
        };
        prop_assert!(lab.check_gradients(&printed(1.0)).unwrap().correct);
        let negated = lab.check_gradients(&printed(-1.0)).unwrap();
        let is_zero = gradients.iter().all(|layer| layer.weights.values().iter().chain(&layer.biases).all(|&value| value == 0.0));
        prop_assert!(is_zero || json!(negated.bugs).as_array().unwrap().contains(&json!("sign")), "{negated:?}");
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text_is_checked_or_refused(
        text in r"(dW1|db1|dW2|b2|dW\[|W1\.grad|array\(|Size\(|Columns |1e999|1\.0e-03 \*|nan|-?0\.5|[0-9]|[-\[\]{}(),;:=.×\n ]){0,24}|\PC{0,30}",
    ) {
        let checked = trainer(json!({ "lesson": "textbook" })).check_gradients(&text);
        prop_assert!(!checked.is_ok_and(|report| report.correct));
    }
}

#[test]
fn the_starters_sums_have_both_signs_and_a_fair_size() {
    for (activation, seed) in
        ["tanh", "sigmoid", "relu"].into_iter().flat_map(|name| (0..10).map(move |seed| (name, seed)))
    {
        let choices = json!({ "shape": [2, 5, 5, 1], "activation": activation, "output": "linear", "loss": "cross-entropy", "l2": 0, "seed": seed });
        let config = json!(code_exercise(&choices).unwrap());
        assert_eq!(config["layers"][2]["activation"], "sigmoid");
        let rows = config["data"]["inputs"].as_array().unwrap();
        assert_eq!(rows.len(), 6);
        let first = &config["parameters"][0];
        for unit in 0..5 {
            let number = |value: &Value| value.as_f64().unwrap();
            let sum = |row: &Value| {
                (0..2).map(|i| number(&row[i]) * number(&first["weights"][unit][i])).sum::<f64>()
                    + number(&first["biases"][unit])
            };
            let sums: Vec<f64> = rows.iter().map(sum).collect();
            assert!(sums.iter().any(|&z| z > 0.0) && sums.iter().any(|&z| z < 0.0), "{sums:?}");
            assert!(sums.iter().all(|z| (0.05..4.0).contains(&z.abs())), "{sums:?}");
        }
    }
}
