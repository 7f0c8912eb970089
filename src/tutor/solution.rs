//! An exercise as one student would work it out: from what they have written, with their way of
//! rounding, and perhaps with a slip. The lines that they left blank are worked out on the way.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::estimate::{Digits, Estimate, Rounding};
use super::verdict::{Mark, Verdict};
use crate::graph::Typed;
use crate::network::formula::{Role, Term};

/// What the marker needs to know of an exercise, which is a network's update or a graph.
pub trait Markable: Sized {
    /// One number that a student works out.
    type Line: Copy + Ord;
    /// One way of making a mistake.
    type Slip: Copy + Ord;

    fn true_value(&self, line: Self::Line) -> f64;
    /// For a parameter's new value, the one before it.
    fn old_value(&self, line: Self::Line) -> Option<f64>;
    /// Those that could change a line's result. The ones made in the line itself come first.
    fn slips(&self, line: Self::Line) -> Vec<Self::Slip>;
    /// A line from the earlier ones. NaN if the slip cannot be made.
    fn work_out(solution: &Solution<Self>, line: Self::Line, slip: Option<Self::Slip>) -> Estimate;
    /// What to say of an answer that each of these slips gives.
    fn wrong(unrounded: &Solution<Self>, line: Self::Line, slips: &[Self::Slip]) -> Verdict;
}

/// A line as the student wrote it.
#[derive(Clone, Copy)]
pub struct Entry {
    pub typed: Typed,
    pub mark: Mark,
}

pub type Written<M> = BTreeMap<<M as Markable>::Line, Entry>;
type Results<M> = BTreeMap<(<M as Markable>::Line, Option<<M as Markable>::Slip>), Estimate>;

pub struct Solution<'a, M: Markable> {
    pub lines: &'a M,
    pub rounding: Rounding,
    written: &'a Written<M>,
    results: RefCell<Results<M>>,
    entries_read: RefCell<Vec<(M::Line, Entry)>>,
}

impl<'a, M: Markable> Solution<'a, M> {
    pub fn new(lines: &'a M, written: &'a Written<M>, rounding: Rounding) -> Self {
        Self { lines, written, rounding, results: RefCell::default(), entries_read: RefCell::default() }
    }

    /// Whether any result so far has used a written line with this mark.
    pub fn has_read(&self, mark: Mark) -> bool {
        self.entries_read.borrow().iter().any(|(_, entry)| entry.mark == mark)
    }

    /// The written lines that any result so far has used.
    pub fn lines_read(&self) -> Vec<M::Line> {
        self.entries_read.borrow().iter().map(|&(line, _)| line).collect()
    }

    /// The last place of the most roughly written line that any result so far has used.
    pub fn coarsest_place_read(&self) -> Option<f64> {
        self.entries_read.borrow().iter().map(|(_, entry)| entry.typed.place).reduce(f64::max)
    }

    /// What a line comes to, before it is rounded to be written down.
    pub fn result(&self, line: M::Line, slip: Option<M::Slip>) -> Estimate {
        if let Some(&known) = self.results.borrow().get(&(line, slip)) {
            return known;
        }
        let result = M::work_out(self, line, slip);
        self.results.borrow_mut().insert((line, slip), result);
        result
    }

    /// A line as a later one uses it.
    pub fn earlier(&self, line: M::Line, slip: Option<M::Slip>) -> Estimate {
        let Some(entry @ Entry { typed, .. }) = self.written.get(&line) else {
            return self.result(line, slip).kept_to(self.rounding.lines);
        };
        self.entries_read.borrow_mut().push((line, *entry));
        match self.rounding.lines {
            // Their calculator may hold more digits than they wrote.
            Digits::AtLeast(decimals) => {
                Estimate { value: typed.value, slack: 0.5 * typed.place.min(10f64.powi(-decimals)) }
            }
            Digits::All | Digits::Decimals(_) | Digits::Significant(_) => Estimate::exact(typed.value),
        }
    }

    /// A number that the exercise gives. A setting is used as it was typed.
    pub fn given(&self, term: &Term) -> Estimate {
        let exact = Estimate::exact(term.value);
        if term.role == Role::Setting { exact } else { exact.kept_to(self.rounding.lines) }
    }
}
