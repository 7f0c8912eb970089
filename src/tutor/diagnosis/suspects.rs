//! The causes that fit a run's symptoms, each with the remedies that would prove it.

use super::remedy::round;
use super::symptoms::{Symptoms, outputs};
use super::{Cause, Change, Node};
use crate::network::{Activation, Init, Loss};
use crate::train::config::Settings;
use crate::train::{RunState, Setup};

/// The range of learning rates that is worth trying first.
const LOWEST_RATE: f64 = 1e-4;
const HIGHEST_RATE: f64 = 10.0;
const OTHER_STARTS: u32 = 5;
const MOST_UNITS: usize = 64;

/// The changes of each remedy, the smallest remedy first.
type Remedies = Vec<Vec<Change>>;

pub struct Suspect {
    pub cause: Cause,
    pub units: Vec<Node>,
    pub remedies: Remedies,
    /// The remedies of a simpler explanation. If one of them helps, this cause is not named.
    pub simpler_remedies: Remedies,
}

impl Suspect {
    fn new(cause: Cause, units: Vec<Node>, remedies: Remedies) -> Self {
        Self { cause, units, remedies, simpler_remedies: Vec::new() }
    }

    /// The same cause, with its first remedy joined to each of these.
    fn with_each(&self, others: &Remedies) -> Self {
        let joined = others.iter().map(|other| [&self.remedies[0][..], other].concat());
        Self::new(self.cause, self.units.clone(), joined.collect())
    }
}

pub fn of_overflow(now: &RunState) -> Suspect {
    Suspect::new(Cause::RateTooHigh, outputs(now), lower_rates(&now.setup.settings))
}

pub fn of_overfitting(symptoms: &Symptoms) -> Option<Suspect> {
    let present = symptoms.now.setup.settings.l2;
    let stronger = [0.01, 0.03, 0.1, 0.003].into_iter().filter(|&l2| l2 > present);
    let remedies = stronger.map(|l2| vec![Change::L2 { l2 }]).collect();
    symptoms.overfits().then(|| Suspect::new(Cause::Overfitting, outputs(symptoms.now), remedies))
}

/// Particular causes come before the rate, which can hide many a fault, and one change comes before two.
pub fn of_poor_learning(symptoms: &Symptoms) -> Vec<Suspect> {
    let setup = &symptoms.now.setup;
    let settings = &setup.settings;
    let outputs_if = |is_seen: bool| if is_seen { outputs(symptoms.now) } else { Vec::new() };
    let higher = if symptoms.has_crawled() { higher_rates(settings) } else { Vec::new() };
    let lower = lower_rates(settings);
    let activations = of_activations(symptoms);
    let other_rates: Remedies = lower.iter().take(2).chain(&higher).cloned().collect();
    let at_other_rates: Vec<_> = activations.iter().map(|suspect| suspect.with_each(&other_rates)).collect();

    let mut suspects = vec![
        Suspect::new(Cause::IdenticalUnits, symptoms.identical_units(), small_starts(settings)),
        Suspect::new(Cause::DeadRelus, symptoms.dead_units(), lower.clone()),
    ];
    suspects.extend(activations);
    suspects.extend([
        Suspect::new(Cause::UnscaledInputs, symptoms.unscaled_inputs(), standard_inputs(settings)),
        Suspect::new(Cause::Saturated, symptoms.units_saturated_from_outset(), small_starts(settings)),
        Suspect::new(Cause::SaturatedOutput, symptoms.confidently_wrong_outputs(), slope_free_losses(setup)),
        Suspect::new(
            Cause::PenaltyTooStrong,
            outputs_if(setup.objective.is_penalised()),
            weaker_penalties(settings),
        ),
        Suspect::new(Cause::RateTooHigh, outputs_if(symptoms.has_overshot()), lower),
        Suspect::new(Cause::RateTooLow, outputs(symptoms.now), higher.clone()),
    ]);
    suspects.extend(at_other_rates);
    // A slow run looks stalled too, and a luckier start or a wider network would speed it up.
    let of_stall = |cause, remedies| Suspect {
        cause,
        units: outputs_if(symptoms.has_stalled()),
        remedies,
        simpler_remedies: higher.clone(),
    };
    suspects.push(of_stall(Cause::Plateau, other_starts(settings)));
    suspects.push(of_stall(Cause::TooFewUnits, more_units(settings)));
    suspects.retain(|suspect| !suspect.units.is_empty() && !suspect.remedies.is_empty());
    suspects
}

