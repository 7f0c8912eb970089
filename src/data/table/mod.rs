//! Reading a table as people save it.
//!
//! A file becomes a grid of cells. `guess` makes a plan from the cells and the user's options, and
//! `apply` follows a plan to give a [`Source`]. A [`Reading`] shows the plan. Every guess has an option
//! that overrules it, and where the cells allow two readings there is a [`TableQuestion`] in place of a guess.

mod apply;
mod arff;
mod dates;
mod delimited;
mod error;
mod format_1;
mod grid;
mod guess;
mod numerals;
mod options;
mod plain;
mod plan;
mod question;
mod reading;
mod text;
mod workbook;

pub use delimited::Separator;
pub use error::{LeftOutColumn, TableError};
pub use format_1::read_format_1;
pub use grid::CellKind;
pub use numerals::{Decimal, Percent};
pub use options::{ColumnOptions, ColumnType, FileOptions, NameOrIndex, Table, TableContents};
pub use plan::{ColumnReason, ColumnRole, Extent};
pub use question::{Doubt, TableAnswer, TableChoice, TableQuestion};
pub use reading::{ColumnReading, FileReading, Holds, LeftOutReading, Reading, ShownRow};
pub use text::find_category;
pub use workbook::{SheetCell, Workbook, WorkbookSheet};

use super::{Source, TableFile};
use crate::Result;
use crate::limits::Limit;
use apply::apply;
use grid::{Grid, Origin, commonest_width};
use guess::guess;
use plan::Plan;

impl Table {
    /// What was understood, even if a question is open. An error means that there is no plan to show.
    pub fn read(&self) -> Result<Reading> {
        let grids = self.grids()?;
        let guessed = guess(&grids, self)?;
        let problem = guessed.problem.or_else(|| apply(&guessed.plan).err());
        Ok(Reading::new(&guessed.plan, &guessed.present, self, problem))
    }

    /// The source, and this table with its sheet, header, target, task and columns stated.
    pub fn resolve(&self) -> Result<(Source, Table)> {
        let grids = self.grids()?;
        let guessed = guess(&grids, self)?;
        match guessed.problem {
            Some(problem) => Err(problem),
            None => Ok((apply(&guessed.plan)?, self.stating(&guessed.plan))),
        }
    }

    fn grids(&self) -> Result<Vec<Grid>> {
        let mut grids = vec![grid(TableFile::Table, &self.table, &self.options)?];
        if let Some(test) = &self.test {
            grids.push(grid(TableFile::Test, test, &self.test_options)?);
        }
        Ok(grids)
    }

    fn stating(&self, plan: &Plan) -> Table {
        let columns_where = |wanted: fn(ColumnRole) -> bool| {
            let places = (0..plan.columns.len()).filter(|&place| wanted(plan.columns[place].role));
            Some(places.map(NameOrIndex::Index).collect())
        };
        let main = &plan.files[0];
        let mut stated = self.clone();
        stated.target = Some(NameOrIndex::Index(plan.target()));
        stated.task = Some(plan.task);
        stated.include = columns_where(|role| role == ColumnRole::Input);
        stated.ignore = columns_where(|role| role.reason().is_some());
        stated.options.header = Some(main.names.is_some());
        if let Origin::Sheet { index } = main.grid.origin {
            stated.options.sheet = Some(NameOrIndex::Index(index));
        }
        stated
    }
}

fn grid(file: TableFile, contents: &TableContents, options: &FileOptions) -> Result<Grid> {
    match contents {
        TableContents::Workbook(workbook) => workbook.grid(file, options.sheet.as_ref()),
        TableContents::Text(text) => {
            Limit::TableBytes.check(file.key(), text.len() as f64)?;
            // Old programs end a file with a control character.
            let text = delimited::with_plain_line_ends(text.trim_end_matches(['\0', '\u{1a}']));
            if arff::is_arff(&text) {
                return arff::grid(file, &text);
            }
            let separator = options.separator.unwrap_or_else(|| guess::separator(&text));
            let mut grid = delimited::grid(file, &text, separator, b'"')?;
            if separator == Separator::Tab {
                grid.close_up(commonest_width(grid.rows.iter()));
            }
            Ok(grid)
        }
    }
}
