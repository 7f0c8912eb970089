//! Why a run is not learning. A cause is named only once its remedy has helped a copy of the run.
//!
//! `symptoms` reads the run, `suspects` lists the causes that fit with the remedies to try, `trial` trains
//! a copy, `progress` measures it, and `examination` decides.

mod examination;
mod progress;
mod remedy;
mod suspects;
mod symptoms;
mod trial;

use serde::Serialize;

pub use examination::{Examination, diagnose};
pub use remedy::{Change, Remedy};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// A target lies beyond what the output's activation can give.
    TargetOutOfRange,
    StepFunction,
    /// No hidden layer bends, so together they do no more than one.
    LinearLayers,
    IdenticalUnits,
    DeadRelus,
    UnscaledInputs,
    Saturated,
    VanishingGradients,
    /// An output is confidently wrong, under a loss that keeps its slope in the chain.
    SaturatedOutput,
    PenaltyTooStrong,
    RateTooHigh,
    RateTooLow,
    Plateau,
    TooFewUnits,
    Overfitting,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    pub cause: Cause,
    /// Where on the diagram it is.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "DiagramNode[]"))]
    pub units: Vec<Node>,
    /// Only an overflow is explained without one.
    pub remedy: Option<Remedy>,
    /// The remedy helps, but leaves much of the error.
    pub is_partial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[cfg_attr(target_arch = "wasm32", tsify(rename = "DiagramNode"))]
pub struct Node {
    /// The inputs are column 0.
    pub column: usize,
    pub unit: usize,
}
