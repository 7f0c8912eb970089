//! Students' usual mistakes, and the places where each can be made. `slipping.rs` makes them.

use serde::Serialize;

use super::lines::{Line, Lines, Stage};
use crate::explain::RowTrace;
use crate::network::{Loss, Parameter, Quantity, Reduction};

/// Of a sum over more paths than this, nobody follows just one by mistake.
const MOST_PATHS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    Sign,
    UpdatedWeight,
    MissingSlope,
    SlopeOfOutput,
    MissingInput,
    WrongInput,
    OnePath,
    MissingHalf,
    /// Any other mix-up of the squared errors.
    OtherLoss,
    SummedRows,
    NewValue,
    /// In a graph: what came back was passed on without the local derivative.
    MissingLocal,
    /// In a graph: the local derivative alone.
    OnlyLocal,
    /// In a graph: the node's own value, where a product has the other factor.
    OwnFactor,
}

/// The setting under which a mistake would be none. It is written as the edit that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Convention {
    Loss(Loss),
    Reduction(Reduction),
}

/// One way of making a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    Negated(Line),
    /// The bias of a sum, or the step of a new value, has the other sign.
    LastTermNegated(Line),
    /// Y − y, for y − Y.
    OutputHubsNegated,
    Loss(Loss),
    Reduction(Reduction),
    /// In the hubs of one layer, or with None in those of every layer.
    InHubs {
        layer: Option<usize>,
        change: HubChange,
    },
    /// Of the hubs that a shared bias adds up.
    OnlyHub {
        sum: usize,
    },
    /// The derivative is δ.
    NoInput,
    /// The derivative is the hub, in a notation where that is −δ.
    BareHub,
    OtherInput {
        input: usize,
    },
    NewValueFor(Line),
    ChangeFor(Line),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HubChange {
    NoSlope,
    SlopeOfOutput,
    /// The next layer's weights, as the student's own lines update them.
    OwnNewWeights,
    /// The next layer's weights, rightly updated.
    NewWeights,
    /// Through one sum of the next layer.
    OnlyPath {
        sum: usize,
    },
}

impl Slip {
    /// Those that could change a line's result. The ones made in the line itself come first.
    pub fn all_on_the_way_to(line: Line, lines: &Lines) -> Vec<Self> {
        let mut slips = Self::in_line(line, lines);
        if matches!(line, Line::Gradient(_) | Line::NewValue(_)) && lines.trace().snapshot.rows().len() > 1 {
            let others = Reduction::ALL.iter().filter(|&&other| other != lines.settings().reduction);
            slips.extend(others.map(|&other| Self::Reduction(other)));
        }
        let has_rows = lines.has_batch || matches!(line, Line::OfRow { .. });
        match line.quantity() {
            Quantity::Parameter(parameter) if has_rows => {
                slips.extend(Self::in_derivative(parameter, lines));
                slips.extend(Self::in_hubs_back_to(parameter.layer, lines));
            }
            Quantity::Hub { layer, .. } => slips.extend(Self::in_hubs_back_to(layer, lines)),
            Quantity::Parameter(_) | Quantity::Error => {}
            Quantity::Input { .. } | Quantity::Target { .. } | Quantity::Z { .. } | Quantity::A { .. } => {
                return slips;
            }
        }
        slips.extend(Self::other_losses(lines));
        slips
    }

    fn in_line(line: Line, lines: &Lines) -> Vec<Self> {
        let has_bias = |layer: usize| lines.network().layers[layer].bias_count > 0;
        match line.quantity() {
            Quantity::Z { layer, .. } if has_bias(layer) => vec![Self::LastTermNegated(line)],
            Quantity::A { layer, .. } if has_bias(layer) && lines.trace().naming.is_merged(layer) => {
                vec![Self::LastTermNegated(line)]
            }
            Quantity::Parameter(_) if line.stage() == Stage::NewValues => vec![Self::LastTermNegated(line)],
            Quantity::Parameter(parameter) if line == lines.gradient(parameter) => {
                vec![Self::Negated(line), Self::NewValueFor(line), Self::ChangeFor(line)]
            }
            Quantity::Parameter(_) | Quantity::Hub { .. } => vec![Self::Negated(line)],
            Quantity::Input { .. }
            | Quantity::Target { .. }
            | Quantity::Z { .. }
            | Quantity::A { .. }
            | Quantity::Error => Vec::new(),
        }
    }

    fn in_derivative(parameter: Parameter, lines: &Lines) -> Vec<Self> {
        let Some(own) = parameter.input else {
            let sums = parameter.sums(lines.network());
            return sums.take(MOST_PATHS).map(|sum| Self::OnlyHub { sum }).collect();
        };
        let others = (0..lines.network().layers[parameter.layer].inputs).filter(|&input| input != own);
        let bare_hub = lines.trace().naming.downhill.then_some(Self::BareHub);
        [Self::NoInput]
            .into_iter()
            .chain(bare_hub)
            .chain(others.map(|input| Self::OtherInput { input }))
            .collect()
    }

