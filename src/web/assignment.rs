//! Homework. A sheet is small, so the page holds its numbers as plain data and hands them back with each call.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Thrown, from_js, serialize, to_js};
use super::shown::Shown;
use crate::tutor::{AssignedLab, AssignedTask, Sheet, SheetNumbers};

#[wasm_bindgen]
impl Shown {
    #[wasm_bindgen(js_name = assignedLab)]
    pub fn assigned_lab(&self) -> Thrown<Ts<AssignedLab>> {
        to_js(&AssignedLab::of(&self.snapshot, &self.display))
    }
}

#[wasm_bindgen(js_name = taskId)]
pub fn task_id(task: Ts<AssignedTask>) -> Thrown<String> {
    Ok(from_js(&task)?.id())
}

#[wasm_bindgen(js_name = sheetNumbers)]
pub fn sheet_numbers(task: Ts<AssignedTask>, student: &str) -> Thrown<Ts<SheetNumbers>> {
    to_js(&from_js(&task)?.numbers(student)?)
}

#[wasm_bindgen(js_name = writeSheet)]
pub fn write_sheet(task: Ts<AssignedTask>, numbers: Ts<SheetNumbers>) -> Thrown<Ts<Sheet>> {
    to_js(&from_js(&task)?.sheet(&from_js(&numbers)?)?)
}

#[wasm_bindgen(js_name = markSheet, unchecked_return_type = "(Verdict | null)[]")]
pub fn mark_sheet(task: Ts<AssignedTask>, numbers: Ts<SheetNumbers>, texts: Vec<String>) -> Thrown<JsValue> {
    serialize(&from_js(&task)?.mark(&from_js(&numbers)?, &texts)?)
}
