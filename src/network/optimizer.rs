//! The optimizers, which go from a gradient to new parameters. Each has its written rule under its arithmetic.

use serde::Serialize;

use super::formula::{Equation, Formula, Function, Term, f};
use crate::math::lanes::{ZERO, are_all_below_two, map2, map2_long, map3, size, sum, total};

catalogue! {
    Optimizer: Definition {
        Sgd => SGD,
        Momentum => MOMENTUM,
        Adam => ADAM,
    }
}

/// All that is true of one optimizer.
pub struct Definition {
    /// The numbers that it remembers for each parameter.
    pub memory: &'static [Memory],
    step: fn(Tuning, gradient: &[f64], old: &Learned, new: &mut Learned) -> f64,
    /// The step written out. The last equation gives the new value.
    pub rule: fn(Rule) -> Vec<Equation>,
    pub python: Python,
}

/// The numbers that a user sets.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub rate: f64,
    /// How much of the past gradient the momentum optimizer keeps.
    pub momentum: f64,
}

pub struct Memory {
    pub symbol: &'static str,
    /// Whether it changes sign with the gradient.
    pub is_signed: bool,
}

/// How exported scripts write it. They define RATE, MOMENTUM, AGE, the parameters, and the memories M and V.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[cfg_attr(target_arch = "wasm32", tsify(rename = "OptimizerCode"))]
#[serde(rename_all = "camelCase")]
pub struct Python {
    /// Update t of `parameters[name]`, from its `gradient`.
    pub numpy: &'static [&'static str],
    pub torch: &'static str,
    /// The entries of `optimizer.state[P[i]]`.
    pub torch_memory: Option<&'static str>,
    pub sklearn: &'static str,
}

/// The named numbers that one parameter's rule is written with.
pub struct Rule {
    pub old: Term,
    pub new: Term,
    pub rate: Term,
    pub momentum: f64,
    pub gradient: Term,
    pub old_memory: Vec<Term>,
    pub new_memory: Vec<Term>,
    /// How many updates the new memory has seen.
    pub age: u32,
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
        let memory = vec![0.0; self.definition().memory.len() * parameters.len()];
        Learned { parameters, memory, age: 0 }
    }

    /// Writes the updated values to `new`, leaving `old` whole in case they overflow.
    /// Returns a bound on how much Σ |parameter| grew, which is not finite if anything in `new` is not.
    #[inline(always)]
    pub fn step(self, tuning: Tuning, gradient: &[f64], old: &Learned, new: &mut Learned) -> f64 {
        new.age = old.age + 1;
        self.with_definition(
            #[inline(always)]
            |definition| (definition.step)(tuning, gradient, old, new),
        )
    }
}

/// How much of the past gradient Adam keeps.
const FIRST_DECAY: f64 = 0.9;
/// How much of the past squared gradient Adam keeps.
const SECOND_DECAY: f64 = 0.999;
const ADAM_EPSILON: f64 = 1e-8;

const SGD: Definition = Definition {
    memory: &[],
    step: |Tuning { rate, .. }, gradient, old, new| {
        descend(&mut new.parameters, &old.parameters, rate, gradient)
    },
    rule: |rule| vec![rule.new.is(f(rule.old) - f(rule.rate).times(rule.gradient))],
    python: Python {
        numpy: &["parameters[name] -= RATE * gradient"],
        torch: "SGD(trained, lr=RATE)",
        torch_memory: None,
        sklearn: r#"solver="sgd", momentum=0"#,
    },
};

