//! The published figures, and what each lesson is set up to show.

use backprop_lab::explain::health;
use backprop_lab::explain::{Baseline, UpdateReport};
use backprop_lab::json;

use crate::lab::Lab;
use crate::support::{assert_close, cost, finished, flat, layers, lesson, test_correct, trainer};

fn first_report(name: &str, changes: backprop_lab::Value) -> UpdateReport {
    let mut trainer = lesson(name);
    trainer.configure(&changes).unwrap();
    trainer.report()
}

fn training_accuracy(trainer: &Lab) -> f64 {
    let score = trainer.evaluate().train;
    score.correct.unwrap() as f64 / score.rows as f64
}

fn paths(report: &UpdateReport) -> usize {
    report.chosen.chain.paths.len()
}

#[test]
fn textbook_has_three_hubs_and_nine_derivatives_and_two_vanish_with_x2() {
    let mut trainer = lesson("textbook");
    assert_eq!((trainer.report().hubs.len(), trainer.report().parameters.len()), (3, 9));
    trainer.set_number("input 1", 0.0);
    assert_eq!(flat(&trainer.step().unwrap().gradients).iter().filter(|&&g| g == 0.0).count(), 2);
}

#[test]
fn xor_converges_but_some_starts_stall() {
    let solved = |seed| cost(&finished("xor", json!({ "seed": seed }))) < 0.01;
    assert_eq!(training_accuracy(&finished("xor", json!({}))), 1.0);
    assert!((1..20).any(solved) && !(1..20).all(solved));
}

#[test]
fn iris_gets_58_or_59_of_60_from_any_seed_and_stays_above_its_floor() {
    for seed in 1..=20 {
        let trainer = finished("iris", json!({ "seed": seed }));
        assert!([58, 59].contains(&test_correct(&trainer)), "seed {seed}");
        assert_close(cost(&trainer), 0.27, 0.005);
        assert_eq!(
            (trainer.status().step, trainer.evaluate().train.rows, trainer.history().listed.len()),
            (10_000, 90, 11)
        );
        assert_close(trainer.results().floor, std::f64::consts::LN_2 / 3.0, 1e-12);
    }
}

#[test]
fn iris_predicts_from_centimetres() {
    let outputs =
        finished("iris", json!({})).predict(&json!([[5.0, 3.4, 1.5, 0.2], [6.5, 3.0, 5.8, 2.2]])).unwrap();
    assert!(outputs.values()[0] < 0.2 && outputs.values()[1] > 0.8);
}

#[test]
fn iris_softmax_needs_300_updates_and_sums_three_paths() {
    let trainer = finished("iris-softmax", json!({}));
    assert!(trainer.status().step == 300 && test_correct(&trainer) >= 57);
    assert_eq!(paths(&trainer.report()), 3);
}

#[test]
fn a_layer_doubles_the_paths() {
    let deeper = json!({ "layers": layers(&[(2, "sigmoid"), (2, "sigmoid"), (2, "linear")]) });
    assert_eq!([json!({}), deeper].map(|changes| paths(&first_report("network", changes))), [2, 4]);
}

#[test]
fn notations_change_signs_and_never_the_cost() {
    let [scalar, matrix, threshold] =
        ["scalar", "matrix", "threshold"].map(|name| first_report("notations", json!({ "notation": name })));
    assert!(scalar.cost == matrix.cost && scalar.cost == threshold.cost);
    for (delta, g) in scalar.hubs.iter().zip(&threshold.hubs) {
        assert_eq!(delta.left.value, -g.left.value);
    }
}

#[test]
fn horse_colic_is_saturated_chaotic_and_typically_near_the_published_figure() {
    let mut accuracies: Vec<f64> =
        (1..=31).map(|seed| training_accuracy(&finished("horse-colic", json!({ "seed": seed })))).collect();
    accuracies.sort_by(f64::total_cmp);
    assert!((0.72..=0.80).contains(&accuracies[15]), "{accuracies:?}");
    assert!(accuracies[27] - accuracies[3] > 0.05);
    assert!(
        (1..8).contains(&accuracies.iter().filter(|&&accuracy| accuracy <= 178.0 / 299.0).count()),
        "{accuracies:?}"
    );

    let own = finished("horse-colic", json!({}));
    assert!(own.status().step == 448_500 && (0.72..=0.80).contains(&training_accuracy(&own)));
    assert!(health(own.now())[0].saturated > 0.95);
    assert_eq!(
        (own.dataset().rows, own.dataset().inputs.len(), own.results().baseline),
        (299, 21, Baseline::Classification { class: 1, correct: 178 })
    );
}

