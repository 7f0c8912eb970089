//! Text with a separator between its cells.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReadRecordResult, ReaderBuilder};
use serde::{Deserialize, Serialize};

use super::TableError;
use super::grid::{Grid, MOST_ROWS, Origin, Row, SPARE_ROWS};
use crate::Result;
use crate::data::TableFile;
use crate::limits::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Separator {
    Tab,
    Semicolon,
    Comma,
    Bar,
    /// The comma of a Chinese or Japanese keyboard, or an ordinary one.
    WideComma,
    /// Any run of spaces and tabs.
    Space,
}

impl Separator {
    pub(super) fn byte(self) -> u8 {
        match self {
            Self::Tab => b'\t',
            Self::Semicolon => b';',
            Self::Comma | Self::WideComma => b',',
            Self::Bar => b'|',
            Self::Space => b' ',
        }
    }

    /// The text with one byte for every separator.
    fn unified(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Space if text.contains('\t') => text.replace('\t', " ").into(),
            Self::WideComma => text.replace('，', ",").into(),
            Self::Tab | Self::Semicolon | Self::Comma | Self::Bar | Self::Space => text.into(),
        }
    }
}

/// With no byte-order mark, and \n at the end of every line, the last one included.
pub fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len() + 1);
    for (place, piece) in text.trim_start_matches('\u{feff}').split('\r').enumerate() {
        if place > 0 && !piece.starts_with('\n') {
            plain.push('\n');
        }
        plain.push_str(piece);
    }
    plain.push('\n');
    plain
}

/// `text` has plain line ends.
pub fn grid(file: TableFile, text: &str, separator: Separator, quote: u8) -> Result<Grid> {
    let split = split(file, text, separator, quote, MOST_ROWS + 1);
    Limit::Rows.check(file.key(), split.grid.rows.len().saturating_sub(SPARE_ROWS) as f64)?;
    match split.open_quote {
        Some(line) => Err(TableError::OpenQuote { file, line }.into()),
        None => Ok(split.grid),
    }
}

/// The first rows, for trying a separator on.
pub fn first_rows(text: &str, separator: Separator, rows: usize) -> Grid {
    const MOST_BYTES: usize = 400_000;
    let end = (MOST_BYTES + 1..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    split(TableFile::Table, &format!("{}\n", &text[..end]), separator, b'"', rows).grid
}

struct Split {
    grid: Grid,
    /// The line of a quotation that never ends.
    open_quote: Option<usize>,
}

fn split(file: TableFile, text: &str, separator: Separator, quote: u8, most_rows: usize) -> Split {
    let text = separator.unified(text);
    let input = text.as_bytes();
    let mut reader = ReaderBuilder::new().delimiter(separator.byte()).quote(quote).build();
    let mut grid = Grid::new(file, Origin::Delimited(separator));
    let mut output = vec![0; input.len()];
    // That is quicker, but hides which empty cells were quoted, and among spaces only those count.
    let takes_whole_rows = separator != Separator::Space || !input.contains(&quote);
    let mut ends = [0; 256];
    let mut read = 0;
    let mut written = 0;
    let mut follows_blank = false;
    let mut open_quote = None;
    while read < input.len() && grid.rows.len() < most_rows {
        let empty_lines = input[read..].iter().take_while(|&&byte| byte == b'\n').count();
        let line = reader.line() as usize + empty_lines;
        let first_cell = grid.ends.len();
        let row_start = written;
        let mut has_ended = false;

        while !has_ended && read < input.len() && takes_whole_rows {
            let (result, taken, given, cells) =
                reader.read_record(&input[read..], &mut output[written..], &mut ends);
            read += taken;
            written += given;
            for &end in &ends[..cells] {
                let end = (row_start + end) as u32;
                if separator != Separator::Space || end > grid.ends.last().copied().unwrap_or(0) {
                    grid.ends.push(end);
                }
            }
            has_ended = result == ReadRecordResult::Record;
        }
        while !has_ended && read < input.len() {
            let (result, taken, given) = reader.read_field(&input[read..], &mut output[written..]);
            read += taken;
            written += given;
            let ReadFieldResult::Field { record_end } = result else { break };
            if given > 0 || separator != Separator::Space || input[read.saturating_sub(2)] == quote {
                grid.ends.push(written as u32);
            }
            has_ended = record_end;
        }
        follows_blank |= empty_lines > 0;
        if !has_ended {
            open_quote = (written > row_start).then_some(line);
            break;
        }
        if output[row_start..written].iter().all(u8::is_ascii_whitespace) {
            grid.ends.truncate(first_cell);
            written = row_start;
            follows_blank = true;
        } else {
            grid.rows.push(Row { line, first_cell, length: grid.ends.len() - first_cell, follows_blank });
            follows_blank = false;
        }
    }
    output.truncate(written);
    grid.text = String::from_utf8(output).unwrap_or_default();
    Split { grid, open_quote }
}
