//! The bugs that are known in students' code, and each way of making one. `rewritten.rs` makes them.

use std::ops::Range;

use serde::Serialize;

use crate::network::{Loss, Reduction};
use crate::train::config::Settings;
use crate::tutor::Mistake;

/// Some are the mistakes that students make on paper too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Bug {
    OnPaperToo(Mistake),
    InCode(CodeBug),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum CodeBug {
    AveragedTwice,
    BiasSum,
    Transposed,
    MissingWeight,
    GradientForWeight,
    SlopeTimesZ,
    ActivationForSlope,
    Penalty,
}

/// A change to one of a layer's lines: dA = Wᵀ dZ of the next layer, dZ = dA ∘ φ′(Z), dW and db.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rewrite {
    Weights(WeightsRewrite),
    Delta(DeltaRewrite),
    Gradient(GradientRewrite),
}

/// What stands in place of the next layer's weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WeightsRewrite {
    /// At the lab's rate or at a usual one, and perhaps before the penalty is added.
    Updated {
        rate: Option<f64>,
        has_penalty: bool,
    },
    Gradient,
    Transposed,
    /// dZ is passed on as it is, which fits a square layer, and by broadcasting one with a single unit.
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeltaRewrite {
    NoSlope,
    SlopeOfOutput,
    SlopeTimesZ,
    OutputForSlope,
    /// φ(dA). It matters whether dA has been divided by m yet.
    Activated {
        is_averaged: bool,
    },
    Negated,
    Doubled,
    TimesRows,
    OverRows,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientRewrite {
    Negated,
    /// The rows are summed for a mean, or the reverse.
    OtherReduction {
        in_biases: bool,
    },
    Transposed,
    Biases {
        over: Axis,
        divisor: Divisor,
    },
    NoPenalty,
    PenalisedBiases,
}

/// What db adds dZ over. The rows are right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Axis {
    Rows,
    Units,
    Both,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Divisor {
    One,
    Rows,
    RowsSquared,
    Units,
    RowsTimesUnits,
}

/// A rewrite, made in one layer or in several.
#[derive(Clone, Debug)]
pub struct Variant {
    pub rewrite: Rewrite,
    pub layers: Range<usize>,
}

impl Rewrite {
    fn all() -> Vec<Self> {
        use DeltaRewrite as D;
        use GradientRewrite as G;
        use WeightsRewrite as W;
        let rates = [None, Some(0.5), Some(0.1), Some(0.01)].into_iter();
        let updated =
            rates.flat_map(|rate| [true, false].map(|has_penalty| W::Updated { rate, has_penalty }));
        let weights = updated.chain([W::Gradient, W::Transposed, W::Missing]);
        let slopes = [D::NoSlope, D::SlopeOfOutput, D::SlopeTimesZ, D::OutputForSlope];
        let activated = [true, false].map(|is_averaged| D::Activated { is_averaged });
        let scaled = [D::Negated, D::Doubled, D::TimesRows, D::OverRows];
        let reductions = [true, false].map(|in_biases| G::OtherReduction { in_biases });
        let whole = [G::Negated, G::Transposed, G::NoPenalty, G::PenalisedBiases];
        let over_rows =
            [Divisor::One, Divisor::Rows, Divisor::RowsSquared].map(|divisor| (Axis::Rows, divisor));
        let over_units = [Divisor::One, Divisor::Rows, Divisor::Units, Divisor::RowsTimesUnits]
            .into_iter()
            .flat_map(|divisor| [(Axis::Units, divisor), (Axis::Both, divisor)]);
        let biases =
            over_rows.into_iter().chain(over_units).map(|(over, divisor)| G::Biases { over, divisor });
        let deltas = slopes.into_iter().chain(activated).chain(scaled).map(Self::Delta);
        let gradients = reductions.into_iter().chain(whole).chain(biases).map(Self::Gradient);
        weights.map(Self::Weights).chain(deltas).chain(gradients).collect()
    }

    pub fn bug(self, settings: &Settings) -> Bug {
        use Bug::{InCode, OnPaperToo};
        match self {
            Self::Weights(rewrite) => match rewrite {
                WeightsRewrite::Updated { .. } => OnPaperToo(Mistake::UpdatedWeight),
                WeightsRewrite::Gradient => InCode(CodeBug::GradientForWeight),
                WeightsRewrite::Transposed => InCode(CodeBug::Transposed),
                WeightsRewrite::Missing => InCode(CodeBug::MissingWeight),
            },
            Self::Delta(rewrite) => match rewrite {
                DeltaRewrite::NoSlope => OnPaperToo(Mistake::MissingSlope),
                DeltaRewrite::SlopeOfOutput => OnPaperToo(Mistake::SlopeOfOutput),
                DeltaRewrite::SlopeTimesZ => InCode(CodeBug::SlopeTimesZ),
                DeltaRewrite::OutputForSlope | DeltaRewrite::Activated { .. } => {
                    InCode(CodeBug::ActivationForSlope)
                }
                DeltaRewrite::Negated => OnPaperToo(Mistake::Sign),
                DeltaRewrite::Doubled => OnPaperToo(Mistake::MissingHalf),
                DeltaRewrite::OverRows if settings.reduction == Reduction::Mean => {
                    InCode(CodeBug::AveragedTwice)
                }
                DeltaRewrite::TimesRows | DeltaRewrite::OverRows => OnPaperToo(Mistake::SummedRows),
            },
            Self::Gradient(rewrite) => match rewrite {
                GradientRewrite::Negated => OnPaperToo(Mistake::Sign),
                GradientRewrite::OtherReduction { .. } => OnPaperToo(Mistake::SummedRows),
                GradientRewrite::Transposed => InCode(CodeBug::Transposed),
                GradientRewrite::Biases { .. } => InCode(CodeBug::BiasSum),
                GradientRewrite::NoPenalty | GradientRewrite::PenalisedBiases => InCode(CodeBug::Penalty),
            },
        }
    }
}

impl Variant {
    /// Each rewrite in each layer alone, in all the hidden layers, and in all layers.
    pub fn all(settings: &Settings) -> Vec<Self> {
        let count = settings.layers.len();
        let mut ranges: Vec<Range<usize>> = (0..count).rev().map(|layer| layer..layer + 1).collect();
        ranges.extend([0..count - 1, 0..count].into_iter().filter(|range| range.len() > 1));
        let variants = Rewrite::all()
            .into_iter()
            .flat_map(|rewrite| ranges.iter().map(move |layers| Self { rewrite, layers: layers.clone() }));
        variants.filter(|variant| variant.can_be_made(settings)).collect()
    }

    fn can_be_made(&self, settings: &Settings) -> bool {
        let output = settings.layers.len() - 1;
        let is_mean = settings.reduction == Reduction::Mean;
        match self.rewrite {
            Rewrite::Weights(_) => self.layers.end <= output,
            Rewrite::Delta(DeltaRewrite::Doubled) => {
                settings.loss == Loss::Squared && self.layers.start == output
            }
            Rewrite::Delta(DeltaRewrite::TimesRows) => is_mean && self.layers.len() == 1,
            Rewrite::Gradient(GradientRewrite::NoPenalty | GradientRewrite::PenalisedBiases) => {
                settings.l2 > 0.0
            }
            Rewrite::Delta(_) | Rewrite::Gradient(_) => true,
        }
    }
}
