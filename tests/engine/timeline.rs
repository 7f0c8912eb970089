//! A run is a function of its configuration and its edits, however it is travelled.

use backprop_lab::explain::TimeAxis;
use backprop_lab::json;
use proptest::prelude::*;

use crate::support::{assert_close, bits, cost, flat, layers, random_config, seeded, trainer};

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn running_stepping_and_seeking_give_the_same_bits(seed: u32, updates in 0..700u32, beyond in 1..900u32) {
        let [mut run, mut stepped, mut sought] = [0; 3].map(|_| trainer(random_config(seed, 5, 9)));
        run.run(updates).unwrap();
        (0..updates).for_each(|_| drop(stepped.step().unwrap()));
        sought.seek(updates + beyond).unwrap();
        sought.seek(updates).unwrap();
        prop_assert_eq!(bits(&run), bits(&stepped));
        prop_assert_eq!(run.save().unwrap(), stepped.save().unwrap());
        prop_assert_eq!(&run.now().learned, &sought.now().learned);
    }

    #[test]
    fn edits_are_replayed_where_they_were_made(seed: u32, first in 1..400u32, second in 1..400u32) {
        let mut trainer = trainer(random_config(seed, 4, 9));
        trainer.run(first).unwrap();
        trainer.configure(&json!({ "rate": 0.003, "batch": 2, "optimizer": "momentum" })).unwrap();
        trainer.run(second).unwrap();
        let end = bits(&trainer);
        trainer.seek(0).unwrap();
        prop_assert_eq!(trainer.config().rate, Some(0.01));
        (0..first + second).for_each(|_| drop(trainer.step().unwrap()));
        prop_assert_eq!(bits(&trainer), end);
    }
}

#[test]
fn an_edit_discards_the_steps_after_it() {
    let [mut edited, mut plain] = [0; 2].map(|_| trainer(json!({ "lesson": "textbook" })));
    edited.run(5).unwrap();
    edited.configure(&json!({ "rate": 0.9 })).unwrap();
    edited.run(900).unwrap();
    edited.seek(2).unwrap();
    edited.configure(&json!({ "rate": 0.1 })).unwrap();
    assert_eq!(edited.span().last, 2);
    edited.seek(20).unwrap();
    plain.run(20).unwrap();
    assert_eq!(bits(&edited), bits(&plain));
}

#[test]
fn reset_keeps_what_was_edited_at_update_0_and_the_present_settings() {
    let mut trainer = trainer(json!({ "lesson": "textbook" }));
    trainer.set_number("weight 0 0 0", 0.9);
    trainer.configure(&json!({ "rate": 0.2 })).unwrap();
    trainer.run(3).unwrap();
    trainer.configure(&json!({ "rate": 0.5 })).unwrap();
    trainer.set_number("weight 0 0 0", 7.0);
    trainer.reset().unwrap();
    trainer.run(5).unwrap();
    assert_eq!((trainer.start().parameters()[0], trainer.config().rate), (0.9, Some(0.5)));
}

#[test]
fn a_change_of_activation_keeps_what_was_learned_and_a_change_of_shape_does_not_break_back() {
    let mut trainer = trainer(json!({ "lesson": "textbook" }));
    trainer.run(3).unwrap();
    let learned = bits(&trainer);
    trainer.configure(&json!({ "layers": layers(&[(2, "tanh"), (1, "linear")]) })).unwrap();
    assert_eq!(bits(&trainer), learned);
    trainer.configure(&json!({ "layers": layers(&[(3, "tanh"), (1, "linear")]) })).unwrap();
    assert_eq!(flat(&trainer.parameters()).len(), 13);
    trainer.seek(2).unwrap();
    assert_eq!(flat(&trainer.parameters()).len(), 9);
}

#[test]
fn a_shuffled_epoch_uses_every_row_once_in_a_new_order() {
    let mut trainer = trainer(json!({ "lesson": "iris", "batch": 1, "shuffle": true }));
    let mut epoch =
        || (0..90).map(|_| trainer.step().map(|_| trainer.last_report().row).unwrap()).collect::<Vec<_>>();
    let (mut first, second) = (epoch(), epoch());
    assert_ne!(first, second);
    first.sort();
    assert_eq!(first, (0..30).chain(50..80).chain(100..130).collect::<Vec<_>>());
}

#[test]
fn a_long_run_keeps_little_and_a_spike_survives() {
    let mut trainer = trainer(json!({ "lesson": "textbook" }));
    trainer.run(12_345).unwrap();
    let settled = serde_json::to_value(trainer.parameters()).unwrap();
    trainer.set_number("bias 1 0", 50.0);
    let spike = cost(&trainer);
    trainer.run(1).unwrap();
    trainer.set_parameters(&settled).unwrap();
    trainer.run(1_000_000).unwrap();
    assert!(trainer.history().updates.0.len() <= 513 && trainer.checkpoints().len() <= 257);
    let highest = trainer.costs().iter().map(|point| point[1]).fold(0.0, f64::max);
    assert!(spike > 1000.0);
    assert_close(highest, spike, 1e-9);
}

#[test]
fn the_cost_curve_says_where_the_run_was_edited() {
    let mut lab = trainer(json!({ "lesson": "xor", "batch": 1 }));
    lab.configure(&json!({ "rate": 1 })).unwrap();
    lab.run(6).unwrap();
    lab.set_number("bias 0 0", 2.0);
    lab.run(3).unwrap();
    assert_eq!(lab.curve(TimeAxis::Updates).edits, [6.0]);
    assert_eq!(lab.curve(TimeAxis::Epochs).edits, [1.5]);
    lab.seek(6).unwrap();
    assert!(lab.curve(TimeAxis::Updates).edits.is_empty());
}
