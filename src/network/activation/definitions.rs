//! The activations. Each has its slope right under its value, and at a kink the slope is the left one.
//!
//! To add one, define it here and list it. The type check then asks for its name in each language.

use super::Menu::{Hidden, Output};
use super::{Arithmetic, Definition, Python, Unit};
use crate::math::Quad;
use crate::math::functions::{exp, exp_of, sigmoid, tanh};
use crate::math::lanes::{ONE, ZERO, first, largest, map, map2, map3, scale, splat, sum, sum2};
use crate::network::formula::{Formula, Function, Relation, f};

catalogue! {
    Activation: Definition {
        Sigmoid => SIGMOID,
        BipolarSigmoid => BIPOLAR_SIGMOID,
        Tanh => TANH,
        Relu => RELU,
        LeakyRelu => LEAKY_RELU,
        Silu => SILU,
        Maxout => MAXOUT,
        Step => STEP,
        Linear => LINEAR,
        Softmax => SOFTMAX,
    }
}

/// The arithmetic of an activation that works on one z at a time, from its value and its slope.
macro_rules! curve {
    (|$z:ident| $value:expr, |$slope_z:pat_param, $a:pat_param| $slope:expr $(,)?) => {{
        #[inline(always)]
        fn value($z: Quad) -> Quad {
            $value
        }
        #[inline(always)]
        fn slope($slope_z: Quad, $a: Quad) -> Quad {
            $slope
        }
        #[allow(clippy::redundant_closure, reason = "only a closure can be made to inline into the loop")]
        Arithmetic {
            pieces: 1,
            mixes_units: false,
            apply: |a, z| {
                map(
                    a.values_mut(),
                    z.values(),
                    #[inline(always)]
                    |z| value(z),
                )
            },
            pass_back: |delta, da, z, a| {
                map3(
                    delta.values_mut(),
                    da.values(),
                    z.values(),
                    a.values(),
                    #[inline(always)]
                    |da, z, a| da * slope(z, a),
                )
            },
            slope: |z, a, sum| first(slope(splat(z[sum]), splat(a[sum]))),
        }
    }};
}

const SIGMOID: Definition = Definition {
    arithmetic: curve! {
        |z| sigmoid(z),
        |_, a| a * (ONE - a),
    },
    formula: |unit| f(1.0) / (f(1.0) + Function::Exp.of(-unit.z())),
    slope_formula: |unit| unit.a() * (f(1.0) - unit.a()),
    matrix_formula: Some(|z| Formula::activate(Activation::Sigmoid, z)),
    bounds: Some([0.0, 1.0]),
    side: None,
    can_die: false,
    gain: 1.0,
    menus: &[Hidden, Output],
    python: Python {
        numpy: "1 / (1 + np.exp(-Z))",
        numpy_back: "dA * A * (1 - A)",
        torch: "torch.sigmoid",
        sklearn: Some("logistic"),
    },
};

/// 2σ(z) − 1. It is computed as tanh(z / 2), which keeps the digits of a tiny z.
const BIPOLAR_SIGMOID: Definition = Definition {
    arithmetic: curve! {
        |z| tanh(z * 0.5),
        |_, a| (ONE - a * a) * 0.5,
    },
    formula: |unit| f(2.0) / (f(1.0) + Function::Exp.of(-unit.z())) - 1.0,
    slope_formula: |unit| Formula::half() * (f(1.0) - unit.a().squared()),
    matrix_formula: Some(|z| f(2.0) * Formula::activate(Activation::Sigmoid, z) - 1.0),
    bounds: Some([-1.0, 1.0]),
    side: None,
    can_die: false,
    gain: 1.0,
    menus: &[Hidden, Output],
    python: Python {
        numpy: "2 / (1 + np.exp(-Z)) - 1",
        numpy_back: "dA * (1 - A**2) / 2",
        torch: "lambda z: 2 * torch.sigmoid(z) - 1",
        sklearn: None,
    },
};

const TANH: Definition = Definition {
    arithmetic: curve! {
        |z| tanh(z),
        |_, a| ONE - a * a,
    },
    formula: |unit| Formula::activate(Activation::Tanh, unit.z()),
    slope_formula: |unit| f(1.0) - unit.a().squared(),
    matrix_formula: Some(|z| Formula::activate(Activation::Tanh, z)),
    bounds: Some([-1.0, 1.0]),
    side: None,
    can_die: false,
    gain: 1.0,
    menus: &[Hidden, Output],
    python: Python {
        numpy: "np.tanh(Z)",
        numpy_back: "dA * (1 - A**2)",
        torch: "torch.tanh",
        sklearn: Some("tanh"),
    },
};

