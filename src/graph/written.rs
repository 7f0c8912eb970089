//! Each operation, and its local derivatives, written out with the symbols of its nodes.

use serde::Serialize;

use super::Operation;
use crate::network::activation::Unit;
use crate::network::formula::{Detail, Formula, Function, Term, f};

/// What an operation does with the derivative that comes back to it, on the way to one argument.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum Passing {
    Shared,
    Negated,
    /// Times the other factor.
    Swapped,
    /// The argument was chosen by `max` or `min`.
    Routed,
    /// The other one was.
    Blocked,
    Scaled,
}

impl Operation {
    /// An operation of one argument ignores `b`.
    pub fn formula(self, a: Formula, b: Formula) -> Formula {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a.times(b),
            Self::Divide => a / b,
            Self::Power => a.to_the(b),
            Self::Negate => -a,
            Self::Copy => a,
            Self::Call(function) => {
                Formula::Call { function, arguments: [a, b].into_iter().take(function.arity()).collect() }
            }
            Self::Activate(activation) => Formula::activate(activation, a),
        }
    }

    /// ∂out/∂a and ∂out/∂b. `values` are those of a and b.
    pub fn slope_formulas(self, [a, b]: [Formula; 2], values: [f64; 2], out: &Term) -> [Formula; 2] {
        let out_formula = f(out.clone());
        let only = |slope| [slope, f(0.0)];
        match self {
            Self::Add => [f(1.0), f(1.0)],
            Self::Subtract => [f(1.0), f(-1.0)],
            Self::Multiply => [b, a],
            Self::Divide => [f(1.0) / b.clone(), -(a / b.squared())],
            Self::Power => power_slopes(a, b, values, out_formula),
            Self::Negate => only(f(-1.0)),
            Self::Copy => only(f(1.0)),
            Self::Call(function) => function.slope_formulas([a, b], values, out_formula),
            Self::Activate(activation) => {
                // Of a bare number it would have been worked out at once, so its argument is a node.
                let Formula::Term { term: z } = a else { return only(f(0.0)) };
                let unit = Unit {
                    z_values: &values,
                    z_at: &|_| z.clone(),
                    sum: 0,
                    a: out.clone(),
                    detail: Detail::ByHand,
                };
                only((activation.definition().slope_formula)(&unit))
            }
        }
    }

    pub fn passing(self, slope: f64) -> Passing {
        match self {
            Self::Add | Self::Subtract | Self::Negate | Self::Copy if slope > 0.0 => Passing::Shared,
            Self::Subtract | Self::Negate => Passing::Negated,
            Self::Multiply => Passing::Swapped,
            Self::Call(Function::Max | Function::Min) if slope > 0.0 => Passing::Routed,
            Self::Call(Function::Max | Function::Min) => Passing::Blocked,
            _ => Passing::Scaled,
        }
    }
}

fn power_slopes(base: Formula, exponent: Formula, [a, b]: [f64; 2], out: Formula) -> [Formula; 2] {
    let by_base = match exponent {
        _ if b == 0.0 => f(0.0),
        Formula::Constant { value: 1.0 } => f(1.0),
        Formula::Constant { value: 2.0 } => f(2.0) * base.clone(),
        Formula::Constant { value } => f(value) * base.clone().to_the(value - 1.0),
        _ => exponent.clone() * base.clone().to_the(exponent - 1.0),
    };
    [by_base, if a == 0.0 && b > 0.0 { f(0.0) } else { out.times(Function::Ln.of(base)) }]
}
