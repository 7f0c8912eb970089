//! The rows of a user's table that are not used. They are saved and shared, so they hold none of its text.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOutRow {
    pub file: TableFile,
    /// From 1, as an editor or a spreadsheet counts.
    pub line: usize,
    pub reason: RowReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum TableFile {
    Table,
    Test,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum RowReason {
    Title,
    /// A row of the header other than the names, such as units.
    Header,
    RepeatedHeader,
    Comment,
    Note,
    /// A total, a mean or the like.
    Summary,
    /// It has the wrong length. Only a plan that cannot yet be used has such rows.
    Ragged,
    NoTarget,
    Chosen,
}

impl TableFile {
    /// The option that gives this file.
    pub fn key(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Test => "test",
        }
    }
}
