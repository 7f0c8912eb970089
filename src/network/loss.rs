//! The losses E, and the delta that each gives the output layer.

use serde::{Deserialize, Serialize};

use super::Activation;
use super::backprop::Values;
use crate::math::View;
use crate::math::functions::{exp, ln, ln_1p, ln_1p_of_small};
use crate::math::lanes::{ZERO, largest, map2, splat, sum, sum2};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    Squared,
    CrossEntropy,
}

impl Loss {
    pub fn suits(self, output: Activation) -> bool {
        self == Self::Squared || matches!(output, Activation::Sigmoid | Activation::Softmax)
    }

    /// E, summed over rows and outputs. Cross-entropy is worked from z, so it never meets ln 0.
    #[inline]
    pub fn total(self, activation: Activation, z: View, a: View, targets: View) -> f64 {
        match (self, activation) {
            (Self::Squared, _) => 0.5 * sum2(a.values(), targets.values(), |a, y| (a - y) * (a - y)),
            (Self::CrossEntropy, Activation::Softmax) => {
                (0..z.rows()).map(|row| softmax_entropy(z.row(row), a.row(row), targets.row(row))).sum()
            }
            // −Y ln a − (1 − Y) ln(1 − a)
            (Self::CrossEntropy, _) => sum2(
                z.values(),
                targets.values(),
                #[inline(always)]
                |z, y| z.fast_max(ZERO) - y * z + ln_1p_of_small(exp(-z.abs())),
            ),
        }
    }

    /// Sets the output layer's δ = ∂E/∂z.
    pub fn output_delta(self, activation: Activation, output: &mut Values, targets: View) {
        let Values { z, a, da, delta } = output;
        match (self, activation) {
            (Self::Squared, _) => {
                map2(da.values_mut(), a.values(), targets.values(), |a, y| a - y);
                activation.pass_back(delta, da, z, a);
            }
            // a − Y, when a row's targets add up to 1.
            (Self::CrossEntropy, Activation::Softmax) => {
                for row in 0..a.rows() {
                    let total = sum(targets.row(row), |y| y);
                    map2(delta.row_mut(row), a.row(row), targets.row(row), |a, y| a * total - y);
                }
            }
            // The slope of the sigmoid cancels against the loss's own derivative.
            (Self::CrossEntropy, _) => map2(delta.values_mut(), a.values(), targets.values(), |a, y| a - y),
        }
    }

    /// The least mean loss that any outputs could have. Under cross-entropy a target between 0 and 1
    /// costs something even when it is hit exactly.
    pub fn floor(self, activation: Activation, targets: View) -> f64 {
        let surprise = |y: f64, total: f64| if y > 0.0 && y < total { -y * ln(y / total) } else { 0.0 };
        let of_row = |row: &[f64]| -> f64 {
            let total = sum(row, |y| y);
            let of_target = |&y: &f64| match (self, activation) {
                (Self::Squared, _) => 0.0,
                (Self::CrossEntropy, Activation::Softmax) => surprise(y, total),
                (Self::CrossEntropy, _) => surprise(y, 1.0) + surprise(1.0 - y, 1.0),
            };
            row.iter().map(of_target).sum()
        };
        (0..targets.rows()).map(|row| of_row(targets.row(row))).sum::<f64>() / targets.rows() as f64
    }
}

/// −Σ Y ln a, where −ln aₖ = z_top − zₖ − ln a_top. The last term is taken from the other outputs,
/// which keep their digits when a_top has rounded to 1.
fn softmax_entropy(z: &[f64], a: &[f64], targets: &[f64]) -> f64 {
    let top = largest(z);
    let others = sum(&a[..top], |a| a) + sum(&a[top + 1..], |a| a);
    let surprise = ln_1p(others / a[top]);
    sum2(z, targets, |z_k, y| y * (splat(z[top]) - z_k + surprise))
}
