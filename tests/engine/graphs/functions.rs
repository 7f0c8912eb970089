//! Everything that can be called by name, so that a new function or activation is tested as soon as it is listed.

use backprop_lab::graph::Operation;
use backprop_lab::json;
use backprop_lab::network::formula::Function;

use super::{at, notes_of, report_of};
use crate::formulas::evaluate;
use crate::support::assert_close;

const POINTS: [[f64; 2]; 4] = [[0.3, 1.7], [1.9, 0.4], [-0.6, 0.8], [0.7, -1.2]];

#[test]
fn each_name_gives_its_value_and_its_slopes_and_writes_them_truly() {
    for (name, operation) in Operation::functions() {
        let takes_two = matches!(operation, Operation::Call(function) if function.arity() == 2);
        let text = format!("{name}({})", if takes_two { "x, y" } else { "x" });
        let call = |x, y| at(&text, &[("x", x), ("y", y)]);
        let defined: Vec<_> = POINTS.into_iter().filter(|&[x, y]| call(x, y).is_ok()).collect();
        assert!(defined.len() >= 2, "{text} has a value at too few of the points");

        for [x, y] in defined {
            let value = |x, y| call(x, y).unwrap().value;
            let gradients = call(x, y).unwrap().gradients;
            let measured = [value(x + 1e-6, y) - value(x - 1e-6, y), value(x, y + 1e-6) - value(x, y - 1e-6)];
            for (input, difference) in ["x", "y"].into_iter().zip(measured) {
                assert!((gradients[input] - difference / 2e-6).abs() < 1e-7, "{text} by {input} at {x}, {y}");
            }

            let report = report_of(&notes_of(&text, json!({ "x": x, "y": y })));
            let result = report.nodes.last().unwrap();
            assert_close(evaluate(result.formula.as_ref().unwrap())[0][0], value(x, y), 1e-12);
            for local in report.nodes.iter().flat_map(|node| &node.uses).map(|used| &used.local) {
                let written = evaluate(&local.right)[0][0];
                assert!((written - local.left.value).abs() < 1e-12, "{text} writes {written} for {local:?}");
            }
        }
    }
}

#[test]
fn no_name_is_taken_twice_and_only_the_sign_has_none() {
    for (name, operation) in Operation::functions() {
        assert_eq!(Operation::named(&name), Some(operation), "{name}");
    }
    let nameless = Function::ALL.iter().filter(|function| function.definition().names.is_empty());
    assert_eq!(nameless.collect::<Vec<_>>(), [&Function::Sign]);
}
