//! exp, sigmoid and tanh on pairs, to within a few units in the last place.
//!
//! Small networks spend most of their time here. Keeping e^x as a fraction lets sigmoid and tanh
//! share its one division; `docs/performance.md` compares this with the functions of `wide`.

use super::lanes::{ONE, Pair, first, splat};

/// e^x = power × (even + odd) / (even − odd).
struct Exponential {
    power: Pair,
    even: Pair,
    odd: Pair,
}

/// Splits x into n ln 2 + r, and takes the [6/6] Padé approximant of e^r (error below 1e-18).
/// x must be within ±709.5, where 2^n runs from exactly 0 to infinity.
#[inline(always)]
fn exponential(x: Pair) -> Exponential {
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
        power: Pair::from_bits(rounded.to_bits() << 52),
        even: ((square * (1.0 / 665_280.0) + 1.0 / 792.0) * square + 5.0 / 44.0) * square + 1.0,
        odd: ((square * (1.0 / 15_840.0) + 1.0 / 66.0) * square + 0.5) * r,
    }
}

#[inline(always)]
fn clamp(x: Pair) -> Pair {
    x.fast_max(splat(-709.0)).fast_min(splat(709.5))
}

#[inline(always)]
pub fn exp(x: Pair) -> Pair {
    let Exponential { power, even, odd } = exponential(clamp(x));
    power * ((even + odd) / (even - odd))
}

#[inline(always)]
pub fn sigmoid(z: Pair) -> Pair {
    let Exponential { power, even, odd } = exponential(clamp(-z));
    (even - odd) / (even - odd + power * (even + odd))
}

/// (e^2z − 1) / (e^2z + 1), arranged so that a tiny z keeps its digits.
#[inline(always)]
pub fn tanh(z: Pair) -> Pair {
    let Exponential { power, even, odd } = exponential((z + z).abs().fast_min(splat(40.0)));
    let half_rise = (power - ONE) * (even + odd) * 0.5 + odd;
    (half_rise / (half_rise + (even - odd))) | (z & splat(-0.0))
}

/// The same bits on every platform, which `f64::ln` does not promise.
pub fn ln(x: f64) -> f64 {
    first(splat(x).ln())
}

/// ln(1 + x), which keeps the digits of a tiny x.
pub fn ln_1p(x: f64) -> f64 {
    first(splat(x).ln_1p())
}

/// The same bits on every platform.
pub fn sin(x: f64) -> f64 {
    first(splat(x).sin())
}
