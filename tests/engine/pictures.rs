//! The pictures' numbers, on networks of any kind. The browser tests find them in what is drawn.

use backprop_lab::explain::Subject;
use backprop_lab::explain::display::Panel;
use backprop_lab::explain::pictures::{self, Rivals};
use backprop_lab::json;
use backprop_lab::tutor::{Agreement, nudging};

use crate::lab::Lab;
use crate::support::{assert_close, flat, layers, random_config, trainer};

fn as_figure(mut config: backprop_lab::Value) -> Lab {
    config["layout"] = "figure".into();
    config["panels"] = json!([["tangent"], [], []]);
    trainer(config)
}

#[test]
fn every_picture_can_be_asked_of_any_network_even_as_it_overflows() {
    for seed in 0..120 {
        let mut config = random_config(seed, 2, 6);
        config["rate"] = json!([0.1, 1e3][seed as usize % 2]);
        let mut lab = as_figure(config);
        lab.run(seed).unwrap();
        let display = &lab.notes.display;
        let windows = lab.on_screen(|trace| {
            let landscape = pictures::landscape(&lab, trace, display, None);
            let ground =
                landscape.as_ref().and_then(|landscape| pictures::ground(trace, landscape.window, true));
            assert!(
                ground.is_none_or(|ground| ground.levels.iter().all(|level| level.is_finite())),
                "seed {seed}"
            );
            [
                Some(pictures::tangent(trace, display, None).window),
                landscape.map(|picture| picture.window),
                pictures::neuron(trace, None).map(|picture| picture.window),
                pictures::fit(trace, None).map(|picture| picture.window),
                pictures::contributions(trace).map(|picture| picture.window),
                pictures::plane(&lab.coming_update(), 9).map(|picture| picture.regions.window),
                pictures::hidden_space(trace).map(|picture| picture.regions.window),
            ]
        });
        for window in windows.into_iter().flatten() {
            let sides = [window.right - window.left, window.top - window.bottom];
            assert!(sides.iter().all(|side| side.is_finite() && *side > 0.0), "seed {seed}: {window:?}");
        }
    }
}

#[test]
fn nudging_takes_a_pass_for_each_parameter_and_one_more_and_finds_the_same_derivatives() {
    for seed in 0..100 {
        let lab = as_figure(random_config(seed, 3, 5));
        let found = lab.on_screen(nudging);
        let passes = flat(&lab.parameters()).len() + 1;
        assert_eq!((found.nudging_passes, found.not_nudged, found.round_trips), (passes, 0, 1));
        assert!(found.lines.iter().all(|line| line.agreement != Agreement::Differs), "seed {seed}");
    }
    let large = as_figure(json!({ "lesson": "iris", "layers": layers(&[(200, "tanh"), (1, "sigmoid")]) }));
    let found = large.on_screen(nudging);
    assert!(found.not_nudged > 0 && found.nudging_passes + found.not_nudged == 1202);
}

#[test]
fn a_path_has_every_early_update_through_an_edit_and_in_an_opened_run() {
    let mut lab = trainer(json!({ "lesson": "landscape" }));
    let mut visited = Vec::new();
    for step in 0..1000 {
        if step == 5 {
            lab.configure(&json!({ "optimizer": "momentum" })).unwrap();
        }
        let before = flat(&lab.step().unwrap().before);
        visited.push((before[0], before[1]));
    }
    for lab in [&lab, &Lab::load(&lab.save().unwrap()).unwrap()] {
        let path = pictures::path(lab, lab.now());
        assert_eq!(path[..300], visited[..300]);
        assert_close(path[path.len() - 1].0, flat(&lab.parameters())[0], 0.0);
    }
}

#[test]
fn a_rival_is_the_run_that_its_layers_would_have_made_whichever_way_the_lab_moves() {
    let mut lab = trainer(json!({ "lesson": "depth" }));
    let wide = lab.notes.display.rival.clone().unwrap();
    let mut rivals = Rivals::default();
    for (seed, step) in [(2, 50), (2, 400), (2, 7), (5, 7)] {
        if seed != 2 {
            lab.reset().unwrap();
            lab.configure(&json!({ "seed": seed })).unwrap();
        }
        lab.seek(step).unwrap();
        let mut alone = trainer(json!({ "lesson": "depth", "layers": wide, "seed": seed }));
        alone.run(step).unwrap();
        assert_eq!(rivals.beside(lab.now(), &wide).unwrap().unwrap().parameters(), alone.now().parameters());
    }
}

#[test]
fn a_figure_shows_the_present_weights_and_a_table_with_one_input_gets_the_curve() {
    let mut figure = trainer(json!({ "lesson": "fork" }));
    figure.run(1).unwrap();
    assert_eq!((figure.overview().subject, figure.overview().update), (Subject::TrainedNetwork, 2));
    let has_curve = |table: &str| {
        trainer(json!({ "data": { "table": table } })).overview().columns.left.contains(&Panel::Curve)
    };
    assert!(has_curve("dose,effect\n0.5,1.2\n1.7,2.9\n2.1,3.3\n4.4,3.5\n"));
    assert!(!has_curve("dose,age,effect\n0.5,3.1,1.2\n1.7,2.2,2.9\n2.1,7.5,3.3\n4.4,1.1,3.5\n"));
}

#[test]
fn bad_ranges_and_rivals_are_refused_by_name() {
    for (key, value) in [
        ("ranges", json!([[3, 0]])),
        ("ranges", json!([])),
        ("ranges", json!([0, 3])),
        ("rival", json!([{ "units": 0, "activation": "relu" }])),
        ("layout", json!("poster")),
    ] {
        let error = Lab::new(&json!({ "lesson": "landscape", key: value })).err().unwrap();
        assert!(error.to_string().contains(key), "{error}");
    }
}
