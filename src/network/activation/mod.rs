//! What an activation φ is. `definitions.rs` has each one.

mod definitions;

use serde::Serialize;

pub use definitions::Activation;

use super::formula::{Detail, Formula, Term};
use crate::math::Matrix;

/// All that is true of one activation.
pub struct Definition {
    arithmetic: Arithmetic,
    /// a = φ(z), written out.
    pub formula: fn(&Unit) -> Formula,
    /// ∂a/∂z, written out.
    pub slope_formula: fn(&Unit) -> Formula,
    /// A = φ(Z) for a whole layer, if that can be written.
    pub matrix_formula: Option<fn(Term) -> Formula>,
    /// The values that a approaches at either end, for a curve that flattens at both.
    pub bounds: Option<[f64; 2]>,
    /// For a curve with a corner or a jump: which side of it a sum is on.
    pub side: Option<Side>,
    /// Whether a unit whose output is always 0 has a slope of 0 too, and so cannot recover.
    pub can_die: bool,
    /// Starting weights have a variance of this, over the number of inputs.
    pub gain: f64,
    pub menus: &'static [Menu],
    pub python: Python,
}

/// Takes one row's z, and the place of a sum in it.
pub type Side = fn(&[f64], usize) -> bool;

struct Arithmetic {
    /// How many weighted sums one unit has.
    pieces: usize,
    /// Whether each output depends on every sum of the layer.
    mixes_units: bool,
    apply: fn(a: &mut Matrix, z: &Matrix),
    pass_back: fn(delta: &mut Matrix, da: &Matrix, z: &Matrix, a: &Matrix),
    slope: fn(z: &[f64], a: &[f64], sum: usize) -> f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "kebab-case")]
pub enum Menu {
    Hidden,
    Output,
}

/// How exported scripts write it.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[cfg_attr(target_arch = "wasm32", tsify(rename = "ActivationCode"))]
#[serde(rename_all = "camelCase")]
pub struct Python {
    /// A, from Z. Each row of data is a column.
    pub numpy: &'static str,
    /// dZ, from Z, A and dA.
    pub numpy_back: &'static str,
    pub torch: &'static str,
    pub sklearn: Option<&'static str>,
}

/// The named numbers that one unit's formulas are written with.
pub struct Unit<'a> {
    /// Every sum of the layer.
    pub z_values: &'a [f64],
    pub z_at: &'a dyn Fn(usize) -> Term,
    /// The sum that the formula is about.
    pub sum: usize,
    pub a: Term,
    pub detail: Detail,
}

impl Unit<'_> {
    fn z(&self) -> Formula {
        (self.z_at)(self.sum).into()
    }

    fn a(&self) -> Formula {
        self.a.clone().into()
    }
}

impl Activation {
    pub fn pieces(self) -> usize {
        self.definition().arithmetic.pieces
    }

    pub fn mixes_units(self) -> bool {
        self.definition().arithmetic.mixes_units
    }

    /// a = φ(z).
    #[inline(always)]
    pub fn apply(self, a: &mut Matrix, z: &Matrix) {
        self.with_definition(
            #[inline(always)]
            |definition| (definition.arithmetic.apply)(a, z),
        );
    }

    /// Takes `da` = ∂E/∂a back through φ, to `delta` = ∂E/∂z.
    #[inline(always)]
    pub fn pass_back(self, delta: &mut Matrix, da: &Matrix, z: &Matrix, a: &Matrix) {
        self.with_definition(
            #[inline(always)]
            |definition| (definition.arithmetic.pass_back)(delta, da, z, a),
        );
    }

    /// ∂a/∂z at one of a layer's sums, given one row's z and a, with the other sums held still.
    pub fn slope(self, z: &[f64], a: &[f64], sum: usize) -> f64 {
        (self.definition().arithmetic.slope)(z, a, sum)
    }

    /// The output of a lone unit whose first sum is z, and whose others are 0.
    pub fn at(self, z: f64) -> f64 {
        let mut sums = Matrix::zeros(1, self.pieces());
        let mut output = Matrix::zeros(1, 1);
        sums.row_mut(0)[0] = z;
        self.apply(&mut output, &sums);
        output.values()[0]
    }
}
