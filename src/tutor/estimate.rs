//! A formula worked out as a student would: with other numbers in its leaves, and with rounding.

use crate::network::formula::{Formula, Relation, Rest, Term};

/// A value, and how far from it rounding may have taken a student.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    pub value: f64,
    pub slack: f64,
}

/// How much of a number is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Digits {
    All,
    Decimals(i32),
    Significant(i32),
    /// These decimals or more. The value stays as it is, and its slack grows.
    AtLeast(i32),
}

/// One way of rounding.
#[derive(Clone, Copy, Debug)]
pub struct Rounding {
    /// The result of a line, as later lines use it.
    pub lines: Digits,
    /// Products, quotients and functions inside a line.
    pub parts: Digits,
    pub slopes: Digits,
}

/// Gives the number that stands in a formula for a term.
pub type Leaves<'a> = &'a dyn Fn(&Term) -> Estimate;

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, slack: 0.0 }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { value: self.value * factor, slack: self.slack * factor.abs() }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { value: self.value + other.value, slack: self.slack + other.slack }
    }

    pub fn times(self, other: Self) -> Self {
        Self {
            value: self.value * other.value,
            slack: self.slack * other.value.abs() + other.slack * (self.value.abs() + self.slack),
        }
    }

    fn through(self, function: &dyn Fn(f64) -> f64) -> Self {
        self.through_with(Self::default(), &|x, _| function(x))
    }

    /// The same for a function of two numbers. It is furthest off where both are at an end of their slack.
    fn through_with(self, other: Self, function: &dyn Fn(f64, f64) -> f64) -> Self {
        let value = function(self.value, other.value);
        if self.slack == 0.0 && other.slack == 0.0 {
            return Self::exact(value);
        }
        let ends = |of: Self| [of.value + of.slack, of.value - of.slack];
        let moved = ends(self).map(|a| ends(other).map(|b| (function(a, b) - value).abs()));
        Self { value, slack: moved.into_iter().flatten().fold(f64::NAN, f64::max) }
    }

    fn to_the(self, exponent: Self) -> Self {
        let by_base = self.through(&|base| base.powf(exponent.value));
        let by_exponent = exponent.through(&|exponent| self.value.powf(exponent));
        Self { slack: by_base.slack + by_exponent.slack.max(0.0), ..by_base }
    }

    pub fn kept_to(self, digits: Digits) -> Self {
        match digits {
            Digits::All => self,
            Digits::Decimals(decimals) => Self::exact(round(self.value, decimals)),
            Digits::Significant(_) if self.value == 0.0 => self,
            Digits::Significant(count) => {
                Self::exact(round(self.value, count - digits_before_point(self.value)))
            }
            Digits::AtLeast(decimals) => {
                let is_known = self.slack < 1e-15;
                let moved = (self.value - round(self.value, decimals)).abs();
                Self { slack: self.slack + if is_known { moved } else { 0.5 / 10f64.powi(decimals) }, ..self }
            }
        }
    }
}

fn round(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale
}

/// 2 for 12.5, and −1 for 0.0125.
pub fn digits_before_point(value: f64) -> i32 {
    value.abs().log10().floor().clamp(-300.0, 300.0) as i32 + 1
}

impl Rounding {
    pub const NONE: Self = Self { lines: Digits::All, parts: Digits::All, slopes: Digits::All };

    /// The usual ways of keeping so many digits: in the lines, in the slopes as well, and everywhere.
    pub fn usual(digits: Digits) -> [Self; 3] {
        let of_lines = Self { lines: digits, ..Self::NONE };
        [of_lines, Self { slopes: digits, ..of_lines }, Self { lines: digits, parts: digits, slopes: digits }]
    }

    /// Every way of rounding that keeps at least these decimals, as slack.
    pub fn any_to(decimals: i32) -> Self {
        let digits = Digits::AtLeast(decimals);
        Self { lines: digits, parts: digits, slopes: digits }
    }

    /// The result itself is not rounded. Matrices are never worked out here, so their operations give NaN.
    pub fn evaluate(self, formula: &Formula, leaves: Leaves) -> Estimate {
        let part = |formula: &Formula| self.part(formula, leaves);
        match formula {
            Formula::Term { term } => leaves(term),
            Formula::Constant { value } | Formula::Rest(Rest { total: value, .. }) => Estimate::exact(*value),
            Formula::Sum { terms } => terms.iter().map(part).fold(Estimate::default(), Estimate::plus),
            Formula::Negative { inner } => part(inner).scaled(-1.0),
            Formula::Product { factors } | Formula::Times { factors } => self.product(factors, leaves),
            Formula::Quotient { top, bottom } => part(top).times(part(bottom).through(&|x| 1.0 / x)),
            Formula::Power { base, exponent } => part(base).to_the(part(exponent)),
            Formula::Activate { activation, inner } => part(inner).through(&|z| activation.at(z)),
            Formula::Call { function, arguments } => {
                let second = arguments.get(1).map(part).unwrap_or_default();
                part(&arguments[0]).through_with(second, &|a, b| function.value(a, b))
            }
            Formula::Because { value, otherwise, left, relation, right } => {
                choose(*value, *otherwise, *relation, part(left).plus(part(right).scaled(-1.0)))
            }
            Formula::Transpose { .. } | Formula::Total { .. } => Estimate::exact(f64::NAN),
        }
    }

    /// A formula inside a line. Adding rounded numbers makes no new digits, so only the rest are rounded.
    pub fn part(self, formula: &Formula, leaves: Leaves) -> Estimate {
        let makes_no_digits = matches!(
            formula,
            Formula::Term { .. } | Formula::Constant { .. } | Formula::Sum { .. } | Formula::Negative { .. }
        );
        let estimate = self.evaluate(formula, leaves);
        if makes_no_digits { estimate } else { estimate.kept_to(self.parts) }
    }

    /// From the left. Each product that goes on to be multiplied again is a part.
    pub fn product(self, factors: &[Formula], leaves: Leaves) -> Estimate {
        let mut product = Estimate::exact(1.0);
        for (place, factor) in factors.iter().enumerate() {
            let so_far = if place > 1 { product.kept_to(self.parts) } else { product };
            product = so_far.times(self.part(factor, leaves));
        }
        product
    }
}

/// One of two constants, by how `difference` stands to 0. Rounding may put a student on either side of a kink.
fn choose(value: f64, otherwise: f64, relation: Relation, difference: Estimate) -> Estimate {
    difference.through(&|difference| if relation.holds(difference, 0.0) { value } else { otherwise })
}
