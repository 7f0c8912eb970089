//! The tutor: it marks a student's arithmetic, sets exercises, and says why a run is not learning.
//!
//! A mistake is a rewrite of the formulas that the page shows, so there is no second backward pass.

mod diagnosis;
mod estimate;
mod exercise;
mod marking;
mod meaning;
mod mistakes;
mod remedy;
mod worksheet;

pub use diagnosis::{Cause, Diagnosis};
pub use exercise::ExerciseLine;
pub use marking::{Mark, Verdict};
pub use meaning::{Agreement, GradientCheck, Slice};
pub use mistakes::Mistake;
pub use worksheet::worksheet;
