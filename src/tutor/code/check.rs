//! Marks each pasted array, and looks for the bugs that give exactly those numbers.

use std::collections::BTreeMap;

use serde::Serialize;

use super::bugs::{Bug, Rewrite, Variant};
use super::difference::{Difference, Expected, NOISE, Pasted};
use super::precision::tolerances;
use super::rewritten::{Gradients, Rewriter, as_arrays};
use super::{Label, pasted};
use crate::explain::display::ArrayLayout;
use crate::explain::{Display, RowTrace, backward_lines};
use crate::math::Matrix;
use crate::network::formula::Equation;
use crate::train::Snapshot;
use crate::{Error, Result, Unreadable};

/// Bugs are looked for while rows × parameters × the number of variants stays below this.
const MOST_WORK: f64 = 2e8;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct CodeReport {
    /// Whether every array is there and right.
    pub correct: bool,
    /// Whether an array has so few digits that a small bug could hide in them.
    pub is_coarse: bool,
    /// From the last layer to the first, as the backward pass makes them.
    pub arrays: Vec<MarkedArray>,
    /// Every bug that gives these numbers.
    pub bugs: Vec<Bug>,
    /// False if the update is too large for bugs to be looked for.
    pub is_searched: bool,
    /// The right lines for the last layer that is wrong: those that the bugs are in, or else all.
    pub lines: Vec<Equation>,
    /// The one that the arrays were read in.
    pub layout: ArrayLayout,
    /// Whether the layer that is wrong has an output that is never negative, as a ReLU does.
    pub is_rectified: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct MarkedArray {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "ArrayLabel"))]
    pub label: Label,
    pub mark: ArrayMark,
    pub difference: Option<Difference>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum ArrayMark {
    Right,
    Wrong,
    Missing,
    /// It is so small that it was printed as zeros.
    TooFewDigits,
}

/// Either layout is right, and the one that explains the most is taken.
pub fn check_gradients(update: &Snapshot, text: &str) -> Result<CodeReport> {
    let checker = Checker::new(update, text)?;
    let [first, second] = checker.layouts().map(|layout| checker.report(layout));
    let merit = |report: &CodeReport| {
        let right = report.arrays.iter().filter(|array| array.mark == ArrayMark::Right).count();
        let is_unexplained =
            report.bugs.is_empty() && report.arrays.iter().any(|array| array.mark == ArrayMark::Wrong);
        (report.correct, !is_unexplained, checker.fitting_shapes(report.layout), right)
    };
    let report = if merit(&second) > merit(&first) { second } else { first };
    if !report.correct && checker.has_parameters() {
        return Err(Error::UnreadableArray { label: "W1".into(), problem: Unreadable::Parameters }.into());
    }
    Ok(report)
}

struct Checker<'a> {
    update: &'a Snapshot,
    pasted: BTreeMap<Label, Pasted>,
    truth: Gradients,
    parameters: Gradients,
}

impl<'a> Checker<'a> {
    fn new(update: &'a Snapshot, text: &str) -> Result<Self> {
        let arrays = pasted::read(text)?;
        let truth = as_arrays(update.network(), update.gradient());
        if let Some(label) = arrays.keys().find(|label| !truth.contains_key(label)) {
            return Err(Error::UnreadableArray {
                label: label.to_string(),
                problem: Unreadable::NoSuchArray,
            }
            .into());
        }
        let parameters = as_arrays(update.network(), update.before.parameters());
        let all = || arrays.values().flat_map(|array| &array.entries);
        let with_tolerances = |(&label, array): (&Label, &pasted::Array)| {
            (label, Pasted { tolerances: tolerances(&array.entries, all()), array: array.clone() })
        };
        Ok(Self { update, pasted: arrays.iter().map(with_tolerances).collect(), truth, parameters })
    }

    /// The likelier first: biases in a row go with the layout that has a row for each row of data.
    fn layouts(&self) -> [ArrayLayout; 2] {
        let mut biases = self.pasted.iter().filter(|(label, _)| label.is_bias);
        let has_row = biases.any(|(_, Pasted { array, .. })| {
            array.entries.len() > 1 && array.shape.is_none_or(|[rows, _]| rows == 1)
        });
        if has_row { [ArrayLayout::Cs231n, ArrayLayout::Ng] } else { [ArrayLayout::Ng, ArrayLayout::Cs231n] }
    }

    fn expected(gradients: &Gradients, label: Label, layout: ArrayLayout) -> Expected {
        let of_layer = gradients.iter().filter(|(other, _)| other.layer == label.layer);
        let largest = of_layer
            .flat_map(|(_, array)| array.values())
            .fold(0.0, |largest, value| value.abs().max(largest));
        let matrix = &gradients[&label];
        let matrix = if layout == ArrayLayout::Cs231n { matrix.transposed() } else { matrix.clone() };
        Expected {
            matrix,
            is_vector: label.is_bias,
            noise: if largest.is_finite() { NOISE * largest } else { 0.0 },
        }
    }

