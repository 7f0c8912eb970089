//! Whether a column has decimal points or decimal commas.

use crate::data::table::grid::{Cell, CellKind};
use crate::data::table::numerals::{Shows, shows, without_unit};
use crate::data::table::plan::FilePlan;
use crate::data::table::{Decimal, Separator};

const SAMPLE_ROWS: usize = 200;

/// What the numerals of one column show.
#[derive(Default)]
pub struct Marks {
    pub numbers: usize,
    points: usize,
    commas: usize,
    /// The first row with a numeral such as 1.234 or 1,234.
    doubtful: Option<usize>,
    has_doubtful_point: bool,
    has_doubtful_comma: bool,
    /// Such as 950, which is near 1,234 and far from 1.234.
    has_hundreds: bool,
}

/// What the rest of the file shows.
pub struct FileMarks {
    stated: Option<Decimal>,
    separator: Option<Separator>,
    has_points: bool,
    has_commas: bool,
    has_typed_numbers: bool,
    pub has_na_among_numbers: bool,
}

pub enum Verdict {
    Sure(Decimal),
    /// The numeral in this row could be either.
    Doubtful {
        row: usize,
    },
}

impl Marks {
    /// Says whether the cell is a number.
    pub fn add(&mut self, row: usize, cell: Cell, unit: Option<&str>) -> bool {
        let text = without_unit(cell.text, unit);
        match cell.kind {
            CellKind::Number => self.numbers += 1,
            CellKind::Text => match shows(text) {
                Some(shown) => self.add_numeral(row, text, shown),
                None => return false,
            },
            CellKind::Date | CellKind::Time | CellKind::Error | CellKind::Formula => return false,
        }
        true
    }

    #[inline(always)]
    pub fn add_numeral(&mut self, row: usize, text: &str, shown: Shows) {
        self.numbers += 1;
        match shown {
            Shows::Nothing if self.has_hundreds || text.len() < 3 => {}
            Shows::Nothing => self.has_hundreds = text.bytes().filter(u8::is_ascii_digit).count() == 3,
            Shows::Only(Decimal::Point) => self.points += 1,
            Shows::Only(Decimal::Comma) => self.commas += 1,
            Shows::Either => {
                let has_point = text.bytes().any(|byte| byte == b'.');
                self.doubtful.get_or_insert(row);
                self.has_doubtful_point |= has_point;
                self.has_doubtful_comma |= !has_point;
            }
        }
    }

    pub fn of<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Self {
        let mut marks = Self::default();
        for (row, cell) in cells.enumerate() {
            marks.add(row, cell, None);
        }
        marks
    }

    fn own(&self) -> Option<Decimal> {
        let commoner = if self.commas > self.points { Decimal::Comma } else { Decimal::Point };
        (self.points + self.commas > 0).then_some(commoner)
    }

    pub fn verdict(&self, file: &FileMarks) -> Verdict {
        let Some(row) = self.doubtful else {
            return Verdict::Sure(self.own().or(file.stated).unwrap_or_default());
        };
        let sure = self.own().or(file.stated).or(file.shown()).or_else(|| self.customary(file));
        sure.map_or(Verdict::Doubtful { row }, Verdict::Sure)
    }

    /// Where no numeral in the file settles it. Semicolons are mostly written where the comma is the decimal mark.
    fn customary(&self, file: &FileMarks) -> Option<Decimal> {
        let is_customary = match file.separator {
            _ if file.has_commas || self.has_doubtful_point && self.has_doubtful_comma => false,
            Some(Separator::Semicolon) => false,
            Some(Separator::Comma | Separator::WideComma) => self.has_doubtful_point != self.has_hundreds,
            Some(Separator::Tab | Separator::Bar | Separator::Space) | None => {
                self.has_doubtful_point && !self.has_hundreds
            }
        };
        is_customary.then_some(Decimal::Point)
    }

    /// Whether cells such as `1,2` may be lists of ticked boxes, in a file whose numbers have no commas.
    pub fn may_be_lists(&self, file: &FileMarks) -> bool {
        self.commas > 0
            && self.points == 0
            && file.stated.is_none()
            && (file.has_points || file.has_typed_numbers)
    }
}

impl FileMarks {
    pub fn new(file: &FilePlan, stated: Option<Decimal>) -> Self {
        let rows = &file.rows[..file.rows.len().min(SAMPLE_ROWS)];
        let mut marks = Self {
            stated,
            separator: file.grid.separator(),
            has_points: false,
            has_commas: false,
            has_typed_numbers: false,
            has_na_among_numbers: false,
        };
        for column in 0..file.width {
            let cells = rows.iter().map(|row| file.grid.cell(row, column));
            let own = Marks::of(cells.clone());
            if 2 * own.numbers > cells.clone().filter(|cell| !cell.text.is_empty()).count() {
                marks.has_points |= own.own() == Some(Decimal::Point);
                marks.has_commas |= own.own() == Some(Decimal::Comma);
                marks.has_typed_numbers |= cells.clone().any(|cell| cell.kind == CellKind::Number);
                marks.has_na_among_numbers |= cells.clone().any(|cell| cell.text == "NA");
            }
        }
        marks
    }

    fn shown(&self) -> Option<Decimal> {
        match (self.has_points, self.has_commas) {
            (true, false) => Some(Decimal::Point),
            (false, true) => Some(Decimal::Comma),
            (true, true) | (false, false) => None,
        }
    }
}
