//! Working a formula out as a student would: with other numbers in its leaves, and with rounding.

use crate::math::functions::{exp_of, ln};
use crate::network::formula::{Formula, Operator, Term};

/// The most that rounding to four decimals moves a number.
const ROUNDING: f64 = 5e-5;

/// A value, and how far from it someone who rounds every line to four decimals may end up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub value: f64,
    pub slack: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, slack: 0.0 }
    }

    /// Once it has been written down.
    pub fn rounded(self) -> Self {
        let moved = (self.value - (self.value * 1e4).round() / 1e4).abs();
        Self { slack: self.slack + if self.slack > 1e-12 { ROUNDING } else { moved }, ..self }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { value: self.value * factor, slack: self.slack * factor.abs() }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { value: self.value + other.value, slack: self.slack + other.slack }
    }

    fn times(self, other: Self) -> Self {
        Self {
            value: self.value * other.value,
            slack: self.slack * other.value.abs() + other.slack * (self.value.abs() + self.slack),
        }
    }

    fn through(self, f: &dyn Fn(f64) -> f64) -> Self {
        let value = f(self.value);
        Self {
            value,
            slack: (f(self.value + self.slack) - value).abs().max((f(self.value - self.slack) - value).abs()),
        }
    }
}

/// Matrices and optimizers' memories are never worked out here, so their operators give NaN.
pub fn estimate(formula: &Formula, leaf: &dyn Fn(&Term) -> Estimate) -> Estimate {
    let of = |formula: &Formula| estimate(formula, leaf);
    // Students also write down, and so round, the products and slopes inside a line.
    let part = |formula: &Formula| {
        if matches!(formula, Formula::Term(_) | Formula::Negative(_)) {
            of(formula)
        } else {
            of(formula).rounded()
        }
    };
    match formula {
        Formula::Term(term) => leaf(term),
        Formula::Constant(value) | Formula::Rest(_, value) | Formula::Because(value, ..) => {
            Estimate::exact(*value)
        }
        Formula::Sum(terms) => terms.iter().fold(Estimate::default(), |sum, term| sum.plus(part(term))),
        Formula::Negative(inner) => of(inner).scaled(-1.0),
        Formula::Product(factors) => {
            factors.iter().fold(Estimate::exact(1.0), |product, factor| product.times(of(factor)))
        }
        Formula::Times(factors) => {
            factors.iter().fold(Estimate::exact(1.0), |product, factor| product.times(part(factor)))
        }
        Formula::Quotient(top, bottom) => of(top).times(of(bottom).through(&|x| 1.0 / x)),
        Formula::Power(base, exponent) => of(base).through(&|x| x.powi(*exponent as i32)),
        Formula::Call(Operator::Max, pair) => {
            of(&pair[0]).through(&|x| x.max(of(&pair[1]).value)).plus(Estimate { value: 0.0, ..of(&pair[1]) })
        }
        Formula::Call(Operator::Exp, inner) => of(&inner[0]).through(&exp_of),
        Formula::Call(Operator::Tanh, inner) => {
            of(&inner[0]).through(&|x| 1.0 - 2.0 / (exp_of(2.0 * x) + 1.0))
        }
        Formula::Call(Operator::Ln, inner) => of(&inner[0]).through(&ln),
        Formula::Call(..) | Formula::Transpose(_) => Estimate::exact(f64::NAN),
    }
}
