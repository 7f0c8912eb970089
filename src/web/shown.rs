//! The one snapshot that a screen is drawn from, and all that can be asked of it.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{Array, Float64Array};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Thrown, from_js, serialize, to_js};
use super::run::Run;
use crate::document::Focus;
use crate::explain::{
    self, Case, CaseForm, CaseReport, Checkup, Curve, Display, Results, RowTrace, Subject, TimeAxis,
    UpdateReport,
};
use crate::network::Layer;
use crate::train::Snapshot;
use crate::tutor::{self, GradientCheck, PracticeAnswer, Slice};

#[wasm_bindgen]
pub struct Shown {
    pub(super) snapshot: Rc<Snapshot>,
    prepared: Rc<Prepared>,
    subject: Subject,
    pub(super) display: Display,
    asked_row: Option<usize>,
}

/// What has been worked out of an update, beside what its snapshot holds.
#[derive(Default)]
struct Prepared {
    checkup: OnceCell<RefCell<Checkup>>,
    share: Cell<f64>,
}

impl Shown {
    pub(super) fn trace(&self) -> RowTrace<'_> {
        let row = explain::shown_row(&self.snapshot, self.subject, &self.display, self.asked_row);
        RowTrace::new(&self.snapshot, &self.display, row)
    }

    fn checkup(&self) -> &RefCell<Checkup> {
        self.prepared.checkup.get_or_init(|| RefCell::new(Checkup::new(&self.snapshot.before)))
    }
}

#[wasm_bindgen]
impl Shown {
    #[wasm_bindgen(constructor)]
    pub fn new(run: &Run, display: Ts<Display>, focus: Ts<Focus>) -> Thrown<Shown> {
        let display = from_js(&display)?;
        let subject = Subject::of(&run.0, &display);
        Ok(Self {
            snapshot: Rc::new(explain::shown_update(&run.0, subject)),
            prepared: Rc::default(),
            subject,
            display,
            asked_row: from_js(&focus)?.row,
        })
    }

    /// Takes over what an earlier screen has worked out, if that was of the same update.
    pub fn inherit(&mut self, earlier: &Shown) {
        if self.snapshot.before.is_same_as(&earlier.snapshot.before) {
            self.snapshot = earlier.snapshot.clone();
            self.prepared = earlier.prepared.clone();
        }
    }

    /// Does about `work` of the passes over the data that a screen may need.
    #[wasm_bindgen(js_name = workAhead)]
    pub fn work_ahead(&self, work: f64) {
        let state = &self.snapshot.before;
        let rows = (work / state.parameters().len() as f64) as usize;
        let share = self.snapshot.work_ahead(rows);
        let checked = if share < 1.0 { 0.0 } else { self.checkup().borrow_mut().advance(state, rows) };
        self.prepared.share.set((share + checked) / 2.0);
    }

    /// The share of those passes that `workAhead` has made.
    #[wasm_bindgen(js_name = sharePrepared)]
    pub fn share_prepared(&self) -> f64 {
        self.prepared.share.get()
    }

    pub fn report(&self) -> Thrown<Ts<UpdateReport>> {
        to_js(&explain::report(&self.trace()))
    }

    #[wasm_bindgen(js_name = workedReport)]
    pub fn worked_report(&self) -> Thrown<Ts<UpdateReport>> {
        to_js(&explain::worked_report(&self.trace()))
    }

    /// For each layer, the weights of each sum. Typed arrays cross many times faster than lists of numbers.
    #[wasm_bindgen(unchecked_return_type = "Float64Array[][]")]
    pub fn weights(&self) -> Array {
        let of_layer = |layer: &Layer| {
            let weights = layer.weights(self.snapshot.before.parameters());
            (0..weights.rows()).map(|sum| Float64Array::from(weights.row(sum))).collect::<Array>()
        };
        self.snapshot.network().layers.iter().map(of_layer).collect()
    }

    pub fn results(&self) -> Thrown<Ts<Results>> {
        to_js(&explain::results(&self.snapshot, &self.display))
    }

    #[wasm_bindgen(unchecked_return_type = "LayerHealth[]")]
    pub fn health(&self) -> Thrown<JsValue> {
        serialize(&self.checkup().borrow_mut().health(&self.snapshot.before))
    }

    #[wasm_bindgen(js_name = caseForm)]
    pub fn case_form(&self) -> Thrown<Ts<CaseForm>> {
        to_js(&explain::case_form(&self.snapshot.setup().data))
    }

    #[wasm_bindgen(js_name = caseReport)]
    pub fn case_report(&self, case: Ts<Case>) -> Thrown<Ts<CaseReport>> {
        to_js(&explain::case_report(&self.snapshot, &self.display, &from_js(&case)?)?)
    }

    #[wasm_bindgen(js_name = formNumbers)]
    pub fn form_numbers(&self, run: &Run) -> Thrown<Ts<explain::FormNumbers>> {
        to_js(&explain::form_numbers(&self.trace(), run.0.start()))
    }

    #[wasm_bindgen(js_name = imageSize, unchecked_return_type = "ImageSize | null")]
    pub fn image_size(&self) -> Thrown<JsValue> {
        serialize(&explain::image_size(&self.snapshot.setup().data, &self.display))
    }

    #[wasm_bindgen(js_name = readImage, unchecked_return_type = "ImageReading | null")]
    pub fn read_image(&self, request: Ts<explain::ImageRequest>) -> Thrown<JsValue> {
        serialize(&explain::read_image(&self.snapshot, &self.display, &from_js(&request)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Misreadings | null")]
    pub fn misreadings(&self) -> Thrown<JsValue> {
        serialize(&explain::misreadings(&self.snapshot, &self.display))
    }

    pub fn surface(&self, size: usize) -> Vec<f32> {
        explain::surface(&self.snapshot.before, size)
    }

    #[wasm_bindgen(js_name = unitMaps)]
    pub fn unit_maps(&self, size: usize) -> Vec<f32> {
        explain::unit_maps(&self.snapshot.before, size)
    }

    pub fn curve(&self, run: &Run, axis: Ts<TimeAxis>, is_hurried: bool) -> Thrown<Ts<Curve>> {
        to_js(&explain::curve(&run.0, &self.snapshot, self.subject, from_js(&axis)?, is_hurried))
    }

    #[wasm_bindgen(unchecked_return_type = "Trend[]")]
    pub fn trends(&self, run: &Run) -> Thrown<JsValue> {
        serialize(&explain::trends(&run.0, &self.trace()))
    }

    #[wasm_bindgen(unchecked_return_type = "Comparison[]")]
    pub fn comparisons(&self, run: &Run) -> Thrown<JsValue> {
        serialize(&explain::comparisons(&Snapshot::new(run.0.start().clone()), &self.display))
    }

    #[wasm_bindgen(unchecked_return_type = "ExerciseLine[]")]
    pub fn exercise(
        &self,
        #[wasm_bindgen(unchecked_param_type = "PracticeAnswer[]")] answers: JsValue,
    ) -> Thrown<JsValue> {
        let answers: Vec<PracticeAnswer> = serde_wasm_bindgen::from_value(answers)?;
        serialize(&tutor::exercise(&self.trace(), &answers))
    }

    pub fn slice(&self, moved_to: Option<f64>) -> Thrown<Ts<Slice>> {
        to_js(&tutor::slice(&self.trace(), moved_to))
    }

    #[wasm_bindgen(js_name = gradientCheck)]
    pub fn gradient_check(&self) -> Thrown<Ts<GradientCheck>> {
        to_js(&tutor::gradient_check(&self.trace()))
    }
}
