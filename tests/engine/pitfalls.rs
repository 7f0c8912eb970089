//! Faults reported in other tools, each of a kind that must not happen here.

use backprop_lab::data::{Column, Preparation, Scale, Source};
use backprop_lab::explain::health;
use backprop_lab::json;
use backprop_lab::math::Matrix;
use backprop_lab::train::Span;

use crate::lab::Lab;
use crate::support::{assert_close, bits, cost, finished, flat, layers, trainer};

/// One unit whose z is `z`, with a target of 0.
fn unit(activation: &str, loss: &str, z: f64) -> Lab {
    trainer(json!({
        "data": { "inputs": [[1]], "targets": [[0]] },
        "layers": layers(&[(1, activation)]),
        "parameters": [{ "weights": [[z]], "biases": [0] }],
        "loss": loss,
    }))
}

#[test]
fn cross_entropy_of_a_confident_mistake_is_its_logit() {
    let update = unit("sigmoid", "cross-entropy", 40.0).step().unwrap();
    assert_eq!((update.cost, flat(&update.gradients)), (40.0, vec![1.0, 1.0]));
}

#[test]
fn huge_sums_saturate_exactly() {
    for (activation, z, expected) in
        [("tanh", 1e3, 1.0), ("tanh", -1e3, -1.0), ("sigmoid", 1e3, 1.0), ("sigmoid", -1e3, 0.0)]
    {
        let mut trainer = unit(activation, "squared", z);
        assert_eq!(trainer.predict(&json!([[1]])).unwrap().values(), [expected]);
        assert_eq!(flat(&trainer.step().unwrap().gradients), [0.0, 0.0]);
    }
}

#[test]
fn softmax_of_huge_sums_has_a_finite_loss() {
    let mut trainer = trainer(json!({
        "data": { "inputs": [[1]], "targets": [[0, 1]] },
        "layers": layers(&[(2, "softmax")]),
        "parameters": [{ "weights": [[1000], [-1000]], "biases": [0, 0] }],
    }));
    let update = trainer.step().unwrap();
    assert_eq!((update.cost, flat(&update.gradients)), (2000.0, vec![1.0, -1.0, 1.0, -1.0]));
}

#[test]
fn the_error_goes_back_through_weights_that_are_not_yet_updated() {
    let layer = json!({ "weights": [[0.5]], "biases": [0] });
    let mut trainer = trainer(json!({
        "data": { "inputs": [[1]], "targets": [[1]] },
        "layers": layers(&[(1, "sigmoid"), (1, "sigmoid")]),
        "parameters": [layer, layer], "loss": "squared", "rate": 1, "trainBiases": false,
    }));
    assert_close(flat(&trainer.step().unwrap().after)[0], 0.512124, 5e-7);
}

#[test]
fn xor_from_zero_weights_never_moves() {
    assert_close(cost(&finished("xor", json!({ "init": { "constant": 0 } }))), std::f64::consts::LN_2, 1e-15);
}

#[test]
fn relu_has_slope_0_at_and_left_of_its_kink_and_is_then_dead() {
    for (z, dead) in [(-1.0, true), (0.0, true), (1.0, false)] {
        let mut trainer = unit("relu", "squared", z);
        trainer.set_number("target 0", 5.0);
        assert_eq!(health(trainer.now())[0].units[0].dead, dead);
        assert_eq!(flat(&trainer.step().unwrap().gradients)[0] == 0.0, dead);
    }
}

#[test]
fn the_first_maxout_piece_wins_a_tie() {
    let mut trainer = trainer(json!({
        "data": { "inputs": [[2]], "targets": [[0]] },
        "layers": layers(&[(1, "maxout")]),
        "parameters": [{ "weights": [[0.5], [0.5]], "biases": [0, 0] }],
    }));
    assert_eq!(flat(&trainer.step().unwrap().gradients), [2.0, 0.0, 1.0, 0.0]);
}

#[test]
fn a_column_that_never_changes_scales_to_0() {
    let inputs = Matrix::from_values(1, vec![0.1; 7]);
    let source = Source { columns: vec![Column::default()], inputs: inputs.clone(), ..Source::default() };
    for scale in [Scale::Standard, Scale::Range] {
        assert_eq!(
            Preparation::fit(&source, inputs.view(), scale, &[]).apply(inputs.view()).values(),
            [0.0; 7]
        );
    }
}

#[test]
fn a_run_that_overflows_stops_at_its_last_finite_state() {
    for lesson in ["textbook", "iris"] {
        let mut trainer = trainer(json!({ "lesson": lesson, "rate": 0.3, "l2": 10 }));
        trainer.run(100_000).unwrap();
        let (stopped, state) = (trainer.status(), bits(&trainer));
        assert!(stopped.diverged.is_some() && stopped.step < 1000);
        assert!(cost(&trainer).is_finite() && cost(&trainer) > 1e300);
        assert_eq!(trainer.step().unwrap().step, stopped.step);
        trainer.seek(stopped.step - 1).unwrap();
        assert_eq!(trainer.status().diverged, None);
        trainer.reset().unwrap();
        trainer.seek(5000).unwrap();
        assert_eq!((trainer.status(), bits(&trainer)), (stopped, state));
    }
}

#[test]
fn reset_then_ten_steps_gives_the_same_bits() {
    let mut trainer = trainer(json!({ "lesson": "batches", "batch": 7, "optimizer": "adam" }));
    trainer.run(10).unwrap();
    let first = bits(&trainer);
    trainer.reset().unwrap();
    trainer.run(10).unwrap();
    assert_eq!(bits(&trainer), first);
}

#[test]
fn a_display_option_leaves_the_history_alone() {
    let mut trainer = trainer(json!({ "lesson": "textbook" }));
    trainer.run(10).unwrap();
    trainer.seek(4).unwrap();
    let before = (trainer.costs(), bits(&trainer));
    trainer.configure(&json!({ "notation": "threshold", "digits": 9, "log": true })).unwrap();
    assert_eq!((trainer.span(), (trainer.costs(), bits(&trainer))), (Span { first: 0, last: 10 }, before));
}
