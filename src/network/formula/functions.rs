//! The functions that a formula calls by name. Each has its slope right under its value.
//!
//! To add one, define it here and list it. It can then be typed, differentiated, printed, marked and exported.

use super::{Formula, Relation, f};

catalogue! {
    #[cfg_attr(target_arch = "wasm32", tsify(rename = "MathFunction"))]
    Function: Definition {
        Exp => EXP,
        Ln => LN,
        Sqrt => SQRT,
        Abs => ABS,
        Sin => SIN,
        Cos => COS,
        Max => MAX,
        Min => MIN,
        Sign => SIGN,
    }
}

/// All that is true of one function.
pub struct Definition {
    /// What it can be typed as. It is written back with the first.
    pub names: &'static [&'static str],
    pub arithmetic: Arithmetic,
    /// For a function with a corner or a jump: a number that tells which side of it a and b are on.
    pub side: Option<fn(f64, f64) -> f64>,
    pub torch: Torch,
}

/// In the formulas, `out` stands for the function's own value.
pub enum Arithmetic {
    OfOne {
        value: fn(f64) -> f64,
        slope: fn(f64) -> f64,
        slope_formula: fn(a: Formula, out: Formula) -> Formula,
    },
    OfTwo {
        value: fn(f64, f64) -> f64,
        slopes: fn(f64, f64) -> [f64; 2],
        slope_formulas: fn(arguments: [Formula; 2], values: [f64; 2], out: Formula) -> [Formula; 2],
    },
}

/// How an exported script calls it. Of two arguments, one may be a plain number and not a tensor.
pub enum Torch {
    Library(&'static str),
    /// The script defines it, with these lines under `def name(a)` or `def name(a, b)`.
    Own {
        name: &'static str,
        body: &'static [&'static str],
    },
}

const EXP: Definition = Definition {
    names: &["exp"],
    arithmetic: Arithmetic::OfOne { value: |a| a.exp(), slope: |a| a.exp(), slope_formula: |_, out| out },
    side: None,
    torch: Torch::Library("torch.exp"),
};

const LN: Definition = Definition {
    names: &["ln", "log"],
    arithmetic: Arithmetic::OfOne { value: |a| a.ln(), slope: |a| 1.0 / a, slope_formula: |a, _| f(1.0) / a },
    side: None,
    torch: Torch::Library("torch.log"),
};

const SQRT: Definition = Definition {
    names: &["sqrt"],
    arithmetic: Arithmetic::OfOne {
        value: |a| a.sqrt(),
        slope: |a| 0.5 / a.sqrt(),
        slope_formula: |_, out| f(1.0) / (f(2.0) * out),
    },
    side: None,
    torch: Torch::Library("torch.sqrt"),
};

/// Its slope at 0 is 0.
const ABS: Definition = Definition {
    names: &["abs"],
    arithmetic: Arithmetic::OfOne {
        value: |a| a.abs(),
        slope: sign,
        slope_formula: |a, _| Function::Sign.of(a),
    },
    side: Some(|a, _| sign(a)),
    torch: Torch::Library("torch.abs"),
};

const SIN: Definition = Definition {
    names: &["sin"],
    arithmetic: Arithmetic::OfOne {
        value: |a| a.sin(),
        slope: |a| a.cos(),
        slope_formula: |a, _| Function::Cos.of(a),
    },
    side: None,
    torch: Torch::Library("torch.sin"),
};

const COS: Definition = Definition {
    names: &["cos"],
    arithmetic: Arithmetic::OfOne {
        value: |a| a.cos(),
        slope: |a| -a.sin(),
        slope_formula: |a, _| -Function::Sin.of(a),
    },
    side: None,
    torch: Torch::Library("torch.cos"),
};

/// The first argument wins a tie.
const MAX: Definition = Definition {
    names: &["max"],
    arithmetic: Arithmetic::OfTwo {
        value: |a, b| a.max(b),
        slopes: |a, b| if a >= b { [1.0, 0.0] } else { [0.0, 1.0] },
        slope_formulas: |arguments, [a, b], _| {
            if a >= b {
                chosen(0, arguments, Relation::AtLeast)
            } else {
                chosen(1, arguments, Relation::Below)
            }
        },
    },
    side: Some(|a, b| f64::from(a >= b)),
    torch: Torch::Own {
        name: "maximum",
        body: &[
            "# On a tie a gets it all, where torch.maximum would share it.",
            "return torch.where(a >= b, a, b)",
        ],
    },
};

/// The first argument wins a tie.
const MIN: Definition = Definition {
    names: &["min"],
    arithmetic: Arithmetic::OfTwo {
        value: |a, b| a.min(b),
        slopes: |a, b| if a <= b { [1.0, 0.0] } else { [0.0, 1.0] },
        slope_formulas: |arguments, [a, b], _| {
            if a <= b {
                chosen(0, arguments, Relation::AtMost)
            } else {
                chosen(1, arguments, Relation::Above)
            }
        },
    },
    side: Some(|a, b| f64::from(a <= b)),
    torch: Torch::Own {
        name: "minimum",
        body: &[
            "# On a tie a gets it all, where torch.minimum would share it.",
            "return torch.where(a <= b, a, b)",
        ],
    },
};

/// 1 for the argument that was chosen and 0 for the other, each with the reason.
fn chosen(winner: usize, [a, b]: [Formula; 2], relation: Relation) -> [Formula; 2] {
    [0, 1].map(|place| {
        let slope = f64::from(place == winner);
        Formula::because(slope, 1.0 - slope, a.clone(), relation, b.clone())
    })
}

/// It cannot be typed. It is only written, as the slope of |a|.
const SIGN: Definition = Definition {
    names: &[],
    arithmetic: Arithmetic::OfOne { value: sign, slope: |_| 0.0, slope_formula: |_, _| f(0.0) },
    side: Some(|a, _| sign(a)),
    torch: Torch::Library("torch.sign"),
};

fn sign(a: f64) -> f64 {
    f64::from(a > 0.0) - f64::from(a < 0.0)
}

/// A function of one argument ignores `b`, and has the slope 0 by it.
impl Function {
    pub fn arity(self) -> usize {
        match self.definition().arithmetic {
            Arithmetic::OfOne { .. } => 1,
            Arithmetic::OfTwo { .. } => 2,
        }
    }

    pub fn value(self, a: f64, b: f64) -> f64 {
        self.with_definition(|definition| match definition.arithmetic {
            Arithmetic::OfOne { value, .. } => value(a),
            Arithmetic::OfTwo { value, .. } => value(a, b),
        })
    }

    pub fn slopes(self, a: f64, b: f64) -> [f64; 2] {
        match self.definition().arithmetic {
            Arithmetic::OfOne { slope, .. } => [slope(a), 0.0],
            Arithmetic::OfTwo { slopes, .. } => slopes(a, b),
        }
    }

    /// `values` are those of a and b.
    pub fn slope_formulas(self, [a, b]: [Formula; 2], values: [f64; 2], out: Formula) -> [Formula; 2] {
        match self.definition().arithmetic {
            Arithmetic::OfOne { slope_formula, .. } => [slope_formula(a, out), f(0.0)],
            Arithmetic::OfTwo { slope_formulas, .. } => slope_formulas([a, b], values, out),
        }
    }

    pub fn of(self, argument: impl Into<Formula>) -> Formula {
        Formula::Call { function: self, arguments: vec![argument.into()] }
    }
}
