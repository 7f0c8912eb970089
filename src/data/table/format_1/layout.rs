//! How format 1 chose the separator, the header and the rows of data.

use super::numerals::{is_missing, is_number};
use crate::data::table::arff::{after_keyword, is_arff};
use crate::data::table::delimited::{self, Separator};
use crate::data::table::grid::{Grid, Row, commonest_width};
use crate::data::table::plan::{FilePlan, Skipped};
use crate::data::table::text::fold;
use crate::data::{RowReason, TableFile};
use crate::limits::Limit;
use crate::{Error, Result};

const SEPARATORS: [Separator; 5] =
    [Separator::Tab, Separator::Semicolon, Separator::Comma, Separator::Bar, Separator::Space];
const SAMPLE: usize = 100;
const TOTALS: [&str; 9] =
    ["total", "totals", "grand total", "sum", "mean", "average", "合计", "总计", "平均"];

pub struct Layout {
    grid: Grid,
    width: usize,
    names: Option<Vec<String>>,
    names_line: Option<usize>,
    nominal: Vec<bool>,
    skipped: Vec<Skipped>,
}

pub fn read(file: TableFile, text: &str, header: Option<bool>) -> Result<Layout> {
    Limit::TableBytes.check(file.key(), text.len() as f64)?;
    let text = delimited::with_plain_line_ends(text);
    let mut layout = if is_arff(&text) { arff(file, &text)? } else { delimited(file, &text, header)? };
    layout.skip_last_rows();
    layout.skip_comments_and_headers();
    layout.grid.close_up(layout.width);
    layout.trim_width();
    if layout.grid.rows.is_empty() || layout.width < 2 {
        return Err(Error::DamagedState.into());
    }
    Ok(layout)
}

fn arff(file: TableFile, text: &str) -> Result<Layout> {
    let mut names = Vec::new();
    let mut nominal = Vec::new();
    let mut data = String::new();
    for line in text.lines().map(str::trim) {
        if let Some(rest) = after_keyword(line, "@attribute") {
            let quote = rest.chars().next().filter(|first| ['\'', '"'].contains(first));
            let quoted = quote.and_then(|quote| rest[1..].split_once(quote));
            let (name, kind) =
                quoted.unwrap_or(rest.split_at(rest.find([' ', '\t', '{']).unwrap_or(rest.len())));
            names.push(name.to_string());
            nominal.push(kind.trim().starts_with('{'));
        } else if !line.starts_with(['%', '@']) {
            data.push_str(line);
        }
        data.push('\n');
    }
    Limit::Columns.check(file.key(), names.len() as f64)?;
    let separator = if data.contains(',') { Separator::Comma } else { Separator::Space };
    let grid = delimited::grid(file, &data, separator, if data.contains('"') { b'"' } else { b'\'' })?;
    Ok(Layout {
        grid,
        width: names.len(),
        names: Some(names),
        names_line: None,
        nominal,
        skipped: Vec::new(),
    })
}

fn delimited(file: TableFile, text: &str, header: Option<bool>) -> Result<Layout> {
    let grid = delimited::grid(file, text, separator(text), b'"')?;
    let width = commonest_width(grid.rows.iter().take(2 * SAMPLE));
    Limit::Columns.check(file.key(), width.saturating_sub(1) as f64)?;
    let mut layout =
        Layout { grid, width, names: None, names_line: None, nominal: Vec::new(), skipped: Vec::new() };
    let mut first = layout.first_data_row();
    let names_at = |place: usize| layout.names_in(&layout.grid.rows[place]);
    let candidates = (0..first).rev().filter(|&place| names_at(place).is_some());
    let mut found = candidates.min_by_key(|&place| names_at(place).is_some_and(|names| has_repeats(&names)));
    match (header, found) {
        (Some(false), Some(place)) => {
            first = place;
            found = None;
        }
        (Some(true), None) => {
            first = layout.grid.rows.len().min(first + 1);
            found = first.checked_sub(1);
        }
        (Some(true), Some(_)) | (Some(false), None) | (None, _) => {}
    }
    layout.names = found.and_then(names_at);
    layout.names_line = found.filter(|_| layout.names.is_some()).map(|place| layout.grid.rows[place].line);
    let titles = layout.grid.rows.drain(..first).filter(|row| Some(row.line) != layout.names_line);
    layout.skipped.extend(titles.map(|row| Skipped { row, reason: RowReason::Title }));
    Ok(layout)
}