    /// Whether what was pasted is the network's own parameters, as in the starter script.
    fn has_parameters(&self) -> bool {
        let are_in = |layout| {
            self.pasted
                .iter()
                .all(|(&label, pasted)| pasted.is(&Self::expected(&self.parameters, label, layout)))
        };
        self.layouts().into_iter().any(are_in) && !self.pasted.values().all(Pasted::is_all_zeros)
    }

    fn fitting_shapes(&self, layout: ArrayLayout) -> usize {
        self.pasted
            .iter()
            .filter(|&(&label, pasted)| pasted.has_shape_of(&Self::expected(&self.truth, label, layout)))
            .count()
    }

    fn mark(&self, label: Label, layout: ArrayLayout) -> MarkedArray {
        let Some(pasted) = self.pasted.get(&label) else {
            return MarkedArray { label, mark: ArrayMark::Missing, difference: None };
        };
        let expected = Self::expected(&self.truth, label, layout);
        let l2 = if label.is_bias { 0.0 } else { self.update.setup().settings.l2 };
        let own = Self::expected(&self.parameters, label, layout).matrix;
        let penalty =
            Matrix::from_values(own.columns(), own.values().iter().map(|weight| l2 * weight).collect());
        let difference = pasted.difference(&expected, &penalty);
        let is_rounded_away = pasted.is_all_zeros()
            && expected.matrix.values().iter().any(|value| value.abs() > expected.noise + 1e-15);
        let mark = match difference {
            Some(_) => ArrayMark::Wrong,
            None if is_rounded_away => ArrayMark::TooFewDigits,
            None => ArrayMark::Right,
        };
        MarkedArray { label, mark, difference }
    }

    /// None if there is no time to look.
    fn variants_that_fit(&self, layout: ArrayLayout) -> Option<Vec<Variant>> {
        let setup = self.update.setup();
        let mut variants = Variant::all(&setup.settings);
        if setup.work_per_update() * variants.len() as f64 > MOST_WORK {
            return None;
        }
        let rewriter = Rewriter::new(self.update);
        variants.retain(|variant| {
            let gradients = rewriter.gradients(variant);
            self.pasted.iter().all(|(&label, pasted)| pasted.is(&Self::expected(&gradients, label, layout)))
        });
        Some(variants)
    }

    fn report(&self, layout: ArrayLayout) -> CodeReport {
        let settings = &self.update.setup().settings;
        let is_asked_for =
            |label: &Label| settings.train_biases || !label.is_bias || self.pasted.contains_key(label);
        let mut labels: Vec<Label> = self.truth.keys().copied().filter(is_asked_for).collect();
        labels.sort_by_key(|label| std::cmp::Reverse(label.layer));
        let arrays: Vec<MarkedArray> = labels.into_iter().map(|label| self.mark(label, layout)).collect();
        let wrong = arrays.iter().find(|array| array.mark == ArrayMark::Wrong).map(|array| array.label);
        let found = wrong.map_or(Some(Vec::new()), |_| self.variants_that_fit(layout));
        let variants = found.as_deref().unwrap_or_default();
        let mut bugs = Vec::new();
        for bug in variants.iter().map(|variant| variant.rewrite.bug(settings)) {
            bugs.extend((!bugs.contains(&bug)).then_some(bug));
        }
        CodeReport {
            correct: arrays.iter().all(|array| array.mark == ArrayMark::Right),
            is_coarse: self.pasted.values().any(Pasted::is_coarse),
            arrays,
            bugs,
            is_searched: found.is_some(),
            lines: wrong.map_or(Vec::new(), |label| self.lines(label, variants, layout)),
            layout,
            is_rectified: wrong
                .is_some_and(|label| settings.layers[label.layer].activation.definition().can_die),
        }
    }

    fn lines(&self, wrong: Label, variants: &[Variant], layout: ArrayLayout) -> Vec<Equation> {
        let display = Display::default();
        let trace = RowTrace::new(self.update, &display, self.update.rows()[0]);
        // They are dZ, dW and db.
        let place_of = |variant: &Variant| match variant.rewrite {
            Rewrite::Weights(_) | Rewrite::Delta(_) => 0,
            Rewrite::Gradient(_) => 1 + usize::from(wrong.is_bias),
        };
        let is_shown =
            |place| variants.is_empty() || variants.iter().any(|variant| place_of(variant) == place);
        let lines = backward_lines(&trace, wrong.layer, layout).into_iter().enumerate();
        lines.filter(|&(place, _)| is_shown(place)).map(|(_, line)| line).collect()
    }
}
