//! Which lines earn a mark for following from an earlier one. A slip is followed, and a guess is not:
//! hubs of 1 turn the derivatives into copying, and zeros do so to the whole sheet.

use std::collections::BTreeSet;

use crate::graph::Typed;
use crate::network::Quantity;
use crate::tutor::lines::{Line, Lines, Stage};
use crate::tutor::marking::{Marker, is_same};
use crate::tutor::solution::Markable;
use crate::tutor::verdict::{Mark, Verdict};

/// The last place that a sheet asks for.
const ASKED_PLACE: f64 = 1e-4;

/// Marks a sheet's lines in order, as [`Marker`] does, but calls a line wrong if it follows with no work.
pub struct SheetMarker<'a> {
    lines: &'a Lines<'a>,
    marker: Marker<'a, Lines<'a>>,
    /// The guesses, and the lines that rest on them.
    guessed: BTreeSet<Line>,
    /// The wrong answers so far that no mistake explains.
    unexplained: Vec<f64>,
}

impl<'a> SheetMarker<'a> {
    pub fn new(lines: &'a Lines<'a>) -> Self {
        Self { lines, marker: Marker::new(lines), guessed: BTreeSet::new(), unexplained: Vec::new() }
    }

    pub fn mark(&mut self, line: Line, typed: Option<Typed>) -> Verdict {
        let verdict = self.marker.mark(line, typed);
        let Some(typed) = typed.filter(|_| verdict.mark != Mark::Right) else { return verdict };
        let rests_on_guess = self.marker.sources(line).iter().any(|source| self.guessed.contains(source));
        if rests_on_guess || self.is_guess(line, typed, &verdict) {
            self.guessed.insert(line);
        }
        if verdict.mark == Mark::Wrong && verdict.mistakes.is_empty() {
            self.unexplained.push(typed.value);
        }
        let is_idle = typed.value == self.lines.old_value(line).unwrap_or(0.0);
        if verdict.mark == Mark::Carried && (rests_on_guess || is_idle) {
            Verdict::of(Mark::Wrong)
        } else {
            verdict
        }
    }

    fn is_guess(&self, line: Line, typed: Typed, verdict: &Verdict) -> bool {
        let is_round = has_one_digit(typed) && !self.may_slip_to_round(line, typed.value);
        match verdict.mark {
            Mark::Wrong => {
                verdict.mistakes.is_empty() && (is_round || self.unexplained.contains(&typed.value))
            }
            Mark::TooFewDigits => is_round && is_short(typed),
            Mark::Right | Mark::Carried | Mark::Unreadable => false,
        }
    }

    /// The first sums are of tenths, so honest slips in them are often round, as is a sum left unactivated.
    fn may_slip_to_round(&self, line: Line, value: f64) -> bool {
        if let Line::OfRow { place, quantity: Quantity::A { layer, unit } } = line
            && !self.lines.trace().naming.is_merged(layer)
            && is_same(value, self.lines.rows[place].value(Quantity::Z { layer, sum: unit }))
        {
            return true;
        }
        line.stage() == Stage::Forward && is_in_parts(self.lines.true_value(line), 100.0)
    }
}

/// Whether it is a whole number of tenths, say, for 10 parts.
fn is_in_parts(value: f64, parts: f64) -> bool {
    is_same(value, (value * parts).round() / parts)
}

fn is_short(typed: Typed) -> bool {
    typed.place > 2.0 * ASKED_PLACE
}

/// Zeros apart. Written to four decimals, honest slips give 0.0003 or 0.0900 too often for those to count.
fn has_one_digit(typed: Typed) -> bool {
    let is_one = format!("{:.0e}", typed.value).parse() == Ok(typed.value);
    is_one && (is_short(typed) || is_in_parts(typed.value, 10.0))
}
