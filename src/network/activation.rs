//! The activations φ. Each has its slope right under it.

use serde::{Deserialize, Serialize};

use crate::math::functions::{exp, sigmoid, tanh};
use crate::math::lanes::{ONE, ZERO, first, largest, map, map2, map3, scale, splat, sum, sum2};
use crate::math::{Matrix, Quad};

/// The slope of leaky ReLU left of zero.
pub const LEAK: f64 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    Linear,
    Step,
    Sigmoid,
    Tanh,
    Relu,
    LeakyRelu,
    Maxout,
    Softmax,
}

/// Runs `$body` with `$curve` bound to the curve of an activation that works on one z at a time.
/// The body is compiled once for each curve, so its loop holds no choice.
macro_rules! with_curve {
    ($activation:expr, $curve:ident => $body:expr, $($others:tt)*) => {
        match $activation {
            Activation::Linear => { type $curve = Linear; $body }
            Activation::Step => { type $curve = Step; $body }
            Activation::Sigmoid => { type $curve = Sigmoid; $body }
            Activation::Tanh => { type $curve = Tanh; $body }
            Activation::Relu => { type $curve = Relu; $body }
            Activation::LeakyRelu => { type $curve = LeakyRelu; $body }
            $($others)*
        }
    };
}

/// Defines a = φ(z) and its slope. At a kink the slope is the left one.
macro_rules! curve {
    ($name:ident, |$z:ident| $value:expr, |$slope_z:pat_param, $a:pat_param| $slope:expr) => {
        struct $name;
        impl $name {
            #[inline(always)]
            fn value($z: Quad) -> Quad {
                $value
            }
            #[inline(always)]
            fn slope($slope_z: Quad, $a: Quad) -> Quad {
                $slope
            }
        }
    };
}

curve! { Linear,
    |z| z,
    |_, _| ONE
}
curve! { Step,
    |z| if_positive(z, ONE, ZERO),
    |_, _| ZERO
}
curve! { Sigmoid,
    |z| sigmoid(z),
    |_, a| a * (ONE - a)
}
curve! { Tanh,
    |z| tanh(z),
    |_, a| ONE - a * a
}
curve! { Relu,
    |z| if_positive(z, z, ZERO),
    |z, _| if_positive(z, ONE, ZERO)
}
curve! { LeakyRelu,
    |z| if_positive(z, z, z * LEAK),
    |z, _| if_positive(z, ONE, splat(LEAK))
}

#[inline(always)]
fn if_positive(z: Quad, then: Quad, otherwise: Quad) -> Quad {
    z.simd_gt(ZERO).select(then, otherwise)
}

impl Activation {
    /// How many weighted sums one unit has.
    pub fn pieces(self) -> usize {
        if self == Self::Maxout { 2 } else { 1 }
    }

    /// a = φ(z).
    #[allow(clippy::redundant_closure, reason = "only a closure can be made to inline into the loop")]
    pub fn apply(self, a: &mut Matrix, z: &Matrix) {
        with_curve!(self, Curve => map(a.values_mut(), z.values(), #[inline(always)] |z| Curve::value(z)),
            Self::Maxout => maxout(a.values_mut(), z.values()),
            Self::Softmax => (0..z.rows()).for_each(|row| softmax(a.row_mut(row), z.row(row))),
        )
    }

    /// Takes `da` = ∂E/∂a back through φ, to `delta` = ∂E/∂z.
    pub fn pass_back(self, delta: &mut Matrix, da: &Matrix, z: &Matrix, a: &Matrix) {
        with_curve!(self,
            Curve => map3(delta.values_mut(), da.values(), z.values(), a.values(), #[inline(always)] |da, z, a| da * Curve::slope(z, a)),
            Self::Maxout => maxout_back(delta.values_mut(), da.values(), z.values()),
            Self::Softmax => (0..a.rows()).for_each(|row| softmax_back(delta.row_mut(row), da.row(row), a.row(row))),
        )
    }

    /// ∂a/∂z at one of a layer's sums, given one row's z and a. For softmax it is the unit's own
    /// slope, with the other sums held still.
    pub fn slope(self, z: &[f64], a: &[f64], sum: usize) -> f64 {
        with_curve!(self, Curve => first(Curve::slope(splat(z[sum]), splat(a[sum]))),
            Self::Maxout => f64::from(winner(&z[sum / 2 * 2..]) == sum % 2),
            Self::Softmax => Self::Sigmoid.slope(z, a, sum),
        )
    }

    /// The values that a approaches at either end, for a curve that flattens at both.
    pub fn bounds(self) -> Option<[f64; 2]> {
        match self {
            Self::Sigmoid => Some([0.0, 1.0]),
            Self::Tanh => Some([-1.0, 1.0]),
            _ => None,
        }
    }
}

/// Which of a maxout unit's two sums is larger. The first wins a tie.
fn winner(pieces: &[f64]) -> usize {
    usize::from(pieces[1] > pieces[0])
}

fn maxout(a: &mut [f64], z: &[f64]) {
    for (a, pieces) in a.iter_mut().zip(z.chunks_exact(2)) {
        *a = pieces[winner(pieces)];
    }
}

fn maxout_back(delta: &mut [f64], da: &[f64], z: &[f64]) {
    for ((delta, da), pieces) in delta.as_chunks_mut().0.iter_mut().zip(da).zip(z.chunks_exact(2)) {
        *delta = [0.0; 2];
        delta[winner(pieces)] = *da;
    }
}

/// Subtracting the largest z changes nothing, but keeps e^z from overflowing.
fn softmax(a: &mut [f64], z: &[f64]) {
    let largest = z[largest(z)];
    map(
        a,
        z,
        #[inline(always)]
        |z| exp(z - largest),
    );
    scale(a, 1.0 / sum(a, |a| a));
}

/// Every output depends on every z: δₖ = aₖ (daₖ − Σ daⱼ aⱼ).
fn softmax_back(delta: &mut [f64], da: &[f64], a: &[f64]) {
    let shared = sum2(da, a, |da, a| da * a);
    map2(delta, da, a, |da, a| a * (da - shared));
}
