//! Which rows are the header, which are data, and which are only titles and notes.

use super::cells::{Cells, Row};
use super::column::{fold, is_missing};
use super::numerals::is_number;
use crate::limits::Limit;
use crate::{Error, Result};

/// How many rows tell which columns hold numbers.
const SAMPLE: usize = 100;

/// How a last row of sums begins.
const TOTALS: [&str; 9] =
    ["total", "totals", "grand total", "sum", "mean", "average", "合计", "总计", "平均"];

pub struct Layout {
    pub key: &'static str,
    cells: Cells,
    pub names: Option<Vec<String>>,
    /// In ARFF, the columns that are declared to be categories.
    pub nominal: Vec<bool>,
    pub width: usize,
    pub rows: Vec<Row>,
    pub skipped: usize,
}

impl Layout {
    /// `key` says which file this is. `header` overrules what the text suggests.
    pub fn new(key: &'static str, text: &str, header: Option<bool>) -> Result<Self> {
        Limit::TableBytes.check(key, text.len() as f64)?;
        let text = with_plain_line_ends(text.trim_start_matches('\u{feff}'));
        let first_line = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('%'));
        let is_arff = first_line
            .is_some_and(|line| keyword(line, "@relation").or(keyword(line, "@attribute")).is_some());
        let mut layout = if is_arff { Self::arff(key, &text)? } else { Self::separated(key, &text, header)? };
        layout.keep_regular_rows()?;
        if layout.rows.is_empty() || layout.width < 2 {
            return Err(Error::NoTable { key: key.into() }.into());
        }
        Ok(layout)
    }

    fn of(key: &'static str, mut cells: Cells, width: usize) -> Self {
        Self {
            key,
            rows: std::mem::take(&mut cells.rows),
            cells,
            names: None,
            nominal: Vec::new(),
            width,
            skipped: 0,
        }
    }

    fn arff(key: &'static str, text: &str) -> Result<Self> {
        let (mut names, mut nominal, mut data) = (Vec::new(), Vec::new(), String::new());
        for line in text.lines().map(str::trim) {
            if let Some(rest) = keyword(line, "@attribute") {
                let quoted = rest
                    .chars()
                    .next()
                    .filter(|first| ['\'', '"'].contains(first))
                    .and_then(|quote| rest[1..].split_once(quote));
                let (name, kind) =
                    quoted.unwrap_or(rest.split_at(rest.find([' ', '\t', '{']).unwrap_or(rest.len())));
                names.push(name.to_string());
                nominal.push(kind.trim().starts_with('{'));
            } else if line.starts_with('{') {
                return Err(Error::SparseArff.into());
            } else if !line.starts_with(['%', '@']) {
                data.push_str(line);
            }
            data.push('\n');
        }
        let separator = if data.contains(',') { b',' } else { b' ' };
        let cells = Cells::new(key, &data, separator, if data.contains('"') { b'"' } else { b'\'' })?;
        Ok(Self { nominal, names: Some(names.clone()), ..Self::of(key, cells, names.len()) })
    }

    fn separated(key: &'static str, text: &str, header: Option<bool>) -> Result<Self> {
        let cells = Cells::of_any_separator(key, text)?;
        let width = cells.width();
        let mut layout = Self::of(key, cells, width);
        let mut first = layout.first_data_row();
        let found = (0..first).rev().filter_map(|place| Some((place, layout.names_in(&layout.rows[place])?)));
        // Under a header there may be a row of units, which repeat.
        let repeats = |names: &[String]| {
            names
                .iter()
                .take(SAMPLE)
                .enumerate()
                .any(|(i, name)| !name.is_empty() && names[..i].contains(name))
        };
        let found = found.min_by_key(|(_, names)| repeats(names));
        layout.names = match (header, found) {
            (Some(false), Some((place, _))) => {
                first = place;
                None
            }
            (Some(true), None) => {
                first = layout.rows.len().min(first + 1);
                layout.rows[..first].last().and_then(|row| layout.names_in(row))
            }
            (_, found) => found.map(|(_, names)| names),
        };
        layout.skipped = first.saturating_sub(usize::from(layout.names.is_some()));
        layout.rows.drain(..first);
        Ok(layout)
    }

    /// R leaves out the name of its row names, NumPy puts # first, and data rows may end in a separator.
    fn names_in(&self, row: &Row) -> Option<Vec<String>> {
        let mut names: Vec<String> = self.cells.of(row).map(String::from).collect();
        if names.len() == self.width + 1 && names[0] == "#" {
            names.remove(0);
        }
        while names.len() > self.width && names.pop_if(|name| name.is_empty()).is_some() {}
        if names.len() + 1 == self.width {
            let ends_in_separator = self
                .rows
                .iter()
                .rev()
                .take(SAMPLE)
                .filter(|row| row.cells.len() == self.width)
                .all(|row| self.cells.cell(row.cells.end - 1).is_empty());
            let is_unique = |&(place, row): &(usize, &Row)| {
                self.rows[..place]
                    .iter()
                    .all(|other| self.cells.cell(other.cells.start) != self.cells.cell(row.cells.start))
            };
            let has_row_names =
                names.len() > 1 && self.rows.iter().take(SAMPLE).enumerate().all(|row| is_unique(&row));
            (ends_in_separator || has_row_names)
                .then(|| names.insert(if ends_in_separator { names.len() } else { 0 }, String::new()))?;
        }
        if let Some(name) = names.first_mut().filter(|name| name.starts_with("# ")) {
            name.drain(..2);
        }
        (names.len() == self.width && names.iter().filter(|name| !name.is_empty()).count() > 1)
            .then_some(names)
    }

    fn first_data_row(&self) -> usize {
        let regular: Vec<&Row> =
            self.rows.iter().filter(|row| row.cells.len() == self.width).take(2 * SAMPLE).collect();
        let cell = |row: &Row, column: usize| self.cells.cell(row.cells.start + column);
        let later = &regular[regular.len() / 2..];
        let holds_numbers = |&column: &usize| {
            let present = later.iter().map(|row| cell(row, column)).filter(|cell| !is_missing(cell));
            2 * present.clone().filter(|cell| is_number(cell)).count() > present.count()
        };
        let (numeric, textual): (Vec<usize>, Vec<usize>) =
            (0..self.width.min(SAMPLE)).partition(holds_numbers);
        let recurs = |row: &Row, column: usize| {
            let own = fold(cell(row, column));
            !own.is_empty()
                && regular.iter().any(|other| other.line > row.line && fold(cell(other, column)) == own)
        };
        let mut has_header = false;
        let is_data = |row: &Row| {
            let filled = self.cells.of(row).filter(|cell| !cell.is_empty());
            let numbers = filled.clone().filter(|cell| is_number(cell)).count();
            if row.cells.len() != self.width {
                // A row of numbers is data, whatever its length, so that a short first row is reported.
                return numbers > 1 && 2 * numbers > filled.count();
            }
            let words = numeric
                .iter()
                .filter(|&&column| !is_number(cell(row, column)) && !is_missing(cell(row, column)))
                .count();
            let recurring = textual.iter().filter(|&&column| recurs(row, column)).count();
            // pandas names its columns 0, 1, 2, ...
            let is_counting = filled
                .clone()
                .filter(|cell| is_number(cell))
                .enumerate()
                .all(|(place, cell)| cell == place.to_string());
            let counts_from_0 = is_counting
                && recurring == 0
                && (numbers > 3 || numbers > 1 && (words > 0 || cell(row, 0).is_empty()));
            let is_header = match numeric.len() {
                _ if filled.count() < 2 && numbers == 0 => return false,
                0 => !has_header && 2 * recurring < textual.len(),
                all => {
                    counts_from_0 && !has_header
                        || 2 * words > all
                        || words > 0
                            && recurring == 0
                            && (!textual.is_empty() || 2 * words == all)
                            && !has_header
                }
            };
            has_header |= is_header;
            !is_header
        };
        self.rows.iter().take(SAMPLE).position(is_data).unwrap_or(usize::from(self.rows.len() == 1))
    }

    /// Drops comments, repeated headers, and totals and notes under the table. Any other row of the wrong length is an error.
    fn keep_regular_rows(&mut self) -> Result<()> {
        let (cells, width, count) = (&self.cells, self.width, self.rows.len());
        let filled = |row: &Row| cells.of(row).filter(|cell| !cell.is_empty());
        // "average" may also be a category, which other rows then have.
        let first_cells: Vec<&str> = self
            .rows
            .iter()
            .take(count.saturating_sub(3).min(SAMPLE))
            .filter_map(|row| filled(row).next())
            .collect();
        let recurs_above = |row: &Row| filled(row).take(1).any(|cell| first_cells.contains(&cell));
        let is_note = |row: &mut Row| {
            let is_short = row.cells.len() < width || width > 2 && filled(row).count() == 1;
            let is_total = filled(row).take(1).any(|cell| TOTALS.contains(&fold(cell).trim_end_matches(':')));
            is_total && self.names.is_some() && count > 2 && !recurs_above(row)
                || is_short
                    && filled(row).take(1).all(|cell| !is_number(cell))
                    && (cells.separator == b' ' || 2 * filled(row).count() <= width)
        };
        while self.rows.pop_if(is_note).is_some() {}
        self.rows.retain(|row| {
            let is_comment = row.cells.len() != width && cells.cell(row.cells.start).starts_with(['#', '%']);
            !is_comment
                && self.names.as_ref().is_none_or(|names| {
                    !cells.of(row).eq(names.iter().map(String::as_str))
                        || names.iter().all(|name| is_number(name))
                })
        });
        self.skipped += count - self.rows.len();
        let is_padded = |row: &Row| {
            cells.of(row).skip(width).all(str::is_empty)
                || cells.separator == b'\t' && filled(row).count() == width
        };
        if let Some(row) =
            self.rows.iter().find(|row| row.cells.len() < width || row.cells.len() > width && !is_padded(row))
        {
            return Err(Error::Ragged {
                key: self.key.into(),
                line: row.line,
                wanted: width,
                got: row.cells.len(),
            }
            .into());
        }
        // Separators at the ends of the lines make no column.
        let is_unnamed = |column: usize| self.names.as_ref().is_none_or(|names| names[column].is_empty());
        let is_real =
            |&column: &usize| !is_unnamed(column) || self.column(column).any(|(_, cell)| !cell.is_empty());
        self.width = (0..width).rfind(is_real).map_or(0, |last| last + 1);
        Ok(())
    }

    /// Each row's line and cell. Where tabs were doubled to line the text up, the empty cells do not count.
    pub fn column(&self, column: usize) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.rows.iter().map(move |row| {
            let is_lined_up = row.cells.len() > self.width
                && self.cells.of(row).skip(self.width).any(|cell| !cell.is_empty());
            let lined_up =
                || self.cells.of(row).filter(|cell| !cell.is_empty()).nth(column).unwrap_or_default();
            (row.line, if is_lined_up { lined_up() } else { self.cells.cell(row.cells.start + column) })
        })
    }

    pub fn check_matches(&self, test: &Layout) -> Result<()> {
        let same_names = self
            .names
            .as_ref()
            .zip(test.names.as_ref())
            .is_none_or(|(own, other)| own.iter().zip(other).all(|(a, b)| fold(a) == fold(b)));
        if self.width == test.width && same_names { Ok(()) } else { Err(Error::UnlikeFiles.into()) }
    }
}

fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for (place, piece) in text.split('\r').enumerate() {
        if place > 0 && !piece.starts_with('\n') {
            plain.push('\n');
        }
        plain.push_str(piece);
    }
    plain
}

/// What follows an ARFF keyword, in any letter case.
fn keyword<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    line.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word)).map(|_| line[word.len()..].trim())
}
