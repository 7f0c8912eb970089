//! Checks the gradients that a student's own program printed, and names the bug that gives them.

mod bugs;
mod check;
mod difference;
mod pasted;
mod precision;
mod rewritten;
mod starter;

use serde::Serialize;

pub use bugs::{Bug, CodeBug};
pub use check::{CodeReport, check_gradients};
pub use difference::Difference;
pub use starter::{Starter, code_exercise, starter};

/// One array of a gradient, such as dW1. Layers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[cfg_attr(target_arch = "wasm32", tsify(rename = "ArrayLabel"))]
#[serde(rename_all = "camelCase")]
pub struct Label {
    pub layer: usize,
    pub is_bias: bool,
}

impl std::fmt::Display for Label {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "d{}{}", if self.is_bias { "b" } else { "W" }, self.layer + 1)
    }
}
