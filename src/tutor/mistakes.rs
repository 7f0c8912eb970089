//! The numbers that students' usual mistakes give.

use serde::Serialize;

use super::estimate::{Estimate, estimate};
use crate::explain::RowTrace;
use crate::network::formula::{Equation, Formula, Role, Term};
use crate::network::{Activation, Parameter, Quantity};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    Sign,
    UpdatedWeight,
    MissingSlope,
    SlopeOfOutput,
    MissingInput,
    OnePath,
    MissingHalf,
    NewValue,
}

/// A mistake, and where it is made: in one layer, or with None in all of them.
#[derive(Clone, Copy, Debug)]
pub struct Slip {
    pub mistake: Mistake,
    pub layer: Option<usize>,
    /// For one path: the unit of the next layer that it goes through.
    pub path: usize,
}

impl Slip {
    pub fn of(mistake: Mistake) -> Self {
        Self { mistake, layer: None, path: 0 }
    }
}

/// One row's formulas, and what each comes to.
pub struct Formulas<'a> {
    pub trace: &'a RowTrace<'a>,

    /// z and a, as they are worked out by hand.
    forward: Vec<[Vec<Estimate>; 2]>,
    hubs: Vec<Vec<Equation>>,
}

impl<'a> Formulas<'a> {
    pub fn new(trace: &'a RowTrace<'a>) -> Self {
        let mut formulas = Self { trace, forward: Vec::new(), hubs: Vec::new() };
        for (l, layer) in trace.network.layers.iter().enumerate() {
            formulas.forward.push(Default::default());
            for sum in 0..layer.sums {
                let z = formulas.line(&trace.sum_equation(l, sum, None), &[]).rounded();
                formulas.forward[l][0].push(z);
            }
            for unit in 0..layer.units {
                let is_z = layer.activation == Activation::Linear;
                let a = if is_z {
                    formulas.forward[l][0][unit]
                } else {
                    formulas.line(&trace.activation_equation(l, unit), &[]).rounded()
                };
                formulas.forward[l][1].push(a);
            }
            formulas.hubs.push((0..layer.sums).map(|sum| trace.hub_equation(l, sum)).collect());
        }
        formulas
    }

    /// A leaf, as it stands in an earlier line. `hubs` are by layer, then by sum.
    fn leaf(&self, term: &Term, hubs: &[Vec<Estimate>]) -> Estimate {
        match term.quantity {
            Some(Quantity::Z { layer, sum }) => self.forward[layer][0][sum],
            Some(Quantity::A { layer, unit }) => self.forward[layer][1][unit],
            Some(Quantity::Hub { layer, sum }) => hubs[layer][sum].rounded(),
            Some(Quantity::Parameter(parameter)) if term.role == Role::Backward => {
                self.derivative(parameter, hubs).rounded()
            }
            _ => Estimate::exact(term.value).rounded(),
        }
    }

    pub fn line(&self, equation: &Equation, hubs: &[Vec<Estimate>]) -> Estimate {
        estimate(&equation.right, &|term| self.leaf(term, hubs))
    }

    pub fn derivative(&self, parameter: Parameter, hubs: &[Vec<Estimate>]) -> Estimate {
        self.line(&self.trace.derivative_equation(parameter), hubs)
    }

    fn has_slope(&self, layer: usize) -> bool {
        layer < self.trace.last() || self.trace.output_has_slope()
    }

    /// Every hub, worked out from its formula as the slip rewrites it. NaN where that cannot be done.
    pub fn hubs(&self, slip: Option<Slip>) -> Vec<Vec<Estimate>> {
        let mut hubs = vec![Vec::new(); self.hubs.len()];
        for layer in (0..hubs.len()).rev() {
            let here = slip.filter(|slip| slip.layer.is_none_or(|own| own == layer) && self.has_slope(layer));
            hubs[layer] = self.hubs[layer]
                .iter()
                .enumerate()
                .map(|(sum, hub)| self.hub(hub, layer, sum, here, &hubs))
                .collect();
        }
        hubs
    }

