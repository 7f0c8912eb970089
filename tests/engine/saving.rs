//! Saved states open whole, carry on bit for bit, and never show another run.

use backprop_lab::document::least_config;
use backprop_lab::network::Quantity;
use backprop_lab::train::Span;
use backprop_lab::train::config::lesson_names;
use backprop_lab::{Error, Trainer, Value, json};
use proptest::prelude::*;

use crate::lab::{Lab, joined};
use crate::support::{Dice, after, assert_close, bits, flat, layers, random_config, seeded, trainer};

fn saved(config: Value, updates: u32) -> Value {
    serde_json::from_str(&after(updates, config).save().unwrap()).unwrap()
}

fn act_wildly(lab: &mut Lab, dice: &mut Dice) -> backprop_lab::Result<()> {
    let size = dice.pick(&[0.0, 0.5, 30.0, 1e6, 1e100, 1e153, 1e200, 1e-300]);
    let activation = dice.pick(&["sigmoid", "step", "linear", "relu", "maxout"]);
    let output = *lab.config().layers.unwrap().last().unwrap();
    let changes = [
        json!({ "rate": size }),
        json!({ "l2": size }),
        json!({ "init": { "constant": size } }),
        json!({ "optimizer": dice.pick(&["sgd", "momentum", "adam"]) }),
        json!({ "batch": dice.pick(&[1, 3, 1000]), "listEvery": 2 }),
        json!({ "layers": [{ "units": dice.pick(&[2, 3]), "activation": activation }, output] }),
    ];
    let step = lab.status().step;
    match dice.pick(&["run", "run", "configure", "configure", "weight", "back", "unmake", "reopen"]) {
        "run" => lab.run(dice.pick(&[1, 2, 9]))?,
        "configure" => lab.configure(&dice.pick(&changes))?,
        "back" => lab.seek(dice.pick(&[0, step / 2, step.saturating_sub(1)]))?,
        "unmake" => lab.unmake_update(),
        "reopen" => *lab = Lab::load(&lab.save()?)?,
        _ => {
            let mut parameters = lab.parameters();
            parameters.last_mut().unwrap().weights.values_mut()[0] = size;
            lab.set_parameters(&json!(parameters))?;
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_opened_state_is_the_same_run(seed: u32, edit in 0..40u32, saved_at in 0..700u32) {
        let mut original = trainer(random_config(seed, 4, 9));
        original.run(edit).unwrap();
        original.configure(&json!({ "rate": 0.004, "digits": 6 })).unwrap();
        original.run(seed % 3).unwrap();
        original.set_number("weight 0 0 0", 0.25);
        original.run(300).unwrap();
        original.configure(&json!({ "batch": 2 })).unwrap();
        original.run(300).unwrap();
        original.seek(saved_at).unwrap();
        let mut opened = Lab::load(&original.save().unwrap()).unwrap();
        prop_assert_eq!(opened.save().unwrap(), original.save().unwrap());
        for step in [saved_at + 300, saved_at / 2, 0] {
            original.seek(step).unwrap();
            opened.seek(step).unwrap();
            prop_assert_eq!(bits(&opened), bits(&original));
        }
        prop_assert_eq!(opened.save().unwrap(), original.save().unwrap());
    }

        #[test]
    fn whatever_is_done_to_a_lab_its_state_opens(seed: u32) {
        let mut dice = Dice::new(seed);
        let mut lab = trainer(json!({ "lesson": dice.pick(&["xor", "textbook", "network", "iris-softmax"]) }));
        for _ in 0..150 {
            // A refused action changes nothing.
            let _ = act_wildly(&mut lab, &mut dice);
            let state = lab.save().unwrap();
            let opened = Lab::load(&state);
            prop_assert!(opened.is_ok_and(|opened| bits(&opened) == bits(&lab)), "{}", state);
        }
    }

    #[test]
    fn the_least_configuration_starts_the_same_run(lesson in prop::sample::select(lesson_names()), seed: u32) {
        let mut original = trainer(json!({ "lesson": lesson }));
        let changes = [json!({ "rate": 0.01 }), json!({ "init": "scaled", "seed": 5 }), json!({ "init": { "normal": 0.3 } })];
        original.configure(&changes[seed as usize % 3]).unwrap();
        if seed.is_multiple_of(2) {
            original.set_number("weight 0 0 0", 0.25);
        }
        let mut copy = trainer(joined(least_config(&original, &original.notes)));
        original.run(3).unwrap();
        copy.run(3).unwrap();
        prop_assert_eq!(bits(&copy), bits(&original));
    }
}

/// A start that differs in its last digits stands for a release that rounds differently.
fn opened_from_another_release() -> Lab {
    let mut state = saved(json!({ "lesson": "xor" }), 500);
    let first = &mut state["run"]["edits"][0]["learned"]["parameters"][0];
    *first = json!(first.as_f64().unwrap() + 1e-12);
    Lab::load(&state.to_string()).unwrap()
}

#[test]
fn if_replay_does_not_arrive_the_timeline_starts_at_the_saved_step() {
    let mut opened = opened_from_another_release();
    let parameters = bits(&opened);
    let costs = opened.costs();
    assert_eq!(*opened.seek(499).unwrap_err(), Error::BeforeStart { first: 500 });
    opened.run(5).unwrap();
    opened.seek(500).unwrap();
    assert_eq!(opened.span(), Span { first: 500, last: 505 });
    assert_eq!(bits(&opened), parameters);
    assert_eq!(opened.report().update, 500);
    assert_eq!(opened.costs()[..500], costs[..500]);
}

#[test]
fn the_update_on_screen_can_be_edited_even_where_the_past_cannot_be_replayed() {
    let mut opened = opened_from_another_release();
    let before = opened.shown().before.parameters().to_vec();
    opened.unmake_update();
    opened.configure(&json!({ "rate": 0 })).unwrap();
    opened.run(3).unwrap();
    opened.seek(500).unwrap();
    assert_eq!(flat(&opened.parameters()), before);
    assert_eq!(flat(&Lab::load(&opened.save().unwrap()).unwrap().parameters()), before);
}

#[test]
fn a_state_does_not_depend_on_its_lesson() {
    let mut state = saved(json!({ "lesson": "xor" }), 50);
    state["run"]["edits"][0]["settings"]["lesson"] = json!("a lesson that is gone");
    let mut opened = Lab::load(&state.to_string()).unwrap();
    let mut original = trainer(json!({ "lesson": "xor" }));
    opened.seek(20).unwrap();
    original.seek(20).unwrap();
    assert_eq!(bits(&opened), bits(&original));
    opened.reset().unwrap();
}

#[test]
fn cut_off_foreign_and_newer_states_are_refused() {
    let refusal = |text: &str| Trainer::load(text).err().map(|error| *error);
    let mut state = saved(json!({ "lesson": "textbook" }), 3);
    let text = state.to_string();
    for damaged in [&text[..text.len() - 1], "", "{}", r#"{ "lesson": "iris" }"#] {
        assert_eq!(refusal(damaged), Some(Error::DamagedState));
    }
    state["version"] = json!(3);
    assert_eq!(refusal(&state.to_string()), Some(Error::NewerState { version: 3 }));
}

#[test]
fn a_state_and_a_snippet_hold_only_the_used_columns_of_a_table() {
    let rows = (0..30).map(|row| {
        format!("student{row}@example.org,{},{},{}\n", row % 7, ["red", "blue", "?"][row % 3], row % 2)
    });
    let table = format!("email,hours,colour,passed\n{}", rows.collect::<String>());
    let mut original = trainer(json!({ "data": { "table": table, "ignore": ["email"] } }));
    let snippet = joined(least_config(&original, &original.notes));
    let state = original.save().unwrap();
    assert!(!state.contains("example.org") && !snippet.to_string().contains("example.org"));
    original.run(9).unwrap();
    for mut copy in [Lab::load(&state).unwrap(), trainer(snippet)] {
        copy.run(9).unwrap();
        assert_eq!(bits(&copy), bits(&original));
        assert_eq!(copy.dataset(), original.dataset());
        assert_eq!(copy.predict(&json!([[3, "blue"]])), original.predict(&json!([[3, "blue"]])));
    }
}

#[test]
fn the_largest_network_and_hundreds_of_edits_can_be_saved() {
    let row = vec![0.5; 990];
    let mut wide = trainer(json!({
        "data": { "inputs": [row], "targets": [row] }, "layers": layers(&[(990, "linear")]), "optimizer": "adam",
    }));
    wide.run(2).unwrap();
    assert!(bits(&Lab::load(&wide.save().unwrap()).unwrap()) == bits(&wide));

    let deep = layers(&[(64, "tanh"), (64, "tanh"), (3, "softmax")]);
    let mut edited =
        trainer(json!({ "lesson": "iris-softmax", "layers": deep, "optimizer": "adam", "batch": 4 }));
    for edit in 1..=350 {
        edited.configure(&json!({ "rate": 0.01 / f64::from(edit) })).unwrap();
        edited.run(1).unwrap();
    }
    let state = edited.save().unwrap();
    assert!(state.len() < 500_000, "{}", state.len());
    let mut opened = Lab::load(&state).unwrap();
    opened.seek(100).unwrap();
    edited.seek(100).unwrap();
    assert!(bits(&opened) == bits(&edited));
}

fn golden(name: &str) -> String {
    std::fs::read_to_string(format!("tests/golden/{name}")).unwrap()
}

/// These files are never regenerated: every release must open them.
#[test]
fn golden_files_open_with_their_parameters_and_cost_curve() {
    let names = std::fs::read_dir("tests/golden")
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name.ends_with(".json")).collect();
    assert!(names.len() >= 7);
    for name in names {
        let text = golden(&name);
        let file: Value = serde_json::from_str(&text).unwrap();
        let (run, parameters) = match file["version"].as_u64() {
            Some(1) => (&file, &file["now"]["parameters"]),
            _ => (&file["run"], &file["run"]["now"]["learned"]["parameters"]),
        };
        let mut opened = Lab::load(&text).unwrap();
        assert_eq!(json!(opened.status().step), run["now"]["step"], "{name}");
        let expected: Vec<f64> = serde_json::from_value(parameters.clone()).unwrap();
        assert_eq!(flat(&opened.parameters()), expected, "{name}");
        let costs: Vec<[f64; 2]> =
            opened.history().updates.0.iter().map(|point| [point.at.into(), point.cost]).collect();
        for point in run["history"]["updates"].as_array().unwrap() {
            assert!(costs.contains(&[0, 1].map(|i| point[i].as_f64().unwrap())), "{name}");
        }
        // The data must still be prepared as it was, or the stored update would not be the one worked out.
        let remade = opened.last_update().unwrap();
        for (&got, &stored) in remade.after().unwrap().parameters().iter().zip(&expected) {
            assert_close(got, stored, 1e-12);
        }
        let mut saved_again = Lab::load(&opened.save().unwrap()).unwrap();
        opened.run(2).unwrap();
        saved_again.run(2).unwrap();
        assert_eq!(bits(&saved_again), bits(&opened), "{name}");
    }
}

#[test]
fn format_1_keeps_its_display_its_lesson_its_edits_and_its_answers() {
    let mut opened = Lab::load(&golden("v1-practice.json")).unwrap();
    let answers: Vec<_> = opened
        .notes
        .answers
        .iter()
        .map(|answer| (answer.update, answer.quantity, answer.text.as_str()))
        .collect();
    assert_eq!(
        answers,
        [(4, Quantity::Z { layer: 0, sum: 0 }, "0.5"), (4, Quantity::Z { layer: 0, sum: 1 }, "-0.9")]
    );
    let config = joined(backprop_lab::document::Config::of(&opened, &opened.notes));
    let expected = json!({
        "lesson": "textbook", "digits": 6, "hide": ["share"], "practice": true, "rate": 0.5, "optimizer": "momentum",
        "answers": ["0.5", "", "-0.9"], "answeredAt": 3,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&config[key], value, "{key}");
    }
    opened.seek(1).unwrap();
    assert_eq!(opened.config().rate, Some(0.1));
}
