//! Text to rows of cells, by whichever separator makes the best table.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::numerals::is_number;
use crate::limits::Limit;
use crate::{Error, Result};

/// In order of preference. A space stands for any run of spaces and tabs.
const SEPARATORS: [u8; 5] = [b'\t', b';', b',', b'|', b' '];
/// How many rows the separator is chosen on.
const SAMPLE: usize = 200;
/// Lines beyond the limit on rows that may still be titles and notes.
const SPARE_LINES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1, as an editor counts.
    pub line: usize,
    pub cells: Range<usize>,
}

/// Blank rows are already gone.
#[derive(Default)]
pub struct Cells {
    text: String,
    ends: Vec<u32>,
    pub rows: Vec<Row>,
    pub separator: u8,
}

impl Cells {
    /// `text` has only \n for line ends.
    pub fn of_any_separator(key: &str, text: &str) -> Result<Self> {
        let end = text.char_indices().map(|(at, _)| at).find(|&at| at > 400_000).unwrap_or(text.len());
        let (mut best, mut best_score) = (b',', 0.0);
        for separator in SEPARATORS {
            let score = Self::split(&text[..end], separator, b'"', SAMPLE).0.score();
            if score > best_score + 1e-9 {
                (best, best_score) = (separator, score);
            }
        }
        Self::new(key, text, best, b'"')
    }

    pub fn new(key: &str, text: &str, separator: u8, quote: u8) -> Result<Self> {
        let (cells, open_quote) =
            Self::split(text, separator, quote, Limit::Rows.most() as usize + SPARE_LINES + 1);
        Limit::Rows.check(key, cells.rows.len().saturating_sub(SPARE_LINES) as f64)?;
        open_quote.map_or(Ok(cells), |line| Err(Error::OpenQuote { key: key.into(), line }.into()))
    }

    /// Also returns the line of a quotation that never ends.
    fn split(text: &str, separator: u8, quote: u8, most_rows: usize) -> (Self, Option<usize>) {
        let spaced = |byte: u8| if separator == b' ' && byte == b'\t' { b' ' } else { byte };
        let input: Vec<u8> = text.bytes().map(spaced).chain([b'\n']).collect();
        let mut reader = ReaderBuilder::new().delimiter(separator).quote(quote).build();
        let (mut output, mut cells) = (vec![0; input.len()], Self { separator, ..Self::default() });
        let (mut read, mut written, mut row_start, mut row_written, mut first_cell) = (0, 0, 0, 0, 0);
        let (mut line, mut counted) = (1, 0);
        let mut line_at = |start: usize| {
            let start = start + input[start..].iter().take_while(|&&byte| byte == b'\n').count();
            line += input[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            counted = start;
            line
        };
        while read < input.len() && cells.rows.len() < most_rows {
            let (result, taken, given) = reader.read_field(&input[read..], &mut output[written..]);
            (read, written) = (read + taken, written + given);
            let ReadFieldResult::Field { record_end } = result else { break };
            if given > 0 || separator != b' ' || input[read.saturating_sub(2)] == quote {
                cells.ends.push(written as u32);
            }
            if !record_end {
                continue;
            }
            if output[row_written..written].iter().all(u8::is_ascii_whitespace) {
                cells.ends.truncate(first_cell);
                written = row_written;
            } else {
                cells.rows.push(Row { line: line_at(row_start), cells: first_cell..cells.ends.len() });
            }
            (row_start, row_written, first_cell) = (read, written, cells.ends.len());
        }
        let open_quote = (written > row_written).then(|| line_at(row_start));
        output.truncate(written);
        cells.text = String::from_utf8(output).unwrap_or_default();
        (cells, open_quote)
    }

    /// Trimmed, and out of any quotes that a space before them hid from the reader.
    pub fn cell(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        let cell = self.text.get(start as usize..self.ends[index] as usize).unwrap_or_default().trim();
        let unquoted = |quote: char| cell.strip_prefix(quote)?.strip_suffix(quote);
        unquoted('"').or(unquoted('\'')).unwrap_or(cell)
    }

    pub fn of<'a>(&'a self, row: &Row) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        row.cells.clone().map(|index| self.cell(index))
    }

    /// The commonest number of cells in a row that has several. The larger wins a tie.
    pub fn width(&self) -> usize {
        let widths: Vec<usize> =
            self.rows.iter().take(SAMPLE).map(|row| row.cells.len()).filter(|&width| width > 1).collect();
        let count = |width: &usize| (widths.iter().filter(|&other| other == width).count(), *width);
        widths.iter().copied().max_by_key(count).unwrap_or(1)
    }

    /// Mostly how many rows have the same width, and then how many of their cells are numbers.
    fn score(&self) -> f64 {
        let width = self.width();
        let regular: Vec<&Row> =
            self.rows.iter().filter(|row| width > 1 && row.cells.len() == width).collect();
        let filled = regular.iter().flat_map(|row| self.of(row)).filter(|cell| !cell.is_empty());
        let (numbers, filled) =
            filled.fold((0, 0), |(numbers, all), cell| (numbers + usize::from(is_number(cell)), all + 1));
        regular.len() as f64 / self.rows.len().max(1) as f64 + numbers as f64 / filled.max(1) as f64 / 2.0
    }
}
