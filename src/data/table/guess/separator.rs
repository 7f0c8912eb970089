//! Which separator makes the best table of a text.

use crate::data::table::delimited::{Separator, first_rows};
use crate::data::table::grid::{Grid, Row, commonest_width};
use crate::data::table::numerals::{is_number, unit_of};

/// In order of preference.
const SEPARATORS: [Separator; 6] = [
    Separator::Tab,
    Separator::Semicolon,
    Separator::Comma,
    Separator::Bar,
    Separator::WideComma,
    Separator::Space,
];
const SAMPLE_ROWS: usize = 200;

pub fn separator(text: &str) -> Separator {
    // Tabs count as spaces too, but spaces between tabs are more likely to be inside the cells.
    let lines = text.lines().filter(|line| !line.is_empty()).take(SAMPLE_ROWS);
    let has_tabs = 2 * lines.clone().filter(|line| line.contains('\t')).count() > lines.count();
    let mut best = Separator::Comma;
    let mut best_score = 0.0;
    for separator in SEPARATORS {
        let handicap = if separator == Separator::Space && has_tabs { 0.3 } else { 0.0 };
        let score = score(&first_rows(text, separator, SAMPLE_ROWS), separator) - handicap;
        if score > best_score + 1e-9 {
            best = separator;
            best_score = score;
        }
    }
    best
}

/// Mostly how many rows have the same width, and then how many of their cells are numbers.
fn score(grid: &Grid, separator: Separator) -> f64 {
    let width = commonest_width(grid.rows.iter());
    let regular = || grid.rows.iter().filter(|row| width > 1 && row.length == width);
    let texts = || regular().flat_map(|row| grid.filled(row));
    let is_cut_wrongly = |row: &&Row| grid.texts(row).any(|text| holds_separator(text, separator));
    let regularity = share(regular().count(), grid.rows.len());
    let numbers =
        share(texts().filter(|text| is_number(text) || unit_of(text).is_some()).count(), texts().count());
    let cut_wrongly = share(regular().filter(is_cut_wrongly).count(), grid.rows.len());
    regularity + (numbers - cut_wrongly) / 2.0
}

/// A cell such as `5;2` is what is left of `1,5;2,5` when it is cut at the commas.
fn holds_separator(text: &str, own: Separator) -> bool {
    let others: &[u8] = match own {
        Separator::Tab | Separator::Semicolon => b"",
        Separator::Comma | Separator::WideComma | Separator::Bar | Separator::Space => b";|",
    };
    let is_seam = |a: u8, b: u8| others.contains(&a) && b.is_ascii_digit();
    own != Separator::Tab && text.contains('\t')
        || text.as_bytes().windows(2).any(|pair| is_seam(pair[0], pair[1]) || is_seam(pair[1], pair[0]))
        || own == Separator::Space
            && text.contains([',', ';', '|'])
            && (!is_number(text) || text.ends_with(','))
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}
