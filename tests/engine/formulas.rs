//! The screen cannot lie: every formula is evaluated here, and compared with the engine's number.

use backprop_lab::explain::UpdateReport;
use backprop_lab::explain::display::Notation;
use backprop_lab::json;
use backprop_lab::network::formula::{Equation, Formula, Function, Relation, Rest, Term, Total};
use backprop_lab::network::{Activation, Parameter, Quantity};
use proptest::prelude::*;

use crate::lab::Lab;
use crate::support::{Dice, assert_close, flat, layers, random_config, seeded, trainer};

/// A number is a 1 × 1 matrix.
type Grid = Vec<Vec<f64>>;

fn grid(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f64) -> Grid {
    (0..rows).map(|i| (0..columns).map(|j| entry(i, j)).collect()).collect()
}

/// Element by element, with a single row or column repeated.
fn zip(a: Grid, b: Grid, f: impl Fn(f64, f64) -> f64) -> Grid {
    let at = |m: &Grid, i: usize, j: usize| {
        m[if m.len() == 1 { 0 } else { i }][if m[0].len() == 1 { 0 } else { j }]
    };
    grid(a.len().max(b.len()), a[0].len().max(b[0].len()), |i, j| f(at(&a, i, j), at(&b, i, j)))
}

fn map(a: Grid, f: impl Fn(f64) -> f64) -> Grid {
    grid(a.len(), a[0].len(), |i, j| f(a[i][j]))
}

fn product(a: Grid, b: Grid) -> Grid {
    if a[0].len() != b.len() {
        assert_eq!((a.len(), a[0].len()), (1, 1));
        return zip(a, b, |x, y| x * y);
    }
    grid(a.len(), b[0].len(), |i, j| (0..b.len()).map(|k| a[i][k] * b[k][j]).sum())
}

fn column_sums(a: &Grid) -> Grid {
    grid(1, a[0].len(), |_, j| a.iter().map(|row| row[j]).sum())
}

fn value_of(term: &Term) -> Grid {
    term.grid.as_ref().map_or(vec![vec![term.value]], |grid| grid.corner.clone())
}

pub fn evaluate(formula: &Formula) -> Grid {
    let fold =
        |parts: &[Formula], f: &dyn Fn(Grid, Grid) -> Grid| parts.iter().map(evaluate).reduce(f).unwrap();
    match formula {
        Formula::Term { term } => value_of(term),
        Formula::Constant { value } | Formula::Rest(Rest { total: value, .. }) => vec![vec![*value]],
        Formula::Sum { terms } => fold(terms, &|a, b| zip(a, b, |x, y| x + y)),
        Formula::Times { factors } => fold(factors, &|a, b| zip(a, b, |x, y| x * y)),
        Formula::Product { factors } => fold(factors, &product),
        Formula::Negative { inner } => map(evaluate(inner), |x| -x),
        Formula::Quotient { top, bottom } => zip(evaluate(top), evaluate(bottom), |x, y| x / y),
        Formula::Power { base, exponent } => zip(evaluate(base), evaluate(exponent), f64::powf),
        Formula::Transpose { inner } => {
            Some(evaluate(inner)).map(|a| grid(a[0].len(), a.len(), |i, j| a[j][i])).unwrap()
        }
        Formula::Because { value, left, relation, right, .. } => {
            let (left, right) = (evaluate(left)[0][0], evaluate(right)[0][0]);
            assert!(match relation {
                Relation::Above => left > right,
                Relation::AtLeast => left >= right,
                Relation::AtMost => left <= right,
                Relation::Below => left < right,
            });
            vec![vec![*value]]
        }
        Formula::Activate { activation, inner } => {
            let z = evaluate(inner);
            match activation {
                Activation::Tanh => map(z, f64::tanh),
                Activation::Sigmoid => map(z, |x| 1.0 / (1.0 + (-x).exp())),
                Activation::Step => map(z, |x| f64::from(x > 0.0)),
                Activation::Softmax => {
                    zip(map(z.clone(), f64::exp), column_sums(&map(z, f64::exp)), |x, y| x / y)
                }
                other => map(z, |x| other.at(x)),
            }
        }
        Formula::Total { total: Total::SumOfEachRow, inner } => {
            evaluate(inner).iter().map(|row| vec![row.iter().sum()]).collect()
        }
        Formula::Total { total: Total::SumOfEachColumn, inner } => column_sums(&evaluate(inner)),
        Formula::Call { function, arguments } => {
            let a = evaluate(&arguments[0]);
            match function {
                Function::Max => zip(a, evaluate(&arguments[1]), f64::max),
                Function::Min => zip(a, evaluate(&arguments[1]), f64::min),
                Function::Abs => map(a, f64::abs),
                Function::Sin => map(a, f64::sin),
                Function::Cos => map(a, f64::cos),
                Function::Exp => map(a, f64::exp),
                Function::Ln => map(a, f64::ln),
                Function::Sqrt => map(a, f64::sqrt),
                Function::Sign => map(a, |x| if x == 0.0 { 0.0 } else { x.signum() }),
            }
        }
    }
}

