//! From a row in the data's own units to the network's inputs.

use serde::{Deserialize, Serialize};

use super::Source;
use crate::math::functions::sin;
use crate::math::{Matrix, View};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    None,
    /// Each input gets mean 0 and standard deviation 1 on the training rows.
    Standard,
    /// One minimum and one maximum, over the whole table, become 0 and 1.
    Range,
}

/// The inputs that can be made of a point in the plane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum PlaneInput {
    X1,
    X2,
    X1Squared,
    X2Squared,
    X1X2,
    SinX1,
    SinX2,
}

/// How an input is made from the columns of a row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Make {
    Column(usize),
    /// 1 if the column has this category, else 0. These are never scaled.
    Is(usize, usize),
    Product(usize, usize),
    Sin(usize),
}

/// (what is made − offset) / spread, with `fill` for a missing value.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Feature {
    pub make: Make,
    pub fill: f64,
    pub offset: f64,
    pub spread: f64,
}

#[derive(Clone, Debug)]
pub struct Preparation {
    pub features: Vec<Feature>,
}

impl PlaneInput {
    fn make(self) -> Make {
        match self {
            Self::X1 => Make::Column(0),
            Self::X2 => Make::Column(1),
            Self::X1Squared => Make::Product(0, 0),
            Self::X2Squared => Make::Product(1, 1),
            Self::X1X2 => Make::Product(0, 1),
            Self::SinX1 => Make::Sin(0),
            Self::SinX2 => Make::Sin(1),
        }
    }
}

impl Make {
    #[inline(always)]
    fn of(self, row: &[f64]) -> f64 {
        match self {
            Self::Is(column, category) if !row[column].is_nan() => f64::from(row[column] == category as f64),
            Self::Column(column) | Self::Is(column, _) => row[column],
            Self::Product(first, second) => row[first] * row[second],
            Self::Sin(column) => sin(row[column]),
        }
    }

    pub fn name(self, source: &Source) -> String {
        let name = |column: usize| &source.columns[column].name;
        match self {
            Self::Column(column) => name(column).clone(),
            Self::Is(column, category) => {
                format!("{} = {}", name(column), source.columns[column].categories[category])
            }
            Self::Product(first, second) => {
                format!("{}{}", name(first), if first == second { "²" } else { name(second) })
            }
            Self::Sin(column) => format!("sin {}", name(column)),
        }
    }
}

impl Preparation {
    /// With no `plane` inputs, each column of numbers is one input, and each category is one.
    pub fn fit(source: &Source, train: View, scale: Scale, plane: &[PlaneInput]) -> Self {
        let mut makes: Vec<Make> = plane.iter().map(|input| input.make()).collect();
        for (c, column) in source.columns.iter().enumerate().filter(|_| plane.is_empty()) {
            makes.extend((0..column.categories.len()).map(|category| Make::Is(c, category)));
            makes.extend(column.categories.is_empty().then_some(Make::Column(c)));
        }
        let is_scaled = |make: &Make| !matches!(make, Make::Is(..));
        let (mut least, mut most) = (f64::MAX, f64::MIN);
        for make in makes.iter().filter(|make| scale == Scale::Range && is_scaled(make)) {
            for value in (0..source.inputs.rows()).map(|row| make.of(source.inputs.row(row))) {
                (least, most) = (least.min(value), most.max(value));
            }
        }
        let feature = |&make: &Make| {
            let (mean, deviation) =
                mean_and_deviation((0..train.rows()).map(|row| make.of(train.row(row))).collect());
            let (offset, spread) = match scale {
                Scale::Standard if is_scaled(&make) => (mean, deviation),
                Scale::Range if is_scaled(&make) => (least, if most > least { most - least } else { 1.0 }),
                _ => (0.0, 1.0),
            };
            Feature { make, fill: mean, offset, spread }
        };
        Self { features: makes.iter().map(feature).collect() }
    }

    pub fn apply(&self, rows: View) -> Matrix {
        let mut inputs = Matrix::zeros(rows.rows(), self.features.len());
        for row in 0..rows.rows() {
            for (input, feature) in inputs.row_mut(row).iter_mut().zip(&self.features) {
                let value = feature.make.of(rows.row(row));
                *input =
                    (if value.is_nan() { feature.fill } else { value } - feature.offset) / feature.spread;
            }
        }
        inputs
    }
}

/// Of the values that are there. If they never change the deviation is 1, so that they scale to 0 and
/// not to NaN or to rounding noise.
pub fn mean_and_deviation(mut values: Vec<f64>) -> (f64, f64) {
    values.retain(|value| !value.is_nan());
    let unit = unit_of(&values);
    values.iter_mut().for_each(|value| *value /= unit);
    let count = values.len().max(1) as f64;
    let origin = values.first().copied().unwrap_or(0.0);
    let mean = origin + values.iter().map(|x| x - origin).sum::<f64>() / count;
    let deviation = (values.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / count).sqrt() * unit;
    (mean * unit, if deviation > 0.0 { deviation } else { 1.0 })
}

/// A power of two to measure the values in, so that their squares neither overflow nor vanish. It is 1 for
/// any ordinary values.
fn unit_of(values: &[f64]) -> f64 {
    const EXPONENT_BITS: u64 = 0x7ff << 52;
    let largest = values.iter().fold(0.0, |largest, value| value.abs().max(largest));
    if (1e-100..1e100).contains(&largest) || largest == 0.0 || largest.is_infinite() {
        return 1.0;
    }
    f64::from_bits(largest.to_bits() & EXPONENT_BITS).max(f64::MIN_POSITIVE)
}