const RELU: Definition = Definition {
    arithmetic: curve! {
        |z| if_positive(z, z, ZERO),
        |z, _| if_positive(z, ONE, ZERO),
    },
    formula: |unit| Formula::max(0.0, unit.z()),
    slope_formula: |unit| by_sign(unit, 1.0, 0.0),
    matrix_formula: Some(|z| Formula::max(0.0, z)),
    bounds: None,
    side: Some(is_positive),
    can_die: true,
    // It drops half of its sums, so it starts with twice the variance.
    gain: 2.0,
    menus: &[Hidden],
    python: Python {
        numpy: "np.maximum(Z, 0)",
        numpy_back: "dA * (Z > 0)",
        torch: "torch.relu",
        sklearn: Some("relu"),
    },
};

/// The slope of leaky ReLU left of zero.
const LEAK: f64 = 0.01;

const LEAKY_RELU: Definition = Definition {
    arithmetic: curve! {
        |z| if_positive(z, z, z * LEAK),
        |z, _| if_positive(z, ONE, splat(LEAK)),
    },
    formula: |unit| Formula::max(f(LEAK) * unit.z(), unit.z()),
    slope_formula: |unit| by_sign(unit, 1.0, LEAK),
    matrix_formula: Some(|z| Formula::max(f(LEAK) * z.clone(), z)),
    bounds: None,
    side: Some(is_positive),
    can_die: false,
    gain: 2.0,
    menus: &[Hidden],
    python: Python {
        numpy: "np.maximum(Z, 0.01 * Z)",
        numpy_back: "dA * np.where(Z > 0, 1, 0.01)",
        torch: "F.leaky_relu",
        sklearn: None,
    },
};

/// z σ(z).
const SILU: Definition = Definition {
    arithmetic: curve! {
        |z| z * sigmoid(z),
        |z, a| sigmoid(z) + a * sigmoid(-z),
    },
    formula: |unit| unit.z().times(Formula::activate(Activation::Sigmoid, unit.z())),
    slope_formula: |unit| unit.a() + Formula::activate(Activation::Sigmoid, unit.z()) * (f(1.0) - unit.a()),
    matrix_formula: Some(|z| f(z.clone()).times(Formula::activate(Activation::Sigmoid, z))),
    bounds: None,
    side: None,
    can_die: false,
    gain: 2.0,
    menus: &[Hidden],
    python: Python {
        numpy: "Z / (1 + np.exp(-Z))",
        numpy_back: "dA * (A + (1 - A) / (1 + np.exp(-Z)))",
        torch: "F.silu",
        sklearn: None,
    },
};

const STEP: Definition = Definition {
    arithmetic: curve! {
        |z| if_positive(z, ONE, ZERO),
        |_, _| ZERO,
    },
    formula: |unit| by_sign(unit, 1.0, 0.0),
    slope_formula: |_| f(0.0),
    matrix_formula: Some(|z| Formula::activate(Activation::Step, z)),
    bounds: None,
    side: Some(is_positive),
    can_die: false,
    gain: 1.0,
    menus: &[Hidden],
    python: Python {
        numpy: "1.0 * (Z > 0)",
        numpy_back: "0 * dA",
        torch: "lambda z: (z > 0) + 0 * z",
        sklearn: None,
    },
};

const LINEAR: Definition = Definition {
    arithmetic: curve! {
        |z| z,
        |_, _| ONE,
    },
    formula: |unit| unit.z(),
    slope_formula: |_| f(1.0),
    matrix_formula: Some(f),
    bounds: None,
    side: None,
    can_die: false,
    gain: 1.0,
    menus: &[Hidden, Output],
    python: Python { numpy: "Z", numpy_back: "dA", torch: "lambda z: z", sklearn: Some("identity") },
};

#[inline(always)]
fn if_positive(z: Quad, then: Quad, otherwise: Quad) -> Quad {
    z.simd_gt(ZERO).select(then, otherwise)
}

fn is_positive(z: &[f64], sum: usize) -> bool {
    z[sum] > 0.0
}

