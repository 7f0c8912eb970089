//! The tutor: it marks a student's arithmetic, sets exercises, and says why a run is not learning.
//!
//! A mistake is a rewrite of the formulas that the page shows, so there is no second backward pass.

mod assignment;
mod check;
pub mod code;
mod diagnosis;
mod estimate;
mod exercise;
mod gradient_check;
mod graph;
mod lines;
mod marking;
mod mistakes;
mod nudging;
mod probe;
mod slice;
mod slipping;
mod solution;
mod verdict;

pub use assignment::{AssignedLab, AssignedTask, AssignmentDraft, Sheet, SheetLine, SheetNumbers};
pub use check::check_answer;
pub use diagnosis::{Cause, Change, Diagnosis, Examination, Remedy, diagnose};
pub use exercise::{ExerciseLine, PracticeAnswer, answers_from_list, answers_in_order, exercise};
pub use gradient_check::{GradientCheck, gradient_check};
pub use graph::{GraphLine, graph_exercise};
pub use mistakes::{Convention, Mistake};
pub use nudging::{Nudging, nudging};
pub use probe::Agreement;
pub use slice::{Slice, slice};
pub use verdict::{Mark, Verdict};