#[test]
fn horse_colic_scaled_is_unsaturated_and_scores_about_69_percent_on_held_out_rows() {
    let trainer = finished("horse-colic-scaled", json!({}));
    let test = trainer.evaluate().test.unwrap();
    assert_close(test.rows as f64 / 299.0, 0.3, 0.005);
    assert_close(test_correct(&trainer) as f64 / test.rows as f64, 0.69, 0.03);
    assert!(health(trainer.now())[0].saturated < 0.05);
    let two = finished("horse-colic-scaled", json!({ "layers": layers(&[(21, "sigmoid"), (2, "sigmoid")]) }));
    assert!(test_correct(&two).abs_diff(test_correct(&trainer)) <= 5);
}

#[test]
fn no_gradient_passes_a_step_but_the_output_trains() {
    let (start, end) = (lesson("activations").parameters(), finished("activations", json!({})));
    assert!(start[0] == end.parameters()[0] && start[1] != end.parameters()[1]);
    assert!(health(end.now())[0].gradient == 0.0 && training_accuracy(&end) < 1.0);
    assert_eq!(
        training_accuracy(&finished(
            "activations",
            json!({ "layers": layers(&[(4, "tanh"), (1, "sigmoid")]) })
        )),
        1.0
    );
}

#[test]
fn gradients_fade_through_six_sigmoids_and_not_through_tanh() {
    let health = health(lesson("vanishing").now());
    assert!(health.len() == 7 && health[0].gradient * 100.0 < health[6].gradient);
    assert!(cost(&finished("vanishing", json!({}))) > 1.09);
    let tanh = layers(&[[(4, "tanh"); 6].as_slice(), &[(3, "softmax")]].concat());
    assert!(test_correct(&finished("vanishing", json!({ "layers": tanh }))) >= 55);
}

#[test]
fn large_steps_kill_relus_for_good() {
    let dead = |trainer: &Lab| health(trainer.now())[0].units.iter().filter(|unit| unit.dead).count();
    let mut stepped = lesson("dead-relu");
    let at_start = dead(&stepped);
    stepped.run(3).unwrap();
    assert!(at_start <= 1 && dead(&stepped) == 8 && dead(&finished("dead-relu", json!({}))) == 8);
    let gentle = finished("dead-relu", json!({ "rate": 0.05 }));
    assert!(dead(&gentle) == at_start && test_correct(&gentle) >= 57);
}

#[test]
fn cross_entropy_recovers_from_a_confident_mistake_sooner() {
    let output = |loss: &str, updates| {
        let mut trainer = trainer(json!({ "lesson": "losses", "loss": loss }));
        trainer.run(updates).unwrap();
        trainer.predict(&json!([[1]])).unwrap().values()[0]
    };
    assert_close(output("squared", 0), 0.98, 0.005);
    assert!(output("squared", 100) > 0.9 && output("cross-entropy", 100) < 0.1);
}

#[test]
fn smaller_batches_get_further_in_the_same_epochs() {
    let runs =
        [json!("all"), json!(10), json!(1)].map(|batch| finished("batches", json!({ "batch": batch })));
    assert_eq!(runs.each_ref().map(|run| run.status().step), [30, 270, 2700]);
    assert!(cost(&runs[0]) > cost(&runs[1]) && cost(&runs[1]) > cost(&runs[2]));
}

#[test]
fn a_small_rate_crawls_and_a_large_one_makes_the_cost_grow() {
    let [small, right, large] =
        [0.01, 0.1, 2.0].map(|rate| cost(&finished("rates", json!({ "rate": rate }))));
    assert!(right < 1e-4 && small > 0.05 && large > cost(&lesson("rates")));
}

#[test]
fn equal_units_stay_equal_and_random_ones_solve_xor() {
    let equal = finished("symmetry", json!({}));
    let hidden = &equal.parameters()[0].weights;
    assert!(
        hidden.row(0) == hidden.row(1) && hidden.row(1) == hidden.row(2) && training_accuracy(&equal) < 1.0
    );
    assert_eq!(training_accuracy(&finished("symmetry", json!({ "init": "scaled" }))), 1.0);
}

