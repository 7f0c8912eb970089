//! Random formulas, each with its value worked out by the standard library and not by the engine.

use backprop_lab::graph::Values;

use crate::support::{Dice, sigmoid};

pub const INPUTS: [&str; 3] = ["x", "y", "w1"];

type Unary = (&'static str, fn(f64) -> f64);
type Binary = (&'static str, fn(f64, f64) -> f64);

const UNARY: &[Unary] = &[
    ("-(A)", |a| -a),
    ("(A)^2", |a| a * a),
    ("(A)**3", |a| a * a * a),
    ("exp(sin(A))", |a| a.sin().exp()),
    ("ln(1 + abs(A))", |a| (1.0 + a.abs()).ln()),
    ("log(2 + cos(A))", |a| (2.0 + a.cos()).ln()),
    ("sqrt(0.5 + (A)^2)", |a| (0.5 + a * a).sqrt()),
    ("tanh(A)", f64::tanh),
    ("sigmoid(A)", sigmoid),
    ("bipolar_sigmoid(A)", |a| 2.0 * sigmoid(a) - 1.0),
    ("relu(A)", |a| a.max(0.0)),
    ("leaky_relu(A)", |a| a.max(0.01 * a)),
    ("silu(A)", |a| a * sigmoid(a)),
    ("step(A)", |a| f64::from(a > 0.0)),
    ("linear(A)", |a| a),
];

const BINARY: &[Binary] = &[
    ("(A) + (B)", |a, b| a + b),
    ("(A) - (B)", |a, b| a - b),
    ("(A) * (B)", |a, b| a * b),
    ("(A) / (1.5 + sin(B))", |a, b| a / (1.5 + b.sin())),
    ("(1.5 + cos(A)) ^ tanh(B)", |a, b| (1.5 + a.cos()).powf(b.tanh())),
    ("max(A, B)", f64::max),
    ("min(A, B)", f64::min),
];

fn expression(dice: &mut Dice, names: &Values, depth: usize) -> (String, f64) {
    let choice = if depth == 0 { dice.0.below(6) } else { 2 + dice.0.below(30) };
    match choice {
        0 => dice.pick(&[("2".into(), 2.0), ("0.3".into(), 0.3), ("-1.25e0".into(), -1.25)]),
        1..6 => dice.pick(&Vec::from_iter(names.clone())),
        6..15 => {
            let (form, function) = dice.pick(UNARY);
            let (text, a) = expression(dice, names, depth - 1);
            (form.replace('A', &text), function(a))
        }
        _ => {
            let (form, function) = dice.pick(BINARY);
            let (left, a) = expression(dice, names, depth - 1);
            let (right, b) = expression(dice, names, depth - 1);
            (form.replace('A', &left).replace('B', &right), function(a, b))
        }
    }
}

/// The seed decides the text. Its statements assign new names, old names and the inputs' names.
pub fn formula(seed: u32, inputs: &Values) -> (String, f64) {
    let mut dice = Dice::new(seed);
    let mut names = inputs.clone();
    let mut text = String::new();
    for _ in 0..dice.0.below(4) {
        let name = dice.pick(&["a", "a", "h_2", "x"]);
        let (definition, value) = expression(&mut dice, &names, 2);
        text += &format!("{name} = {definition}{}", dice.pick(&["\n", "; ", "\r\n\n"]));
        names.insert(name.into(), value);
    }
    let (last, value) = expression(&mut dice, &names, 3);
    (text + &last, value)
}

pub fn inputs(seed: u32) -> Values {
    let mut dice = Dice::new(seed ^ 0x5eed);
    INPUTS.iter().map(|&name| (name.into(), dice.0.normal())).collect()
}
