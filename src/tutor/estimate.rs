//! RowTrace a formula out as a student would: with other numbers in its leaves, and with rounding.

use crate::math::functions::{exp_of, ln};
use crate::network::formula::{Formula, Operator, Rest, Term};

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

/// Matrices are never worked out here, so their operations give NaN.
pub fn estimate(formula: &Formula, leaf: &dyn Fn(&Term) -> Estimate) -> Estimate {
    let of = |formula: &Formula| estimate(formula, leaf);
    // Students also write down, and so round, the products and slopes inside a line.
    let part = |formula: &Formula| {
        if matches!(formula, Formula::Term { .. } | Formula::Negative { .. }) {
            of(formula)
        } else {
            of(formula).rounded()
        }
    };
    match formula {
        Formula::Term { term } => leaf(term),
        Formula::Constant { value }
        | Formula::Rest(Rest { total: value, .. })
        | Formula::Because { value, .. } => Estimate::exact(*value),
        Formula::Sum { terms } => terms.iter().map(part).fold(Estimate::default(), Estimate::plus),
        Formula::Negative { inner } => of(inner).scaled(-1.0),
        Formula::Product { factors } => factors.iter().map(of).fold(Estimate::exact(1.0), Estimate::times),
        Formula::Times { factors } => factors.iter().map(part).fold(Estimate::exact(1.0), Estimate::times),
        Formula::Quotient { top, bottom } => of(top).times(of(bottom).through(&|x| 1.0 / x)),
        Formula::Power { base, exponent } => of(base).through(&|x| x.powi(*exponent as i32)),
        Formula::Activate { activation, inner } => of(inner).through(&|z| activation.at(z)),
        Formula::Transpose { .. } => Estimate::exact(f64::NAN),
        Formula::Call { function, arguments } => {
            let first = of(&arguments[0]);
            match function {
                Operator::Exp => first.through(&exp_of),
                Operator::Ln => first.through(&ln),
                Operator::Sqrt => first.through(&f64::sqrt),
                Operator::Sign => first.through(&|x| f64::from(x > 0.0) - f64::from(x < 0.0)),
                Operator::Max => {
                    let second = of(&arguments[1]);
                    first.through(&|x| x.max(second.value)).plus(Estimate { value: 0.0, ..second })
                }
                Operator::SumOfEachRow | Operator::SumOfEachColumn => Estimate::exact(f64::NAN),
            }
        }
    }
}
