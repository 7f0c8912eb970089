//! Each cause has a run that provokes it, every remedy that is offered helps, and healthy runs are left alone.
//!
//! "Helps" and "healthy" are judged here by really training, with none of the tutor's own measures.

use backprop_lab::train::config::{RunRequest, lesson_names};
use backprop_lab::tutor::{Cause, Change, Diagnosis, Examination, diagnose};
use backprop_lab::{Trainer, Value, json};

use crate::lab::Lab;
use crate::support::{after, bits, layers, random_config, trainer};

/// The lessons that are there to show a fault.
const AILING_LESSONS: [&str; 8] =
    ["activations", "code", "dead-relu", "horse-colic", "losses", "overfitting", "symmetry", "vanishing"];

fn diagnosis(lab: &Lab) -> Option<Diagnosis> {
    diagnose(lab, lab.goal())
}

fn cause(lab: &Lab) -> Option<Cause> {
    diagnosis(lab).map(|diagnosis| diagnosis.cause)
}

fn changes(lab: &Lab) -> Vec<Change> {
    diagnosis(lab).unwrap().remedy.unwrap().changes
}

fn end_of(lab: &Lab) -> u32 {
    let epoch = lab.now().setup.batches_per_epoch() as u32;
    lab.goal().unwrap_or(300 * epoch).max(lab.status().step)
}

fn run_to(trainer: &Trainer, end: u32) -> Trainer {
    let mut copy = trainer.clone();
    copy.seek(end).unwrap();
    copy
}

fn remedied(lab: &Lab, request: &RunRequest) -> Trainer {
    let mut copy = lab.trainer.clone();
    copy.reset().unwrap();
    copy.edit(request).unwrap();
    run_to(&copy, end_of(lab))
}

/// The cost above its floor, under the loss of `lab` and with no penalty.
fn error(trainer: &Trainer, lab: &Lab, on_test_rows: bool) -> f64 {
    if trainer.status().diverged.is_some() {
        return f64::INFINITY;
    }
    let loss = Some(lab.now().setup.settings.loss);
    let plain = trainer.edited(&RunRequest { loss, l1: Some(0.0), l2: Some(0.0), ..RunRequest::default() });
    let plain = plain.unwrap();
    let scores = plain.evaluate();
    if on_test_rows { scores.test.unwrap().cost } else { scores.train.cost - plain.setup.floor() }
}

#[track_caller]
fn assert_helps(lab: &Lab, left_alone: &Trainer, diagnosis: &Diagnosis, name: &str) {
    let mended = remedied(lab, &diagnosis.remedy.as_ref().unwrap().request);
    let on_test_rows = diagnosis.cause == Cause::Overfitting;
    let before = error(left_alone, lab, on_test_rows);
    let after = error(&mended, lab, on_test_rows);
    assert!(after < 0.9 * before, "{before} became {after} in {name}: {diagnosis:?}");
}

#[track_caller]
fn assert_proved(lab: &Lab, expected: Cause) {
    let name = format!("{:?} at update {}", lab.now().setup.settings, lab.status().step);
    let diagnosis = diagnosis(lab).unwrap_or_else(|| panic!("no {expected:?} in {name}"));
    assert!(diagnosis.cause == expected && !diagnosis.units.is_empty(), "{diagnosis:?} in {name}");
    assert_helps(lab, &run_to(lab, end_of(lab)), &diagnosis, &name);
}

