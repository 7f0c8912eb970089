//! How a row's words differ from those of the rows of data. A summary has a new label, or none.

use super::content::{Content, Novelty, Sample, content, novelty};
use crate::data::table::grid::Row;

const COMPARED_ROWS: usize = 400;
const COMPARED_COLUMNS: usize = 12;

/// From the most like data to the least.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Oddness {
    /// Other rows have all of its words.
    Familiar,
    /// The table has no words.
    Unlabelled,
    /// It has a name of its own, as every row has.
    Unique,
    /// It has nothing where the others are labelled.
    Blank,
    /// It has a new word where the others repeat, or it stands apart.
    New,
    /// It starts with a word where the others have a number or a date.
    Word,
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub oddness: Oddness,
    /// Where it is oddest.
    pub column: usize,
    /// Whether some other word of it is familiar.
    pub is_partly_familiar: bool,
}

impl Label {
    /// `nearby` rows may be summaries too. A word that one of them shares is no label of this row's own.
    pub fn new(row: &Row, data: &[Row], nearby: &[Row], sample: &Sample) -> Self {
        let grid = sample.grid;
        let data = &data[data.len().saturating_sub(COMPARED_ROWS)..];
        let first_used = sample.contents.iter().position(|&content| content != Content::Missing).unwrap_or(0);
        let first_filled =
            grid.texts(row).position(|text| !text.is_empty()).unwrap_or(0).min(sample.width - 1);
        let mut columns: Vec<usize> = sample.columns_of(Content::Word).take(COMPARED_COLUMNS).collect();
        columns.extend(sample.columns_of(Content::Date).take(1));
        columns.extend([first_used, first_filled]);

        let mut label = Self { oddness: Oddness::Familiar, column: first_filled, is_partly_familiar: false };
        for column in columns {
            let own = grid.cell(row, column);
            let others: Vec<&str> = data
                .iter()
                .map(|other| grid.cell(other, column).text)
                .filter(|text| !text.is_empty())
                .collect();
            let is_always_filled = 20 * others.len() >= 19 * data.len();
            let is_shared = |other: &Row| other.line != row.line && grid.cell(other, column).text == own.text;
            let oddness = match (sample.contents[column], content(own)) {
                (_, Content::Missing) if !others.contains(&own.text) && is_always_filled => Oddness::Blank,
                (Content::Word, Content::Missing) => continue,
                (Content::Word, _) if nearby.iter().any(is_shared) => Oddness::Familiar,
                (Content::Word, _) => match novelty(own.text, &others) {
                    Novelty::Recurs => Oddness::Familiar,
                    Novelty::Unique => Oddness::Unique,
                    Novelty::Odd => Oddness::New,
                },
                (Content::Date, Content::Word) if column != first_filled => Oddness::New,
                (Content::Number | Content::Date | Content::Missing, Content::Word) => Oddness::Word,
                (Content::Number | Content::Date | Content::Missing, _) => continue,
            };
            label.is_partly_familiar |= oddness == Oddness::Familiar;
            if oddness > label.oddness {
                label = Self { oddness, column, ..label };
            }
        }
        if label.oddness == Oddness::Familiar && !label.is_partly_familiar {
            label.oddness = Oddness::Unlabelled;
        }
        let stands_apart = row.follows_blank && !data.iter().skip(1).any(|other| other.follows_blank);
        if stands_apart && !label.is_partly_familiar && label.oddness < Oddness::New {
            label.oddness = Oddness::New;
        }
        label
    }
}
