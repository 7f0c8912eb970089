//! The one rule by which every answer is marked.
//!
//! A line is worked out from the student's own earlier lines. An answer *follows* if that gives it,
//! rounded anywhere to the decimals typed. One that follows is carried if it rests on a wrong line
//! and is near what that gives, and right if it rests on right ones and is near the true value.
//! Otherwise it has too few digits, as has one that only harder rounding gives, or that a mistake
//! gives as well. Any other is wrong.

use super::estimate::{Digits, Estimate, Rounding, digits_before_point};
use super::solution::{Entry, Markable, Solution, Written};
use super::verdict::{Mark, Verdict};
use crate::graph::Typed;

/// Any number that is rightly rounded to two significant digits is this near.
const NEAR: f64 = 0.05;
/// With enough decimals a tiny number may have one digit, which is within a factor of two.
const NEAR_AT_FAIR_DECIMALS: f64 = 0.5;
/// Nobody is taken to round the inside of a line harder than this.
pub const FEWEST_DECIMALS: i32 = 2;
/// Rounding to this many decimals, as the page does, is fair however many are typed.
const FAIR_DECIMALS: i32 = 4;
/// Past this many decimals, rounding changes nothing that a person types.
const MOST_DECIMALS: i32 = 8;

/// Marks a student's lines in order, and remembers each for the later ones.
pub struct Marker<'a, M: Markable> {
    lines: &'a M,
    written: Written<M>,
}

impl<'a, M: Markable> Marker<'a, M> {
    pub fn new(lines: &'a M) -> Self {
        Self { lines, written: Written::<M>::new() }
    }

    pub fn mark(&mut self, line: M::Line, typed: Option<Typed>) -> Verdict {
        let Some(typed) = typed else { return Verdict::of(Mark::Unreadable) };
        let verdict = self.judge(&Attempt { lines: self.lines, line, typed });
        self.written.insert(line, Entry { typed, mark: verdict.mark });
        verdict
    }

    /// The written lines that a line is worked out from, directly or through blank ones.
    pub fn sources(&self, line: M::Line) -> Vec<M::Line> {
        let solution = Solution::new(self.lines, &self.written, Rounding::NONE);
        solution.result(line, None);
        solution.lines_read()
    }

    fn judge(&self, attempt: &Attempt<M>) -> Verdict {
        if attempt.is_rounding_of(self.lines.true_value(attempt.line)) {
            return Verdict::of(attempt.mark_by_nearness());
        }
        let as_written = attempt.judge_from(&self.written);
        let is_settled =
            matches!(as_written.mark, Mark::Right | Mark::Carried) || !as_written.mistakes.is_empty();
        if is_settled || self.written.values().all(|entry| entry.mark == Mark::Right) {
            return as_written;
        }
        // A line that was not accepted may only have been written badly, with a better number used from there on.
        let mut accepted = self.written.clone();
        accepted.retain(|_, entry| entry.mark == Mark::Right);
        let as_accepted = attempt.judge_from(&accepted);
        if as_accepted.mark == Mark::Wrong && as_written.mark != Mark::Wrong {
            as_written
        } else {
            as_accepted
        }
    }
}

/// One answer to one line.
struct Attempt<'a, M: Markable> {
    lines: &'a M,
    line: M::Line,
    typed: Typed,
}

