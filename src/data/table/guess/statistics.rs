//! Whether a number is a statistic of a column, and how unlikely that is to be chance.
//!
//! Evidence is in bits: a match of n bits happens to about one row of data in 2ⁿ.

use crate::data::table::Decimal;
use crate::data::table::grid::{Cell, CellKind};
use crate::data::table::numerals::NumberStyle;

/// For a number that no row of data could have: far outside them, or with more decimals than any.
const OUTLANDISH_BITS: f64 = 6.0;

/// A number, and one unit in the last place that it was written to.
#[derive(Clone, Copy)]
pub struct Written {
    pub value: f64,
    unit: f64,
}

impl Written {
    pub fn read(cell: Cell, style: &NumberStyle) -> Option<Self> {
        let value = style.read(cell)?;
        let mark = if style.decimal == Decimal::Comma && cell.kind == CellKind::Text { b',' } else { b'.' };
        let bytes = cell.text.as_bytes();
        let decimals = bytes.iter().rposition(|&byte| byte == mark).map_or(&[][..], |at| &bytes[at + 1..]);
        let places = decimals.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let has_exponent = matches!(decimals.get(places), Some(b'e' | b'E'));
        let unit = 1.0 / 10f64.powi(places as i32) * if has_exponent { value.abs() } else { 1.0 };
        Some(Self { value, unit: unit.max(value.abs() * 1e-12).max(f64::MIN_POSITIVE) })
    }

