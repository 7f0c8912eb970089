//! The pictures of a screen's snapshot. Each is null where it does not apply.

use std::cell::RefCell;

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Thrown, from_js, serialize, to_js};
use super::run::Run;
use super::shown::Shown;
use crate::explain::pictures::{self, Rivals, Tangent};
use crate::explain::{PlaneWindow, gradient_sizes};
use crate::train::Snapshot;
use crate::tutor::{self, Nudging};

thread_local! {
    static RIVALS: RefCell<Rivals> = RefCell::default();
}

fn window_of(held: Option<Ts<PlaneWindow>>) -> Thrown<Option<PlaneWindow>> {
    held.as_ref().map(from_js).transpose()
}

#[wasm_bindgen]
impl Shown {
    pub fn tangent(&self, held: Option<Ts<PlaneWindow>>) -> Thrown<Ts<Tangent>> {
        to_js(&pictures::tangent(&self.trace(), &self.display, window_of(held)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Landscape | null")]
    pub fn landscape(&self, run: &Run, held: Option<Ts<PlaneWindow>>) -> Thrown<JsValue> {
        serialize(&pictures::landscape(&run.0, &self.trace(), &self.display, window_of(held)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Ground | null")]
    pub fn ground(&self, window: Ts<PlaneWindow>, is_hurried: bool) -> Thrown<JsValue> {
        serialize(&pictures::ground(&self.trace(), from_js(&window)?, is_hurried))
    }

    #[wasm_bindgen(unchecked_return_type = "Neuron | null")]
    pub fn neuron(&self, held: Option<Ts<PlaneWindow>>) -> Thrown<JsValue> {
        serialize(&pictures::neuron(&self.trace(), window_of(held)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Fit | null")]
    pub fn fit(&self, held: Option<Ts<PlaneWindow>>) -> Thrown<JsValue> {
        serialize(&pictures::fit(&self.trace(), window_of(held)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Contributions | null")]
    pub fn contributions(&self) -> Thrown<JsValue> {
        serialize(&pictures::contributions(&self.trace()))
    }

    #[wasm_bindgen(unchecked_return_type = "Plane | null")]
    pub fn plane(&self, size: usize) -> Thrown<JsValue> {
        serialize(&pictures::plane(&self.snapshot, size))
    }

    #[wasm_bindgen(js_name = hiddenSpace, unchecked_return_type = "HiddenSpace | null")]
    pub fn hidden_space(&self) -> Thrown<JsValue> {
        serialize(&pictures::hidden_space(&self.trace()))
    }

    /// Throws if the rival's layers do not suit the data.
    #[wasm_bindgen(unchecked_return_type = "Plane | null")]
    pub fn rival(&self, size: usize) -> Thrown<JsValue> {
        let Some(layers) = &self.display.rival else { return Ok(JsValue::NULL) };
        RIVALS.with_borrow_mut(|rivals| {
            let state = rivals.beside(&self.snapshot.before, layers)?;
            serialize(&state.and_then(|state| pictures::plane(&Snapshot::new(state.clone()), size)))
        })
    }

    pub fn nudging(&self) -> Thrown<Ts<Nudging>> {
        to_js(&tutor::nudging(&self.trace()))
    }
}

#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(unchecked_return_type = "[number, number][]")]
    pub fn path(&self) -> Thrown<JsValue> {
        serialize(&pictures::path(&self.0, self.0.now()))
    }

    #[wasm_bindgen(js_name = startingGradients, unchecked_return_type = "number[]")]
    pub fn starting_gradients(&self) -> Thrown<JsValue> {
        serialize(&gradient_sizes(self.0.start()))
    }
}