fn separator(text: &str) -> Separator {
    let mut best = Separator::Comma;
    let mut best_score = 0.0;
    for separator in SEPARATORS {
        let grid = delimited::first_rows(text, separator, 2 * SAMPLE);
        let width = commonest_width(grid.rows.iter());
        let regular = grid.rows.iter().filter(|row| width > 1 && row.length == width);
        let filled = regular.clone().flat_map(|row| grid.filled(row));
        let numbers = filled.clone().filter(|text| is_number(text)).count();
        let score = regular.count() as f64 / grid.rows.len().max(1) as f64
            + numbers as f64 / filled.count().max(1) as f64 / 2.0;
        if score > best_score + 1e-9 {
            best = separator;
            best_score = score;
        }
    }
    best
}

fn has_repeats(names: &[String]) -> bool {
    names
        .iter()
        .take(SAMPLE)
        .enumerate()
        .any(|(place, name)| !name.is_empty() && names[..place].contains(name))
}

impl Layout {
    pub fn plan(&self) -> FilePlan<'_> {
        FilePlan {
            grid: &self.grid,
            width: self.width,
            header: Vec::new(),
            names: self.names.clone(),
            names_line: self.names_line,
            rows: self.grid.rows.clone(),
            skipped: self.skipped.clone(),
        }
    }

    pub fn name(&self, column: usize) -> Option<&str> {
        Some(&self.names.as_ref()?[column])
    }

    pub fn is_nominal(&self, column: usize) -> bool {
        self.nominal.get(column) == Some(&true)
    }

    fn text(&self, row: &Row, column: usize) -> &str {
        self.grid.cell(row, column).text
    }

    fn names_in(&self, row: &Row) -> Option<Vec<String>> {
        let rows = &self.grid.rows;
        let mut names: Vec<String> = self.grid.texts(row).map(String::from).collect();
        if names.len() == self.width + 1 && names[0] == "#" {
            names.remove(0);
        }
        while names.len() > self.width && names.pop_if(|name| name.is_empty()).is_some() {}
        if names.len() + 1 == self.width {
            let mut last_rows = rows.iter().rev().take(SAMPLE).filter(|row| row.length == self.width);
            let is_new = |place: usize| {
                rows[..place].iter().all(|row| self.text(row, 0) != self.text(&rows[place], 0))
            };
            if last_rows.all(|row| self.text(row, self.width - 1).is_empty()) {
                names.push(String::new());
            } else if names.len() > 1 && (0..rows.len().min(SAMPLE)).all(is_new) {
                names.insert(0, String::new());
            }
        }
        if let Some(name) = names.first_mut().filter(|name| name.starts_with("# ")) {
            name.drain(..2);
        }
        let filled = names.iter().filter(|name| !name.is_empty()).count();
        (names.len() == self.width && filled > 1).then_some(names)
    }

    fn first_data_row(&self) -> usize {
        let rows = &self.grid.rows;
        let regular: Vec<&Row> =
            rows.iter().filter(|row| row.length == self.width).take(2 * SAMPLE).collect();
        let holds_numbers = |&column: &usize| {
            let later = regular[regular.len() / 2..].iter().map(|row| self.text(row, column));
            let present = later.filter(|text| !is_missing(text));
            2 * present.clone().filter(|text| is_number(text)).count() > present.count()
        };
        let (numeric, textual): (Vec<usize>, Vec<usize>) =
            (0..self.width.min(SAMPLE)).partition(holds_numbers);
        let recurs = |row: &Row, column: usize| {
            let own = fold(self.text(row, column));
            !own.is_empty()
                && regular.iter().any(|other| other.line > row.line && fold(self.text(other, column)) == own)
        };
        let mut has_header = false;
        let is_data = |row: &Row| {
            let filled = self.grid.filled(row).count();
            let numerals = self.grid.filled(row).filter(|text| is_number(text));
            let numbers = numerals.clone().count();
            if row.length != self.width {
                return numbers > 1 && 2 * numbers > filled;
            }
            if filled < 2 && numbers == 0 {
                return false;
            }
            let is_word = |text: &str| !is_number(text) && !is_missing(text);
            let words = numeric.iter().filter(|&&column| is_word(self.text(row, column))).count();
            let recurring = textual.iter().filter(|&&column| recurs(row, column)).count();
            let counts_from_0 = numerals.enumerate().all(|(place, text)| text == place.to_string())
                && (numbers > 3 || numbers > 1 && (words > 0 || self.text(row, 0).is_empty()));
            let has_some_names = words > 0 && (!textual.is_empty() || 2 * words == numeric.len());
            let is_header = if numeric.is_empty() {
                !has_header && 2 * recurring < textual.len()
            } else {
                2 * words > numeric.len()
                    || !has_header && recurring == 0 && (counts_from_0 || has_some_names)
            };
            has_header |= is_header;
            !is_header
        };
        rows.iter().take(SAMPLE).position(is_data).unwrap_or(usize::from(rows.len() == 1))
    }

    fn skip_last_rows(&mut self) {
        let grid = &self.grid;
        let count = grid.rows.len();
        let first_rows = grid.rows.iter().take(count.saturating_sub(3).min(SAMPLE));
        let labels_above: Vec<&str> = first_rows.filter_map(|row| grid.filled(row).next()).collect();
        let skipped = |&row: &Row| {
            let label = grid.filled(&row).next();
            let filled = grid.filled(&row).count();
            let is_total = label.is_some_and(|label| {
                TOTALS.contains(&fold(label).trim_end_matches(':')) && !labels_above.contains(&label)
            });
            if is_total && self.names.is_some() && count > 2 {
                return Some(Skipped { row, reason: RowReason::Summary });
            }
            let is_note = (row.length < self.width || self.width > 2 && filled == 1)
                && !label.is_some_and(is_number)
                && (grid.separator() == Some(Separator::Space) || 2 * filled <= self.width);
            is_note.then_some(Skipped { row, reason: RowReason::Note })
        };
        let last: Vec<Skipped> = grid.rows.iter().rev().map_while(skipped).collect();
        self.grid.rows.truncate(count - last.len());
        self.skipped.extend(last);
    }

    fn skip_comments_and_headers(&mut self) {
        for row in std::mem::take(&mut self.grid.rows) {
            let is_header = |names: &Vec<String>| {
                self.grid.texts(&row).eq(names.iter().map(String::as_str))
                    && !names.iter().all(|name| is_number(name))
            };
            if row.length != self.width && self.text(&row, 0).starts_with(['#', '%']) {
                self.skipped.push(Skipped { row, reason: RowReason::Comment });
            } else if self.names.as_ref().is_some_and(is_header) {
                self.skipped.push(Skipped { row, reason: RowReason::RepeatedHeader });
            } else {
                self.grid.rows.push(row);
            }
        }
    }

    /// Separators at the ends of the lines made no column.
    fn trim_width(&mut self) {
        let is_real = |&column: &usize| {
            self.name(column).is_some_and(|name| !name.is_empty())
                || self.grid.rows.iter().any(|row| !self.text(row, column).is_empty())
        };
        self.width = (0..self.width).rfind(is_real).map_or(0, |last| last + 1);
    }
}