    fn hub(
        &self,
        hub: &Equation,
        layer: usize,
        sum: usize,
        slip: Option<Slip>,
        hubs: &[Vec<Estimate>],
    ) -> Estimate {
        let trace = self.trace;
        let Formula::Times { mut factors } = hub.right.clone() else {
            return self.line(hub, hubs);
        };
        let is_folded =
            matches!(&factors[0], Formula::Sum { terms } if matches!(terms.last(), Some(Formula::Rest(..))));
        let slope = factors.len() - 1;
        let mistake = slip.map(|slip| slip.mistake);
        match (mistake, &factors[0]) {
            (Some(Mistake::UpdatedWeight | Mistake::OnePath), _) if is_folded => {
                return Estimate::exact(f64::NAN);
            }
            (Some(Mistake::MissingSlope), _) => factors[slope] = 1.0.into(),
            (Some(Mistake::SlopeOfOutput), _) if trace.activation(layer).definition().bounds.is_some() => {
                let a = self.forward[layer][1][sum];
                let again = estimate(&trace.activation_equation(layer, sum).right, &|_| a).rounded();
                factors[slope] = estimate(&factors[slope], &|_| again).value.into();
            }
            (Some(Mistake::OnePath), Formula::Sum { terms: paths }) if layer < trace.last() => {
                factors[0] = slip.and_then(|slip| paths.get(slip.path).cloned()).unwrap_or(f64::NAN.into());
            }
            _ => {}
        }
        estimate(&Formula::Times { factors }, &|term| match (mistake, term.quantity) {
            (Some(Mistake::UpdatedWeight), Some(Quantity::Parameter(weight))) => {
                Estimate::exact(trace.new_value(weight).map_or(f64::NAN, |new| new.value)).rounded()
            }
            _ => self.leaf(term, hubs),
        })
    }

    /// The slips that can be made on the way back to a layer's hubs.
    pub fn slips_before(&self, layer: usize) -> Vec<Slip> {
        let last = self.trace.last();
        let mut slips = Vec::new();
        for place in (layer..=last).filter(|&place| self.has_slope(place)).map(Some).chain([None]) {
            let paths = self.trace.network.layers.get(place.unwrap_or(layer) + 1).map_or(0, |next| next.sums);
            let at = |mistake, path| Slip { mistake, layer: place, path };
            slips.extend([at(Mistake::MissingSlope, 0), at(Mistake::SlopeOfOutput, 0)]);
            slips.extend((paths > 0).then_some(at(Mistake::UpdatedWeight, 0)));
            slips.extend((0..paths.min(6)).filter(|_| paths > 1).map(|path| at(Mistake::OnePath, path)));
        }
        slips
    }

    /// The slips that only scale the right answer.
    pub fn scalings(&self) -> Vec<(Slip, f64)> {
        let half = (self.trace.snapshot.setup().settings.loss == crate::network::Loss::Squared)
            .then_some((Slip::of(Mistake::MissingHalf), 2.0));
        [(Slip::of(Mistake::Sign), -1.0)].into_iter().chain(half).collect()
    }

    /// The places, among the factors of a chain from `layer`, at which a slip is made.
    pub fn culprits(&self, slip: Slip, layer: usize) -> Vec<usize> {
        let last = self.trace.last();
        let head = 1 + usize::from(self.trace.output_has_slope());
        let layers = (layer..=last)
            .filter(|&place| slip.layer.is_none_or(|own| own == place) && self.has_slope(place));
        let slope_of = |place: usize| head - 1 + 2 * (last - place);
        match slip.mistake {
            Mistake::Sign | Mistake::MissingHalf => vec![0],
            Mistake::MissingSlope | Mistake::SlopeOfOutput => layers.map(slope_of).collect(),
            Mistake::UpdatedWeight | Mistake::OnePath => {
                layers.filter(|&place| place < last).map(|place| slope_of(place) - 1).collect()
            }
            Mistake::MissingInput => vec![slope_of(layer) + 1],
            Mistake::NewValue => Vec::new(),
        }
    }
}
