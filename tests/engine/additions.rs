//! What a compiler cannot ask of someone who adds a lesson, an example or a name.

use backprop_lab::document::Config;
use backprop_lab::explain::display::{Control, Panel, Setting};
use backprop_lab::explain::graph::example_names;
use backprop_lab::field::names;
use backprop_lab::graph::Operation;
use backprop_lab::network::{Activation, Loss, Optimizer};
use backprop_lab::train::config::lesson_names;
use backprop_lab::{Value, json};

/// A lesson's keys are picked out by each of their readers, so a misspelt one would only be passed over.
#[test]
fn every_lesson_is_a_configuration_that_a_user_could_give() {
    let lessons: Value =
        serde_json::from_str(include_str!("../../src/train/lessons.json")).expect("lessons.json");
    for (name, keys) in lessons.as_object().unwrap() {
        for config in [keys, &json!({ "lesson": name })] {
            if let Err(error) = Config::read(config).and_then(|config| config.open()) {
                panic!("the lesson {name}: {error}");
            }
        }
    }
}

#[test]
fn every_example_has_only_keys_that_are_read() {
    let text = include_str!("../../src/explain/graph/examples.json");
    serde_json::from_str::<Vec<backprop_lab::explain::graph::Example>>(text).expect("examples.json");
}

#[test]
fn the_manual_has_every_name() {
    let functions: Vec<String> = Operation::functions().map(|(name, _)| name).collect();
    let lecturers = include_str!("../../docs/lecturers.md");
    let graphs = include_str!("../../docs/graphs.md");
    let reference = include_str!("../../docs/reference.md");
    let either = format!("{reference}{graphs}");
    let lists = [
        ("lecturers.md", lecturers, lesson_names()),
        ("graphs.md", graphs, functions.iter().map(String::as_str).collect()),
        ("graphs.md", graphs, example_names()),
        ("reference.md", reference, [names::<Activation>(), names::<Loss>(), names::<Optimizer>()].concat()),
        ("reference.md", &either, [names::<Panel>(), names::<Control>(), names::<Setting>()].concat()),
        ("reference.md", &either, Config::keys()),
    ];
    for (page, text, names) in lists {
        let missing: Vec<_> = names.iter().filter(|name| !text.contains(&format!("`{name}`"))).collect();
        assert!(missing.is_empty(), "docs/{page} lacks {missing:?}");
    }
}
