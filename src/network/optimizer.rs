//! From a gradient to new parameters.

use serde::{Deserialize, Serialize};

use crate::math::lanes::{ZERO, map2, map3, sum, total};

/// How much of the past gradient momentum and Adam keep.
pub const FIRST_DECAY: f64 = 0.9;
/// How much of the past squared gradient Adam keeps.
pub const SECOND_DECAY: f64 = 0.999;
pub const ADAM_EPSILON: f64 = 1e-8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Optimizer {
    Sgd,
    Momentum,
    Adam,
}

/// Everything that training changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Learned {
    pub parameters: Vec<f64>,
    /// The optimizer's memory: nothing, every parameter's m, or every m and then every v.
    pub memory: Vec<f64>,
    /// How many updates the memory has seen.
    pub age: u32,
}

impl Optimizer {
    /// These parameters, with nothing remembered.
    pub fn start(self, parameters: Vec<f64>) -> Learned {
        let per_parameter = match self {
            Self::Sgd => 0,
            Self::Momentum => 1,
            Self::Adam => 2,
        };
        Learned { memory: vec![0.0; per_parameter * parameters.len()], parameters, age: 0 }
    }

    /// Writes the updated values to `new`, leaving `old` whole in case they overflow.
    /// Returns Σ |parameter|, which is not finite if anything in `new` is not.
    pub fn update(self, rate: f64, gradient: &[f64], old: &Learned, new: &mut Learned) -> f64 {
        let count = gradient.len();
        let mut size = ZERO;
        new.age = old.age + 1;
        if self == Self::Adam {
            let (m, v) = new.memory.split_at_mut(count);
            map2(m, &old.memory, gradient, |m, g| m * FIRST_DECAY + g * 0.1);
            map2(v, &old.memory[count..], gradient, |v, g| v * SECOND_DECAY + g * g * 0.001);
            // m and v start at 0, so the early ones are scaled up.
            let [m_scale, v_scale] =
                [FIRST_DECAY, SECOND_DECAY].map(|decay| 1.0 / (1.0 - power(decay, new.age)));
            map3(&mut new.parameters, &old.parameters, m, v, |p, m, v| {
                let p = p - m * (rate * m_scale) / ((v * v_scale).sqrt() + ADAM_EPSILON);
                size += p.abs();
                p
            });
            return total(size) + sum(v, |v| v * v_scale * 0.0);
        }
        let direction = if self == Self::Momentum {
            map2(&mut new.memory, &old.memory, gradient, |m, g| m * FIRST_DECAY + g);
            &new.memory
        } else {
            gradient
        };
        map2(
            &mut new.parameters,
            &old.parameters,
            direction,
            #[inline(always)]
            |p, direction| {
                let p = p - direction * rate;
                size += p.abs();
                p
            },
        );
        total(size)
    }
}

/// By squaring, which gives the same bits on every platform; `powi` does not promise to.
fn power(mut base: f64, mut exponent: u32) -> f64 {
    let mut result = 1.0;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result *= base;
        }
        (base, exponent) = (base * base, exponent / 2);
    }
    result
}
