//! Values and derivatives, against central differences and published figures.

use backprop_lab::explain::graph::{Example, GraphTrace, NudgeOutcome, example_names, nudge};
use backprop_lab::{differentiate, json};
use proptest::prelude::*;

use super::{at, notes_of, random, refusal, report_of};
use crate::formulas::evaluate;
use crate::support::{assert_close, seeded};

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn gradients_agree_with_central_differences(seed: u32) {
        let inputs = random::inputs(seed);
        let (text, value) = random::formula(seed, &inputs);
        let result = differentiate(&text, &inputs).unwrap();
        assert_close(result.value, value, 1e-11 * (1.0 + value.abs()));
        for name in random::INPUTS {
            let moved = |by: f64| {
                let mut inputs = inputs.clone();
                *inputs.get_mut(name).unwrap() += by;
                random::formula(seed, &inputs).1
            };
            let measured = (moved(1e-6) - moved(-1e-6)) / 2e-6;
            let tolerance = 1e-6 * (1.0 + measured.abs()) + 1e-9 * value.abs();
            prop_assert!((result.gradients[name] - measured).abs() < tolerance, "{name} in {text}: {result:?}, {measured}");
        }
    }

    #[test]
    fn every_written_formula_gives_its_number(seed: u32) {
        let inputs = random::inputs(seed);
        let notes = notes_of(&random::formula(seed, &inputs).0, json!(inputs));
        let report = report_of(&notes);
        let mut symbols: Vec<&str> = report.nodes.iter().map(|node| node.value.symbol.as_str()).collect();
        symbols.sort();
        prop_assert!(symbols.windows(2).all(|pair| pair[0] != pair[1]), "{symbols:?}");
        for node in &report.nodes {
            let locals = node.uses.iter().map(|used| (&used.local.right, used.local.left.value));
            let value = node.formula.iter().map(|formula| (formula, node.value.value));
            let written = locals.chain(value).chain([(&node.chain, node.derivative.value)]);
            for (formula, number) in written.filter(|(_, number)| number.is_finite()) {
                assert_close(evaluate(formula)[0][0], number, 1e-11 * (1.0 + number.abs()));
            }
        }
    }
}

#[test]
fn the_published_graphs_give_their_published_figures() {
    let neuron = [("w0", 2.0), ("w1", -3.0), ("w2", -3.0), ("x0", -1.0), ("x1", -2.0)];
    let cases = [
        ("(x + y) * z", &[("x", -2.0), ("y", 5.0), ("z", -4.0)][..], -12.0, &[-4.0, -4.0, 3.0][..]),
        ("sigmoid(w0*x0 + w1*x1 + w2)", &neuron, 0.73, &[-0.20, -0.39, 0.20, 0.39, -0.59]),
        ("(a + b) * (b + 1)", &[("a", 2.0), ("b", 1.0)], 6.0, &[2.0, 5.0]),
        ("3 * (a + b*c)", &[("a", 5.0), ("b", 3.0), ("c", 2.0)], 33.0, &[3.0, 6.0, 9.0]),
    ];
    for (formula, values, value, gradients) in cases {
        let result = at(formula, values).unwrap();
        assert_close(result.value, value, 0.005);
        for ((name, _), &published) in values.iter().zip(gradients) {
            assert_close(result.gradients[*name], published, 0.005);
        }
    }
}

#[test]
fn every_example_works_and_agrees_with_its_source() {
    let mut figures = 0;
    for name in example_names() {
        let report = report_of(&Example::named(name).unwrap().notes(0.1));
        assert!(report.fault.is_none() && report.comparisons.iter().all(|figure| figure.agrees), "{name}");
        assert_eq!(report.example.as_deref(), Some(name));
        figures += report.comparisons.len();
    }
    assert_eq!(figures, 17);
    assert!(
        report_of(&notes_of("q = x + y; f = q * z", json!({ "x": -2, "y": 5, "z": 1 })))
            .comparisons
            .is_empty()
    );
}