    fn in_hubs_back_to(first: usize, lines: &Lines) -> Vec<Self> {
        let trace = lines.trace();
        let mut slips = Vec::new();
        let layers = (first..=trace.last()).filter(|&layer| has_slope(trace, layer));
        for layer in layers.map(Some).chain([None]) {
            let paths = lines.network().layers.get(layer.unwrap_or(first) + 1).map_or(0, |next| next.sums);
            let mut changes = vec![HubChange::NoSlope, HubChange::SlopeOfOutput];
            if paths > 0 {
                changes.extend([HubChange::OwnNewWeights, HubChange::NewWeights]);
            }
            if (2..=MOST_PATHS).contains(&paths) {
                changes.extend((0..paths).map(|sum| HubChange::OnlyPath { sum }));
            }
            slips.extend(changes.into_iter().map(|change| Self::InHubs { layer, change }));
        }
        slips.push(Self::OutputHubsNegated);
        slips
    }

    /// The squared errors that give other numbers than the one in force, and than each other.
    fn other_losses(lines: &Lines) -> Vec<Self> {
        let mut factors = vec![1.0];
        let mut slips = Vec::new();
        for &loss in Loss::ALL {
            if let Some(factor) = loss_factor(loss, lines).filter(|factor| !factors.contains(factor)) {
                factors.push(factor);
                slips.push(Self::Loss(loss));
            }
        }
        slips
    }

    pub fn mistake(self, lines: &Lines) -> Mistake {
        match self {
            Self::Negated(_) | Self::LastTermNegated(_) | Self::OutputHubsNegated => Mistake::Sign,
            Self::Loss(Loss::SumSquared) if lines.settings().loss == Loss::Squared => Mistake::MissingHalf,
            Self::Loss(_) => Mistake::OtherLoss,
            Self::Reduction(_) => Mistake::SummedRows,
            Self::InHubs { change, .. } => match change {
                HubChange::NoSlope => Mistake::MissingSlope,
                HubChange::SlopeOfOutput => Mistake::SlopeOfOutput,
                HubChange::OwnNewWeights | HubChange::NewWeights => Mistake::UpdatedWeight,
                HubChange::OnlyPath { .. } => Mistake::OnePath,
            },
            Self::OnlyHub { .. } => Mistake::OnePath,
            Self::NoInput | Self::BareHub => Mistake::MissingInput,
            Self::OtherInput { .. } => Mistake::WrongInput,
            Self::NewValueFor(_) | Self::ChangeFor(_) => Mistake::NewValue,
        }
    }

    pub fn convention(self) -> Option<Convention> {
        if let Self::Loss(loss) = self {
            return Some(Convention::Loss(loss));
        }
        if let Self::Reduction(reduction) = self { Some(Convention::Reduction(reduction)) } else { None }
    }

    /// It changes no line of an earlier stage.
    pub fn stage(self) -> Stage {
        match self {
            Self::Negated(line)
            | Self::LastTermNegated(line)
            | Self::NewValueFor(line)
            | Self::ChangeFor(line) => line.stage(),
            Self::Loss(_) => Stage::Error,
            Self::OutputHubsNegated | Self::InHubs { .. } => Stage::Hubs,
            Self::OnlyHub { .. } | Self::NoInput | Self::BareHub | Self::OtherInput { .. } => {
                Stage::Derivatives
            }
            Self::Reduction(_) => Stage::Gradients,
        }
    }

    /// The places at which it is made, among the factors of a chain that ends in `layer`.
    pub fn culprits(self, layer: usize, lines: &Lines) -> Vec<usize> {
        let trace = lines.trace();
        let last = trace.last();
        let slope_of = |layer: usize| usize::from(trace.output_has_slope()) + 2 * (last - layer);
        match self {
            Self::OutputHubsNegated | Self::Loss(_) => vec![0],
            Self::InHubs { layer: made_in, change } => {
                let layers =
                    (layer..=last).filter(|&l| made_in.is_none_or(|own| own == l) && has_slope(trace, l));
                match change {
                    HubChange::NoSlope | HubChange::SlopeOfOutput => layers.map(slope_of).collect(),
                    HubChange::OwnNewWeights | HubChange::NewWeights | HubChange::OnlyPath { .. } => {
                        layers.filter(|&l| l < last).map(|l| slope_of(l) - 1).collect()
                    }
                }
            }
            Self::NoInput | Self::BareHub | Self::OtherInput { .. } => vec![slope_of(layer) + 1],
            Self::Negated(_)
            | Self::LastTermNegated(_)
            | Self::Reduction(_)
            | Self::OnlyHub { .. }
            | Self::NewValueFor(_)
            | Self::ChangeFor(_) => Vec::new(),
        }
    }
}

/// Whether the last factor of a layer's hubs is a slope.
pub fn has_slope(trace: &RowTrace, layer: usize) -> bool {
    layer < trace.last() || trace.output_has_slope()
}

/// What the error is multiplied by when one squared error is taken for the one in force.
pub fn loss_factor(other: Loss, lines: &Lines) -> Option<f64> {
    let output = lines.network().output();
    let own_divisor = lines.trace().loss.divisor?;
    let other_divisor = other.on(output.activation)?.divisor?;
    Some(own_divisor(output.units) / other_divisor(output.units))
}
