//! The losses E. Each has the delta that it gives the output layer right under its value.

use serde::{Deserialize, Serialize};

use super::formula::{Detail, Formula, Function, Term, f};
use super::{Activation, Values};
use crate::math::View;
use crate::math::functions::{exp, ln, ln_1p, ln_1p_of_small};
use crate::math::lanes::{ZERO, largest, map2, splat, sum, sum2};

/// A loss as a configuration names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    Squared,
    SumSquared,
    MeanSquared,
    CrossEntropy,
}

impl Loss {
    pub const ALL: &[Self] = &[Self::Squared, Self::SumSquared, Self::MeanSquared, Self::CrossEntropy];

    /// What this loss is for a given output layer, or None if it does not suit that layer.
    pub fn on(self, output: Activation) -> Option<&'static Definition> {
        let suits = self != Self::CrossEntropy || matches!(output, Activation::Sigmoid | Activation::Softmax);
        suits.then(|| self.with_definition(output, |definition| definition))
    }

    /// Gives `call` the definition as a constant, so that training calls its functions directly.
    #[inline(always)]
    fn with_definition<T>(self, output: Activation, call: impl FnOnce(&'static Definition) -> T) -> T {
        match self {
            Self::Squared => call(&SQUARED),
            Self::SumSquared => call(&SUM_SQUARED),
            Self::MeanSquared => call(&MEAN_SQUARED),
            Self::CrossEntropy if output == Activation::Softmax => call(&SOFTMAX_ENTROPY),
            Self::CrossEntropy => call(&SIGMOID_ENTROPY),
        }
    }
}

/// All that is true of one loss.
#[derive(Debug)]
pub struct Definition {
    name: Loss,
    /// E, summed over rows and outputs.
    pub total: fn(z: View, a: View, targets: View) -> f64,
    /// Sets the output layer's δ = ∂E/∂z.
    output_delta: fn(Activation, &mut Values, targets: &[f64]),
    /// The least that a row with these targets can cost.
    pub floor: fn(targets: &[f64]) -> f64,
    /// One output's part of E, written out. None if it adds nothing.
    pub formula: fn(&Output) -> Option<Formula>,
    /// Whether δ is simply y − Y, because the activation's slope cancels.
    pub cancels_slope: bool,
    /// Whether it takes a row's targets as shares of one whole.
    pub shares_targets: bool,
    /// Whether every target must be from 0 to 1.
    pub needs_probabilities: bool,
    /// For a squared error: what Σ (y − Y)² is divided by, given the number of outputs. Books differ.
    pub divisor: Option<fn(outputs: usize) -> f64>,
    pub python: Python,
}

/// How exported scripts write it. NumPy has a column for each row of data, and PyTorch a row.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[cfg_attr(target_arch = "wasm32", tsify(rename = "LossCode"))]
#[serde(rename_all = "camelCase")]
pub struct Python {
    pub numpy: &'static str,
    /// dZ of the output layer if the loss cancels its slope, and otherwise dA.
    pub numpy_delta: &'static str,
    pub torch: &'static str,
}

/// The named numbers that one output's part of E is written with.
pub struct Output<'a> {
    pub z_values: &'a [f64],
    pub z_at: &'a dyn Fn(usize) -> Term,
    pub a_at: &'a dyn Fn(usize) -> Term,
    pub unit: usize,
    pub outputs: usize,
    pub target: Term,
    pub detail: Detail,
}

impl Output<'_> {
    fn z(&self) -> Formula {
        (self.z_at)(self.unit).into()
    }

    fn y(&self) -> Formula {
        (self.a_at)(self.unit).into()
    }

    fn target(&self) -> Formula {
        self.target.clone().into()
    }
}

impl Definition {
    /// E of an output layer that has run forward, summed over its rows.
    #[inline(never)]
    pub(super) fn error(&self, activation: Activation, Values { z, a, .. }: &Values, targets: &[f64]) -> f64 {
        self.name.with_definition(
            activation,
            #[inline(always)]
            |loss| (loss.total)(z.view(), a.view(), View::new(a.rows(), a.columns(), targets)),
        )
    }