#[test]
fn each_cause_is_named_and_its_remedy_helps() {
    let noisy = json!({ "shape": "blobs", "points": 80, "noise": 0.5 });
    let runs = [
        (Cause::RateTooHigh, 30, json!({ "lesson": "rates", "rate": 2 })),
        (Cause::RateTooHigh, 2000, json!({ "lesson": "textbook", "rate": 50 })),
        (Cause::RateTooHigh, 600, json!({ "lesson": "playground", "rate": 10 })),
        (Cause::RateTooLow, 100, json!({ "lesson": "iris-softmax", "rate": 0.0001 })),
        (Cause::RateTooLow, 20, json!({ "lesson": "textbook", "rate": 0 })),
        (Cause::Saturated, 300, json!({ "lesson": "xor", "init": { "normal": 30 } })),
        (Cause::SaturatedOutput, 100, json!({ "lesson": "losses" })),
        (Cause::DeadRelus, 300, json!({ "lesson": "dead-relu" })),
        (Cause::IdenticalUnits, 2000, json!({ "lesson": "symmetry" })),
        (Cause::IdenticalUnits, 1, json!({ "lesson": "xor", "init": { "constant": 0 } })),
        (Cause::StepFunction, 2000, json!({ "lesson": "activations" })),
        (
            Cause::LinearLayers,
            50,
            json!({ "lesson": "xor", "layers": layers(&[(4, "linear"), (1, "sigmoid")]) }),
        ),
        (Cause::VanishingGradients, 500, json!({ "lesson": "vanishing" })),
        (Cause::UnscaledInputs, 200_000, json!({ "lesson": "horse-colic", "seed": 6 })),
        (Cause::PenaltyTooStrong, 300, json!({ "lesson": "iris-softmax", "l2": 1 })),
        (Cause::Plateau, 2000, json!({ "lesson": "xor", "seed": 2 })),
        (Cause::TooFewUnits, 2000, json!({ "lesson": "xor", "layers": layers(&[(1, "sigmoid")]) })),
        (Cause::Overfitting, 6000, json!({ "lesson": "spiral", "data": noisy })),
    ];
    for (cause, updates, config) in runs {
        assert_proved(&after(updates, config), cause);
    }
}

#[test]
fn an_edit_is_not_a_symptom() {
    let mut lab = after(5, json!({ "lesson": "textbook" }));
    lab.set_number("target 0", 2.0);
    for _ in 0..40 {
        assert_eq!(cause(&lab), None, "at update {}", lab.status().step);
        lab.run(1).unwrap();
    }
}

#[test]
fn a_remedy_gets_no_credit_for_undoing_an_edit() {
    let mut lab = after(100, json!({ "lesson": "xor" }));
    let saturated = trainer(json!({ "lesson": "xor", "init": { "normal": 50 } }));
    lab.configure(&json!({ "parameters": saturated.parameters() })).unwrap();
    lab.run(500).unwrap();
    assert_eq!(cause(&lab), None);
}

#[test]
fn a_low_rate_is_not_a_plateau() {
    for (lesson, rate) in [("xor", 0.02), ("horse-colic-scaled", 0.0001), ("playground", 0.0005)] {
        let mut lab = trainer(json!({ "lesson": lesson, "rate": rate }));
        let end = end_of(&lab);
        for step in [end / 4, end] {
            lab.seek(step).unwrap();
            assert_proved(&lab, Cause::RateTooLow);
        }
    }
}

#[test]
fn a_slow_run_is_not_told_to_start_again_or_to_grow() {
    for (lesson, rate) in [("iris-softmax", 0.0025), ("activations", 0.005)] {
        for (seed, step) in (1..=5).flat_map(|seed| [100, 150, 300].map(|step| (seed, step))) {
            let lab = after(step, json!({ "lesson": lesson, "rate": rate, "seed": seed }));
            assert!(
                !matches!(cause(&lab), Some(Cause::Plateau | Cause::TooFewUnits)),
                "{lesson}, seed {seed}"
            );
        }
    }
}

#[test]
fn unscaled_inputs_are_not_called_saturation() {
    let lab = after(100, json!({ "lesson": "iris-softmax", "scale": "none" }));
    assert_proved(&lab, Cause::UnscaledInputs);
    assert_eq!(changes(&lab), [Change::StandardInputs]);
}

#[test]
fn a_dead_relu_in_a_run_that_learns_is_no_fault() {
    let lab = after(1, json!({ "lesson": "textbook", "layers": layers(&[(2, "relu"), (1, "linear")]) }));
    assert_eq!(cause(&lab), None);
}

