//! A formula is a small tree. `www/formula/` prints it as MathML, as LaTeX and as speech.

pub mod functions;

use std::ops::{Add, Div, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

pub use functions::Function;

use super::{Activation, Quantity};

/// A sum of more terms than this folds to its largest.
const LONGEST_SUM: usize = 6;
/// How many terms a folded sum keeps.
pub const KEPT_TERMS: usize = 4;

/// What a formula is written for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    /// Long sums are folded, and a form is chosen that keeps its digits.
    OnScreen,
    /// Every term, in the form that a student would work out.
    ByHand,
}

/// What a number is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Given,
    /// Given, and written as it was typed.
    Setting,
    Forward,
    Backward,
    New,
}

/// A named number: `symbol`, or with `by` the derivative ∂symbol/∂by.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Term {
    pub symbol: String,
    pub by: Option<String>,
    pub value: f64,
    pub role: Role,

    pub quantity: Option<Quantity>,
    /// In a typed formula's graph, the node that it belongs to.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional, type = "number"))]
    pub node: Option<usize>,
    /// For a derivative that goes along one edge of a graph, where its symbols alone would mean the whole derivative.
    #[serde(rename = "isLocal", skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(target_arch = "wasm32", tsify(optional))]
    pub is_local: bool,
    /// For a matrix, whose `value` means nothing.
    pub grid: Option<Box<Grid>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// Its top left corner, which may be all of it.
    pub corner: Vec<Vec<f64>>,
}

/// A sum inside a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Total {
    SumOfEachRow,
    SumOfEachColumn,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Relation {
    #[serde(rename = ">")]
    Above,
    #[serde(rename = "≥")]
    AtLeast,
    #[serde(rename = "≤")]
    AtMost,
    #[serde(rename = "<")]
    Below,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "op", rename_all = "kebab-case")]
pub enum Formula {
    Term {
        term: Term,
    },
    Constant {
        value: f64,
    },
    /// The folded part of a sum.
    Rest(Rest),
    Sum {
        terms: Vec<Formula>,
    },
    Negative {
        inner: Box<Formula>,
    },
    /// Written side by side. Between matrices, the matrix product.
    Product {
        factors: Vec<Formula>,
    },
    /// Written with a sign between the factors. Between matrices, element by element.
    Times {
        factors: Vec<Formula>,
    },
    Quotient {
        top: Box<Formula>,
        bottom: Box<Formula>,
    },
    Power {
        base: Box<Formula>,
        exponent: Box<Formula>,
    },
    Transpose {
        inner: Box<Formula>,
    },
    Call {
        #[cfg_attr(target_arch = "wasm32", tsify(type = "MathFunction"))]
        function: Function,
        arguments: Vec<Formula>,
    },
    Total {
        total: Total,
        inner: Box<Formula>,
    },
    /// An activation by its name. Of a matrix, it takes each column.
    Activate {
        activation: Activation,
        inner: Box<Formula>,
    },
    /// A constant, because the relation holds between `left` and `right`.
    Because {
        value: f64,
        /// The constant if it did not hold.
        #[serde(skip)]
        otherwise: f64,
        left: Box<Formula>,
        relation: Relation,
        right: Box<Formula>,
    },
}

/// Terms that are not written out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Rest {
    pub count: f64,
    pub total: f64,
}

/// `left` holds the engine's number, and `right` says how to work it out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Equation {
    pub left: Term,
    pub right: Formula,
}

impl Term {
    pub fn new(symbol: String, value: f64, role: Role) -> Self {
        Self { symbol, by: None, value, role, quantity: None, node: None, is_local: false, grid: None }
    }

    pub fn at(self, quantity: Quantity) -> Self {
        Self { quantity: Some(quantity), ..self }
    }

    /// ∂self/∂by.
    pub fn derivative(&self, by: &Term, value: f64) -> Self {
        Self { by: Some(by.symbol.clone()), ..Self::new(self.symbol.clone(), value, Role::Backward) }
    }

    pub fn is(self, right: impl Into<Formula>) -> Equation {
        Equation { left: self, right: right.into() }
    }
}

impl Formula {
    pub fn sum(mut terms: Vec<Formula>) -> Self {
        match terms.len() {
            0 => f(0.0),
            1 => terms.remove(0),
            _ => Self::Sum { terms },
        }
    }

    pub fn times(self, other: impl Into<Formula>) -> Self {
        match self {
            Self::Times { mut factors } => {
                factors.push(other.into());
                Self::Times { factors }
            }
            first => Self::Times { factors: vec![first, other.into()] },
        }
    }

