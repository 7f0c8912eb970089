//! exp, sigmoid, tanh and ln on lanes, to within a few units in the last place.
//!
//! Small networks spend most of their time here. Keeping e^x as a fraction lets sigmoid and tanh
//! share its one division; `docs/performance.md` compares this with the functions of `wide`.

use super::lanes::{ONE, first, splat};
use super::quad::{Pair, Quad};

/// e^x = power × (even + odd) / (even − odd).
struct Exponential {
    power: Quad,
    even: Quad,
    odd: Quad,
}

/// Splits x into n ln 2 + r, and takes the [6/6] Padé approximant of e^r (error below 1e-18).
/// x must be within ±709.5, where 2^n runs from exactly 0 to infinity.
#[inline(always)]
fn exponential(x: Quad) -> Exponential {
    // Adding this rounds to a whole number, and leaves n + 1023 in the low bits.
    const ROUNDER: f64 = 6_755_399_441_055_744.0 + 1023.0;
    // ln 2 in two parts. The first is short, so its product with n is exact.
    const LN_2_HIGH: f64 = 0.693_145_751_953_125;
    const LN_2_LOW: f64 = 1.428_606_820_309_417_3e-6;
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let n = rounded - ROUNDER;
    let r = x - n * LN_2_HIGH - n * LN_2_LOW;
    let square = r * r;
    Exponential {
        power: rounded.low_bits_as_exponent(),
        even: ((square * (1.0 / 665_280.0) + 1.0 / 792.0) * square + 5.0 / 44.0) * square + 1.0,
        odd: ((square * (1.0 / 15_840.0) + 1.0 / 66.0) * square + 0.5) * r,
    }
}

#[inline(always)]
fn clamp(x: Quad) -> Quad {
    x.fast_max(splat(-709.0)).fast_min(splat(709.5))
}

#[inline(always)]
pub fn exp(x: Quad) -> Quad {
    let Exponential { power, even, odd } = exponential(clamp(x));
    power * ((even + odd) / (even - odd))
}

#[inline(always)]
pub fn sigmoid(z: Quad) -> Quad {
    let Exponential { power, even, odd } = exponential(clamp(-z));
    (even - odd) / (even - odd + power * (even + odd))
}

/// (e^2z − 1) / (e^2z + 1), arranged so that a tiny z keeps its digits.
#[inline(always)]
pub fn tanh(z: Quad) -> Quad {
    let Exponential { power, even, odd } = exponential((z + z).abs().fast_min(splat(40.0)));
    let half_rise = (power - ONE) * (even + odd) * 0.5 + odd;
    (half_rise / (half_rise + (even - odd))) | (z & splat(-0.0))
}

/// The same bits on every platform, which `f64::ln` does not promise.
pub fn ln(x: f64) -> f64 {
    Pair::splat(x).ln().to_array()[0]
}

/// ln(1 + x), which keeps the digits of a tiny x.
pub fn ln_1p(x: f64) -> f64 {
    if x <= 1.0 { first(ln_1p_of_small(splat(x))) } else { ln(1.0 + x) }
}

/// ln(1 + x) for x from 0 to 1, as 2 atanh s. Above √2 − 1 it takes out ln 2 first, which keeps s below 0.18.
#[inline(always)]
pub fn ln_1p_of_small(x: Quad) -> Quad {
    let halved = x.simd_gt(splat(std::f64::consts::SQRT_2 - 1.0)) & ONE;
    let s = (x - halved) / (x + halved + 2.0);
    let (q, q2) = (s * s, s * s * (s * s));
    let even = (((q2 * (2.0 / 19.0) + 2.0 / 15.0) * q2 + 2.0 / 11.0) * q2 + 2.0 / 7.0) * q2 + 2.0 / 3.0;
    let odd = (((q2 * (2.0 / 21.0) + 2.0 / 17.0) * q2 + 2.0 / 13.0) * q2 + 2.0 / 9.0) * q2 + 2.0 / 5.0;
    halved * std::f64::consts::LN_2 + (s + s) + s * q * (even + odd * q)
}

/// e^x, for the places where speed does not matter.
pub fn exp_of(x: f64) -> f64 {
    first(exp(splat(x)))
}

/// The same bits on every platform.
pub fn sin(x: f64) -> f64 {
    Pair::splat(x).sin().to_array()[0]
}
