//! Generated data, its inputs, and the pictures of the plane.

use backprop_lab::explain::{Baseline, export, surface, unit_maps};
use backprop_lab::json;

use crate::support::{assert_close, bits, finished, layers, trainer};

#[test]
fn the_default_network_learns_every_shape_but_the_spiral() {
    for shape in ["circle", "xor", "blobs", "three-classes", "plane", "hills"] {
        let results = finished("playground", json!({ "data": { "shape": shape } })).results();
        match results.baseline {
            Baseline::Regression { miss, miss_of_mean } => assert!(miss < 0.35 * miss_of_mean, "{shape}"),
            Baseline::Classification { .. } => {
                assert!(results.test.unwrap().correct.unwrap() >= 86, "{shape}")
            }
        }
    }
    assert!(
        finished("playground", json!({ "data": { "shape": "spiral" } }))
            .evaluate()
            .test
            .unwrap()
            .correct
            .unwrap()
            < 86
    );
}

#[test]
fn the_preset_solves_the_spiral_to_95_percent_within_1500_updates() {
    let mut trainer = trainer(json!({ "lesson": "spiral" }));
    trainer.run(1500).unwrap();
    let test = trainer.evaluate().test.unwrap();
    assert!(test.correct.unwrap() as f64 >= 0.95 * test.rows as f64);
}

#[test]
fn the_optional_inputs_are_what_their_names_say() {
    let features = ["x1", "x2", "x1-squared", "x2-squared", "x1-x2", "sin-x1", "sin-x2"];
    let trainer = trainer(
        json!({ "lesson": "playground", "features": features, "data": { "shape": "xor", "added": [[2, -3, 1]] } }),
    );
    let inputs = &trainer.now().setup.data.train.inputs;
    let expected = [2.0, -3.0, 4.0, 9.0, -6.0, 2f64.sin(), (-3f64).sin()];
    inputs
        .row(inputs.rows() - 1)
        .iter()
        .zip(expected)
        .for_each(|(&got, expected)| assert_close(got, expected, 1e-15));
}

#[test]
fn adding_and_removing_points_moves_no_other_between_training_and_test() {
    let test_numbers = |data| {
        let lab = trainer(json!({ "lesson": "playground", "data": data }));
        export(lab.now(), lab.history()).test.unwrap().numbers
    };
    let before = test_numbers(json!({ "shape": "circle" }));
    assert_eq!(
        test_numbers(json!({ "shape": "circle", "added": [[0, 0, 0]], "removed": [before[0]] })),
        before[1..]
    );
}

#[test]
fn the_surface_and_the_unit_maps_have_x1_across_and_x2_upward() {
    let parameters =
        json!([{ "weights": [[9, 0], [0, 9]], "biases": [0, 0] }, { "weights": [[0, 50]], "biases": [0] }]);
    let trainer = trainer(
        json!({ "lesson": "playground", "layers": layers(&[(2, "tanh"), (1, "sigmoid")]), "parameters": parameters }),
    );
    assert_eq!(surface(trainer.now(), 2), [1.0, 1.0, 1.0, 1.0, 0.0, 1.0, 0.0, 1.0]);
    assert_eq!(unit_maps(trainer.now(), 2), [-1.0, 1.0, -1.0, 1.0, 1.0, 1.0, -1.0, -1.0]);
}

#[test]
fn an_update_spread_over_frames_gives_the_same_bits() {
    let config =
        json!({ "lesson": "playground", "data": { "shape": "circle", "points": 3000 }, "batch": "all" });
    let (mut whole, mut spread, mut slices) = (trainer(config.clone()), trainer(config), 0);
    whole.run(2).unwrap();
    for _ in 0..2 {
        while spread.work_ahead(10_000.0) < 1.0 {
            slices += 1;
        }
        spread.run(1).unwrap();
    }
    assert!(slices > 10);
    assert_eq!((bits(&spread), spread.save().unwrap()), (bits(&whole), whole.save().unwrap()));
}
