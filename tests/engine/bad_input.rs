//! Bad input is refused with an error that names it, and changes nothing.

use std::cell::Cell;

use backprop_lab::document::{Config, least_config};
use backprop_lab::explain::{TimeAxis, export, health, surface, trends};
use backprop_lab::tutor::{diagnose, slice};
use backprop_lab::{Value, json};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::lab::{Lab, joined};
use crate::support::{Dice, layers, random_config, seeded, trainer};

#[test]
fn each_refusal_names_its_key_and_leaves_the_trainer_as_it_was() {
    let cases = [
        (json!({ "rte": 1 }), "unknown-key", "rte"),
        (json!({ "rate": "NaN" }), "bad-value", "rate"),
        (json!({ "rate": -1 }), "bad-value", "rate"),
        (json!({ "rate": null }), "bad-value", "rate"),
        (json!({ "batch": 1.5 }), "bad-value", "batch"),
        (json!({ "seed": 4294967296u64 }), "bad-value", "seed"),
        (json!({ "lesson": "irs" }), "bad-value", "lesson"),
        (json!({ "optimizer": "rmsprop" }), "bad-value", "optimizer"),
        (json!({ "hide": ["stp"] }), "bad-value", "hide[0]"),
        (json!({ "layers": [] }), "bad-value", "layers"),
        (json!({ "layers": [{ "units": 1 }] }), "missing-key", "layers[0].activation"),
        (
            json!({ "layers": layers(&[(1_000_000_000, "relu"), (1, "linear")]) }),
            "bad-value",
            "layers[0].units",
        ),
        (
            json!({ "layers": layers(&[(1024, "relu"), (1024, "relu"), (1, "linear")]) }),
            "too-large",
            "layers",
        ),
        (json!({ "layers": layers(&[(1, "relu"); 17]) }), "too-large", "layers"),
        (
            json!({ "layers": layers(&[(2, "softmax"), (1, "linear")]) }),
            "hidden-softmax",
            "layers[0].activation",
        ),
        (json!({ "layers": layers(&[(3, "linear")]) }), "wrong-outputs", "layers[0].units"),
        (
            json!({ "data": { "inputs": [[1, 2], [3]], "targets": [[1], [0]] } }),
            "wrong-length",
            "data.inputs[1]",
        ),
        (json!({ "data": { "inputs": [[1, 2]], "targets": [[1], [0]] } }), "wrong-length", "data.targets"),
        (json!({ "data": { "inputs": [[1, "x"]], "targets": [[1]] } }), "bad-value", "data.inputs[0][1]"),
        (json!({ "parameters": [{ "weights": [[1, 2]], "biases": [1] }] }), "wrong-length", "parameters"),
        (json!({ "symbols": { "inputs": ["u"] } }), "wrong-length", "symbols.inputs"),
        (json!({ "rate": 0.5, "chosen": "weight 5 0 0" }), "no-such-number", "chosen"),
        (json!({ "rate": 0.5, "notation": "own" }), "bad-value", "notation"),
        (json!({ "loss": "cross-entropy" }), "unsuited-loss", ""),
        (json!({ "data": { "inputs": [[1, 1]], "targets": [[1e200]] } }), "overflow", ""),
        (json!([1]), "bad-value", "configuration"),
    ];
    let mut trainer = trainer(json!({ "lesson": "textbook" }));
    trainer.run(9).unwrap();
    trainer.seek(4).unwrap();
    let before = trainer.save().unwrap();
    for (changes, code, key) in cases {
        let error = serde_json::to_value(trainer.configure(&changes).unwrap_err()).unwrap();
        assert_eq!(
            (error["code"].as_str().unwrap(), error["key"].as_str().unwrap_or("")),
            (code, key),
            "{changes}"
        );
        assert_eq!(trainer.save().unwrap(), before, "{changes}");
    }
    assert!(trainer.run(u32::MAX).is_err() && trainer.predict(&json!([[1]])).is_err());
    assert_eq!(trainer.save().unwrap(), before);

    trainer.configure(&json!({ "rate": 0.5 })).expect("a good change is still taken");
    assert_ne!(trainer.save().unwrap(), before);
}

#[test]
fn a_call_that_would_run_for_hours_is_refused() {
    assert!(
        trainer(json!({ "lesson": "iris" })).seek(100_000_000).unwrap_err().to_string().contains("call-work")
    );
}

