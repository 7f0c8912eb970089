//! Reading a formula, printing it again, and refusing what is no formula.

use backprop_lab::graph::Graph;
use backprop_lab::{differentiate, json};
use proptest::prelude::*;

use super::{at, random, refusal, values};
use crate::support::seeded;

#[test]
fn signs_bind_as_they_do_at_school() {
    let cases = [
        ("-x^2", -9.0),
        ("-2**2 + x", -1.0),
        ("2^x^2", 512.0),
        ("2^-x", 0.125),
        ("x - 2 - 1", 0.0),
        ("36 / x / 2", 6.0),
        ("1 + x * 2 ^ 2", 13.0),
        ("x * -x", -9.0),
        ("- -x + +1", 4.0),
        ("x² − 1 × 2", 7.0),
        ("（x＋1）÷2", 2.0),
        ("1e1 + .5 + 2. * x", 16.5),
        ("ReLU(x)", 3.0),
        ("f(x, y) = np.abs(-x) * 2 * σ(0)", 3.0),
        ("\n a = x;; a = a * a\r\n\r\n b = a\n b + 1;\n", 10.0),
        ("step = 2; max = step * x; max(max, step)", 6.0),
        ("η = x; 损失 = η * 2", 6.0),
    ];
    for (formula, value) in cases {
        assert_eq!(at(formula, &[("x", 3.0)]).map(|result| result.value), Ok(value), "{formula}");
    }
}

#[test]
fn a_syntax_error_points_at_its_place() {
    let cases = [
        ("", 1, 1, "", "empty"),
        ("x + * y", 1, 5, "*", "missing-value"),
        ("a = x +\nb = 1", 1, 8, "", "missing-value"),
        ("a = 1\nf = (x + y) z", 2, 13, "z", "missing-operator"),
        ("2x", 1, 2, "x", "missing-operator"),
        ("2 * ((x + y) * 3", 1, 5, "(", "unclosed"),
        ("x + y)", 1, 6, ")", "unopened"),
        ("0,5 * x", 1, 2, ",", "comma"),
        ("x + y = 3", 1, 7, "=", "equals"),
        ("1 + softmax(x)", 1, 5, "softmax", "unknown-function"),
        ("sin^2(x)", 1, 1, "sin", "call-without-brackets"),
        ("x(y + 1)", 1, 1, "x", "product-without-sign"),
        ("x.y", 1, 2, ".", "unknown-sign"),
        ("sin x", 1, 1, "sin", "call-without-brackets"),
        ("max(x)", 1, 1, "max", "arguments"),
        ("max(0,5, x)", 1, 1, "max", "arguments"),
        ("1.2.3", 1, 1, "1.2.3", "bad-number"),
        ("x + 1e999", 1, 5, "1e999", "bad-number"),
        ("损失 = x[0]", 1, 7, "[", "unknown-sign"),
    ];
    for (formula, line, column, found, kind) in cases {
        let error = refusal(formula, &[]);
        let got = json!([error["line"], error["column"], error["found"], error["problem"]["kind"]]);
        assert_eq!(got, json!([line, column, found, kind]), "{formula}");
    }
}

#[test]
fn the_limits_are_as_stated() {
    let nested = |depth: usize| format!("{}x{}", "(".repeat(depth), ")".repeat(depth));
    let summed = |count: usize| vec!["x"; count].join("+");
    let padded = |length: usize| format!("x{}", " ".repeat(length - 1));
    for formula in [nested(100), summed(1000), padded(20_000)] {
        assert!(at(&formula, &[("x", 1.0)]).is_ok());
        assert!(Graph::parse(&Graph::parse(&formula).unwrap().to_string()).is_ok());
    }
    let past = [
        (nested(101), "nesting"),
        ("-".repeat(9000) + "x", "nesting"),
        ("x^".repeat(500) + "x", "nesting"),
        (summed(1001), "nodes"),
        (padded(20_001), "formula-length"),
    ];
    for (formula, limit) in past {
        assert_eq!(refusal(&formula, &[("x", 1.0)])["limit"], limit);
    }
}

fn assert_prints_truly(graph: &Graph) {
    let printed = graph.to_string();
    assert_eq!(Graph::parse(&printed).as_ref(), Ok(graph), "{printed}");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn printing_and_parsing_give_the_same_graph(seed: u32) {
        assert_prints_truly(&Graph::parse(&random::formula(seed, &random::inputs(seed)).0).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn any_text_gives_finite_numbers_or_an_error(
        text in r"((x|y|a|0|2|1e308|\.5|-x|ln\(x\)|\(x-y\))([-+*/^;=]|\*\*|\n)){0,5}(x|a|2)|(x|y|a=|0|1e308|max\(|sqrt\(|[-+*/^(),;. ²⁻]){0,12}|\PC{0,12}",
        x in prop::sample::select(vec![0.0, -1.0, 2.5, 1e-300, 1e300]),
    ) {
        if let Ok(graph) = Graph::parse(&text) {
            assert_prints_truly(&graph);
        }
        if let Ok(result) = differentiate(&text, &values(&[("x", x), ("y", -x), ("a", 0.0)])) {
            prop_assert!(result.value.is_finite() && result.gradients.values().all(|slope| slope.is_finite()), "{text}");
        }
    }
}
