//! The cells of one file, whatever kind of file it was.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Separator;
use super::arff::Attribute;
use crate::data::TableFile;
use crate::limits::Limit;

/// Rows beyond the limit that may still be titles and notes.
pub const SPARE_ROWS: usize = 1000;
pub const MOST_ROWS: usize = Limit::Rows.most() as usize + SPARE_ROWS;

/// The type that a workbook gives a cell. In a text file every cell is text.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum CellKind {
    Text,
    Number,
    Date,
    Time,
    Error,
    /// A formula that was saved without its value.
    Formula,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub kind: CellKind,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// From 1, as an editor or a spreadsheet counts.
    pub line: usize,
    pub first_cell: usize,
    pub length: usize,
    pub follows_blank: bool,
}

pub enum Origin {
    Delimited(Separator),
    Arff(Vec<Attribute>),
    Sheet { index: usize },
}

/// It has no blank rows.
pub struct Grid {
    pub file: TableFile,
    pub origin: Origin,
    pub rows: Vec<Row>,
    /// Every cell's text, end to end.
    pub text: String,
    pub ends: Vec<u32>,
    /// Empty if every cell is text.
    pub kinds: Vec<CellKind>,
}

impl Grid {
    pub fn new(file: TableFile, origin: Origin) -> Self {
        Self { file, origin, rows: Vec::new(), text: String::new(), ends: Vec::new(), kinds: Vec::new() }
    }

    pub fn push_cell(&mut self, text: &str, kind: CellKind) {
        self.text.push_str(text);
        self.ends.push(self.text.len() as u32);
        self.kinds.push(kind);
    }

    /// Makes a row of the cells pushed since the last one.
    pub fn end_row(&mut self, line: usize) {
        let last = self.rows.last();
        let first_cell = last.map_or(0, |last| last.first_cell + last.length);
        let follows_blank = last.is_some_and(|last| last.line + 1 < line);
        self.rows.push(Row { line, first_cell, length: self.ends.len() - first_cell, follows_blank });
    }

    pub fn separator(&self) -> Option<Separator> {
        match self.origin {
            Origin::Delimited(separator) => Some(separator),
            Origin::Arff(_) | Origin::Sheet { .. } => None,
        }
    }

    pub fn attributes(&self) -> Option<&[Attribute]> {
        match &self.origin {
            Origin::Arff(attributes) => Some(attributes),
            Origin::Delimited(_) | Origin::Sheet { .. } => None,
        }
    }

    /// With its spaces. Past the end of the row it is empty.
    #[inline(always)]
    pub fn untrimmed(&self, row: &Row, column: usize) -> &str {
        if column >= row.length {
            return "";
        }
        let index = row.first_cell + column;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.text.get(start as usize..self.ends[index] as usize).unwrap_or_default()
    }

    #[inline(always)]
    pub fn cell(&self, row: &Row, column: usize) -> Cell<'_> {
        let kind = self.kinds.get(row.first_cell + column).filter(|_| column < row.length);
        Cell { text: bare(self.untrimmed(row, column)), kind: kind.copied().unwrap_or(CellKind::Text) }
    }

    pub fn texts<'a>(&'a self, row: &Row) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let row = *row;
        (0..row.length).map(move |column| self.cell(&row, column).text)
    }

    pub fn filled<'a>(&'a self, row: &Row) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.texts(row).filter(|text| !text.is_empty())
    }

    /// Whether a row starts with a sign that programs put before a comment.
    pub fn has_comment_sign(&self, row: &Row) -> bool {
        self.cell(row, 0).text.starts_with(['#', '%'])
    }

    /// Takes out the empty cells of each row that has too many only because its tabs were doubled to line it up.
    pub fn close_up(&mut self, width: usize) {
        for place in 0..self.rows.len() {
            let row = self.rows[place];
            let overflows = row.length > width && self.texts(&row).skip(width).any(|text| !text.is_empty());
            if !overflows || self.filled(&row).count() != width {
                continue;
            }
            let filled = (0..row.length).filter(|&column| !self.cell(&row, column).text.is_empty());
            let ends: Vec<u32> = filled.map(|column| self.ends[row.first_cell + column]).collect();
            self.ends[row.first_cell..][..width].copy_from_slice(&ends);
            self.rows[place].length = width;
        }
    }
}

/// The commonest number of cells in a row that has several. The larger wins a tie.
pub fn commonest_width<'a>(rows: impl Iterator<Item = &'a Row>) -> usize {
    let mut counts = BTreeMap::new();
    for row in rows.filter(|row| row.length > 1) {
        *counts.entry(row.length).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(1, |(width, _)| width)
}

/// Trimmed, and out of any quotes that a space before them hid from the splitter.
#[inline(always)]
fn bare(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] | [first @ last] if is_inner(*first) && is_inner(*last) => text,
        _ => stripped(text),
    }
}

/// Whether it is ASCII, and neither a space nor a quotation mark.
#[inline(always)]
fn is_inner(byte: u8) -> bool {
    byte > b'\'' && byte.is_ascii()
}

fn stripped(text: &str) -> &str {
    let text = text.trim();
    let unquoted = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    unquoted('"').or(unquoted('\'')).unwrap_or(text)
}
