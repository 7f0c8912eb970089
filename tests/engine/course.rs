//! What the course says usually happens, over many seeds. Its claims about single runs are in tests/lab.

use backprop_lab::{Value, json};

use crate::lab::Lab;
use crate::support::{cost, finished, flat, layers, lesson, test_correct, test_cost, trainer};

/// A lesson's run from each of the seeds 1 to `count`.
fn runs(lesson: &str, changes: Value, count: u32) -> Vec<Lab> {
    let run = |seed: u32| {
        let mut changes = changes.clone();
        changes["seed"] = seed.into();
        finished(lesson, changes)
    };
    (1..=count).map(run).collect()
}

fn test_scores(lesson: &str, changes: Value, count: u32) -> Vec<usize> {
    runs(lesson, changes, count).iter().map(|run| test_correct(run)).collect()
}

fn median(scores: &[usize]) -> usize {
    let mut sorted = scores.to_vec();
    sorted.sort_unstable();
    sorted[sorted.len() / 2]
}

#[test]
fn setosa_is_the_first_species_to_be_told_from_the_rest() {
    for seed in 1..=10 {
        let mut run = trainer(json!({ "lesson": "iris", "seed": seed }));
        let is_told = |run: &Lab, class: usize| {
            let confusion = run.results().confusion;
            let called: usize = confusion.iter().map(|row| row[class]).sum();
            confusion[class][class] >= 18 && called == confusion[class][class]
        };
        while run.status().step < 10_000 && !(0..3).any(|class| is_told(&run, class)) {
            run.run(20).unwrap();
        }
        assert_eq!([0, 1, 2].map(|class| is_told(&run, class)), [true, false, false], "seed {seed}");
    }
}

#[test]
fn most_starts_learn_xor_and_spare_units_make_a_stall_much_rarer() {
    let stalls = |units| {
        let changes = json!({ "layers": layers(&[(units, "sigmoid"), (1, "sigmoid")]) });
        runs("xor", changes, 100).iter().filter(|run| cost(run) > 0.1).count()
    };
    let (two, four) = (stalls(2), stalls(4));
    assert!((5..40).contains(&two) && 4 * four < two, "{two} and {four}");
}

#[test]
fn deep_usually_beats_wide_with_as_many_parameters() {
    let shape = json!({ "layers": lesson("depth").notes.display.rival });
    assert_eq!(flat(&lesson("depth").parameters()).len(), 177);
    assert_eq!(flat(&finished("depth", shape.clone()).parameters()).len(), 177);
    let (deep, wide) = (test_scores("depth", json!({}), 15), test_scores("depth", shape, 15));
    assert_eq!([deep[1], wide[1], median(&deep[..9]), median(&wide[..9])], [89, 62, 89, 62]);
    assert!((12..15).contains(&deep.iter().zip(&wide).filter(|(deep, wide)| deep > wide).count()));
}

#[test]
fn six_sigmoid_layers_stall_where_six_of_tanh_learn() {
    let tanh = layers(&[[(4, "tanh"); 6].as_slice(), &[(3, "softmax")]].concat());
    assert!(runs("vanishing", json!({}), 9).iter().all(|run| cost(run) > 1.09));
    assert!(median(&test_scores("vanishing", json!({ "layers": tanh }), 9)) >= 55);
}

#[test]
fn many_rough_steps_go_further_than_a_few_exact_ones() {
    let [all, ten, one] =
        [json!("all"), json!(10), json!(1)].map(|batch| runs("batches", json!({ "batch": batch }), 10));
    assert!((0..10).all(|seed| cost(&all[seed]) > cost(&ten[seed]) && cost(&ten[seed]) > cost(&one[seed])));
}

#[test]
fn a_penalty_raises_the_training_cost_and_lowers_the_test_cost() {
    for (free, penalised) in
        runs("overfitting", json!({}), 10).iter().zip(&runs("overfitting", json!({ "l2": 0.01 }), 10))
    {
        assert!(cost(penalised) > cost(free) && test_cost(penalised) < test_cost(free));
    }
}

#[test]
fn other_held_out_horses_move_the_score_by_several_points() {
    let score = |seed| test_correct(&finished("horse-colic-scaled", json!({ "dataSeed": seed })));
    let scores: Vec<usize> = (1..=9).map(score).collect();
    let spread = scores.iter().max().unwrap() - scores.iter().min().unwrap();
    assert!((4..20).contains(&spread) && (58..=66).contains(&median(&scores)), "{scores:?}");
}

#[test]
fn three_lines_fence_the_circle_in_and_two_never_do() {
    let scores =
        |units| test_scores("playground", json!({ "layers": layers(&[(units, "tanh"), (1, "sigmoid")]) }), 9);
    assert!(scores(2).iter().all(|&score| score < 82) && median(&scores(3)) >= 88);
}
