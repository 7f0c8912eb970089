//! Why a table cannot be used. `www/wording/tables/` has the words.

use serde::Serialize;

use super::{ColumnReason, TableChoice, TableQuestion};
use crate::Error;
use crate::data::TableFile;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum TableError {
    #[serde(rename = "table-question")]
    Question(TableQuestion),
    NoTable {
        file: TableFile,
    },
    OpenQuote {
        file: TableFile,
        line: usize,
    },
    /// The first row of the wrong length. The choice leaves out all of them.
    Ragged {
        file: TableFile,
        line: usize,
        wanted: usize,
        got: usize,
        choices: Vec<TableChoice>,
    },
    /// A cell that is not of the type that was stated or declared for its column.
    BadCell {
        file: TableFile,
        line: usize,
        column: String,
        got: String,
    },
    /// The workbook was saved without the values of its formulas.
    Uncalculated {
        file: TableFile,
        line: usize,
        column: String,
        choices: Vec<TableChoice>,
    },
    SparseArff,
    /// The test file has other columns than the table.
    UnlikeFiles,
    NoSuchColumn {
        key: String,
        got: String,
        known: Vec<String>,
    },
    NoSuchSheet {
        file: TableFile,
        got: String,
        known: Vec<String>,
    },
    /// `namesRow` is a blank line, or past the end.
    NoSuchRow {
        file: TableFile,
        line: usize,
    },
    NoInputs {
        target: String,
        #[serde(rename = "leftOut")]
        left_out: Vec<LeftOutColumn>,
    },
    /// No training row has a target.
    NoTargets {
        column: String,
    },
    TextTarget {
        column: String,
    },
    /// The target has one value only, or nearly as many as rows.
    UnfitClasses {
        column: String,
        most: f64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOutColumn {
    pub column: String,
    pub reason: ColumnReason,
}

impl From<TableError> for Box<Error> {
    fn from(error: TableError) -> Self {
        Box::new(Error::Table(serde_json::json!(error)))
    }
}
