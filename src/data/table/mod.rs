//! Reading a table as people save it: text → cells → layout → columns → a [`Source`].
//!
//! Whatever is left out or decided on the way is in the [`Reading`], for the user to see and change.

mod cells;
mod column;
mod layout;
mod numerals;

use std::sync::Arc;

use serde::Serialize;

pub use column::{Kind, LeftOut, fold};
pub use numerals::Decimal;

use super::source::unnamed;
use super::{Classes, Column, Source, Task};
use crate::limits::Limit;
use crate::math::Matrix;
use crate::{Error, Result};
use column::Profile;
use layout::Layout;

/// How many rows a [`Reading`] shows.
const SAMPLE_ROWS: usize = 5;

/// A column's name, or its index from 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum ColumnRef {
    Index(usize),
    Name(String),
}

/// The text of a file, and the user's choices. What is left open is decided from the text.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Table {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub table: Arc<str>,
    /// The text of a second file, whose rows are the test rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string"))]
    pub test: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<ColumnRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignore: Option<Vec<ColumnRef>>,
    /// Columns to use even if they look like ids or free text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub include: Option<Vec<ColumnRef>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub task: Option<Task>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decimal: Option<Decimal>,
}

/// What was understood.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    pub columns: Vec<ColumnReading>,
    pub header: bool,
    pub target: usize,
    pub task: Task,
    /// Of both files, with or without a target.
    pub rows: usize,
    pub test_rows: usize,
    /// Rows with no target, which are dropped.
    pub dropped: usize,
    /// Titles, comments and notes that are not part of the table.
    pub skipped: usize,
    /// Why the table cannot be used with these choices.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Problem | null"))]
    pub problem: Option<Box<Error>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct ColumnReading {
    pub name: String,
    pub kind: Kind,
    pub categories: usize,
    pub missing: usize,
    pub left_out: Option<LeftOut>,
    pub sample: Vec<String>,
}

impl Table {
    /// An error here means that no table was found at all. The source is there unless the reading has a problem.
    pub fn read(&self) -> Result<(Reading, Option<Source>)> {
        let main = Layout::new("table", &self.table, self.header)?;
        let test = self.test.as_ref().map(|text| Layout::new("test", text, None)).transpose()?;
        test.as_ref().map(|test| main.check_matches(test)).transpose()?;
        let files: Vec<&Layout> = [&main].into_iter().chain(&test).collect();
        let rows: usize = files.iter().map(|file| file.rows.len()).sum();
        Limit::Rows.check("table", rows as f64)?;
        Limit::Columns.check("table", main.width as f64)?;

        let given_name = |column: usize| main.names.as_ref().map(|names| names[column].as_str());
        let names: Vec<String> = (0..main.width)
            .map(|c| given_name(c).filter(|name| !name.is_empty()).map_or(unnamed(c), String::from))
            .collect();
        let decimal = self.decimal.or_else(|| numerals::decimal_in(&main));
        let profile = |c: usize| Profile::new(&files, c, &names[c], decimal, self.decimal.is_some());
        let profiles: Vec<Profile> = (0..main.width).map(profile).collect();
        let target = match &self.target {
            Some(target) => find(&names, "data.target", target)?,
            None => profiles.iter().rposition(|profile| profile.kind != Kind::Empty).unwrap_or(0),
        };
        let left_out = self.left_out(&names, &profiles, target, &given_name)?;
        let column = |c: usize| ColumnReading {
            name: names[c].clone(),
            kind: profiles[c].kind,
            categories: profiles[c].categories.len(),
            missing: profiles[c].missing(),
            left_out: left_out[c],
            sample: main
                .column(c)
                .take(SAMPLE_ROWS)
                .map(|(_, cell)| cell.chars().take(24).collect())
                .collect(),
        };
        let mut reading = Reading {
            columns: (0..main.width).map(column).collect(),
            header: main.names.is_some(),
            target,
            task: self.task.unwrap_or_else(|| profiles[target].task()),
            rows,
            test_rows: rows - main.rows.len(),
            dropped: profiles[target].missing(),
            skipped: files.iter().map(|file| file.skipped).sum(),
            problem: None,
        };
        let source =
            source(&reading, profiles, &files).map_err(|problem| reading.problem = Some(problem)).ok();
        Ok((reading, source))
    }

