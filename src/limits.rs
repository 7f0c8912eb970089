//! Every limit on what a caller may ask for. `docs/reference.md` lists them for users.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    Layers,
    Units,
    Inputs,
    Parameters,
    Rows,
    /// Columns in a table, used or not.
    Columns,
    Classes,
    /// Bytes in the text of a table.
    TableBytes,
    /// Bytes that the parts of an xlsx file unpack to.
    UnpackedBytes,
    /// Numbers in a data set, or in any other one argument.
    Cells,
    Updates,
    /// Rows × parameters: the work of one pass over the data.
    PassWork,
    /// Updates × rows in a batch × parameters, in one call.
    CallWork,
    /// Numbers kept for the edits on a timeline.
    Edits,
    /// Numbers in the data, prepared in other ways, that the edits on a timeline use.
    PreparedData,
    /// Bytes in a saved state. Whatever is within the other limits fits in this.
    SavedBytes,
    /// Bytes that the state in a link unpacks to.
    LinkBytes,
    /// Bytes kept for Undo and Redo in one lab.
    UndoBytes,
    /// Parameters that the homework form has a cell for.
    FormParameters,
    /// Inputs and targets in that form.
    FormCells,
    /// Characters in a formula.
    FormulaLength,
    /// Bytes in the text that a student's program printed.
    PastedBytes,
    /// Numbers in the arrays of a starter script.
    StarterNumbers,
    /// Brackets, signs and powers inside one another.
    Nesting,
    /// A formula's inputs, numbers and operations.
    Nodes,
    /// Points in the strokes on the pad.
    DrawnPoints,
}

impl Limit {
    pub const fn most(self) -> f64 {
        match self {
            Self::Layers => 16.0,
            Self::Units | Self::Inputs => 1024.0,
            Self::Columns => 4096.0,
            Self::Classes => 256.0,
            Self::TableBytes => 20.0 * 1024.0 * 1024.0,
            Self::UnpackedBytes => 150.0 * 1024.0 * 1024.0,
            Self::Parameters => 1e6,
            Self::Rows => 1e5,
            Self::Cells | Self::Edits => 2e7,
            Self::Updates => 1e8,
            Self::PassWork => 4e9,
            Self::CallWork => 2e11,
            Self::PreparedData => 6e7,
            Self::SavedBytes => 5.2e8,
            Self::LinkBytes => 1e8,
            Self::UndoBytes => 4e8,
            Self::FormParameters => 200.0,
            Self::DrawnPoints => 3000.0,
            Self::FormCells => 5000.0,
            Self::FormulaLength => 2e4,
            Self::Nesting => 100.0,
            Self::Nodes => 1000.0,
            Self::PastedBytes => 5e5,
            Self::StarterNumbers => 2e4,
        }
    }
}