#[track_caller]
fn near(got: f64, expected: f64) {
    assert_close(got, expected, 1e-10 * (1.0 + expected.abs()));
}

fn holds(Equation { left, right }: &Equation) {
    let (got, expected) = (evaluate(right).concat(), value_of(left).concat());
    assert_eq!(got.len(), expected.len(), "{left:?}");
    for (got, expected) in got.into_iter().zip(expected) {
        assert!((got - expected).abs() <= 1e-10 * (1.0 + expected.abs()), "{left:?} is not {got}: {right:?}");
    }
}

/// Makes an update, and checks its report against the record that `step` returns.
fn check_update(trainer: &mut Lab) -> UpdateReport {
    let network = trainer.now().setup.network().clone();
    let update = trainer.step().unwrap();
    let report = trainer.last_report();
    let chosen = &report.chosen;
    let whole = |equation: &&Equation| {
        equation.left.grid.as_ref().is_some_and(|grid| grid.rows <= 4 && grid.columns <= 4)
    };
    let matrices: Vec<&Equation> = report
        .matrices
        .iter()
        .flat_map(|all| all.forward.iter().chain(&all.backward).chain(&all.update))
        .collect();
    let is_shown_whole = matrices.iter().all(whole) && network.inputs() <= 4;
    (report.forward.iter().chain([&report.error]).chain(&report.hubs).chain(&chosen.rule))
        .chain(report.parameters.iter().map(|line| &line.derivative))
        .chain(chosen.average.iter().map(|average| &average.equation))
        .chain(chosen.chain.paths.iter().flat_map(|path| &path.factors))
        .chain(matrices.into_iter().filter(|_| is_shown_whole))
        .for_each(holds);

    for path in &chosen.chain.paths {
        near(path.factors.iter().map(|factor| factor.left.value).product(), path.product);
    }
    let rest = chosen.chain.rest.map_or(0.0, |rest| rest.total);
    near(
        chosen.chain.paths.iter().map(|path| path.product).sum::<f64>() + rest,
        chosen.chain.derivative.value,
    );

    near(report.cost, update.cost);
    let has_thresholds = trainer.overview().notation == Notation::Threshold
        || trainer.notes.display.symbols.as_ref().is_some_and(|own| own.thresholds == Some(true))
            && trainer.overview().notation == Notation::Own;
    for line in &report.parameters {
        let parameter = line.parameter;
        let (index, sign) =
            (parameter.index(&network), if has_thresholds && parameter.input.is_none() { -1.0 } else { 1.0 });
        assert_eq!(line.before.value, sign * flat(&update.before)[index]);
        assert_eq!(line.after.as_ref().unwrap().value, sign * flat(&update.after)[index]);
        near(
            line.gradient.as_ref().unwrap_or(&line.derivative.left).value,
            sign * flat(&update.gradients)[index],
        );
    }
    report
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Narrow networks are written out whole; wide ones fold their sums.
    #[test]
    fn every_formula_evaluates_to_the_engines_number(seed: u32, widest in prop::sample::select(vec![2, 3, 9])) {
        let (mut trainer, mut dice) = (trainer(random_config(seed, widest, widest + 1)), Dice::new(seed));
        let parameters: Vec<Parameter> = Parameter::all(trainer.now().setup.network()).collect();
        let signs = json!({ "thresholds": dice.pick(&[true, false]), "downhill": dice.pick(&[true, false]) });
        trainer.configure(&json!({ "symbols": signs })).unwrap();
        for notation in trainer.overview().notations {
            let chosen = Quantity::Parameter(dice.pick(&parameters));
            trainer.configure(&json!({ "notation": notation, "chosen": chosen.to_string() })).unwrap();
            check_update(&mut trainer);
            trainer.configure(&json!({ "row": dice.0.below(trainer.dataset().rows) })).unwrap();
        }
    }

    #[test]
    fn a_folded_chain_keeps_the_largest_paths(seed: u32) {
        let mut trainer = trainer(json!({
            "data": { "inputs": [[1.0]], "targets": [[0.2, 0.9]] }, "seed": seed,
            "layers": layers(&[(1, "linear"), (3, "linear"), (4, "linear"), (2, "linear")]),
        }));
        let (p, outputs) = (trainer.parameters(), trainer.predict(&json!([[1]])).unwrap());
        let w = |layer: usize, unit: usize, input: usize| p[layer].weights.row(unit)[input];
        let path = |n: usize| w(1, n % 3, 0) * w(2, n / 3 % 4, n % 3) * w(3, n / 12, n / 3 % 4) * (outputs.values()[n / 12] - [0.2, 0.9][n / 12]);
        let mut all: Vec<f64> = (0..24).map(path).collect();
        all.sort_by(|a, b| b.abs().total_cmp(&a.abs()));
        let chain = check_update(&mut trainer).chosen.chain;
        chain.paths.iter().zip(&all).for_each(|(path, &expected)| near(path.product, expected));
        prop_assert_eq!(chain.rest.unwrap().count, 20.0);
        near(chain.rest.unwrap().total, all[4..].iter().sum());
    }
}