/// One constant where z is positive, and another where it is not.
fn by_sign(unit: &Unit, positive: f64, otherwise: f64) -> Formula {
    match is_positive(unit.z_values, unit.sum) {
        true => Formula::because(positive, otherwise, unit.z(), Relation::Above, 0.0),
        false => Formula::because(otherwise, positive, unit.z(), Relation::AtMost, 0.0),
    }
}

/// Unit u has sums 2u and 2u + 1, and gives the larger.
const MAXOUT: Definition = Definition {
    arithmetic: Arithmetic {
        pieces: 2,
        mixes_units: false,
        apply: |a, z| {
            for (a, pair) in a.values_mut().iter_mut().zip(z.values().chunks_exact(2)) {
                *a = pair[winner(pair)];
            }
        },
        pass_back: |delta, da, z, _| {
            let deltas = delta.values_mut().as_chunks_mut().0.iter_mut();
            for ((delta, da), pair) in deltas.zip(da.values()).zip(z.values().chunks_exact(2)) {
                *delta = [0.0; 2];
                delta[winner(pair)] = *da;
            }
        },
        slope: |z, _, sum| f64::from(wins(z, sum)),
    },
    formula: |unit| Formula::max((unit.z_at)(unit.sum / 2 * 2), (unit.z_at)(unit.sum / 2 * 2 + 1)),
    slope_formula: |unit| {
        let is_first = unit.sum.is_multiple_of(2);
        let has_won = wins(unit.z_values, unit.sum);
        let relation = match (is_first, has_won) {
            (true, true) => Relation::AtLeast,
            (true, false) => Relation::Below,
            (false, true) => Relation::Above,
            (false, false) => Relation::AtMost,
        };
        let rival = (unit.z_at)(unit.sum ^ 1);
        Formula::because(f64::from(has_won), f64::from(!has_won), unit.z(), relation, rival)
    },
    matrix_formula: None,
    bounds: None,
    side: Some(wins),
    can_die: false,
    gain: 1.0,
    menus: &[Hidden],
    python: Python {
        numpy: "np.maximum(Z[::2], Z[1::2])",
        numpy_back: "np.stack([dA * (Z[::2] == A), dA * (Z[::2] != A)], axis=1).reshape(Z.shape)",
        torch: "lambda z: torch.where(z[:, 1::2] > z[:, ::2], z[:, 1::2], z[:, ::2])",
        sklearn: None,
    },
};

/// Which of a pair of sums is larger. The first wins a tie.
fn winner(pair: &[f64]) -> usize {
    usize::from(pair[1] > pair[0])
}

fn wins(z: &[f64], sum: usize) -> bool {
    winner(&z[sum / 2 * 2..]) == sum % 2
}

const SOFTMAX: Definition = Definition {
    arithmetic: Arithmetic {
        pieces: 1,
        mixes_units: true,
        apply: |a, z| (0..z.rows()).for_each(|row| softmax(a.row_mut(row), z.row(row))),
        pass_back: |delta, da, _, a| {
            (0..a.rows()).for_each(|row| softmax_back(delta.row_mut(row), da.row(row), a.row(row)))
        },
        slope: SIGMOID.arithmetic.slope,
    },
    formula: softmax_formula,
    slope_formula: SIGMOID.slope_formula,
    matrix_formula: Some(|z| Formula::activate(Activation::Softmax, z)),
    bounds: None,
    side: None,
    can_die: false,
    gain: 1.0,
    menus: &[Output],
    python: Python {
        numpy: "np.exp(Z - Z.max(axis=0)) / np.exp(Z - Z.max(axis=0)).sum(axis=0)",
        numpy_back: "A * (dA - (dA * A).sum(axis=0))",
        torch: "lambda z: z.softmax(1)",
        sklearn: None,
    },
};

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

/// Past this |z|, softmax is written with the largest z taken off, so that e^z stays readable.
const LARGE_Z: f64 = 20.0;

fn softmax_formula(unit: &Unit) -> Formula {
    let z = unit.z_values;
    let top = Some(largest(z)).filter(|&top| z[top].abs() > LARGE_Z);
    let power = |sum| match top {
        Some(top) => Function::Exp.of(f((unit.z_at)(sum)) - (unit.z_at)(top)),
        None => Function::Exp.of((unit.z_at)(sum)),
    };
    let shift = top.map_or(0.0, |top| z[top]);
    let values: Vec<f64> = z.iter().map(|z| exp_of(z - shift)).collect();
    power(unit.sum) / unit.detail.sum(&values, Some(unit.sum), &power)
}
