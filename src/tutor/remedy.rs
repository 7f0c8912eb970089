//! What to change for each diagnosis. Every remedy starts the run again, with the present settings.

use super::Cause;
use crate::data::Scale;
use crate::network::{Activation, Init, LayerSpec, Loss};
use crate::train::config::Recipe;
use crate::{Result, Trainer};

/// The most work that may go into trying other starts, about a third of a second.
const TRIAL_WORK: f64 = 3e8;

impl Trainer {
    pub fn apply_remedy(&mut self) -> Result<()> {
        let Some(diagnosis) = self.diagnose() else { return Ok(()) };
        let setup = &self.now().setup;
        let specs = setup.recipe.layers.clone().unwrap_or_default();
        let swapped = |from: Activation, to: Activation, output: Activation| {
            let swap = |(l, spec): (usize, &LayerSpec)| match spec.activation {
                own if own != from => *spec,
                _ => LayerSpec { activation: if l + 1 < specs.len() { to } else { output }, ..*spec },
            };
            Some(specs.iter().enumerate().map(swap).collect())
        };
        let mut remedy = Recipe::default();
        match diagnosis.cause {
            Cause::RateTooHigh => remedy.rate = Some((setup.rate / 10.0).min(0.5)),
            Cause::RateTooLow => {
                remedy.rate = Some((setup.rate * 10.0).max(
                    0.1 / setup.batches_per_epoch() as f64 / [1.0, 10.0, 10.0][setup.optimizer as usize],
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
                remedy.rate = Some(setup.rate.min(0.05));
            }
            Cause::UnscaledInputs => {
                (remedy.scale, remedy.init) = (Some(Scale::Standard), Some(Init::Scaled))
            }
            Cause::SaturatedOutput => remedy.loss = Some(Loss::CrossEntropy),
            Cause::Overfitting => remedy.l2 = Some((3.0 * setup.objective.l2).max(0.02)),
            Cause::Saturated | Cause::IdenticalUnits | Cause::Plateau => {
                remedy = self.better_start(diagnosis.cause == Cause::Plateau, &specs)?
            }
        }
        *self = self.restarted_with(&remedy)?;
        Ok(())
    }

    /// Small random weights. Where it is cheap, a few seeds are tried for one that ends much lower;
    /// if a stalled network has none, it gets more units.
    fn better_start(&self, is_stalled: bool, specs: &[LayerSpec]) -> Result<Recipe> {
        let (setup, updates) = (&self.now().setup, self.now().state.step.max(self.goal().unwrap_or(1000)));
        let start = |tries: u32| Recipe {
            init: Some(Init::Scaled),
            seed: Some(setup.seed.wrapping_add(tries + u32::from(is_stalled))),
            ..Recipe::default()
        };
        let trials = (TRIAL_WORK / (f64::from(updates) * setup.work_per_update())).min(6.0) as u32;
        for tries in 0..trials {
            let mut trial = self.restarted_with(&start(tries))?;
            trial.run(updates)?;
            if trial.evaluate().train.cost < 0.3 * self.evaluate().train.cost {
                return Ok(start(tries));
            }
        }
        let wider =
            |spec: &LayerSpec| LayerSpec { units: (2 * spec.units).clamp(4, spec.units.max(128)), ..*spec };
        let mut layers: Vec<LayerSpec> = specs[..specs.len() - 1].iter().map(wider).collect();
        layers.extend(layers.is_empty().then_some(LayerSpec { units: 4, activation: Activation::Tanh }));
        layers.extend(specs.last());
        Ok(Recipe { layers: is_stalled.then_some(layers), ..start(0) })
    }
}
