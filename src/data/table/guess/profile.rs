//! What one column holds: numbers, categories or dates.

use std::collections::{BTreeSet, HashSet};

use super::categories;
use super::decimal::FileMarks;
use super::numbers::{self, Numerals, holds_numbers};
use crate::data::table::arff::Declared;
use crate::data::table::dates::{is_compact_date, is_date, is_day_and_month, is_time, month_word};
use crate::data::table::grid::{Cell, CellKind};
use crate::data::table::numerals::is_number;
use crate::data::table::plan::{Place, Values, is_missing};
use crate::data::table::text::is_missing_among_numbers;
use crate::data::table::{
    ColumnOptions, ColumnType, Doubt, NameOrIndex, Table, TableAnswer, TableChoice, TableError, TableQuestion,
};

/// Numerals with no more different values than this may be categories, such as 1, 2, 3+.
pub const FEW_CATEGORIES: usize = 10;
pub const SAMPLE_CELLS: usize = 200;

/// One column of the rows of data, and what is known of it beforehand.
pub struct Column<'a> {
    pub name: &'a str,
    pub cells: Vec<Cell<'a>>,
    pub places: &'a [Place],
    pub options: &'a ColumnOptions,
    pub declared: Option<&'a Declared>,
    /// The user has asked for it, so it is read even if it holds dates.
    pub is_wanted: bool,
    pub marks: &'a FileMarks,
    pub table: &'a Table,
}

pub struct Profile {
    pub values: Values,
    pub missing: Vec<String>,
    /// How many rows have a value.
    pub present: usize,
    /// How many categories only one row has.
    pub lone_categories: usize,
    /// In a column of numbers, each row's, or NaN.
    pub numbers: Vec<f64>,
    /// What must be settled if the column is used.
    pub problem: Option<TableError>,
    /// What matters only in the target, where a missing value loses the row.
    pub question_as_target: Option<TableQuestion>,
}

impl Profile {
    pub fn new(column: &Column) -> Self {
        let mut profile = match (column.options.column_type, column.declared) {
            (Some(ColumnType::Categories), _) | (None, Some(Declared::Nominal(_) | Declared::Text)) => {
                categories::profile(column)
            }
            (Some(ColumnType::Numbers), _) | (None, Some(Declared::Numeric)) => {
                numbers::profile(column, Numerals::new(column))
            }
            (None, Some(Declared::Date)) if column.is_wanted => categories::profile(column),
            (None, Some(Declared::Date)) => unread(column, Values::Dates),
            (None, None) => guess(column),
        };
        let formulas: Vec<usize> =
            (0..column.cells.len()).filter(|&row| column.cells[row].kind == CellKind::Formula).collect();
        let are_formulas = 2 * formulas.len() > profile.present;
        if profile.present == 0 || are_formulas {
            profile.values = Values::Empty;
        }
        profile.problem = uncalculated(column, &formulas, are_formulas).or(profile.problem);
        profile
    }

    pub fn of(values: Values, missing: Vec<String>, present: usize) -> Self {
        Self {
            values,
            missing,
            present,
            lone_categories: 0,
            numbers: Vec::new(),
            problem: None,
            question_as_target: None,
        }
    }
}

impl Column<'_> {
    pub fn ask(&self, doubt: Doubt, row: usize, choices: [TableChoice; 2]) -> TableQuestion {
        TableQuestion::new(doubt, self.places[row], self.name, self.cells[row].text, choices)
    }

    pub fn choice(&self, answer: TableAnswer, key: &str, value: impl Into<serde_json::Value>) -> TableChoice {
        TableChoice::of_column(answer, self.name, key, value.into())
    }

    /// In sorted order.
    pub fn stated_missing(&self) -> Option<Vec<String>> {
        let marks: BTreeSet<&str> = self.options.missing.as_ref()?.iter().map(|mark| mark.trim()).collect();
        Some(marks.into_iter().map(String::from).collect())
    }

    /// Spread over the whole column.
    pub fn sample(&self) -> Vec<Cell<'_>> {
        let stated = self.stated_missing().unwrap_or_default();
        let cells = self.cells.iter().copied().step_by(self.cells.len() / SAMPLE_CELLS + 1);
        cells.filter(|&cell| !is_missing(cell, &stated) && !is_missing_among_numbers(cell.text)).collect()
    }

    pub fn has_few_values(&self) -> bool {
        let mut seen = HashSet::new();
        self.cells.iter().all(|cell| !seen.insert(cell.text) || seen.len() <= FEW_CATEGORIES)
    }
}

fn guess(column: &Column) -> Profile {
    if let Some(values) = dates_or_times(&column.sample()).filter(|_| !column.is_wanted) {
        return unread(column, values);
    }
    let numerals = Numerals::new(column);
    if holds_numbers(column, &numerals) {
        numbers::profile(column, numerals)
    } else {
        categories::profile(column)
    }
}

fn dates_or_times(cells: &[Cell]) -> Option<Values> {
    let mostly = |kind: CellKind, has_shape: fn(&str) -> bool| {
        let is_one = |cell: &&Cell| cell.kind == kind || cell.kind == CellKind::Text && has_shape(cell.text);
        5 * cells.iter().filter(is_one).count() > 3 * cells.len()
    };
    let is_dated = |text: &str| is_date(text) && !is_number(text);
    let months = cells.iter().map(|cell| month_word(cell.text)).collect::<Option<HashSet<_>>>();
    let are_months = months.is_some_and(|months| (3..=12).contains(&months.len()));
    let are_compact = cells.len() >= 3 && cells.iter().all(|cell| is_compact_date(cell.text));
    // A mark of 10/12 is never written 05/12.
    let lack_years = cells.iter().all(|cell| is_day_and_month(cell.text))
        && cells
            .iter()
            .any(|cell| cell.text.starts_with('0') || cell.text.contains("/0") || cell.text.ends_with('.'));
    if mostly(CellKind::Date, is_dated) || lack_years || are_months || are_compact {
        Some(Values::Dates)
    } else {
        mostly(CellKind::Time, is_time).then_some(Values::Times)
    }
}

fn unread(column: &Column, values: Values) -> Profile {
    let missing = column.stated_missing().unwrap_or_else(|| {
        let texts = column.cells.iter().map(|cell| cell.text);
        let marks: BTreeSet<&str> =
            texts.filter(|text| !text.is_empty() && is_missing_among_numbers(text)).collect();
        marks.into_iter().map(String::from).collect()
    });
    let present = column.cells.iter().filter(|&&cell| !is_missing(cell, &missing)).count();
    Profile::of(values, missing, present)
}

/// Formulas either fill the column, or stand in a few rows such as totals.
fn uncalculated(column: &Column, rows: &[usize], fill_column: bool) -> Option<TableError> {
    let Place { file, line } = column.places[*rows.first()?];
    let choice = if fill_column {
        let ignored =
            column.table.ignore.iter().flatten().cloned().chain([NameOrIndex::Name(column.name.into())]);
        let ignore = serde_json::to_value(ignored.collect::<Vec<_>>()).unwrap_or_default();
        TableChoice::new(TableAnswer::LeaveOutColumn, &["ignore"], ignore)
    } else {
        let places = rows.iter().map(|&row| column.places[row]).filter(|place| place.file == file);
        let lines: Vec<usize> = places.map(|place| place.line).collect();
        TableChoice::skip_rows(file, &lines, column.table.options_of(file))
    };
    Some(TableError::Uncalculated { file, line, column: column.name.into(), choices: vec![choice] })
}