/// The faults that another activation would mend.
fn of_activations(symptoms: &Symptoms) -> Vec<Suspect> {
    let layers = &symptoms.now.setup.settings.layers;
    let replace = |cause, units: Vec<Node>, hidden: Activation, output: Activation| {
        let mut changes = Vec::new();
        for node in &units {
            let from = layers[node.column - 1].activation;
            let change = match node.column == layers.len() {
                true => Change::OutputActivation { to: output },
                false => Change::HiddenActivation { from, to: hidden },
            };
            let is_same = change == Change::HiddenActivation { from, to: from };
            if !is_same && !changes.contains(&change) {
                changes.push(change);
            }
        }
        (!changes.is_empty()).then(|| Suspect::new(cause, units, vec![changes]))
    };
    use Activation::{LeakyRelu, Linear, Sigmoid, Tanh};
    let suspects = [
        replace(Cause::TargetOutOfRange, symptoms.outputs_short_of_targets(), Tanh, Linear),
        replace(Cause::StepFunction, symptoms.units_without_slope(), Tanh, Sigmoid),
        replace(Cause::LinearLayers, symptoms.linear_units(), Tanh, Linear),
        replace(Cause::DeadRelus, symptoms.dead_units(), LeakyRelu, Linear),
        replace(Cause::VanishingGradients, symptoms.units_with_vanishing_gradients(), Tanh, Linear),
    ];
    suspects.into_iter().flatten().collect()
}

/// `first`, and three more that are each `factor` times the last.
fn rates(first: f64, factor: f64) -> impl Iterator<Item = f64> {
    std::iter::successors(Some(round(first)), move |rate| Some(round(rate * factor))).take(4)
}

fn lower_rates(settings: &Settings) -> Remedies {
    let lower = rates((settings.rate / 10.0).min(1.0), 0.1).filter(|&rate| rate > 0.0);
    lower.map(|rate| vec![Change::Rate { rate }]).collect()
}

fn higher_rates(settings: &Settings) -> Remedies {
    let higher = rates((settings.rate * 10.0).max(LOWEST_RATE), 10.0).filter(|&rate| rate <= HIGHEST_RATE);
    higher.map(|rate| vec![Change::Rate { rate }]).collect()
}

fn starts_small(settings: &Settings) -> bool {
    settings.init == Init::Scaled && settings.given_start.is_none()
}

fn standard_inputs(settings: &Settings) -> Remedies {
    let with_small_weights = vec![Change::StandardInputs, Change::SmallWeights];
    let first = (!starts_small(settings)).then_some(with_small_weights);
    first.into_iter().chain([vec![Change::StandardInputs]]).collect()
}

fn other_seeds(settings: &Settings) -> impl Iterator<Item = Change> {
    (1..=OTHER_STARTS).map(|more| Change::Seed { seed: settings.seed.wrapping_add(more) })
}

fn small_starts(settings: &Settings) -> Remedies {
    if starts_small(settings) {
        return Vec::new();
    }
    let reseeded = other_seeds(settings).take(2).map(|seed| vec![Change::SmallWeights, seed]);
    std::iter::once(vec![Change::SmallWeights]).chain(reseeded).collect()
}

/// A seed does nothing to weights that were typed, or that are all one number.
fn other_starts(settings: &Settings) -> Remedies {
    let is_random = settings.given_start.is_none() && !matches!(settings.init, Init::Constant(_));
    let start = |seed| if is_random { vec![seed] } else { vec![Change::SmallWeights, seed] };
    other_seeds(settings).map(start).collect()
}

fn slope_free_losses(setup: &Setup) -> Remedies {
    let output = setup.network().output().activation;
    let cancels_slope = |loss: &Loss| loss.on(output).is_some_and(|definition| definition.cancels_slope);
    let others = Loss::ALL.iter().copied().filter(|_| !setup.objective.loss.cancels_slope);
    others.filter(cancels_slope).map(|loss| vec![Change::Loss { loss }]).collect()
}

fn weaker_penalties(settings: &Settings) -> Remedies {
    let weaker = |factor: f64| {
        let l1 = (settings.l1 > 0.0).then(|| Change::L1 { l1: round(settings.l1 * factor) });
        let l2 = (settings.l2 > 0.0).then(|| Change::L2 { l2: round(settings.l2 * factor) });
        l1.into_iter().chain(l2).collect()
    };
    [0.1, 0.01, 0.0].map(weaker).into()
}

fn more_units(settings: &Settings) -> Remedies {
    let hidden = &settings.layers[..settings.layers.len() - 1];
    if hidden.is_empty() {
        return [4, 8].map(|units| vec![Change::HiddenLayer { units, activation: Activation::Tanh }]).into();
    }
    let wider = |factor: usize| hidden.iter().map(|layer| factor * layer.units.max(2)).collect::<Vec<_>>();
    let modest = [2, 4].map(wider).into_iter().filter(|units| units.iter().all(|&units| units <= MOST_UNITS));
    modest.map(|units| vec![Change::HiddenUnits { units }]).collect()
}
