//! The operations of a formula. Each has its local derivatives right under its value.
//!
//! To add one, list it and give it a name. The compiler then asks for its arithmetic here, and for
//! its formulas in `written.rs`.

use crate::field::names;
use crate::network::Activation;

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
    Exp,
    Ln,
    Sqrt,
    Abs,
    Sin,
    Cos,
    Max,
    Min,
    Activate(Activation),
}

/// What an operation gives at one point.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub value: f64,
    /// ∂value/∂a, and ∂value/∂b.
    pub slopes: [f64; 2],
}

/// An operation is printed with the first of its names.
const FUNCTIONS: &[(&str, Operation)] = &[
    ("exp", Operation::Exp),
    ("ln", Operation::Ln),
    ("log", Operation::Ln),
    ("sqrt", Operation::Sqrt),
    ("abs", Operation::Abs),
    ("sin", Operation::Sin),
    ("cos", Operation::Cos),
    ("max", Operation::Max),
    ("min", Operation::Min),
];

impl Operation {
    /// An operation of one argument ignores `b`. At a kink, the first argument wins a tie and |a| has the slope 0.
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
            Self::Exp => (
                a.exp(),
                [a.exp(), 0.0],
            ),
            Self::Ln => (
                a.ln(),
                [1.0 / a, 0.0],
            ),
            Self::Sqrt => (
                a.sqrt(),
                [0.5 / a.sqrt(), 0.0],
            ),
            Self::Abs => (
                a.abs(),
                [if a == 0.0 { 0.0 } else { a.signum() }, 0.0],
            ),
            Self::Sin => (
                a.sin(),
                [a.cos(), 0.0],
            ),
            Self::Cos => (
                a.cos(),
                [-a.sin(), 0.0],
            ),
            Self::Max => (
                a.max(b),
                if a >= b { [1.0, 0.0] } else { [0.0, 1.0] },
            ),
            Self::Min => (
                a.min(b),
                if a <= b { [1.0, 0.0] } else { [0.0, 1.0] },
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
            Self::Abs | Self::Max | Self::Min => Some(self.at(a, b).slopes[0]),
            Self::Activate(activation) => activation.definition().side.map(|side| side(&[a], 0).into()),
            Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Power | Self::Negate => None,
            Self::Copy | Self::Exp | Self::Ln | Self::Sqrt | Self::Sin | Self::Cos => None,
        }
    }

    /// Those that are called by name, with every activation of one argument.
    pub fn functions() -> impl Iterator<Item = (String, Self)> {
        let activations = names::<Activation>().iter().zip(Activation::ALL);
        let of_one_argument = activations
            .filter(|(_, activation)| activation.pieces() == 1 && !activation.mixes_units())
            .map(|(name, &activation)| (name.replace('-', "_"), Self::Activate(activation)));
        FUNCTIONS.iter().map(|&(name, operation)| (name.into(), operation)).chain(of_one_argument)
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
        if matches!(self, Self::Max | Self::Min) { 2 } else { 1 }
    }
}
