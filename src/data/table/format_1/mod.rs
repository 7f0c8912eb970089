//! The table in a saved state of format 1, which holds the file and not the numbers read from it.
//!
//! Such a state must open with the rows and numbers that it had, so these are the guesses of that time,
//! faults included, written as a plan. Never mend them. The state gives the target, the task, the header
//! and the columns in use, so those rules are not here.

mod column;
mod layout;
mod numerals;

use super::apply::apply;
use super::plan::{ColumnPlan, ColumnReason, ColumnRole, FilePlan, Plan};
use super::text::tidy;
use super::{NameOrIndex, Table, TableContents, TableError};
use crate::data::source::unnamed;
use crate::data::{Source, TableFile};
use crate::limits::Limit;
use crate::{Error, Result};

pub fn read_format_1(table: &Table) -> Result<Source> {
    let (Some(NameOrIndex::Index(target)), Some(task), Some(ignore)) =
        (&table.target, table.task, &table.ignore)
    else {
        return Err(Error::DamagedState.into());
    };
    let main = layout::read(TableFile::Table, text_of(&table.table)?, table.options.header)?;
    let test =
        table.test.as_ref().map(|test| layout::read(TableFile::Test, text_of(test)?, None)).transpose()?;
    let files: Vec<FilePlan> = [&main].into_iter().chain(&test).map(layout::Layout::plan).collect();
    let width = files[0].width;
    Limit::Rows.check(TableFile::Table.key(), files.iter().map(|file| file.rows.len() as f64).sum())?;
    if files.iter().any(|file| file.width != width) {
        return Err(TableError::UnlikeFiles.into());
    }
    if *target >= width {
        return Err(Error::DamagedState.into());
    }

    let decimal = column::FileDecimal::new(&files[0], table.decimal);
    let plan_column = |index: usize| {
        let name = main.name(index).map(tidy).filter(|name| !name.is_empty());
        let role = if index == *target {
            ColumnRole::Target
        } else if ignore.contains(&NameOrIndex::Index(index)) {
            ColumnRole::LeftOut { reason: ColumnReason::Chosen }
        } else {
            ColumnRole::Input
        };
        let read = column::read(&files, index, decimal, main.is_nominal(index));
        ColumnPlan { name: name.unwrap_or(unnamed(index)), role, values: read.values, missing: read.missing }
    };
    let columns = (0..width).map(plan_column).collect();
    apply(&Plan { files, columns, task })
}

fn text_of(contents: &TableContents) -> Result<&str> {
    match contents {
        TableContents::Text(text) => Ok(text),
        TableContents::Workbook(_) => Err(Error::DamagedState.into()),
    }
}