    fn left_out<'a>(
        &self,
        names: &[String],
        profiles: &[Profile],
        target: usize,
        given_name: &dyn Fn(usize) -> Option<&'a str>,
    ) -> Result<Vec<Option<LeftOut>>> {
        let mut left_out: Vec<_> =
            profiles.iter().enumerate().map(|(c, profile)| profile.left_out(c, given_name(c))).collect();
        // In a table of x and y, an x that counts up is the input and not a row number.
        for reason in left_out.iter_mut().filter(|_| profiles.len() == 2) {
            reason.take_if(|reason| *reason == LeftOut::RowNumber);
        }
        for column in self.include.iter().flatten() {
            left_out[find(names, "data.include", column)?].take_if(|reason| *reason != LeftOut::Empty);
        }
        for column in self.ignore.iter().flatten() {
            left_out[find(names, "data.ignore", column)?].get_or_insert(LeftOut::Chosen);
        }
        left_out[target] = None;
        Ok(left_out)
    }

    /// The source, and this table with every choice stated, so that a saved state does not depend on later guesses.
    pub fn resolve(&self) -> Result<(Source, Table)> {
        let (mut reading, source) = self.read()?;
        let source = reading.problem.take().map_or(Ok(source.unwrap_or_default()), Err)?;
        let those = |used: bool| {
            let places = (0..reading.columns.len())
                .filter(|&c| c != reading.target && reading.columns[c].left_out.is_none() == used);
            Some(places.map(ColumnRef::Index).collect())
        };
        let (target, task, header) =
            (Some(ColumnRef::Index(reading.target)), Some(reading.task), Some(reading.header));
        Ok((
            source,
            Table { target, task, header, ignore: those(false), include: those(true), ..self.clone() },
        ))
    }
}

fn find(names: &[String], key: &str, column: &ColumnRef) -> Result<usize> {
    let (place, got) = match column {
        ColumnRef::Index(index) => (Some(*index).filter(|&index| index < names.len()), index.to_string()),
        ColumnRef::Name(name) => {
            let exact = names.iter().position(|other| other == name);
            (exact.or_else(|| names.iter().position(|other| fold(other) == fold(name))), name.clone())
        }
    };
    place.ok_or_else(|| {
        Error::NoSuchColumn { key: key.into(), got, known: names.iter().take(40).cloned().collect() }.into()
    })
}

fn source(reading: &Reading, mut profiles: Vec<Profile>, files: &[&Layout]) -> Result<Source> {
    let used: Vec<usize> = (0..profiles.len())
        .filter(|&c| c != reading.target && reading.columns[c].left_out.is_none())
        .collect();
    for &c in used.iter().chain([&reading.target]) {
        profiles[c].problem.take().map_or(Ok(()), Err)?;
    }
    let (target, name) = (&profiles[reading.target], &reading.columns[reading.target].name);
    let kept: Vec<usize> = (0..reading.rows).filter(|&row| !target.values[row].is_nan()).collect();
    let first_test = reading.rows - reading.test_rows;
    if used.is_empty() || kept.first().is_none_or(|&row| row >= first_test) {
        return Err(Error::NothingToLearn.into());
    }
    let encoded: usize = used.iter().map(|&c| profiles[c].categories.len().max(1)).sum();
    Limit::Inputs.check("table", encoded as f64)?;
    Limit::Cells.check("table", encoded as f64 * kept.len() as f64)?;

    let mut inputs = Matrix::zeros(kept.len(), used.len());
    for (to, &from) in kept.iter().enumerate() {
        inputs.row_mut(to).iter_mut().zip(&used).for_each(|(input, &c)| *input = profiles[c].values[from]);
    }
    let values: Vec<f64> = kept.iter().map(|&row| target.values[row]).collect();
    let (classes, targets): (Option<Classes>, _) = match reading.task {
        Task::Classification => (Some(target.classes(files, reading.target, name)?), None),
        Task::Regression if target.categories.is_empty() => (None, Some(Matrix::from_values(1, values))),
        Task::Regression => return Err(Error::TextTarget { column: name.clone() }.into()),
    };
    let column = |&c: &usize| Column {
        name: reading.columns[c].name.clone(),
        categories: profiles[c].categories.clone(),
        unit: None,
    };
    Ok(Source {
        columns: used.iter().map(column).collect(),
        inputs,
        target: name.clone(),
        classes,
        targets,
        held_out: (reading.test_rows > 0).then(|| kept.iter().map(|&row| row >= first_test).collect()),
        scales_targets: true,
        ignored: reading
            .columns
            .iter()
            .filter(|column| column.left_out.is_some())
            .map(|column| column.name.clone())
            .collect(),
        missing: reading.columns.iter().map(|column| column.missing).sum(),
        numbers: kept.iter().map(|row| row + 1).collect(),
    })
}
