//! A second network that trains beside a lab's own: other layers, with the same data, settings and batches.

use crate::Result;
use crate::network::LayerSpec;
use crate::train::config::{RunRequest, Settings};
use crate::train::{RunState, Trainer};

/// A rival may have to be trained from its start for one drawing, so it does no more multiplications than this.
const MOST_WORK: f64 = 5e7;
const REMEMBERED: usize = 4;

/// A rival is a function of its settings and the step, and no part of a document. These only save training it again.
#[derive(Default)]
pub struct Rivals(Vec<(Settings, Trainer)>);

impl Rivals {
    /// After as many updates as `own` has made, all with its present settings. None if that would take too long.
    pub fn beside(&mut self, own: &RunState, layers: &[LayerSpec]) -> Result<Option<&RunState>> {
        let settings = Settings { layers: layers.into(), given_start: None, ..own.setup.settings.clone() };
        let trainer = match self.0.iter().position(|(known, _)| *known == settings) {
            Some(place) => self.0.remove(place).1,
            None => {
                let layers = Some(layers.into());
                Trainer::from_request(&RunRequest {
                    lesson: None,
                    layers,
                    parameters: None,
                    ..own.setup.request()
                })?
            }
        };
        self.0.truncate(REMEMBERED - 1);
        self.0.insert(0, (settings, trainer));
        let trainer = &mut self.0[0].1;
        let setup = &trainer.now().setup;
        if f64::from(own.step()) * setup.work_per_update() > MOST_WORK || setup.is_heavy() {
            return Ok(None);
        }
        trainer.seek(own.step())?;
        Ok(Some(trainer.now()))
    }
}
