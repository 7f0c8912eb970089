//! Each diagnosis has a run that provokes it and a remedy that helps; healthy runs raise none.

use backprop_lab::json;
use backprop_lab::tutor::{Cause, diagnose, remedy};

use crate::lab::Lab;
use crate::support::{cost, layers, trainer};

/// The test cost where there are test rows. The penalty is left out, since a remedy may add one.
fn judged(trainer: &mut Lab) -> f64 {
    trainer.configure(&json!({ "l2": 0, "loss": "squared" })).unwrap();
    trainer.evaluate().test.map_or(cost(trainer), |test| test.cost)
}

#[test]
fn each_cause_is_named_and_its_remedy_helps() {
    let noisy = json!({ "shape": "blobs", "points": 80, "noise": 0.5 });
    let runs = [
        (Cause::RateTooHigh, 30, json!({ "lesson": "textbook", "rate": 2 })),
        (Cause::RateTooHigh, 2000, json!({ "lesson": "textbook", "rate": 50 })),
        (Cause::RateTooHigh, 600, json!({ "lesson": "playground", "rate": 10 })),
        (Cause::RateTooLow, 100, json!({ "lesson": "iris-softmax", "rate": 0.0001 })),
        (Cause::Saturated, 300, json!({ "lesson": "xor", "init": { "normal": 30 } })),
        (Cause::SaturatedOutput, 100, json!({ "lesson": "losses" })),
        (Cause::DeadRelus, 300, json!({ "lesson": "dead-relu" })),
        (Cause::IdenticalUnits, 2000, json!({ "lesson": "symmetry" })),
        (Cause::IdenticalUnits, 2000, json!({ "lesson": "xor", "init": { "constant": 0 } })),
        (Cause::StepFunction, 2000, json!({ "lesson": "activations" })),
        (Cause::FadingGradients, 500, json!({ "lesson": "vanishing" })),
        (Cause::UnscaledInputs, 200_000, json!({ "lesson": "horse-colic", "seed": 6 })),
        (Cause::Plateau, 2000, json!({ "lesson": "xor", "seed": 2 })),
        (Cause::Plateau, 2000, json!({ "lesson": "xor", "layers": layers(&[(1, "sigmoid")]) })),
        (Cause::Overfitting, 6000, json!({ "lesson": "spiral", "data": noisy })),
    ];
    for (cause, updates, config) in runs {
        let [mut ailing, mut mended] = [0; 2].map(|_| trainer(config.clone()));
        [&mut ailing, &mut mended].into_iter().for_each(|trainer| trainer.run(updates).unwrap());
        let diagnosis = diagnose(&ailing).unwrap_or_else(|| panic!("nothing in {config}"));
        assert!(diagnosis.cause == cause && !diagnosis.units.is_empty(), "{diagnosis:?} in {config}");
        let changes = remedy(&mended, mended.goal()).unwrap();
        mended.reset().unwrap();
        mended.edit(&changes).unwrap();
        mended.run(updates).unwrap();
        let (before, after) = (judged(&mut ailing), judged(&mut mended));
        assert!(after < 0.9 * before, "{before} became {after} in {config}");
    }
}

#[test]
fn healthy_runs_raise_none_from_start_to_end() {
    for (lesson, seed) in ["textbook", "iris", "iris-softmax", "playground"]
        .into_iter()
        .flat_map(|lesson| (1..=20).map(move |seed| (lesson, seed)))
    {
        let mut trainer = trainer(json!({ "lesson": lesson, "seed": seed, "dataSeed": seed }));
        let (end, mut step) = (trainer.goal().unwrap_or(5000), 0);
        while step < end {
            step = end.min(step + 1 + step / 12);
            trainer.seek(step).unwrap();
            assert!(
                diagnose(&trainer).is_none(),
                "{:?} in {lesson}, seed {seed}, update {step}",
                diagnose(&trainer)
            );
        }
    }
}
