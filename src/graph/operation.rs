//! The operations of a formula. Each has its local derivatives right under its value.
//!
//! The functions, such as `exp` and `max`, are defined in `src/network/formula/functions.rs`. To add one, go there.

use crate::field::names;
use crate::network::Activation;
use crate::network::formula::Function;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Negate,
    /// A second name for a value, as in `b = a`.
    Copy,
    Call(Function),
    Activate(Activation),
}

/// What an operation gives at one point.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub value: f64,
    /// ∂value/∂a, and ∂value/∂b.
    pub slopes: [f64; 2],
}

impl Operation {
    /// An operation of one argument ignores `b`.
    #[rustfmt::skip]
    pub fn at(self, a: f64, b: f64) -> Local {
        let (value, slopes) = match self {
            Self::Add => (
                a + b,
                [1.0, 1.0],
            ),
            Self::Subtract => (
                a - b,
                [1.0, -1.0],
            ),
            Self::Multiply => (
                a * b,
                [b, a],
            ),
            Self::Divide => (
                a / b,
                [1.0 / b, -(a / b) / b],
            ),
            Self::Power => (
                a.powf(b),
                [
                    if b == 0.0 { 0.0 } else { b * a.powf(b - 1.0) },
                    if a == 0.0 && b > 0.0 { 0.0 } else { a.powf(b) * a.ln() },
                ],
            ),
            Self::Negate => (
                -a,
                [-1.0, 0.0],
            ),
            Self::Copy => (
                a,
                [1.0, 0.0],
            ),
            Self::Call(function) => (
                function.value(a, b),
                function.slopes(a, b),
            ),
            Self::Activate(activation) => (
                activation.at(a),
                [activation.slope(&[a], &[activation.at(a)], 0), 0.0],
            ),
        };
        Local { value, slopes }
    }

    /// For an operation with a corner or a jump: which side of it these arguments are on.
    pub fn side(self, a: f64, b: f64) -> Option<f64> {
        match self {
            Self::Call(function) => function.definition().side.map(|side| side(a, b)),
            Self::Activate(activation) => activation.definition().side.map(|side| side(&[a], 0).into()),
            Self::Add
            | Self::Subtract
            | Self::Multiply
            | Self::Divide
            | Self::Power
            | Self::Negate
            | Self::Copy => None,
        }
    }

    /// Those that are called by name, with every activation of one argument.
    pub fn functions() -> impl Iterator<Item = (String, Self)> {
        let activations = names::<Activation>().iter().zip(Activation::ALL);
        let of_one_argument = activations
            .filter(|(_, activation)| activation.pieces() == 1 && !activation.mixes_units())
            .map(|(name, &activation)| (name.replace('-', "_"), Self::Activate(activation)));
        let by_each_name = |&function: &Function| {
            function.definition().names.iter().map(move |&name| (name.into(), Self::Call(function)))
        };
        Function::ALL.iter().flat_map(by_each_name).chain(of_one_argument)
    }

    /// In any letter case, or as the page writes the sigmoid.
    pub fn named(name: &str) -> Option<Self> {
        let name = if name == "σ" { "sigmoid" } else { name };
        Self::functions().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, operation)| operation)
    }

    pub fn function_name(self) -> Option<String> {
        Self::functions().find(|&(_, operation)| operation == self).map(|(name, _)| name)
    }

    /// How many arguments a function takes.
    pub(super) fn arity(self) -> usize {
        if let Self::Call(function) = self { function.arity() } else { 1 }
    }
}
