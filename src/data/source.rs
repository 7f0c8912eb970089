//! Data in its own units, before it is split or scaled.

use serde::{Deserialize, Serialize};

use super::{LeftOutRow, Scale};
use crate::math::Matrix;
use crate::math::lanes::largest;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Task {
    Classification,
    Regression,
}

#[derive(Clone, Debug, Default)]
pub struct Column {
    pub name: String,
    pub unit: Option<&'static str>,
    /// Empty for a column of numbers.
    pub categories: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Classes {
    pub names: Vec<String>,
    /// Each row's class.
    pub labels: Vec<usize>,
}

/// It has classes, or numbers to aim at, or both.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub columns: Vec<Column>,
    /// A category is its place in its column's list, and a missing value is NaN.
    pub inputs: Matrix,
    pub target: String,
    pub classes: Option<Classes>,
    pub targets: Option<Matrix>,
    /// Whether standardising the inputs standardises these targets too.
    pub scales_targets: bool,
    /// Which rows are for testing, if the data itself says.
    pub held_out: Option<Vec<bool>>,
    /// The number by which the user knows each row, if some rows have been dropped.
    pub numbers: Vec<usize>,
    /// The names of the columns that are not used.
    pub ignored: Vec<String>,
    pub left_out_rows: Vec<LeftOutRow>,
    /// Missing cells, in the whole table.
    pub missing: usize,
}

/// The name of a column that has none.
pub fn unnamed(index: usize) -> String {
    format!("column {}", index + 1)
}

impl Source {
    /// Numbers that a caller gave directly.
    pub fn given(inputs: &Matrix, targets: &Matrix) -> Self {
        Self {
            columns: (0..inputs.columns())
                .map(|i| Column { name: unnamed(i), ..Column::default() })
                .collect(),
            inputs: inputs.clone(),
            target: unnamed(inputs.columns()),
            classes: classes_in(targets),
            targets: Some(targets.clone()),
            ..Self::default()
        }
    }

    pub fn number(&self, row: usize) -> usize {
        self.numbers.get(row).copied().unwrap_or(row + 1)
    }

    /// The row with this number, or else the next one, or else the last.
    pub fn numbered(&self, number: usize) -> usize {
        (0..self.inputs.rows()).find(|&row| self.number(row) >= number).unwrap_or(self.inputs.rows() - 1)
    }

    /// 0 in regression.
    pub fn class_count(&self) -> usize {
        self.classes.as_ref().map_or(0, |classes| classes.names.len())
    }

    /// Empty in regression.
    pub fn class_names(&self) -> Vec<String> {
        self.classes.as_ref().map_or(Vec::new(), |classes| classes.names.clone())
    }

    pub fn standardises_targets(&self, scale: Scale) -> bool {
        self.scales_targets && self.classes.is_none() && scale != Scale::None
    }

    /// How many numbers it holds.
    pub fn size(&self) -> usize {
        self.inputs.values().len()
            + self.targets.as_ref().map_or(self.inputs.rows(), |targets| targets.values().len())
    }

    pub fn task(&self) -> Task {
        if self.classes.is_some() { Task::Classification } else { Task::Regression }
    }

    /// How many output units suit it best.
    pub fn outputs(&self) -> usize {
        let classes = self.class_count();
        self.targets.as_ref().map_or(if classes > 2 { classes } else { 1 }, Matrix::columns)
    }

    /// Classes can also be one output, as evenly spaced targets from 0 to 1, or have an output each.
    pub fn allows_outputs(&self, outputs: usize) -> bool {
        match (&self.targets, &self.classes) {
            (None, Some(classes)) => outputs == 1 || outputs == classes.names.len(),
            _ => outputs == self.outputs(),
        }
    }
}

/// Targets are classes when they are a column of 0 and 1, or one-hot rows, and are not all alike.
fn classes_in(targets: &Matrix) -> Option<Classes> {
    let label = |row: &[f64]| match row {
        _ if row.iter().any(|&y| y != 0.0 && y != 1.0) => None,
        [y] => Some(*y as usize),
        _ => (row.iter().sum::<f64>() == 1.0).then(|| largest(row)),
    };
    let labels: Vec<usize> = (0..targets.rows()).map(|row| label(targets.row(row))).collect::<Option<_>>()?;
    let names = (0..targets.columns().max(2)).map(|class| class.to_string()).collect();
    labels.iter().any(|&label| label != labels[0]).then_some(Classes { names, labels })
}