#[test]
fn kinks_and_edges_follow_the_stated_rules() {
    let cases = [
        ("relu(x) + y", [0.0, 1.0], [0.0, 1.0]),
        ("leaky_relu(x) + y", [0.0, 1.0], [0.01, 1.0]),
        ("abs(x) + y", [0.0, 1.0], [0.0, 1.0]),
        ("max(x, y)", [2.0, 2.0], [1.0, 0.0]),
        ("min(y, x)", [2.0, 2.0], [0.0, 1.0]),
        ("x * x * x", [2.0, 7.0], [12.0, 0.0]),
        ("x^2 + y^0", [-3.0, 0.0], [-6.0, 0.0]),
        ("n = 3; x^n", [-2.0, 0.0], [12.0, 0.0]),
        ("x^y", [0.0, 2.0], [0.0, 0.0]),
        ("unused = sqrt(y); x", [5.0, 0.0], [1.0, 0.0]),
        ("x = x * y; x = x * y; x", [3.0, 2.0], [4.0, 12.0]),
        ("y = 4; x * y", [3.0, 2.0], [4.0, 0.0]),
        ("sigmoid(x) + tanh(y)", [-1000.0, 1000.0], [0.0, 0.0]),
    ];
    for (formula, [x, y], expected) in cases {
        let gradients = at(formula, &[("x", x), ("y", y)]).unwrap().gradients;
        assert_close(gradients["x"], expected[0], 1e-15);
        assert_close(gradients["y"], expected[1], 1e-15);
    }
}

#[test]
fn arithmetic_that_fails_names_its_operation_and_arguments() {
    let cases = [
        ("ln(x)", -1.0, "ln(-1)", "no-value"),
        ("max(0, log(x))", 0.0, "ln(0)", "no-value"),
        ("1/x", 0.0, "1/0", "no-value"),
        ("x + 1/0", 3.0, "1/0", "no-value"),
        ("x^0.5", -4.0, "(-4)^0.5", "no-value"),
        ("x^-1", 0.0, "0^-1", "no-value"),
        ("exp(x)", 1000.0, "exp(1000)", "overflow"),
        ("3 * sqrt(x + 1)", -1.0, "sqrt(0)", "no-slope"),
        ("(-2)^x", 3.0, "(-2)^3", "no-slope-by-exponent"),
        ("1e200 * sin(x * 1e200)", 0.0, "0*1e+200", "slope-overflow"),
    ];
    for (formula, x, operation, failure) in cases {
        let error = refusal(formula, &[("x", x)]);
        assert_eq!(
            (&error["operation"], &error["failure"]),
            (&json!(operation), &json!(failure)),
            "{formula}"
        );
    }
    assert_eq!(refusal("a = ln(x); 2 * a", &[("x", -1.0)])["name"], "a");
    assert_eq!(refusal("x * y", &[("x", 1.0)]), json!({ "code": "no-value", "name": "y" }));
}

#[test]
fn a_nudge_measures_the_slope_or_says_why_it_cannot() {
    let of_x = |formula: &str, x: f64| {
        nudge(&GraphTrace::new(&notes_of(formula, json!({ "x": x }))).unwrap(), 0).unwrap()
    };
    let square = of_x("x^2", 3.0);
    assert_close(square.after, 9.006001, 1e-12);
    assert_close(square.slope, 6.001, 1e-9);
    assert_eq!(square.outcome, NudgeOutcome::Agrees);
    assert_eq!(of_x("x^2", 0.0).outcome, NudgeOutcome::Agrees);
    assert_close(of_x("ln(x)", 1e-4).slope, 1e4, 100.0);
    assert_close(of_x("relu(x)", -1e-4).slope, 0.0, 0.01);
    assert_eq!(of_x("relu(x)", 0.0).outcome, NudgeOutcome::Kink);
    assert_eq!(of_x("ln(x)", 1e-12).outcome, NudgeOutcome::TooCoarse);
}