const MOMENTUM: Definition = Definition {
    memory: &[Memory { symbol: "m", is_signed: true }],
    step: |Tuning { rate, momentum }, gradient, old, new| {
        map2(&mut new.memory, &old.memory, gradient, |m, g| m * momentum + g);
        descend(&mut new.parameters, &old.parameters, rate, &new.memory)
    },
    rule: |rule| {
        let m = &rule.new_memory[0];
        vec![
            m.clone().is(f(rule.momentum) * rule.old_memory[0].clone() + rule.gradient),
            rule.new.is(f(rule.old) - f(rule.rate).times(m.clone())),
        ]
    },
    python: Python {
        numpy: &["M[name] = MOMENTUM * M[name] + gradient", "parameters[name] -= RATE * M[name]"],
        torch: "SGD(trained, lr=RATE, momentum=MOMENTUM)",
        torch_memory: Some(r#""momentum_buffer": torch.tensor(M[i])"#),
        sklearn: r#"solver="sgd", momentum=MOMENTUM, nesterovs_momentum=False"#,
    },
};

const ADAM: Definition = Definition {
    memory: &[Memory { symbol: "m", is_signed: true }, Memory { symbol: "v", is_signed: false }],
    step: adam_step,
    rule: adam_rule,
    python: Python {
        numpy: &[
            "M[name] = 0.9 * M[name] + 0.1 * gradient",
            "V[name] = 0.999 * V[name] + 0.001 * gradient**2",
            "parameters[name] -= RATE * M[name] / (1 - 0.9**t) / (np.sqrt(V[name] / (1 - 0.999**t)) + 1e-8)",
        ],
        torch: "Adam(trained, lr=RATE)",
        torch_memory: Some(
            r#""step": torch.tensor(float(AGE)), "exp_avg": torch.tensor(M[i]), "exp_avg_sq": torch.tensor(V[i])"#,
        ),
        sklearn: r#"solver="adam""#,
    },
};

/// new = old − rate × direction. Returns a bound on how much Σ |parameter| grew.
#[inline(always)]
fn descend(new: &mut [f64], old: &[f64], rate: f64, direction: &[f64]) -> f64 {
    let mut moves = ZERO;
    map2_long(
        new,
        old,
        direction,
        #[inline(always)]
        |old, direction| {
            moves = moves | (direction * rate);
            old - direction * rate
        },
    );
    // Nearly always no parameter has moved far, and their sizes need not be added up.
    if are_all_below_two(moves) { 2.0 * new.len() as f64 } else { size(new) }
}

fn adam_step(Tuning { rate, .. }: Tuning, gradient: &[f64], old: &Learned, new: &mut Learned) -> f64 {
    let (m, v) = new.memory.split_at_mut(gradient.len());
    let (old_m, old_v) = old.memory.split_at(gradient.len());
    map2(m, old_m, gradient, |m, g| m * FIRST_DECAY + g * 0.1);
    map2(v, old_v, gradient, |v, g| v * SECOND_DECAY + g * g * 0.001);
    // m and v start at 0, so the early ones are scaled up.
    let m_scale = 1.0 / (1.0 - power(FIRST_DECAY, new.age));
    let v_scale = 1.0 / (1.0 - power(SECOND_DECAY, new.age));
    let mut sizes = ZERO;
    map3(&mut new.parameters, &old.parameters, m, v, |old, m, v| {
        let new = old - m * (rate * m_scale) / ((v * v_scale).sqrt() + ADAM_EPSILON);
        sizes += new.abs();
        new
    });
    // An infinite v leaves its parameter finite. Times 0 it is NaN, and so shows in the total.
    total(sizes) + sum(v, |v| v * v_scale * 0.0)
}

fn adam_rule(rule: Rule) -> Vec<Equation> {
    let m = &rule.new_memory[0];
    let v = &rule.new_memory[1];
    let corrected =
        |term: &Term, decay: f64| f(term.clone()) / (f(1.0) - f(decay).to_the(f64::from(rule.age)));
    let direction: Formula =
        corrected(m, FIRST_DECAY) / (Function::Sqrt.of(corrected(v, SECOND_DECAY)) + ADAM_EPSILON);
    vec![
        m.clone().is(f(FIRST_DECAY) * rule.old_memory[0].clone() + f(0.1) * rule.gradient.clone()),
        v.clone().is(f(SECOND_DECAY) * rule.old_memory[1].clone() + f(0.001) * f(rule.gradient).squared()),
        rule.new.is(f(rule.old) - f(rule.rate).times(direction)),
    ]
}

/// By squaring, which gives the same bits on every platform; `powi` does not promise to.
fn power(mut base: f64, mut exponent: u32) -> f64 {
    let mut result = 1.0;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result *= base;
        }
        base *= base;
        exponent /= 2;
    }
    result
}