#[test]
fn formulas_hold_in_every_lesson_and_for_saturated_outputs() {
    for lesson in backprop_lab::train::config::lesson_names() {
        check_update(&mut trainer(json!({ "lesson": lesson })));
    }
    for (activation, z) in [("sigmoid", 40.0), ("sigmoid", -800.0), ("softmax", 30.0), ("softmax", 800.0)] {
        check_update(&mut trainer(json!({
            "data": { "inputs": [[1]], "targets": [[0, 1]] }, "layers": layers(&[(2, activation)]),
            "parameters": [{ "weights": [[z], [-z]], "biases": [0, 0] }],
        })));
    }
}

#[test]
fn a_notation_is_offered_only_where_it_applies() {
    let offered = |specs: &[(usize, &str)]| {
        trainer(json!({ "lesson": "textbook", "layers": layers(specs) })).overview().notations
    };
    assert_eq!(
        offered(&[(2, "tanh"), (1, "sigmoid")]),
        [Notation::Scalar, Notation::Matrix, Notation::Threshold, Notation::Nielsen]
    );
    assert_eq!(
        offered(&[(2, "tanh"), (2, "tanh"), (1, "sigmoid")]),
        [Notation::Scalar, Notation::Matrix, Notation::Nielsen]
    );
    assert_eq!(offered(&[(2, "maxout"), (1, "sigmoid")]), [Notation::Scalar, Notation::Nielsen]);
}

#[test]
fn no_two_parameters_share_a_symbol() {
    for seed in 0..200 {
        let mut trainer = trainer(random_config(seed, 3, 1));
        for notation in trainer.overview().notations {
            trainer.configure(&json!({ "notation": notation })).unwrap();
            let symbols: Vec<String> =
                trainer.report().parameters.into_iter().map(|line| line.before.symbol).collect();
            assert_eq!(
                symbols.iter().collect::<std::collections::HashSet<_>>().len(),
                symbols.len(),
                "{symbols:?}"
            );
        }
    }
}

#[test]
fn a_few_paths_are_in_the_order_of_their_units() {
    let mut trainer = trainer(json!({
        "data": { "inputs": [[1]], "targets": [[0, 0, 0]] }, "chosen": "weight 0 0 0",
        "layers": layers(&[(1, "linear"), (3, "linear")]),
        "parameters": [{ "weights": [[1]], "biases": [0] }, { "weights": [[2], [1], [3]], "biases": [0, 0, 0] }],
    }));
    let paths = check_update(&mut trainer).chosen.chain.paths;
    assert_eq!(paths.iter().map(|path| path.product).collect::<Vec<_>>(), [4.0, 1.0, 9.0]);
}
