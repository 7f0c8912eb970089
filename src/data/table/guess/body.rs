//! Rows among and under the data that are no part of it, and rows that are broken.

use std::collections::HashSet;

use super::content::{Content, Sample, content};
use super::header::is_prose;
use crate::data::RowReason;
use crate::data::table::grid::Row;
use crate::data::table::numerals::is_number;
use crate::data::table::plan::{FilePlan, Skipped};
use crate::data::table::{FileOptions, Separator, TableChoice, TableError};

/// Leaves out comments, headings, repeats of the header, and the notes under the table.
pub fn leave_out_notes(plan: &mut FilePlan, sample: &Sample, options: &FileOptions) {
    let kept: HashSet<usize> = options.keep_rows.iter().copied().collect();
    let mut rows = std::mem::take(&mut plan.rows);
    let mut is_under_table = true;
    while let Some(row) = rows.pop() {
        let reason = if kept.contains(&row.line) {
            None
        } else if repeats_header(&row, &plan.header, sample) {
            Some(RowReason::RepeatedHeader)
        } else if is_comment(&row, sample) {
            Some(RowReason::Comment)
        } else {
            (is_heading(&row, sample) || is_under_table && is_footnote(&row, sample))
                .then_some(RowReason::Note)
        };
        match reason {
            Some(reason) => plan.skipped.push(Skipped { row, reason }),
            None => plan.rows.push(row),
        }
        is_under_table &= reason.is_some();
    }
    plan.rows.reverse();
}

fn repeats_header(row: &Row, header: &[Row], sample: &Sample) -> bool {
    let grid = sample.grid;
    // Where files were joined, a byte-order mark may come before it.
    let texts = || grid.texts(row).map(|text| text.trim_start_matches('\u{feff}'));
    header.iter().any(|names| texts().eq(grid.texts(names))) && !grid.filled(row).all(is_number)
}

fn is_comment(row: &Row, sample: &Sample) -> bool {
    sample.grid.has_comment_sign(row)
        && (row.length != sample.width
            || sample.is_typed(0) && content(sample.grid.cell(row, 0)) == Content::Word)
}

/// Words alone on their row, where no row of data would have them.
fn is_heading(row: &Row, sample: &Sample) -> bool {
    let grid = sample.grid;
    if grid.filled(row).nth(1).is_some() {
        return false;
    }
    let Some(column) = grid.texts(row).position(|text| !text.is_empty()) else { return true };
    let is_first_column = sample.contents.iter().take(column).all(|&content| content == Content::Missing);
    let is_out_of_place = row.length != sample.width || sample.contents[column] != Content::Word;
    let is_words = match content(grid.cell(row, column)) {
        Content::Word => true,
        Content::Missing | Content::Date => row.length < sample.width,
        Content::Number => false,
    };
    is_words && (is_out_of_place || is_first_column && sample.width > 2)
}

fn is_footnote(row: &Row, sample: &Sample) -> bool {
    let grid = sample.grid;
    let filled = grid.filled(row).count();
    let starts_with_word = grid.filled(row).next().is_some_and(|first| !is_number(first));
    if row.length != sample.width {
        let is_short = row.length < sample.width && 2 * filled <= sample.width;
        let is_sentence =
            is_prose(row, sample) || grid.separator() == Some(Separator::Space) && row.follows_blank;
        let has_only_words =
            !grid.filled(row).any(is_number) && (0..sample.width).any(|column| sample.is_typed(column));
        return starts_with_word && (is_short || is_sentence || has_only_words);
    }
    let words = sample.count_in_typed(row, &[Content::Word]);
    let values = sample.count_in_typed(row, &[Content::Number, Content::Date]);
    let is_apart = row.follows_blank && !sample.rows.iter().skip(1).all(|other| other.follows_blank);
    is_prose(row, sample) && (words > 0 || is_apart) || values == 0 && words > 0 && is_apart
}

/// The plan leaves them out so that it can be shown, but the user must agree.
pub fn leave_out_ragged(plan: &mut FilePlan, options: &FileOptions) -> Option<TableError> {
    let grid = plan.grid;
    let width = plan.width;
    let kept: HashSet<usize> = options.keep_rows.iter().copied().collect();
    let is_ragged = |row: &mut Row| {
        let is_padded =
            row.length >= width && (width..row.length).all(|column| grid.cell(row, column).text.is_empty());
        !is_padded && !kept.contains(&row.line)
    };
    let ragged: Vec<Row> = plan.rows.extract_if(.., is_ragged).collect();
    let lines: Vec<usize> = ragged.iter().map(|row| row.line).collect();
    plan.skipped.extend(ragged.iter().map(|&row| Skipped { row, reason: RowReason::Ragged }));
    ragged.first().map(|first| TableError::Ragged {
        file: grid.file,
        line: first.line,
        wanted: width,
        got: first.length,
        choices: vec![TableChoice::skip_rows(grid.file, &lines, options)],
    })
}

/// Two stray quotation marks in one column make a single cell of all the rows between them.
pub fn swallowed_rows(plan: &FilePlan) -> Option<TableError> {
    let grid = plan.grid;
    let separator = grid.separator().filter(|&separator| separator != Separator::Space)?.byte();
    let holds_rows = |text: &str| {
        let count = |wanted: u8| text.bytes().filter(|&byte| byte == wanted).count();
        let is_seam = |pair: &[u8]| {
            pair.contains(&separator) && pair.iter().any(u8::is_ascii_digit)
                || pair[0] == b'\n' && pair[1].is_ascii_digit()
        };
        text.contains('\n')
            && count(separator) == count(b'\n') * (plan.width - 1)
            && text.as_bytes().windows(2).any(is_seam)
    };
    let may_span_lines =
        |&place: &usize| plan.rows.get(place + 1).is_none_or(|next| next.line > plan.rows[place].line + 1);
    let mut rows = (0..plan.rows.len()).filter(may_span_lines).map(|place| &plan.rows[place]);
    let row = rows.find(|row| (0..row.length).any(|column| holds_rows(grid.untrimmed(row, column))))?;
    Some(TableError::OpenQuote { file: grid.file, line: row.line })
}