#[test]
fn a_target_beyond_the_sigmoid_is_named() {
    let mut lab = trainer(json!({ "lesson": "notations" }));
    lab.set_number("target 0", 2.0);
    for step in [1, 100, 5000] {
        lab.seek(step).unwrap();
        assert_proved(&lab, Cause::TargetOutOfRange);
    }
}

#[test]
fn another_start_changes_only_the_seed() {
    let lab = after(2000, json!({ "lesson": "xor", "seed": 2 }));
    let remedy = diagnosis(&lab).unwrap().remedy.unwrap();
    let [Change::Seed { seed }] = remedy.changes[..] else { panic!("{remedy:?}") };
    assert_eq!(remedy.request, RunRequest { seed: Some(seed), ..RunRequest::default() });
}

#[test]
fn a_new_rate_is_a_round_number() {
    for (rate, round) in [(0.000_476_190_476, 0.005), (0.000_07, 0.007), (23.7, 0.1)] {
        let lab = after(600, json!({ "lesson": "playground", "rate": rate }));
        let [Change::Rate { rate: offered }] = changes(&lab)[..] else { panic!("{:?}", changes(&lab)) };
        assert!([round, round * 10.0].contains(&offered), "{offered} for {rate}");
    }
}

#[test]
fn an_overflow_is_explained_at_once_whatever_the_size() {
    let small = json!({ "lesson": "textbook", "rate": 0.3, "l2": 10 });
    let at_the_first_update = json!({ "lesson": "textbook", "rate": 1e300 });
    let points = json!({ "shape": "circle", "points": 50_000 });
    let large = json!({ "lesson": "playground", "data": points, "rate": 1e6, "l2": 10 });
    for config in [small, at_the_first_update, large] {
        let lab = after(5000, config);
        assert!(lab.status().diverged.is_some());
        assert_eq!(Examination::new(&lab, lab.goal()).diagnosis().unwrap().cause, Cause::RateTooHigh);
        assert_eq!(cause(&lab), Some(Cause::RateTooHigh));
    }
}

#[test]
fn it_is_silent_where_proof_would_cost_too_much() {
    let lab = after(1000, json!({ "lesson": "iris", "rate": 1e-9, "epochs": 10_000_000 }));
    let mut examination = Examination::new(&lab, lab.goal());
    assert!(examination.advance(1.0) && examination.diagnosis().is_none());
}

fn slices_to_finish(examination: &mut Examination) -> usize {
    (1..).find(|_| examination.advance(1e4)).unwrap()
}

#[test]
fn slices_reach_the_same_diagnosis_and_trials_are_kept_until_an_edit() {
    let mut lab = after(500, json!({ "lesson": "xor", "rate": 0.02 }));
    let untouched = bits(&lab);
    let mut examination = Examination::new(&lab, lab.goal());
    assert!(slices_to_finish(&mut examination) > 50);
    assert_eq!(examination.diagnosis(), diagnosis(&lab).as_ref());
    assert_eq!(bits(&lab), untouched);

    lab.run(100).unwrap();
    examination.follow(&lab, lab.goal());
    assert_eq!(slices_to_finish(&mut examination), 2);
    assert_eq!(examination.diagnosis(), diagnosis(&lab).as_ref());

    lab.configure(&json!({ "rate": 2 })).unwrap();
    assert!(!examination.is_about(&lab));
    lab.run(20).unwrap();
    examination.follow(&lab, lab.goal());
    slices_to_finish(&mut examination);
    assert_eq!(examination.diagnosis(), None);
}

/// It ends with a tenth of its first error or less, and gets nine in ten of its rows right.
fn is_healthy(lab: &Lab, ended: &Trainer) -> bool {
    let is_low = error(ended, lab, false) <= 0.1 * error(&run_to(lab, 0), lab, false);
    let is_right =
        ended.evaluate().train.correct.is_none_or(|right| 10 * right >= 9 * lab.now().setup.rows());
    is_low && is_right
}