impl<M: Markable> Attempt<'_, M> {
    fn judge_from(&self, written: &Written<M>) -> Verdict {
        let solve = |rounding| Solution::new(self.lines, written, rounding);
        let gives = |solution: &Solution<M>, slip| self.is_within(solution.result(self.line, slip));
        let decimals = self.decimals();
        let usual: Vec<Solution<M>> = [Rounding::NONE]
            .into_iter()
            .chain(Rounding::usual(Digits::Decimals(decimals)))
            .map(solve)
            .collect();
        let unrounded = &usual[0];
        let honest = unrounded.result(self.line, None).value;
        let follows = Verdict::of(self.mark_if_it_follows(unrounded));
        if usual.iter().any(|solution| gives(solution, None)) {
            return follows;
        }

        let any_rounding = solve(Rounding::any_to(decimals));
        let mut slips = self.lines.slips(self.line);
        slips.retain(|&slip| {
            gives(&any_rounding, Some(slip))
                && !is_same(unrounded.result(self.line, Some(slip)).value, honest)
        });
        if gives(&any_rounding, None) || self.fair_roundings().any(|rounding| gives(&solve(rounding), None)) {
            // A lone answer has the benefit of the doubt: it may have been rounded at any line before it.
            let is_given_by = |&slip: &M::Slip| usual.iter().any(|solution| gives(solution, Some(slip)));
            let could_be_slip = !written.is_empty() && slips.iter().any(is_given_by);
            return if could_be_slip && follows.mark == Mark::Right {
                Verdict::of(Mark::TooFewDigits)
            } else {
                follows
            };
        }
        if self.is_rounded_harder(written)
            || slips.is_empty() && self.could_be_rounded_harder(unrounded, written)
        {
            return Verdict::of(Mark::TooFewDigits);
        }
        let can_name = slips.iter().all(|&slip| self.can_name(unrounded.result(self.line, Some(slip)).value));
        if can_name { M::wrong(unrounded, self.line, &slips) } else { Verdict::of(Mark::Wrong) }
    }

    fn decimals(&self) -> i32 {
        decimals_of(self.typed.place)
    }

    /// To other decimals that are enough, or to as many significant digits as were typed.
    fn fair_roundings(&self) -> impl Iterator<Item = Rounding> {
        let significant = (digits_before_point(self.typed.value) + self.decimals()).max(3);
        let decimals = (FAIR_DECIMALS..=MOST_DECIMALS).map(Digits::Decimals);
        decimals.chain([Digits::Significant(significant)]).flat_map(Rounding::usual)
    }

    /// Whether it is just what rounding to fewer decimals gives: everywhere, or only in the slopes.
    fn is_rounded_harder(&self, written: &Written<M>) -> bool {
        let as_typed = Rounding::usual(Digits::Decimals(self.decimals()));
        (FEWEST_DECIMALS..FAIR_DECIMALS.min(self.decimals())).any(|decimals| {
            let digits = Digits::Decimals(decimals);
            let in_slopes =
                [Rounding::NONE, as_typed[0]].map(|rounding| Rounding { slopes: digits, ..rounding });
            Rounding::usual(digits).into_iter().chain(in_slopes).chain([Rounding::NONE]).any(|rounding| {
                let result = Solution::new(self.lines, written, rounding).result(self.line, None);
                self.is_within(result) || self.typed.value == result.kept_to(digits).value
            })
        })
    }

    /// Whether it is near, and within reach of the hardest rounding that the lines it rests on leave room for.
    /// Most of a new value is the old one, which takes no working out, so there it is the step that must be near.
    fn could_be_rounded_harder(&self, unrounded: &Solution<M>, written: &Written<M>) -> bool {
        let decimals = unrounded.coarsest_place_read().map_or(FEWEST_DECIMALS, decimals_of);
        let result = Solution::new(self.lines, written, Rounding::any_to(decimals)).result(self.line, None);
        let old = self.lines.old_value(self.line).unwrap_or(0.0);
        self.is_within(result) && is_near(self.typed.value - old, result.value - old, NEAR)
    }

    fn is_within(&self, Estimate { value, slack }: Estimate) -> bool {
        let noise = 1e-10 * value.abs() + 1e-15;
        value.is_finite() && (self.typed.value - value).abs() <= 0.5 * self.typed.place + slack + noise
    }

    fn is_rounding_of(&self, value: f64) -> bool {
        self.is_within(Estimate::exact(value))
    }

    fn mark_if_it_follows(&self, solution: &Solution<M>) -> Mark {
        if solution.has_read(Mark::Wrong) || solution.has_read(Mark::Carried) {
            let value = solution.result(self.line, None).value;
            if self.has_digits_for(value) { Mark::Carried } else { Mark::TooFewDigits }
        } else if solution.has_read(Mark::TooFewDigits) {
            Mark::TooFewDigits
        } else {
            self.mark_by_nearness()
        }
    }

    fn mark_by_nearness(&self) -> Mark {
        if self.has_digits_for(self.lines.true_value(self.line)) { Mark::Right } else { Mark::TooFewDigits }
    }

    fn has_digits_for(&self, value: f64) -> bool {
        if self.decimals() >= FAIR_DECIMALS {
            is_near(self.typed.value, value, NEAR_AT_FAIR_DECIMALS)
        } else {
            is_near(self.typed.value, value, NEAR) && !self.hides_step_to(value)
        }
    }

    /// Whether a new value is given as just the old one.
    fn hides_step_to(&self, value: f64) -> bool {
        let Some(old) = self.lines.old_value(self.line) else { return false };
        self.typed.value == old && !is_same(value, old)
    }

    /// Too many mistakes give a 0, or one digit such as 0.1, unless they give just that.
    fn can_name(&self, mistaken: f64) -> bool {
        let has_one_digit = self.typed.value.abs() < 9.5 * self.typed.place;
        let is_vague = self.typed.value == 0.0 || has_one_digit && self.decimals() < FAIR_DECIMALS;
        !is_vague || is_same(self.typed.value, mistaken)
    }
}

/// Of a number whose last digit is in this place.
fn decimals_of(place: f64) -> i32 {
    (-place.log10()).round().clamp(f64::from(FEWEST_DECIMALS), 30.0) as i32
}

/// But for the last bits.
pub fn is_same(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-11 * one.abs() + 1e-15
}

/// Within a share of the larger.
fn is_near(typed: f64, value: f64, share: f64) -> bool {
    let is_cancelled = typed == 0.0 && value.abs() < 1e-15;
    is_cancelled || (typed - value).abs() <= share * (1.0 + 1e-9) * typed.abs().max(value.abs())
}