    /// Sets the output layer's δ = ∂E/∂z.
    #[inline(never)]
    pub(super) fn set_delta(&self, activation: Activation, output: &mut Values, targets: &[f64]) {
        self.name.with_definition(
            activation,
            #[inline(always)]
            |loss| (loss.output_delta)(activation, output, targets),
        );
    }

    /// The least that any outputs could make `total`.
    pub fn total_floor(&self, targets: View) -> f64 {
        (0..targets.rows()).map(|row| (self.floor)(targets.row(row))).sum()
    }

    /// y − Y with the factor that differentiating a squared error leaves on it.
    pub fn scale_miss(&self, miss: Formula, outputs: usize) -> Formula {
        match self.divisor.map(|divisor| divisor(outputs)) {
            None | Some(2.0) => miss,
            Some(1.0) => f(2.0) * miss,
            Some(divisor) => f(2.0) * miss / divisor,
        }
    }
}

/// Σ (y − Y)² over a divisor, which may depend on the number of outputs.
macro_rules! squared {
    ($name:ident, |$outputs:pat_param| $divisor:expr, $python:expr $(,)?) => {{
        #[inline(always)]
        fn divisor($outputs: usize) -> f64 {
            $divisor
        }
        Definition {
            name: Loss::$name,
            total: |_, a, targets| {
                sum2(a.values(), targets.values(), |a, y| (a - y) * (a - y)) / divisor(a.columns())
            },
            output_delta: |activation, Values { z, a, da, delta, .. }, targets| {
                let factor = 2.0 / divisor(a.columns());
                map2(da.values_mut(), a.values(), targets, |a, y| (a - y) * factor);
                activation.pass_back(delta, da, z, a);
            },
            floor: |_| 0.0,
            formula: |output| Some(squared_formula(output, divisor(output.outputs))),
            cancels_slope: false,
            shares_targets: false,
            needs_probabilities: false,
            divisor: Some(divisor),
            python: $python,
        }
    }};
}

/// ½ Σ (y − Y)²
const SQUARED: Definition = squared! {
    Squared,
    |_| 2.0,
    Python {
        numpy: "0.5 * (A - Y) ** 2",
        numpy_delta: "A - Y",
        torch: r#"0.5 * F.mse_loss(a, y, reduction="sum")"#,
    },
};

/// Σ (y − Y)²
const SUM_SQUARED: Definition = squared! {
    SumSquared,
    |_| 1.0,
    Python {
        numpy: "(A - Y) ** 2",
        numpy_delta: "2 * (A - Y)",
        torch: r#"F.mse_loss(a, y, reduction="sum")"#,
    },
};

/// The mean of (y − Y)² over the outputs.
const MEAN_SQUARED: Definition = squared! {
    MeanSquared,
    |outputs| outputs as f64,
    Python {
        numpy: "(A - Y) ** 2 / len(Y)",
        numpy_delta: "2 * (A - Y) / len(Y)",
        torch: r#"F.mse_loss(a, y, reduction="sum") / y.shape[1]"#,
    },
};

fn squared_formula(output: &Output, divisor: f64) -> Formula {
    let square = (output.y() - output.target()).squared();
    match divisor {
        1.0 => square,
        2.0 => Formula::half() * square,
        _ => square / divisor,
    }
}

