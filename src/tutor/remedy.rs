//! What to change for each diagnosis. Every remedy starts the run again, with the present settings.

use super::{Cause, diagnose};
use crate::Result;
use crate::data::Scale;
use crate::network::{Activation, Init, LayerSpec, Loss};
use crate::train::Trainer;
use crate::train::config::RunRequest;

/// The most work that may go into trying other starts, about a third of a second.
const TRIAL_WORK: f64 = 3e8;

/// The changes to start again with. `goal` is the step at which the run is meant to end.
pub fn remedy(trainer: &Trainer, goal: Option<u32>) -> Result<RunRequest> {
    let Some(diagnosis) = diagnose(trainer) else { return Ok(RunRequest::default()) };
    let setup = &trainer.now().setup;
    let specs = &setup.settings.layers;
    let swapped = |from: Activation, to: Activation, output: Activation| {
        let swap = |(l, spec): (usize, &LayerSpec)| match spec.activation {
            own if own != from => *spec,
            _ => LayerSpec { activation: if l + 1 < specs.len() { to } else { output }, ..*spec },
        };
        Some(specs.iter().enumerate().map(swap).collect())
    };
    let mut remedy = RunRequest::default();
    match diagnosis.cause {
        Cause::RateTooHigh => remedy.rate = Some((setup.settings.rate / 10.0).min(0.5)),
        Cause::RateTooLow => {
            remedy.rate = Some((setup.settings.rate * 10.0).max(
                0.1 / setup.batches_per_epoch() as f64
                    / setup.settings.optimizer.definition().reach.min(10.0),
            ))
        }
        Cause::StepFunction => {
            remedy.layers = swapped(Activation::Step, Activation::Tanh, Activation::Sigmoid)
        }
        Cause::FadingGradients => {
            remedy.layers = swapped(Activation::Sigmoid, Activation::Tanh, Activation::Sigmoid)
        }
        Cause::DeadRelus => {
            remedy.layers = swapped(Activation::Relu, Activation::LeakyRelu, Activation::Linear);
            remedy.rate = Some(setup.settings.rate.min(0.05));
        }
        Cause::UnscaledInputs => (remedy.scale, remedy.init) = (Some(Scale::Standard), Some(Init::Scaled)),
        Cause::SaturatedOutput => remedy.loss = Some(Loss::CrossEntropy),
        Cause::Overfitting => remedy.l2 = Some((3.0 * setup.objective.l2).max(0.02)),
        Cause::Saturated | Cause::IdenticalUnits | Cause::Plateau => {
            remedy = better_start(trainer, goal, diagnosis.cause == Cause::Plateau)?
        }
    }
    Ok(remedy)
}

/// Small random weights. Where it is cheap, a few seeds are tried for one that ends much lower;
/// if a stalled network has none, it gets more units.
fn better_start(trainer: &Trainer, goal: Option<u32>, is_stalled: bool) -> Result<RunRequest> {
    let setup = &trainer.now().setup;
    let specs = &setup.settings.layers;
    let updates = trainer.now().step().max(goal.unwrap_or(1000));
    let start = |tries: u32| RunRequest {
        init: Some(Init::Scaled),
        seed: Some(setup.settings.seed.wrapping_add(tries + u32::from(is_stalled))),
        ..RunRequest::default()
    };
    let trials = (TRIAL_WORK / (f64::from(updates) * setup.work_per_update())).min(6.0) as u32;
    for tries in 0..trials {
        let mut trial = trainer.clone();
        trial.reset()?;
        trial.edit(&start(tries))?;
        trial.run(updates)?;
        if trial.evaluate().train.cost < 0.3 * trainer.evaluate().train.cost {
            return Ok(start(tries));
        }
    }
    let wider =
        |spec: &LayerSpec| LayerSpec { units: (2 * spec.units).clamp(4, spec.units.max(128)), ..*spec };
    let mut layers: Vec<LayerSpec> = specs[..specs.len() - 1].iter().map(wider).collect();
    layers.extend(layers.is_empty().then_some(LayerSpec { units: 4, activation: Activation::Tanh }));
    layers.extend(specs.last());
    Ok(RunRequest { layers: is_stalled.then_some(layers), ..start(0) })
}