    pub fn squared(self) -> Self {
        self.to_the(2.0)
    }

    pub fn to_the(self, exponent: impl Into<Formula>) -> Self {
        Self::Power { base: Box::new(self), exponent: Box::new(exponent.into()) }
    }

    pub fn transposed(self) -> Self {
        Self::Transpose { inner: Box::new(self) }
    }

    pub fn max(first: impl Into<Formula>, second: impl Into<Formula>) -> Self {
        Self::Call { function: Function::Max, arguments: vec![first.into(), second.into()] }
    }

    pub fn activate(activation: Activation, inner: impl Into<Formula>) -> Self {
        Self::Activate { activation, inner: Box::new(inner.into()) }
    }

    pub fn because(
        value: f64,
        otherwise: f64,
        left: Formula,
        relation: Relation,
        right: impl Into<Formula>,
    ) -> Self {
        Self::Because { value, otherwise, left: Box::new(left), relation, right: Box::new(right.into()) }
    }

    pub fn negated_if(self, negated: bool) -> Self {
        if negated { -self } else { self }
    }

    pub fn half() -> Self {
        f(1.0) / 2.0
    }
}

impl Relation {
    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Above => left > right,
            Self::AtLeast => left >= right,
            Self::AtMost => left <= right,
            Self::Below => left < right,
        }
    }
}

impl Detail {
    /// The sum of `term(i)`, whose value is `values[i]`. On screen, a long one keeps its largest terms and `pinned`.
    pub fn sum(self, values: &[f64], pinned: Option<usize>, term: &dyn Fn(usize) -> Formula) -> Formula {
        let kept = match self {
            Self::OnScreen => kept_terms(values, pinned),
            Self::ByHand => (0..values.len()).collect(),
        };
        let mut terms: Vec<Formula> = kept.iter().map(|&i| term(i)).collect();
        if kept.len() < values.len() {
            let total =
                values.iter().enumerate().filter(|(i, _)| !kept.contains(i)).map(|(_, value)| value).sum();
            terms.push(Formula::Rest(Rest { count: (values.len() - kept.len()) as f64, total }));
        }
        Formula::sum(terms)
    }
}

impl Total {
    pub fn of(self, matrix: impl Into<Formula>) -> Formula {
        Formula::Total { total: self, inner: Box::new(matrix.into()) }
    }
}

/// The places of the terms that a sum shows, in their own order.
pub fn kept_terms(values: &[f64], pinned: Option<usize>) -> Vec<usize> {
    if values.len() <= LONGEST_SUM {
        return (0..values.len()).collect();
    }
    let mut kept: Vec<usize> = pinned.into_iter().collect();
    while kept.len() < KEPT_TERMS {
        let others = (0..values.len()).filter(|i| !kept.contains(i));
        let largest =
            others.reduce(|best, i| if values[i].abs() > values[best].abs() { i } else { best }).unwrap_or(0);
        kept.insert(kept.partition_point(|&i| i < largest), largest);
    }
    kept
}

impl From<Term> for Formula {
    fn from(term: Term) -> Self {
        Self::Term { term }
    }
}

impl From<f64> for Formula {
    fn from(value: f64) -> Self {
        Self::Constant { value }
    }
}

impl Neg for Formula {
    type Output = Formula;
    fn neg(self) -> Formula {
        match self {
            Self::Negative { inner } => *inner,
            formula => Self::Negative { inner: Box::new(formula) },
        }
    }
}

impl<T: Into<Formula>> Add<T> for Formula {
    type Output = Formula;
    fn add(self, other: T) -> Formula {
        let mut terms = if let Self::Sum { terms } = self { terms } else { vec![self] };
        terms.push(other.into());
        Self::Sum { terms }
    }
}

impl<T: Into<Formula>> Sub<T> for Formula {
    type Output = Formula;
    fn sub(self, other: T) -> Formula {
        self.add(-other.into())
    }
}

impl<T: Into<Formula>> Mul<T> for Formula {
    type Output = Formula;
    fn mul(self, other: T) -> Formula {
        Self::Product { factors: vec![self, other.into()] }
    }
}

impl<T: Into<Formula>> Div<T> for Formula {
    type Output = Formula;
    fn div(self, other: T) -> Formula {
        Self::Quotient { top: Box::new(self), bottom: Box::new(other.into()) }
    }
}

/// Shorthand for the leaves of a formula.
pub fn f(leaf: impl Into<Formula>) -> Formula {
    leaf.into()
}
