//! What the chapter's figures are there to show. Claims about what usually happens are tried on many seeds.

use backprop_lab::json;

use crate::lab::Lab;
use crate::support::{after, assert_close, cost, finished, flat, layers, sigmoid, test_cost, trainer};

fn right(lab: &Lab) -> usize {
    let scores = lab.evaluate();
    scores.test.unwrap_or(scores.train).correct.unwrap()
}

#[test]
fn each_step_multiplies_one_weights_distance_by_one_less_four_times_the_rate() {
    for rate in [0.1_f64, 0.25, 0.4, 0.5, 0.6] {
        let weight = flat(&after(3, json!({ "lesson": "one-weight", "rate": rate })).parameters())[0];
        assert_close(weight, 1.5 - (1.0 - 4.0 * rate).powi(3), 1e-12);
    }
}

#[test]
fn the_landscape_leads_to_the_least_squares_line_unless_the_rate_is_too_low_or_too_high() {
    let ended = |changes| cost(&finished("landscape", changes));
    // Σx = 7, Σx² = 14, ΣY = 10.7 and ΣxY = 18.4, over six points.
    let slope = (6.0 * 18.4 - 7.0 * 10.7) / (6.0 * 14.0 - 49.0);
    let line = flat(&finished("landscape", json!({ "rate": 0.6 })).parameters());
    assert_close(line[0], slope, 1e-6);
    assert_close(line[1], (10.7 - 7.0 * slope) / 6.0, 1e-6);
    assert!(ended(json!({})) < 0.016 && ended(json!({ "rate": 0.65 })) < 0.02);
    assert!(ended(json!({ "rate": 0.02 })) > 0.19 && ended(json!({ "rate": 0.7 })) > 1e6);
    assert!(ended(json!({ "rate": 0.02, "optimizer": "momentum" })) < 0.016);
    assert!(ended(json!({ "optimizer": "adam" })) < 0.017);
}

#[test]
fn the_neuron_the_chain_and_the_fork_have_the_derivatives_of_the_chain_rule() {
    let first = |lesson: &str| flat(&trainer(json!({ "lesson": lesson })).step().unwrap().gradients);
    let y = sigmoid(1.0);
    assert_close(first("neuron")[0], y * y * (1.0 - y) * 1.5, 1e-12);

    let a = sigmoid(1.2);
    let into_a = a * (1.0 - a) * 1.5;
    let second = sigmoid(-1.2 * a);
    let chain = first("chain");
    assert_close(chain[0], (0.9 * second - 1.0) * 0.9 * second * (1.0 - second) * -1.2 * into_a, 1e-12);
    assert!(chain[0].abs() < chain[1].abs() && chain[1].abs() < chain[2].abs());

    let paths = trainer(json!({ "lesson": "fork" })).report().chosen.chain.paths;
    assert_eq!(paths.len(), 2);
    assert_close(paths[0].product, (0.6 * a - 1.0) * 0.6 * into_a, 1e-12);
    assert_close(paths[1].product, 0.4 * a * 0.4 * into_a, 1e-12);
}

#[test]
fn more_units_fit_the_curve_better_from_any_start() {
    for seed in 1..=12 {
        let [one, two, four] = [1, 2, 4].map(|units| {
            cost(&finished(
                "curve",
                json!({ "seed": seed, "layers": layers(&[(units, "tanh"), (1, "linear")]) }),
            ))
        });
        assert!(one > 0.06 && (0.005..0.007).contains(&two) && four < 0.003, "seed {seed}");
    }
}

#[test]
fn the_test_cost_rises_as_the_noise_is_learned_and_a_penalty_prevents_it() {
    for seed in 1..=12 {
        let early = after(100, json!({ "lesson": "overfitting", "seed": seed }));
        let late = finished("overfitting", json!({ "seed": seed }));
        let penalised = finished("overfitting", json!({ "seed": seed, "l2": 0.01 }));
        assert!(
            cost(&late) < 0.5 * cost(&early) && test_cost(&late) > 1.5 * test_cost(&early),
            "seed {seed}"
        );
        assert!(test_cost(&penalised) < 0.8 * test_cost(&late), "seed {seed}");
    }
}

#[test]
fn a_hidden_layer_that_bends_parts_the_parabolas_and_a_linear_one_cannot() {
    assert_eq!(right(&after(70, json!({ "lesson": "hidden-space" }))), 22);
    let solved = |activation: &str| {
        let layers = layers(&[(2, activation), (1, "sigmoid")]);
        let config = |seed| json!({ "seed": seed, "init": "scaled", "layers": layers, "epochs": 1000 });
        (1..=20).filter(|&seed| right(&finished("hidden-space", config(seed))) == 22).count()
    };
    assert!(solved("tanh") >= 18 && solved("linear") == 0);
}
