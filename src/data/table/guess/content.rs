//! What a cell holds, and what a column mostly holds. That is enough to tell data from what surrounds it.

use std::collections::HashSet;

use crate::data::table::dates::{is_date, is_time};
use crate::data::table::grid::{Cell, CellKind, Grid, Row};
use crate::data::table::numerals::{is_number, unit_of};
use crate::data::table::text::is_missing_among_numbers;

const SAMPLE_ROWS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Missing,
    Number,
    /// Or a time.
    Date,
    Word,
}

pub fn content(cell: Cell) -> Content {
    match cell.kind {
        CellKind::Number => Content::Number,
        CellKind::Date | CellKind::Time => Content::Date,
        CellKind::Error | CellKind::Formula => Content::Missing,
        CellKind::Text if is_number(cell.text) => Content::Number,
        CellKind::Text if is_missing_among_numbers(cell.text) => Content::Missing,
        CellKind::Text if is_date(cell.text) || is_time(cell.text) => Content::Date,
        CellKind::Text => Content::Word,
    }
}

/// The first rows of full width, header and all.
pub struct Sample<'a> {
    pub grid: &'a Grid,
    pub width: usize,
    pub rows: Vec<Row>,
    /// What each column holds in the later half of those rows.
    pub contents: Vec<Content>,
}

impl<'a> Sample<'a> {
    pub fn new(grid: &'a Grid, rows: &[Row], width: usize) -> Self {
        let is_full = |row: &Row| row.length >= width && grid.filled(row).nth(1).is_some();
        let rows: Vec<Row> = rows.iter().copied().filter(is_full).take(SAMPLE_ROWS).collect();
        let later = &rows[rows.len() / 2..];
        let contents =
            (0..width).map(|column| usual_content(later.iter().map(|row| grid.cell(row, column)))).collect();
        Self { grid, width, rows, contents }
    }

    /// Whether a word is out of place in this column.
    pub fn is_typed(&self, column: usize) -> bool {
        matches!(self.contents[column], Content::Number | Content::Date)
    }

    pub fn columns_of(&self, wanted: Content) -> impl Iterator<Item = usize> + Clone {
        (0..self.width).filter(move |&column| self.contents[column] == wanted)
    }

    /// How many of a row's cells in columns of numbers or dates hold this.
    pub fn count_in_typed(&self, row: &Row, wanted: &[Content]) -> usize {
        let typed = (0..self.width).filter(|&column| self.is_typed(column));
        typed.filter(|&column| wanted.contains(&content(self.grid.cell(row, column)))).count()
    }
}

fn usual_content<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Content {
    let contents: Vec<Content> = cells.map(content).filter(|&content| content != Content::Missing).collect();
    let is_usual =
        |wanted: &Content| 2 * contents.iter().filter(|&content| content == wanted).count() > contents.len();
    let otherwise = if contents.is_empty() { Content::Missing } else { Content::Word };
    [Content::Number, Content::Date].into_iter().find(is_usual).unwrap_or(otherwise)
}

/// How one cell stands among the other cells of its column of words.
#[derive(Clone, Copy, PartialEq)]
pub enum Novelty {
    Recurs,
    /// It is new, like most of them.
    Unique,
    /// It is new where the others repeat, or it has no digit where they all have one.
    Odd,
}

/// `others` are not empty.
pub fn novelty(text: &str, others: &[&str]) -> Novelty {
    if others.iter().any(|other| other.eq_ignore_ascii_case(text)) {
        return Novelty::Recurs;
    }
    let has_digit = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
    let are_measures = others.iter().all(|other| unit_of(other).is_some());
    let lacks_digit = (others.len() >= 4 || are_measures)
        && !has_digit(text)
        && others.iter().all(|other| has_digit(other));
    if !others.is_empty() && (repeat(others) || lacks_digit) { Novelty::Odd } else { Novelty::Unique }
}

pub fn repeat(texts: &[&str]) -> bool {
    2 * count_different(texts) <= texts.len()
}

pub fn count_different(texts: &[&str]) -> usize {
    texts.iter().collect::<HashSet<_>>().len()
}
