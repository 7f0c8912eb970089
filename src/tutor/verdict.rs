//! What the marker says of one answer.

use serde::Serialize;

use super::mistakes::{Convention, Mistake};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Right,
    /// Rightly worked from an earlier line that was wrong.
    Carried,
    Wrong,
    /// Neither right nor wrong: rounding has left too little to tell.
    TooFewDigits,
    Unreadable,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Verdict {
    pub mark: Mark,
    /// Every mistake that gives this number. Those made in the line itself come first.
    pub mistakes: Vec<Mistake>,
    /// The one that was made, if that can be told.
    pub mistake: Option<Mistake>,
    /// The factors of the chain at which it is made.
    pub culprits: Vec<usize>,
    /// Other books' conventions, under each of which the answer would follow.
    pub conventions: Vec<Convention>,
}

impl Verdict {
    pub fn of(mark: Mark) -> Self {
        Self { mark, mistakes: Vec::new(), mistake: None, culprits: Vec::new(), conventions: Vec::new() }
    }

    /// Each of these mistakes is listed once.
    pub(super) fn wrong_by(mistakes: impl Iterator<Item = Mistake>) -> Self {
        let mut verdict = Self::of(Mark::Wrong);
        for mistake in mistakes {
            if !verdict.mistakes.contains(&mistake) {
                verdict.mistakes.push(mistake);
            }
        }
        verdict
    }
}