/// Σ −Y ln y − (1 − Y) ln(1 − y). It is worked from z, so it never meets ln 0.
const SIGMOID_ENTROPY: Definition = Definition {
    name: Loss::CrossEntropy,
    total: |z, _, targets| {
        sum2(
            z.values(),
            targets.values(),
            #[inline(always)]
            |z, y| z.fast_max(ZERO) - y * z + ln_1p_of_small(exp(-z.abs())),
        )
    },
    output_delta: |_, Values { a, delta, .. }, targets| {
        map2(delta.values_mut(), a.values(), targets, |a, y| a - y);
    },
    floor: |targets| targets.iter().map(|&y| surprise(y, 1.0) + surprise(1.0 - y, 1.0)).sum(),
    formula: sigmoid_entropy_formula,
    cancels_slope: true,
    shares_targets: false,
    needs_probabilities: true,
    divisor: None,
    python: Python {
        numpy: "np.logaddexp(0, Z) - Y * Z",
        numpy_delta: "A - Y",
        torch: r#"F.binary_cross_entropy_with_logits(z, y, reduction="sum")"#,
    },
};

/// Past this |z|, too few digits of y are left on screen for ln(1 − y), so the formula uses z.
const SATURATED_Z: f64 = 5.0;

fn sigmoid_entropy_formula(output: &Output) -> Option<Formula> {
    let z = output.z_values[output.unit];
    let other_target = f(1.0) - output.target();
    let is_saturated = z.abs() > SATURATED_Z && output.detail == Detail::OnScreen;
    Some(if is_saturated && z < 0.0 {
        Function::Ln.of(f(1.0) + Function::Exp.of(output.z())) - output.target() * output.z()
    } else if is_saturated {
        Function::Ln.of(f(1.0) + Function::Exp.of(-output.z())) + other_target * output.z()
    } else {
        -(output.target() * Function::Ln.of(output.y())) - other_target * Function::Ln.of(f(1.0) - output.y())
    })
}

/// −Σ Y ln y
const SOFTMAX_ENTROPY: Definition = Definition {
    name: Loss::CrossEntropy,
    total: |z, a, targets| {
        (0..z.rows()).map(|row| softmax_entropy(z.row(row), a.row(row), targets.row(row))).sum()
    },
    output_delta: |_, Values { a, delta, .. }, targets| {
        for (row, targets) in targets.chunks_exact(a.columns()).enumerate() {
            // This is y − Y when the targets add up to 1.
            let total = sum(targets, |y| y);
            map2(delta.row_mut(row), a.row(row), targets, |a, y| a * total - y);
        }
    },
    floor: |targets| {
        let total = sum(targets, |y| y);
        targets.iter().map(|&y| surprise(y, total)).sum()
    },
    formula: softmax_entropy_formula,
    cancels_slope: true,
    shares_targets: true,
    needs_probabilities: true,
    divisor: None,
    python: Python {
        numpy: "Y * (np.logaddexp.reduce(Z, axis=0) - Z)",
        numpy_delta: "A * Y.sum(axis=0) - Y",
        torch: r#"F.cross_entropy(z, y, reduction="sum")"#,
    },
};

/// −ln aₖ = z_top − zₖ − ln a_top. The last term is taken from the other outputs, which keep their
/// digits when a_top has rounded to 1.
fn softmax_entropy(z: &[f64], a: &[f64], targets: &[f64]) -> f64 {
    let top = largest(z);
    let others = sum(&a[..top], |a| a) + sum(&a[top + 1..], |a| a);
    let top_surprise = ln_1p(others / a[top]);
    sum2(z, targets, |z_k, y| y * (splat(z[top]) - z_k + top_surprise))
}

fn softmax_entropy_formula(output: &Output) -> Option<Formula> {
    if output.target.value == 0.0 {
        return None;
    }
    let has_underflowed = (output.a_at)(output.unit).value < 1e-300;
    if has_underflowed {
        let top = largest(output.z_values);
        let surprise = f((output.z_at)(top)) - output.z() - Function::Ln.of((output.a_at)(top));
        return Some(output.target() * surprise);
    }
    Some(-(output.target() * Function::Ln.of(output.y())))
}

/// A target between 0 and the total costs this much even when it is hit exactly.
fn surprise(target: f64, total: f64) -> f64 {
    if target > 0.0 && target < total { -target * ln(target / total) } else { 0.0 }
}