#[track_caller]
fn assert_all_close(got: &[f64], published: &[f64], tolerance: f64) {
    assert_eq!(got.len(), published.len());
    got.iter().zip(published).for_each(|(&got, &published)| assert_close(got, published, tolerance));
}

fn outputs(trainer: &Lab) -> Vec<f64> {
    trainer.report().network.unwrap().layers.iter().flat_map(|layer| &layer.a).map(|a| a.value).collect()
}

#[test]
fn mazurs_figures_agree_but_for_his_last() {
    let mut trainer = lesson("mazur");
    let update = trainer.step().unwrap();
    assert_all_close(
        &[update.cost, flat(&update.gradients)[5], flat(&update.gradients)[0]],
        &[0.298371109, 0.082167041, 0.000438568],
        1e-9,
    );
    let published = [
        0.149780716,
        0.19956143,
        0.24975114,
        0.29950229,
        0.35,
        0.35891648,
        0.408666186,
        0.511301270,
        0.561370121,
        0.6,
    ];
    assert_all_close(&flat(&update.after), &published, 5e-9);
    assert_close(cost(&trainer), 0.291027774, 1e-9);
    let differing: Vec<String> = trainer
        .comparisons()
        .into_iter()
        .filter(|figure| !figure.agrees)
        .map(|figure| figure.published)
        .collect();
    assert_eq!(differing, ["0.291027924"]);
    assert_eq!(paths(&first_report("mazur", json!({ "chosen": "weight 0 0 0" }))), 2);
}

#[test]
fn mazurs_last_figure_comes_from_weights_that_were_already_updated() {
    let mut trainer = lesson("mazur");
    let report = trainer.report().network.unwrap();
    let mut update = trainer.step().unwrap();
    for (unit, a) in report.layers[0].a.iter().enumerate() {
        let passed: f64 =
            (0..2).map(|k| report.layers[1].hubs[k].value * update.after[1].weights.row(k)[unit]).sum();
        for (input, x) in [0.05, 0.1].into_iter().enumerate() {
            update.after[0].weights.row_mut(unit)[input] =
                update.before[0].weights.row(unit)[input] - 0.5 * passed * a.value * (1.0 - a.value) * x;
        }
    }
    trainer.set_parameters(&serde_json::to_value(update.after).unwrap()).unwrap();
    assert_close(cost(&trainer), 0.291027924, 1e-9);
}

#[test]
fn han_and_kambers_figures_agree() {
    let mut trainer = lesson("han-kamber");
    assert_all_close(&outputs(&trainer), &[0.332, 0.525, 0.474], 5e-4);
    let after = flat(&trainer.step().unwrap().after);
    assert_all_close(
        &after,
        &[0.192, 0.4, -0.508, -0.306, 0.1, 0.194, -0.408, 0.194, -0.261, -0.138, 0.218],
        5e-4,
    );
    assert_eq!((after[1], after[4]), (0.4, 0.1));
    assert_eq!(trainer.comparisons().iter().filter(|figure| figure.agrees).count(), 14);
}

#[test]
fn negnevitskys_figures_agree() {
    let mut trainer = lesson("negnevitsky");
    assert_all_close(&outputs(&trainer), &[0.5250, 0.8808, 0.5097], 5e-5);
    let after = flat(&trainer.step().unwrap().after);
    assert_all_close(&[after[0], after[1], -after[8]], &[0.50381, 0.40381, 0.31274], 5e-6);
    assert_all_close(&after[2..4], &[0.8985, 0.9985], 5e-5);
    assert_eq!(trainer.comparisons().iter().filter(|figure| figure.agrees).count(), 8);
}

#[test]
fn published_figures_agree_in_every_notation() {
    for (name, count) in [("han-kamber", 14), ("negnevitsky", 8)] {
        for notation in ["own", "scalar", "matrix", "threshold"] {
            let comparisons = trainer(json!({ "lesson": name, "notation": notation })).comparisons();
            assert_eq!(
                comparisons.iter().filter(|figure| figure.agrees).count(),
                count,
                "{name} in {notation}"
            );
        }
    }
}
