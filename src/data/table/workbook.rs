//! A workbook whose cells the page has already unpacked, with their types.

use serde::Serialize;

use super::grid::{CellKind, Grid, Origin, SPARE_ROWS};
use super::numerals::is_number;
use super::text::tidy;
use super::{NameOrIndex, TableError};
use crate::Result;
use crate::data::{TableFile, number_text};
use crate::limits::Limit;

/// A sheet with fewer rows of numbers may be a cover.
const FEWEST_ROWS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Workbook {
    pub sheets: Vec<WorkbookSheet>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkbookSheet {
    pub name: String,
    /// A hidden sheet is read only if it is asked for.
    #[serde(default)]
    pub hidden: bool,
    /// From the sheet's first row and column. A row may stop at its last filled cell.
    pub rows: Vec<Vec<SheetCell>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum SheetCell {
    Number(f64),
    /// Empty for an empty cell.
    Text(String),
    Typed {
        kind: CellKind,
        text: String,
    },
}

impl SheetCell {
    fn is_filled(&self) -> bool {
        match self {
            Self::Text(text) => !text.trim().is_empty(),
            Self::Number(_) | Self::Typed { .. } => true,
        }
    }

    fn is_number(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Text(text) => is_number(text.trim()),
            Self::Typed { .. } => false,
        }
    }
}

impl Workbook {
    pub(super) fn names(&self) -> Vec<String> {
        self.sheets.iter().map(|sheet| tidy(&sheet.name)).collect()
    }

    pub(super) fn grid(&self, file: TableFile, sheet: Option<&NameOrIndex>) -> Result<Grid> {
        let index = match sheet {
            Some(sheet) => sheet.place_in(&self.names()).ok_or_else(|| TableError::NoSuchSheet {
                file,
                got: sheet.written(),
                known: self.names(),
            })?,
            None => self.likeliest_sheet().ok_or(TableError::NoTable { file })?,
        };
        self.sheets[index].grid(file, index)
    }

    /// The first sheet that is no cover and no list of notes. If no sheet has rows of numbers, the longest.
    fn likeliest_sheet(&self) -> Option<usize> {
        let shown = || (0..self.sheets.len()).filter(|&index| !self.sheets[index].hidden);
        let length = |index: usize| self.sheets[index].table_rows().count();
        let longest = shown().rev().max_by_key(|&index| length(index))?;
        let fewest = FEWEST_ROWS.max(length(longest) / 4).min(50);
        let holds_data = |&index: &usize| {
            let numeric = self.sheets[index].table_rows().filter(|row| row.iter().any(SheetCell::is_number));
            numeric.take(fewest).count() == fewest
        };
        shown().find(holds_data).or(Some(longest))
    }
}

impl WorkbookSheet {
    fn table_rows(&self) -> impl Iterator<Item = &Vec<SheetCell>> {
        self.rows.iter().filter(|row| row.iter().filter(|cell| cell.is_filled()).nth(1).is_some())
    }

    fn grid(&self, file: TableFile, index: usize) -> Result<Grid> {
        let lengths =
            self.rows.iter().filter_map(|row| Some(row.iter().rposition(SheetCell::is_filled)? + 1));
        let height = lengths.clone().count();
        let width = lengths.max().unwrap_or(0);
        Limit::Rows.check(file.key(), height.saturating_sub(SPARE_ROWS) as f64)?;
        Limit::Columns.check(file.key(), width as f64)?;
        Limit::Cells.check(file.key(), width as f64 * height as f64)?;

        let mut grid = Grid::new(file, Origin::Sheet { index });
        for (line, row) in (1..).zip(&self.rows).filter(|(_, row)| row.iter().any(SheetCell::is_filled)) {
            for column in 0..width {
                match row.get(column) {
                    Some(SheetCell::Number(number)) => {
                        grid.push_cell(&number_text(*number), CellKind::Number)
                    }
                    Some(SheetCell::Text(text)) => grid.push_cell(text, CellKind::Text),
                    Some(SheetCell::Typed { kind, text }) => grid.push_cell(text, *kind),
                    None => grid.push_cell("", CellKind::Text),
                }
            }
            grid.end_row(line);
            Limit::TableBytes.check(file.key(), grid.text.len() as f64)?;
        }
        Ok(grid)
    }
}
