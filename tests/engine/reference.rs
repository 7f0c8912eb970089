//! Agreement with automatic differentiation. `tests/reference/generate.py` writes the cases.

use backprop_lab::Value;

use crate::support::{flat, trainer};

fn numbers(layers: &Value) -> Vec<f64> {
    let of_layer = |layer: &Value| {
        let rows = layer["weights"].as_array().unwrap().iter().chain([&layer["biases"]]);
        rows.flat_map(|row| row.as_array().unwrap()).map(|x| x.as_f64().unwrap()).collect::<Vec<_>>()
    };
    layers.as_array().unwrap().iter().flat_map(of_layer).collect()
}

#[test]
fn every_case_agrees_within_1e_9() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../reference/cases.json")).unwrap();
    assert!(cases.len() >= 78);
    for case in cases {
        let mut trainer = trainer(case["config"].clone());
        let first = trainer.step().unwrap();
        trainer.run(case["updates"].as_u64().unwrap() as u32 - 1).unwrap();
        let got = [vec![first.cost], flat(&first.gradients), flat(&trainer.parameters())].concat();
        let cost = vec![case["first"]["cost"].as_f64().unwrap()];
        let expected = [cost, numbers(&case["first"]["gradients"]), numbers(&case["parameters"])].concat();
        assert_eq!(got.len(), expected.len(), "{}", case["name"]);
        for (got, expected) in got.iter().zip(expected) {
            assert!((got - expected).abs() < 1e-9, "{}: {got} should be {expected}", case["name"]);
        }
    }
}
