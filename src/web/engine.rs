//! The trainer's methods, one for one.

use js_sys::{JSON, JsString};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Input, Thrown, serialize, to_js};
use crate::Trainer;
use crate::explain::{Curve, Export, Overview, Sheet, Survey};
use crate::limits::Limit;
use crate::train::config::{Config, Field};
use crate::train::{DatasetSummary, Evaluation, Status, Update};
use crate::tutor::{GradientCheck, Slice, Verdict};

#[wasm_bindgen]
pub struct Engine(Trainer);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(config: Input) -> Thrown<Engine> {
        Ok(Self(Trainer::new(&config.0)?))
    }

    pub fn load(text: Input) -> Thrown<Engine> {
        Ok(Self(Trainer::load(text.0.as_str().unwrap_or_default())?))
    }

    pub fn save(&self) -> Thrown<JsString> {
        let text = JSON::stringify(&serialize(&self.0.saved())?)?;
        Limit::SavedBytes.check("save", text.length().into())?;
        Ok(text)
    }

    pub fn step(&mut self) -> Thrown<Ts<Update>> {
        to_js(&self.0.step()?)
    }

    pub fn run(&mut self, updates: Input) -> Thrown<()> {
        Ok(self.0.run(Field::root("run", &updates.0).updates()?)?)
    }

    pub fn seek(&mut self, step: Input) -> Thrown<()> {
        Ok(self.0.seek(Field::root("seek", &step.0).updates()?)?)
    }

    #[wasm_bindgen(js_name = quickStep)]
    pub fn quick_step(&self, step: u32) -> u32 {
        self.0.quick_step(step)
    }

    pub fn reset(&mut self) -> Thrown<()> {
        Ok(self.0.reset()?)
    }

    pub fn restart(&mut self, changes: Input) -> Thrown<()> {
        Ok(self.0.restart(&changes.0)?)
    }

    #[wasm_bindgen(js_name = adoptLook)]
    pub fn adopt_look(&mut self, other: &Engine) {
        self.0.adopt_look(&other.0);
    }

    #[wasm_bindgen(js_name = startingConfig)]
    pub fn starting_config(&self) -> Thrown<Ts<Config>> {
        to_js(&self.0.starting_config())
    }

    pub fn configure(&mut self, changes: Input) -> Thrown<()> {
        Ok(self.0.configure(&changes.0)?)
    }

    #[wasm_bindgen(js_name = setParameters)]
    pub fn set_parameters(&mut self, parameters: Input) -> Thrown<()> {
        Ok(self.0.set_parameters(&parameters.0)?)
    }

    #[wasm_bindgen(js_name = setNumber)]
    pub fn set_number(&mut self, spot: &str, row: usize, value: Input) -> Thrown<()> {
        Ok(self.0.set_number(&spot.into(), row, &value.0)?)
    }

    pub fn status(&self) -> Thrown<Ts<Status>> {
        to_js(&self.0.status())
    }

    pub fn config(&self) -> Thrown<Ts<Config>> {
        to_js(&self.0.config())
    }

    #[wasm_bindgen(unchecked_return_type = "LayerParameters[]")]
    pub fn parameters(&self) -> Thrown<JsValue> {
        serialize(&self.0.parameters())
    }

    #[wasm_bindgen(unchecked_return_type = "number[][]")]
    pub fn predict(&self, rows: Input) -> Thrown<JsValue> {
        serialize(&self.0.predict(&rows.0)?)
    }

    pub fn evaluate(&self) -> Thrown<Ts<Evaluation>> {
        to_js(&self.0.evaluate())
    }

    pub fn dataset(&self) -> Thrown<Ts<DatasetSummary>> {
        to_js(&self.0.dataset())
    }

    pub fn overview(&self) -> Thrown<Ts<Overview>> {
        to_js(&self.0.overview())
    }

    pub fn sheet(&self) -> Thrown<Ts<Sheet>> {
        to_js(&self.0.sheet())
    }

    #[wasm_bindgen(js_name = workedSheet)]
    pub fn worked_sheet(&self) -> Thrown<Ts<Sheet>> {
        to_js(&self.0.worked_sheet())
    }

    pub fn survey(&self) -> Thrown<Ts<Survey>> {
        to_js(&self.0.survey())
    }

    pub fn curve(&self, by_epoch: bool, is_hurried: bool) -> Thrown<Ts<Curve>> {
        to_js(&self.0.curve(by_epoch, is_hurried))
    }

    #[wasm_bindgen(js_name = workAhead)]
    pub fn work_ahead(&mut self, work: f64) -> f64 {
        self.0.work_ahead(work)
    }

    #[wasm_bindgen(js_name = rowNumbered)]
    pub fn row_numbered(&self, number: usize) -> usize {
        self.0.now().setup.data.source.numbered(number)
    }

    pub fn surface(&self, size: usize) -> Vec<f32> {
        self.0.now().surface(size)
    }

    #[wasm_bindgen(js_name = unitMaps)]
    pub fn unit_maps(&self, size: usize) -> Vec<f32> {
        self.0.now().unit_maps(size)
    }

    pub fn export(&self) -> Thrown<Ts<Export>> {
        to_js(&self.0.export())
    }

    #[wasm_bindgen(js_name = checkAnswer)]
    pub fn check_answer(&self, answer: Input) -> Thrown<Ts<Verdict>> {
        to_js(&self.0.check_answer(&answer.0)?)
    }

    #[wasm_bindgen(unchecked_return_type = "ExerciseLine[]")]
    pub fn exercise(&self, answers: Input) -> Thrown<JsValue> {
        serialize(&self.0.exercise(&answers.0))
    }

    pub fn slice(&self, moved_to: Option<f64>) -> Thrown<Ts<Slice>> {
        to_js(&self.0.slice(moved_to))
    }

    #[wasm_bindgen(js_name = gradientCheck)]
    pub fn gradient_check(&self) -> Thrown<Ts<GradientCheck>> {
        to_js(&self.0.gradient_check())
    }

    #[wasm_bindgen(unchecked_return_type = "Diagnosis | null")]
    pub fn diagnose(&self) -> Thrown<JsValue> {
        serialize(&self.0.diagnose())
    }

    #[wasm_bindgen(js_name = applyRemedy)]
    pub fn apply_remedy(&mut self) -> Thrown<()> {
        Ok(self.0.apply_remedy()?)
    }

    #[wasm_bindgen(unchecked_return_type = "Trend[]")]
    pub fn trends(&self) -> Thrown<JsValue> {
        serialize(&self.0.trends())
    }

    #[wasm_bindgen(unchecked_return_type = "LayerHealth[]")]
    pub fn health(&self) -> Thrown<JsValue> {
        serialize(&self.0.now().health())
    }

    #[wasm_bindgen(unchecked_return_type = "Comparison[]")]
    pub fn comparisons(&self) -> Thrown<JsValue> {
        serialize(&self.0.comparisons())
    }
}