/// Looks in on a run from its first update to its last. Returns the first cause that it was given.
fn watch(config: &Value, is_meant_to_be_well: bool) -> Option<Cause> {
    let mut lab = trainer(config.clone());
    let end = end_of(&lab);
    let ended = run_to(&lab, end);
    // `losses` ends well, but is there to show a slow start.
    let judged = if config["lesson"] == "losses" { run_to(&lab, end / 4) } else { ended.clone() };
    let is_healthy = is_meant_to_be_well || is_healthy(&lab, &judged);
    lab.trainer = ended.clone();
    let mut examination = Examination::new(&lab, lab.goal());
    let mut checked: Vec<Diagnosis> = Vec::new();
    for step in [1, 2, 5, end / 30, end / 10, end / 3, end / 2, end] {
        lab.seek(step).unwrap();
        examination.follow(&lab, lab.goal());
        while !examination.advance(1e7) {}
        let name = format!("{config} at update {step}");
        let Some(diagnosis) = examination.diagnosis() else {
            assert!(lab.status().diverged.is_none(), "an overflow is not explained in {name}");
            continue;
        };
        assert!(
            !is_healthy || diagnosis.cause == Cause::Overfitting && !is_meant_to_be_well,
            "{diagnosis:?} in {name}"
        );
        if diagnosis.remedy.is_some() && checked.iter().all(|earlier| earlier.remedy != diagnosis.remedy) {
            assert_helps(&lab, &ended, diagnosis, &name);
            checked.push(diagnosis.clone());
        }
    }
    checked.last().map(|diagnosis| diagnosis.cause)
}

/// Every rate from a thousandth to a thousand times the lesson's own, scaled and unscaled.
fn sweep(lesson: &str, seeds: u32) {
    let settings = trainer(json!({ "lesson": lesson })).now().setup.settings.clone();
    let own_scale = json!(settings.scale);
    let other_scale = json!(if own_scale == "none" { "standard" } else { "none" });
    for scale in [&own_scale, &other_scale] {
        for factor in [0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0] {
            let rate = settings.rate * factor;
            let watch_seed = |seed: u32| {
                let is_as_set = factor == 1.0 && *scale == own_scale && seed == settings.seed;
                let config = json!({ "lesson": lesson, "rate": rate, "scale": scale, "seed": seed });
                watch(&config, is_as_set && !AILING_LESSONS.contains(&lesson))
            };
            let causes: Vec<_> = (settings.seed..settings.seed + seeds).map(watch_seed).collect();
            println!("{lesson}, scale {scale}, rate × {factor}: {causes:?}");
        }
    }
}

fn work_of(lesson: &str) -> f64 {
    let lab = trainer(json!({ "lesson": lesson }));
    f64::from(end_of(&lab)) * lab.now().setup.work_per_update()
}

#[test]
fn every_remedy_helps_and_no_healthy_run_is_interrupted() {
    for lesson in lesson_names() {
        match work_of(lesson) {
            ..5e6 => sweep(lesson, 5),
            ..1e8 => sweep(lesson, 1),
            _ => _ = watch(&json!({ "lesson": lesson }), !AILING_LESSONS.contains(&lesson)),
        }
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_long_lessons_pass_the_sweep_on_five_seeds_too() {
    for lesson in lesson_names().into_iter().filter(|lesson| work_of(lesson) >= 5e6) {
        sweep(lesson, 5);
    }
}

#[test]
fn healthy_lessons_are_left_alone_on_any_seed() {
    for lesson in ["iris", "iris-softmax", "batches", "horse-colic-scaled", "playground", "network"] {
        for seed in 1..=5 {
            watch(&json!({ "lesson": lesson, "seed": seed, "dataSeed": seed }), true);
        }
    }
}

#[test]
fn remedies_help_networks_of_any_kind() {
    for seed in 0..300 {
        let mut config = random_config(seed, 4, 8);
        config["rate"] = json!([1e-4, 0.03, 1.0, 30.0][seed as usize % 4]);
        let lab = after(150, config);
        if let Some(diagnosis) = diagnosis(&lab).filter(|diagnosis| diagnosis.remedy.is_some()) {
            assert_helps(&lab, &run_to(&lab, end_of(&lab)), &diagnosis, &format!("seed {seed}"));
        }
    }
}
