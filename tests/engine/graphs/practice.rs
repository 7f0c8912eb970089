//! Marking a student's working of a graph.

use backprop_lab::explain::graph::{GraphAnswer, GraphNotes, GraphTrace};
use backprop_lab::json;
use backprop_lab::tutor::{GraphLine, Mark, Mistake, graph_exercise};
use proptest::prelude::*;

use super::{notes_of, random};
use crate::support::seeded;

fn lines(notes: &GraphNotes) -> Vec<GraphLine> {
    graph_exercise(&GraphTrace::new(notes).unwrap())
}

fn answered(notes: &GraphNotes, texts: &[&str]) -> GraphNotes {
    let answer = |(line, &text): (GraphLine, &&str)| GraphAnswer { text: text.into(), ..line.answer };
    GraphNotes { answers: lines(notes).into_iter().zip(texts).map(answer).collect(), ..notes.clone() }
}

fn last_mark(notes: &GraphNotes, texts: &[&str]) -> (Mark, Vec<Mistake>) {
    let verdict = lines(&answered(notes, texts)).remove(texts.len() - 1).verdict.unwrap();
    (verdict.mark, verdict.mistakes)
}

/// Its lines are a, b, f, and then the derivatives by b, a, y and x.
fn fork() -> GraphNotes {
    notes_of("a = x * y; b = y^2; f = a * b", json!({ "x": 1.5, "y": 2.5 }))
}

#[test]
fn each_slip_is_named_and_a_line_that_follows_from_one_is_carried() {
    let so_far = ["3.75", "6.25", "23.4375", "3.75", "6.25"];
    for (text, mark, mistakes) in [
        ("28.125", Mark::Right, vec![]),
        ("28.13", Mark::Right, vec![]),
        ("9.375", Mark::Wrong, vec![Mistake::OnePath]),
        ("18.75", Mark::Wrong, vec![Mistake::OnePath]),
        ("-28.125", Mark::Wrong, vec![Mistake::Sign]),
        ("10", Mark::Wrong, vec![Mistake::MissingLocal]),
        ("6.5", Mark::Wrong, vec![Mistake::OnlyLocal]),
        ("34.375", Mark::Wrong, vec![Mistake::OwnFactor]),
        ("281.25", Mark::Wrong, vec![]),
        ("0", Mark::Wrong, vec![]),
        ("y", Mark::Unreadable, vec![]),
    ] {
        assert_eq!(last_mark(&fork(), &[&so_far[..], &[text]].concat()), (mark, mistakes), "{text}");
    }
    assert_eq!(last_mark(&fork(), &["4.2", "6.25", "26.25"]).0, Mark::Carried);
}

#[test]
fn answers_belong_to_their_graph() {
    let notes = answered(&fork(), &["3.75"]);
    let with =
        |formula: &str| lines(&GraphNotes { formula: formula.into(), ..notes.clone() }).remove(0).answer.text;
    assert_eq!(with("a = x + y; b = y^2; f = a * b"), "");
    assert_eq!(with("a=x*y\nb=y**2\nf=a*b"), "3.75");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn true_numbers_rightly_rounded_are_never_wrong(seed: u32, decimals in prop::sample::select(vec![2usize, 4, 6])) {
        let inputs = random::inputs(seed);
        let notes = notes_of(&random::formula(seed, &inputs).0, json!(inputs));
        let texts: Vec<String> = lines(&notes).iter().map(|line| format!("{:.decimals$}", line.equation.left.value)).collect();
        for line in lines(&answered(&notes, &Vec::from_iter(texts.iter().map(String::as_str)))) {
            prop_assert!(matches!(line.verdict.unwrap().mark, Mark::Right | Mark::TooFewDigits));
        }
    }
}
