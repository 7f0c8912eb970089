//! A run, and the calls that move it, edit it, save it and open it.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Thrown, from_js, serialize, to_js};
use super::input::Input;
use crate::document::{self, Config, Document, Notes};
use crate::explain::{self, Display, Export, Overview};
use crate::field::Field;
use crate::network::{Quantity, lost_parameters};
use crate::train::{DatasetSummary, Evaluation, Status, Trainer, Update, saved};
use crate::tutor::{self, Verdict};

/// A configuration that has been read and checked.
#[wasm_bindgen]
pub struct Changes(Config);

#[wasm_bindgen]
impl Changes {
    #[wasm_bindgen(constructor)]
    pub fn new(config: Input) -> Thrown<Changes> {
        Ok(Self(Config::read(&config.0)?))
    }

    /// Whether they are more than a change of display.
    #[wasm_bindgen(getter, js_name = isEdit)]
    pub fn is_edit(&self) -> bool {
        self.0.edits_run() || self.0.edits_graph() || self.0.answers.answers.is_some()
    }

    #[wasm_bindgen(getter, js_name = runFingerprint)]
    pub fn run_fingerprint(&self) -> String {
        self.0.run_fingerprint()
    }
}

/// A document that has just been made or loaded.
#[wasm_bindgen]
pub struct Opened(Document);

#[wasm_bindgen]
impl Opened {
    pub fn create(config: &Changes) -> Thrown<Opened> {
        Ok(Self(config.0.open()?))
    }

    pub fn load(text: &str, tables: Vec<String>) -> Thrown<Opened> {
        Ok(Self(document::load(text, &tables)?))
    }

    pub fn notes(&self) -> Thrown<Ts<Notes>> {
        to_js(&self.0.notes)
    }

    #[wasm_bindgen(js_name = intoRun)]
    pub fn into_run(self) -> Run {
        Run(self.0.trainer)
    }
}

#[wasm_bindgen]
pub struct Run(pub(super) Trainer);

/// Moving through it.
#[wasm_bindgen]
impl Run {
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

    #[wasm_bindgen(js_name = workAhead)]
    pub fn work_ahead(&mut self, work: f64) -> f64 {
        self.0.work_ahead(work)
    }
}

/// Editing it.
#[wasm_bindgen]
impl Run {
    /// It shares all that is large with the original.
    pub fn copy(&self) -> Run {
        Run(self.0.clone())
    }

    pub fn reset(&mut self) -> Thrown<()> {
        Ok(self.0.reset()?)
    }

    #[wasm_bindgen(js_name = resetToGiven)]
    pub fn reset_to_given(&mut self) -> Thrown<()> {
        Ok(self.0.reset_to_given()?)
    }

    #[wasm_bindgen(js_name = unmakeUpdate)]
    pub fn unmake_update(&mut self) {
        self.0.unmake_update();
    }

    /// Returns the notes as the changes leave them.
    pub fn configure(&mut self, changes: &Changes, notes: Ts<Notes>) -> Thrown<Ts<Notes>> {
        let mut notes = from_js(&notes)?;
        changes.0.apply(&mut self.0, &mut notes)?;
        to_js(&notes)
    }

    #[wasm_bindgen(js_name = setParameters)]
    pub fn set_parameters(&mut self, parameters: Input) -> Thrown<()> {
        Ok(self.0.set_parameters(&parameters.0)?)
    }

    #[wasm_bindgen(js_name = setNumber)]
    pub fn set_number(
        &mut self,
        display: Ts<Display>,
        quantity: Ts<Quantity>,
        row: usize,
        value: f64,
    ) -> Thrown<()> {
        let edit =
            explain::edit_of_number(self.0.now(), &from_js(&display)?, from_js(&quantity)?, row, value)?;
        Ok(self.0.edit(&edit)?)
    }
}

/// Reading it.
#[wasm_bindgen]
impl Run {
    pub fn status(&self) -> Thrown<Ts<Status>> {
        to_js(&self.0.status())
    }

    pub fn overview(&self, display: Ts<Display>) -> Thrown<Ts<Overview>> {
        to_js(&explain::overview(&self.0, &from_js(&display)?))
    }

    pub fn config(&self, notes: Ts<Notes>) -> Thrown<Ts<Config>> {
        to_js(&Config::of(&self.0, &from_js(&notes)?))
    }

    #[wasm_bindgen(js_name = leastConfig)]
    pub fn least_config(&self, notes: Ts<Notes>) -> Thrown<Ts<Config>> {
        to_js(&document::least_config(&self.0, &from_js(&notes)?))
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

    /// The row with this number, or the next one if it was removed.
    #[wasm_bindgen(js_name = rowNumbered)]
    pub fn row_numbered(&self, number: Input) -> Thrown<usize> {
        let source = &self.0.now().setup.data.source;
        let last = source.number(source.inputs.rows() - 1);
        let number = Field::root("row", &number.0).whole(1.0, last as f64)?;
        Ok(source.numbered(number as usize))
    }

    #[wasm_bindgen(js_name = checkAnswer)]
    pub fn check_answer(&self, answer: Input) -> Thrown<Ts<Verdict>> {
        to_js(&tutor::check_answer(&self.0.coming_update(), &answer.0)?)
    }

    pub fn export(&self) -> Thrown<Ts<Export>> {
        to_js(&explain::export(self.0.now(), self.0.history()))
    }

    /// How many of its parameters have no place in `other`'s network.
    #[wasm_bindgen(js_name = parametersBeyond)]
    pub fn parameters_beyond(&self, other: &Run) -> usize {
        lost_parameters(self.0.now().network(), other.0.now().network())
    }

    #[wasm_bindgen(js_name = bytesBeyond)]
    pub fn bytes_beyond(&self, other: &Run) -> usize {
        self.0.bytes_beyond(&other.0)
    }
}

/// Saving it.
#[wasm_bindgen]
impl Run {
    pub fn save(&self, notes: Ts<Notes>) -> Thrown<String> {
        Ok(document::save(&self.0, &from_js(&notes)?)?)
    }

    #[wasm_bindgen(js_name = saveWithoutTables)]
    pub fn save_without_tables(&self, notes: Ts<Notes>) -> Thrown<String> {
        Ok(document::save_run_apart(&self.0, &from_js(&notes)?)?)
    }

    #[wasm_bindgen(js_name = tableIds)]
    pub fn table_ids(&self) -> Vec<String> {
        saved::table_ids(&self.0)
    }

    #[wasm_bindgen(js_name = saveTable)]
    pub fn save_table(&self, id: &str) -> Thrown<String> {
        Ok(document::save_table(&self.0, id)?)
    }
}
