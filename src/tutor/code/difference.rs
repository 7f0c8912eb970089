//! Whether a printed array is another, and if not, how it differs.

use serde::Serialize;

use super::pasted::Array;
use crate::math::Matrix;

/// Programs that work in single precision may be off by this share of the largest number in a layer.
pub const NOISE: f64 = 1e-5;
/// A factor is looked for among the whole numbers up to this, and their reciprocals.
const ROUNDEST: f64 = 1000.0;

/// An array is coarse if its last place is more than this share of its largest entry.
const COARSE: f64 = 0.01;

/// An array as it was pasted, with half a unit in the last place of each entry.
pub struct Pasted {
    pub array: Array,
    pub tolerances: Vec<f64>,
}

/// An array that it might be, in the layout that the student uses.
pub struct Expected {
    pub matrix: Matrix,
    /// A vector of biases is the same as a row, as a column and as a plain list.
    pub is_vector: bool,
    pub noise: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Difference {
    /// A plain list has one length, and so has a vector of biases.
    Shape {
        got: Vec<usize>,
        wanted: Vec<usize>,
    },
    NotFinite,
    Zeros,
    /// Every entry is this times the true one.
    Factor {
        factor: f64,
    },
    /// It is right, except that its L2 term is this times the true one.
    Penalty {
        factor: f64,
    },
    /// `place` is that of the first wrong one, from 0.
    Entries {
        wrong: usize,
        all: usize,
        place: Vec<usize>,
        got: f64,
        wanted: f64,
    },
}

impl Pasted {
    pub fn has_shape_of(&self, Expected { matrix, is_vector, .. }: &Expected) -> bool {
        let has_count = self.array.entries.len() == matrix.values().len();
        let fits = |shape: [usize; 2]| {
            if *is_vector { shape.contains(&1) } else { shape == [matrix.rows(), matrix.columns()] }
        };
        has_count && self.array.shape.is_none_or(fits)
    }

    /// The places at which it is not `factor` times the expected array.
    fn misses<'a>(&'a self, expected: &'a Expected, factor: f64) -> impl Iterator<Item = usize> + 'a {
        let is_near = move |place: usize| {
            let gap = (self.array.entries[place].value - factor * expected.matrix.values()[place]).abs();
            gap <= self.tolerances[place] * (1.0 + 1e-9) + expected.noise * factor.abs()
        };
        (0..self.tolerances.len()).filter(move |&place| !is_near(place))
    }

    pub fn is(&self, expected: &Expected) -> bool {
        self.has_shape_of(expected) && self.misses(expected, 1.0).next().is_none()
    }

    pub fn is_all_zeros(&self) -> bool {
        self.array.entries.iter().all(|entry| entry.value == 0.0)
    }

    /// Whether it has so few digits that a small bug could hide in them.
    pub fn is_coarse(&self) -> bool {
        let largest = self.array.entries.iter().fold(0.0, |largest, entry| entry.value.abs().max(largest));
        self.tolerances.iter().all(|&tolerance| tolerance > COARSE * largest) && largest > 0.0
    }

    /// None if it is the expected array. `penalty` is the part of that which is its L2 term.
    pub fn difference(&self, expected: &Expected, penalty: &Matrix) -> Option<Difference> {
        let Expected { matrix, is_vector, .. } = expected;
        let entries = &self.array.entries;
        if !self.has_shape_of(expected) {
            let got = self.array.shape.map_or(vec![entries.len()], Vec::from);
            let wanted =
                if *is_vector { vec![matrix.values().len()] } else { vec![matrix.rows(), matrix.columns()] };
            return Some(Difference::Shape { got, wanted });
        }
        let first = self.misses(expected, 1.0).next()?;
        Some(if entries.iter().any(|entry| !entry.value.is_finite()) {
            Difference::NotFinite
        } else if self.is_all_zeros() {
            Difference::Zeros
        } else if let Some(factor) = self.factor(expected) {
            Difference::Factor { factor }
        } else if let Some(factor) = self.penalty_factor(expected, penalty) {
            Difference::Penalty { factor }
        } else {
            Difference::Entries {
                wrong: self.misses(expected, 1.0).count(),
                all: entries.len(),
                place: if *is_vector {
                    vec![first]
                } else {
                    vec![first / matrix.columns(), first % matrix.columns()]
                },
                got: entries[first].value,
                wanted: matrix.values()[first],
            }
        })
    }

    fn penalty_factor(&self, expected: &Expected, penalty: &Matrix) -> Option<f64> {
        let gaps =
            self.array.entries.iter().zip(expected.matrix.values()).map(|(got, wanted)| got.value - wanted);
        let extra = best_factor(gaps, penalty.values());
        let values =
            expected.matrix.values().iter().zip(penalty.values()).map(|(wanted, part)| wanted + extra * part);
        let matrix = Matrix::from_values(expected.matrix.columns(), values.collect());
        let fits =
            penalty.values().len() > 1 && extra.is_finite() && self.is(&Expected { matrix, ..*expected });
        fits.then(|| (1e3 * (1.0 + extra)).round() / 1e3)
    }

    /// A round factor if one fits, or else the one that fits best. One number alone always has some factor.
    fn factor(&self, expected: &Expected) -> Option<f64> {
        let best = best_factor(self.array.entries.iter().map(|entry| entry.value), expected.matrix.values());
        let round = [best.round(), 1.0 / (1.0 / best).round()]
            .into_iter()
            .filter(|round| (1.0 / ROUNDEST..=ROUNDEST).contains(&round.abs()));
        let any = (self.array.entries.len() > 1 && best.is_finite()).then_some(best);
        round.chain(any).find(|&factor| self.misses(expected, factor).next().is_none())
    }
}

/// By least squares.
fn best_factor(got: impl Iterator<Item = f64>, wanted: &[f64]) -> f64 {
    let along: f64 = got.zip(wanted).map(|(got, wanted)| got * wanted).sum();
    along / wanted.iter().map(|wanted| wanted * wanted).sum::<f64>()
}
