//! From a row in the data's own units to the network's inputs.

use serde::{Deserialize, Serialize};

use super::Source;
use crate::math::{Matrix, View};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    None,
    /// Each column gets mean 0 and standard deviation 1 on the training rows.
    Standard,
    /// One minimum and one maximum, over the whole table, become 0 and 1.
    Range,
}

/// One input of the network: (the column's value − offset) / spread.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    pub column: usize,
    pub offset: f64,
    pub spread: f64,
}

#[derive(Clone, Debug)]
pub struct Preparation {
    pub features: Vec<Feature>,
}

impl Preparation {
    pub fn fit(source: &Source, train: View, scale: Scale) -> Self {
        let values = source.inputs.values().iter().copied();
        let (least, most) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        let feature = |column| {
            let (offset, spread) = match scale {
                Scale::None => (0.0, 1.0),
                Scale::Standard => mean_and_deviation(train.column(column)),
                Scale::Range => (least, if most > least { most - least } else { 1.0 }),
            };
            Feature { column, offset, spread }
        };
        Self { features: (0..source.columns.len()).map(feature).collect() }
    }

    pub fn apply(&self, rows: View) -> Matrix {
        let mut inputs = Matrix::zeros(rows.rows(), self.features.len());
        for row in 0..rows.rows() {
            for (input, feature) in inputs.row_mut(row).iter_mut().zip(&self.features) {
                *input = (rows.row(row)[feature.column] - feature.offset) / feature.spread;
            }
        }
        inputs
    }
}

/// A column that never changes has deviation 1, so it scales to 0 and not to NaN or to rounding noise.
fn mean_and_deviation(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.clone().count() as f64;
    let origin = values.clone().next().unwrap_or(0.0);
    let mean = origin + values.clone().map(|x| x - origin).sum::<f64>() / count;
    let deviation = (values.map(|x| (x - mean) * (x - mean)).sum::<f64>() / count).sqrt();
    (mean, if deviation > 0.0 { deviation } else { 1.0 })
}