    /// 52000 may have been rounded to thousands.
    fn grain(self) -> f64 {
        let mut grain = self.unit;
        while (1.0..1e9).contains(&grain) && (self.value / (10.0 * grain)).fract() == 0.0 {
            grain *= 10.0;
        }
        grain
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statistic {
    Sum,
    Mean,
    Count,
    Deviation,
    Variance,
    Median,
    Least,
    Greatest,
}

impl Statistic {
    pub const ALL: [Self; 8] = [
        Self::Sum,
        Self::Mean,
        Self::Count,
        Self::Deviation,
        Self::Variance,
        Self::Median,
        Self::Least,
        Self::Greatest,
    ];

    /// Whether it is one of the column's own values, as a row of data may well have.
    pub fn is_picked(self) -> bool {
        match self {
            Self::Median | Self::Least | Self::Greatest => true,
            Self::Sum | Self::Mean | Self::Count | Self::Deviation | Self::Variance => false,
        }
    }
}

/// Of the numbers in some rows of one column.
#[derive(Clone, Copy)]
pub struct Totals {
    count: f64,
    sum: f64,
    /// Of the distances from the mean.
    squares: f64,
    least: f64,
    greatest: f64,
    /// The finest step that the numbers are written to.
    grain: f64,
}

impl Totals {
    pub const NONE: Self = Self {
        count: 0.0,
        sum: 0.0,
        squares: 0.0,
        least: f64::INFINITY,
        greatest: f64::NEG_INFINITY,
        grain: f64::INFINITY,
    };

    pub fn add(&mut self, number: Written) {
        let before = if self.count > 0.0 { number.value - self.mean() } else { 0.0 };
        self.count += 1.0;
        self.sum += number.value;
        self.squares += before * (number.value - self.mean());
        self.least = self.least.min(number.value);
        self.greatest = self.greatest.max(number.value);
        if number.unit < self.grain {
            self.grain = self.grain.min(number.grain());
        }
    }

    fn mean(&self) -> f64 {
        self.sum / self.count
    }

    /// None if the number is not this statistic. `values` are those that were added, or none if they are not at hand.
    pub fn evidence(&self, statistic: Statistic, number: Written, values: &[Option<Written>]) -> Option<f64> {
        if self.count < 2.0 {
            return None;
        }
        let variances = [self.squares / (self.count - 1.0), self.squares / self.count];
        // The statistic may have been taken before the numbers were rounded for show.
        let blur = if self.grain < 1.0 { 0.6 * self.grain } else { 0.0 };
        let near = |expected: f64, slack: f64| {
            let miss = (number.value - expected).abs();
            [0.501 * number.unit, 0.501 * number.unit + slack]
                .into_iter()
                .find(|&tolerance| miss <= tolerance)
        };
        let tolerance = match statistic {
            Statistic::Sum => near(self.sum, blur * self.count.sqrt()),
            Statistic::Mean => near(self.mean(), blur / self.count.sqrt()),
            Statistic::Count => (number.value == self.count).then_some(0.5),
            Statistic::Deviation => variances.into_iter().find_map(|variance| near(variance.sqrt(), 0.0)),
            Statistic::Variance => variances.into_iter().find_map(|variance| near(variance, 0.0)),
            Statistic::Median => is_median(number, values).then_some(0.5 * number.unit),
            Statistic::Least => near(self.least, 0.0),
            Statistic::Greatest => near(self.greatest, 0.0),
        }?;
        let is_alike = |other: &&Written| (other.value - number.value).abs() <= tolerance;
        let alike = values.iter().flatten().filter(is_alike).count() as f64;
        // The last row of a truth table is the greatest in every column.
        let is_extreme = |other: &Written| other.value == self.least || other.value == self.greatest;
        if alike > 0.0 && is_extreme(&number) && values.iter().flatten().all(is_extreme) {
            return Some(0.0);
        }
        let bits = self.surprise(number, tolerance);
        Some(if alike > 1.0 { bits.min((self.count / alike).log2()) } else { bits })
    }

    /// Whether it could be the sum of these numbers and some more, or of these before some were changed.
    pub fn is_dwarfed_by(&self, number: Written) -> bool {
        self.count >= 5.0
            && self.least >= 0.0
            && number.value > 3.0 * self.greatest
            && number.value > 0.7 * self.sum
    }

    /// Whether it has decimals that none of many rows has.
    pub fn is_coarser_than(&self, number: Written) -> bool {
        self.count >= 8.0 && self.lacks_decimals_of(number)
    }

    fn lacks_decimals_of(&self, number: Written) -> bool {
        number.unit < self.grain.min(1.0) && number.value.fract() != 0.0
    }

    /// Whether it is a round number that no row passes, as full marks are.
    pub fn is_capped_by(&self, number: Written) -> bool {
        self.count >= 8.0 && self.grain < 5.0 && number.value % 5.0 == 0.0 && number.value >= self.greatest
    }

    fn surprise(&self, number: Written, tolerance: f64) -> f64 {
        let range = self.greatest - self.least;
        let is_far = number.value > self.greatest + range / 2.0 || number.value < self.least - range / 2.0;
        let is_finer = self.lacks_decimals_of(number);
        let spread = 2.5 * (self.squares / self.count).sqrt() + (number.value - self.mean()).abs();
        let slack = (2.0 * tolerance - number.unit).max(0.0);
        let step = self.grain.min(number.grain()) + slack;
        let is_outlandish = self.count >= 4.0 && (is_far || is_finer);
        (spread / step).log2().max(0.0) + if is_outlandish { OUTLANDISH_BITS } else { 0.0 }
    }
}

fn is_median(number: Written, values: &[Option<Written>]) -> bool {
    let others = || values.iter().flatten().map(|other| other.value);
    let tolerance = 0.501 * number.unit;
    let below = others().filter(|&other| other < number.value - tolerance);
    let above = others().filter(|&other| other > number.value + tolerance);
    let count = others().count();
    if count == 0 || 2 * below.clone().count() > count || 2 * above.clone().count() > count {
        return false;
    }
    let is_between = below.clone().count() + above.clone().count() == count;
    let middle = || (below.fold(f64::MIN, f64::max) + above.fold(f64::MAX, f64::min)) / 2.0;
    !is_between || (middle() - number.value).abs() <= tolerance
}
