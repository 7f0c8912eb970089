//! The search for why a run is not learning, which the page advances between frames.

use wasm_bindgen::prelude::*;

use super::convert::{Thrown, serialize};
use super::run::Run;
use crate::tutor;

#[wasm_bindgen]
pub struct Examination(tutor::Examination);

#[wasm_bindgen]
impl Examination {
    /// `goal` is the step at which the page would stop the run.
    #[wasm_bindgen(constructor)]
    pub fn new(run: &Run, goal: Option<u32>) -> Examination {
        Self(tutor::Examination::new(&run.0, goal))
    }

    #[wasm_bindgen(js_name = isAbout)]
    pub fn is_about(&self, run: &Run) -> bool {
        self.0.is_about(&run.0)
    }

    pub fn follow(&mut self, run: &Run, goal: Option<u32>) {
        self.0.follow(&run.0, goal);
    }

    /// Returns whether it has finished.
    pub fn advance(&mut self, work: f64) -> bool {
        self.0.advance(work)
    }

    #[wasm_bindgen(unchecked_return_type = "Diagnosis | null")]
    pub fn diagnosis(&self) -> Thrown<JsValue> {
        serialize(&self.0.diagnosis())
    }
}