/// Replaces one value somewhere inside, or removes it.
fn damage(value: &mut Value, dice: &mut Dice) {
    let odd = [
        json!(null),
        json!(-1),
        json!(0),
        json!(1),
        json!(3),
        json!(0.5),
        json!(1e308),
        json!(99_999_999),
        json!(""),
        json!("all"),
        json!([]),
        json!([[]]),
        json!({}),
    ];
    let goes_in = dice.0.below(8) > 0;
    match value {
        Value::Array(items) if !items.is_empty() => match dice.0.below(items.len()) {
            place if goes_in => damage(&mut items[place], dice),
            place => drop(items.remove(place)),
        },
        Value::Object(object) if !object.is_empty() => {
            match dice.pick(&object.keys().cloned().collect::<Vec<_>>()) {
                key if goes_in => damage(&mut object[&key], dice),
                key => drop(object.remove(&key)),
            }
        }
        _ => *value = dice.pick(&odd),
    }
}

/// Does all that the page does with a trainer. Returns whether it trained.
fn exercise(mut trainer: Lab) -> bool {
    let first_step = trainer.status().step;
    for _ in 0..2 {
        let _ = (trainer.report(), trainer.results(), health(trainer.now()), trainer.overview());
        let _ =
            (trainer.curve(TimeAxis::Epochs), trainer.comparisons(), least_config(&trainer, &trainer.notes));
        let _ = trainer.on_screen(|trace| (trends(&trainer, trace), slice(trace, None)));
        let _ = (
            diagnose(&trainer, Some(5)),
            export(trainer.now(), trainer.history()),
            surface(trainer.now(), 2),
        );
        let _ = (trainer.exercise(&["1"]), trainer.run(3));
        assert!(trainer.evaluate().train.cost.is_finite());
    }
    let step = trainer.status().step;
    let reopened = Lab::load(&trainer.save().unwrap()).unwrap();
    assert_eq!(reopened.status(), trainer.status());
    let _ = (trainer.seek(step.saturating_sub(8)), trainer.report(), trainer.reset());
    step > first_step
}

/// Opens many damaged inputs. Some damage is harmless and some is not, so each outcome must be common.
fn assert_refused_or_works(open_damaged: impl Fn(u32) -> Option<Lab>) {
    const CASES: u32 = 3000;
    let refused = Cell::new(0);
    let trained = Cell::new(0);
    let outcome = TestRunner::new(seeded(CASES)).run(&any::<u32>(), |seed| {
        match open_damaged(seed) {
            Some(trainer) => trained.set(trained.get() + u32::from(exercise(trainer))),
            None => refused.set(refused.get() + 1),
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(refused.get() > CASES / 4, "only {} were refused", refused.get());
    assert!(trained.get() > CASES / 20, "only {} trained", trained.get());
}

/// Every key of a lesson, with its value.
fn written_out(lesson: &str) -> Value {
    let lab = trainer(json!({ "lesson": lesson }));
    joined(Config::of(&lab, &lab.notes))
}

#[test]
fn a_damaged_configuration_is_refused_or_works() {
    assert_refused_or_works(|seed| {
        let mut dice = Dice::new(seed);
        let lesson =
            dice.pick(&[None, None, Some("mazur"), Some("xor"), Some("iris-softmax"), Some("spiral")]);
        let mut config = lesson.map_or_else(|| random_config(seed, 3, 4), written_out);
        Lab::new(&config).expect("it opens before it is damaged");
        damage(&mut config, &mut dice);
        Lab::new(&config).ok()
    });
}

#[test]
fn a_damaged_state_is_refused_or_works() {
    assert_refused_or_works(|seed| {
        let mut trainer = trainer(random_config(seed, 3, 4));
        trainer.run(3).unwrap();
        trainer.configure(&json!({ "rate": 0.02, "row": 0, "chosen": "weight 0 0 0" })).unwrap();
        trainer.run(3).unwrap();
        let mut saved: Value = serde_json::from_str(&trainer.save().unwrap()).unwrap();
        Lab::load(&saved.to_string()).expect("it opens before it is damaged");
        damage(&mut saved, &mut Dice::new(seed));
        Lab::load(&saved.to_string()).ok()
    });
}
