//! Saved states open whole, carry on bit for bit, and never show another run.

use backprop_lab::{Error, Trainer, Value, json};
use proptest::prelude::*;

use crate::support::{assert_close, bits, flat, random_config, seeded, trainer};

fn saved(config: Value, updates: u32) -> Value {
    let mut trainer = trainer(config);
    trainer.run(updates).unwrap();
    serde_json::from_str(&trainer.save().unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_opened_state_is_the_same_run(seed: u32, edit in 0..40u32, saved_at in 0..700u32) {
        let mut original = trainer(random_config(seed, 4, 9));
        original.run(edit).unwrap();
        original.configure(&json!({ "rate": 0.004, "digits": 6 })).unwrap();
        original.set_number(&json!("bias 0 0"), 0, &json!(0.25)).unwrap();
        original.run(600).unwrap();
        original.seek(saved_at).unwrap();
        let mut opened = Trainer::load(&original.save().unwrap()).unwrap();
        prop_assert_eq!(opened.save().unwrap(), original.save().unwrap());
        for step in [saved_at + 300, saved_at / 2, 0] {
            original.seek(step).unwrap();
            opened.seek(step).unwrap();
            prop_assert_eq!(bits(&opened), bits(&original));
        }
        prop_assert_eq!(opened.save().unwrap(), original.save().unwrap());
    }

    #[test]
    fn the_starting_configuration_starts_the_same_run(lesson in prop::sample::select(backprop_lab::train::config::lesson_names()), seed: u32) {
        let mut original = trainer(json!({ "lesson": lesson }));
        let changes = [json!({ "rate": 0.01 }), json!({ "init": "scaled", "seed": 5 }), json!({ "init": { "normal": 0.3 } })];
        original.configure(&changes[seed as usize % 3]).unwrap();
        if seed % 2 == 0 {
            original.set_number(&json!("bias 0 0"), 0, &json!(0.25)).unwrap();
        }
        let parts = serde_json::to_value(original.starting_config()).unwrap();
        let mut copy = trainer(["recipe", "look"].iter().flat_map(|part| parts[part].as_object().unwrap().clone()).collect());
        original.run(3).unwrap();
        copy.run(3).unwrap();
        prop_assert_eq!(bits(&copy), bits(&original));
    }
}

/// A start that differs in its last digits stands for a release that rounds differently.
#[test]
fn if_replay_does_not_arrive_the_timeline_starts_at_the_saved_step() {
    let mut state = saved(json!({ "lesson": "iris" }), 500);
    let first = &mut state["edits"][0]["state"]["parameters"][0];
    *first = json!(first.as_f64().unwrap() + 1e-12);
    let mut opened = Trainer::load(&state.to_string()).unwrap();
    let (parameters, curve) = (bits(&opened), opened.curve(false, false).points);
    assert_eq!(*opened.seek(499).unwrap_err(), Error::BeforeStart { first: 500 });
    opened.run(5).unwrap();
    opened.seek(500).unwrap();
    assert_eq!((opened.span(), bits(&opened), opened.sheet().update), ([500, 505], parameters, 500));
    assert_eq!(opened.curve(false, false).points[..500], curve[..500]);
}

#[test]
fn a_state_does_not_depend_on_its_lesson() {
    let mut state = saved(json!({ "lesson": "xor" }), 50);
    state["look"]["lesson"] = json!("a lesson that is gone");
    let (mut opened, mut original) =
        (Trainer::load(&state.to_string()).unwrap(), trainer(json!({ "lesson": "xor" })));
    opened.seek(20).unwrap();
    original.seek(20).unwrap();
    assert_eq!(bits(&opened), bits(&original));
}

#[test]
fn cut_off_foreign_and_newer_states_are_refused() {
    let mut state = saved(json!({ "lesson": "textbook" }), 3);
    let text = state.to_string();
    for damaged in [&text[..text.len() - 1], "", "{}", r#"{ "lesson": "iris" }"#] {
        assert_eq!(Trainer::load(damaged).err().map(|error| *error), Some(Error::DamagedState));
    }
    state["version"] = json!(2);
    assert_eq!(
        Trainer::load(&state.to_string()).err().map(|error| *error),
        Some(Error::NewerState { version: 2 })
    );
}

/// These files are never regenerated: every release must open them.
#[test]
fn golden_files_open_with_their_parameters_and_cost_curve() {
    let files = std::fs::read_dir("tests/golden").unwrap().map(|entry| entry.unwrap().path());
    let texts: Vec<String> = files
        .filter(|path| path.extension().unwrap() == "json")
        .map(|path| std::fs::read_to_string(path).unwrap())
        .collect();
    assert!(texts.len() >= 3);
    for text in texts {
        let (mut opened, file) =
            (Trainer::load(&text).unwrap(), serde_json::from_str::<Value>(&text).unwrap());
        assert_eq!(
            (json!(flat(&opened.parameters())), json!(opened.status().step)),
            (file["now"]["parameters"].clone(), file["now"]["step"].clone())
        );
        let curve = opened.curve(false, false).points;
        for point in file["history"]["updates"].as_array().unwrap() {
            assert!(curve.contains(&(point[0].as_f64().unwrap(), point[1].as_f64().unwrap())));
        }
        // The data must still be prepared as it was, or the stored update would not be the one worked out.
        let sheet = opened.sheet();
        for line in &sheet.parameters {
            let Some(backprop_lab::train::config::Spot::Parameter(parameter)) = line.before.spot else {
                panic!()
            };
            assert_close(
                line.after.as_ref().unwrap().value.abs(),
                opened.now().parameters()[parameter.index(opened.now().setup.network())].abs(),
                1e-12,
            );
        }
        opened.run(2).unwrap();
    }
}
