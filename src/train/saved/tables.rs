//! A user's own data is saved apart from the run, so that a browser's storage need write it only once.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::limits::Limit;
use crate::math::Matrix;
use crate::train::config::{Data, Numbers, StoredColumns};
use crate::train::{Setup, Trainer};
use crate::{Error, Result};

/// Opened data, by the id that edits know it by.
pub type Tables = HashMap<String, Data>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SavedTable {
    /// One row after another.
    Given {
        id: String,
        rows: usize,
        inputs: Numbers,
        targets: Numbers,
    },
    Columns {
        id: String,
        table: StoredColumns,
    },
}

/// A setup for each different table of a run.
fn setups_by_table(trainer: &Trainer) -> BTreeMap<&str, &Setup> {
    let setups = trainer.edits().iter().map(|edit| &*edit.setup);
    setups.filter_map(|setup| Some((setup.settings.data.table_id()?, setup))).collect()
}

pub fn table_ids(trainer: &Trainer) -> Vec<String> {
    setups_by_table(trainer).into_keys().map(String::from).collect()
}

pub fn tables_of(trainer: &Trainer, is_wanted: impl Fn(&str) -> bool) -> Vec<SavedTable> {
    let wanted = setups_by_table(trainer).into_iter().filter(|(id, _)| is_wanted(id));
    wanted.map(|(id, setup)| SavedTable::of(id.into(), setup)).collect()
}

impl SavedTable {
    fn of(id: String, setup: &Setup) -> Self {
        let Data::Given { inputs, targets } = &setup.origin else {
            return Self::Columns { id, table: StoredColumns::of(&setup.data.source) };
        };
        Self::Given {
            id,
            rows: inputs.rows(),
            inputs: Numbers(inputs.values().to_vec()),
            targets: Numbers(targets.values().to_vec()),
        }
    }

    pub fn open(self) -> Result<(String, Data)> {
        match self {
            Self::Columns { id, table } => Ok((id, Data::Columns(table.open()?))),
            Self::Given { id, rows, inputs, targets } => {
                Ok((id, Data::Given { inputs: matrix(inputs, rows)?, targets: matrix(targets, rows)? }))
            }
        }
    }
}

fn matrix(numbers: Numbers, rows: usize) -> Result<Arc<Matrix>> {
    let columns =
        numbers.0.len().checked_div(rows).filter(|&columns| columns > 0).ok_or(Error::DamagedState)?;
    Limit::Rows.check("data", rows as f64)?;
    Limit::Inputs.check("data", columns as f64)?;
    Limit::Cells.check("data", numbers.0.len() as f64)?;
    let values = numbers.finite(rows * columns).ok_or(Error::DamagedState)?;
    Ok(Arc::new(Matrix::from_values(columns, values)))
}
