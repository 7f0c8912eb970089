//! A lab's graph: configuring it, editing it, and saving it.

use backprop_lab::document::{Config, GraphEdit, least_config};
use backprop_lab::explain::graph::GraphNotes;
use backprop_lab::json;

use super::{notes_of, report_of};
use crate::lab::{Lab, joined};
use crate::support::{assert_close, trainer};

fn typed(notes: &GraphNotes, text: &str) -> GraphNotes {
    GraphEdit::Type { text: text.into() }.applied_to(notes).unwrap()
}

#[test]
fn typing_keeps_the_last_good_graph_and_the_values_given() {
    let notes = notes_of("x * y", json!({ "x": 7, "y": 2 }));
    let broken = typed(&notes, "x * (");
    assert_eq!((broken.formula.as_str(), broken.draft.as_deref()), ("x * y", Some("x * (")));
    assert!(report_of(&broken).refusal.is_some());

    let back = typed(&typed(&broken, "y"), "x * y + z + e");
    let values = back.values();
    assert_eq!((back.draft, values["x"], values["y"], values["e"]), (None, 7.0, 2.0, std::f64::consts::E));
    assert!(values["z"] != 7.0 && values["z"] != 2.0);

    assert_eq!(typed(&typed(&notes, "k = 9; k * x"), "k * x").values()["k"], 9.0);

    let many = (0..200).fold(notes, |notes, count| typed(&notes, &format!("x * name{count}")));
    assert!(many.inputs.len() < 40 && many.values()["x"] == 7.0);
}

#[test]
fn gradient_steps_move_only_the_parameters_and_reset_takes_them_back() {
    let config = json!({ "lesson": "textbook", "formula": "(w*x - 3)^2 / 2", "values": { "w": 0.5, "x": 2 }, "learn": ["w"], "rate": 0.1 });
    let mut notes = trainer(config).notes.graph.unwrap();
    for expected in [0.9, 1.14] {
        notes = GraphEdit::Descend { position: 0 }.applied_to(&notes).unwrap();
        assert_close(notes.values()["w"], expected, 1e-15);
    }
    assert_eq!(notes.values()["x"], 2.0);
    assert_close(notes.result_before.unwrap(), 0.72, 1e-15);
    assert_eq!(GraphEdit::Reset.applied_to(&notes).unwrap().values()["w"], 0.5);
}

#[test]
fn a_graph_comes_back_from_its_state_and_from_its_configuration() {
    let mut lab = trainer(json!({ "lesson": "graph", "example": "skip", "values": { "x": 0.25 } }));
    lab.notes.graph = GraphEdit::Rate { rate: 0.3 }.applied_to(lab.notes.graph.as_ref().unwrap()).ok();
    assert_eq!(Lab::load(&lab.save().unwrap()).unwrap().notes.graph, lab.notes.graph);
    for config in [Config::of(&lab, &lab.notes), least_config(&lab, &lab.notes)] {
        let copy = trainer(joined(config)).notes.graph.unwrap();
        let steps = |notes| json!(report_of(notes).steps);
        assert_eq!(steps(&copy), steps(lab.notes.graph.as_ref().unwrap()));
    }
    let damaged = lab.save().unwrap().replace("tanh(", "tanh((");
    assert_eq!(json!(Lab::load(&damaged).err().unwrap())["code"], "damaged-state");
}

#[test]
fn a_refused_configuration_changes_nothing_and_a_lesson_closes_the_graph() {
    let mut lab = trainer(json!({ "lesson": "graph" }));
    let before = lab.save().unwrap();
    for (changes, code) in [
        (json!({ "formula": "x +", "rate": 0.5 }), "syntax"),
        (json!({ "formula": "x + other", "rate": 0.5 }), "no-value"),
        (json!({ "values": { "x": "NaN" } }), "bad-value"),
        (json!({ "learn": ["other"] }), "no-value"),
        (json!({ "example": "other" }), "bad-value"),
        (json!({ "lesson": "xor", "values": { "x": 1 } }), "missing-key"),
    ] {
        assert_eq!(json!(lab.configure(&changes).unwrap_err())["code"], code);
        assert_eq!(lab.save().unwrap(), before);
    }
    lab.configure(&json!({ "lesson": "xor" })).unwrap();
    assert!(lab.notes.graph.is_none());
}
