//! Checking a student's own code.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::convert::{Thrown, from_js, to_js};
use super::input::Input;
use super::run::Run;
use crate::explain::display::ArrayLayout;
use crate::field::Field;
use crate::train::config::RunRequest;
use crate::tutor::code::{self, CodeReport, Starter};

#[wasm_bindgen(js_name = codeExercise)]
pub fn code_exercise(request: Input) -> Thrown<Ts<RunRequest>> {
    to_js(&code::code_exercise(&request.0)?)
}

/// Both are about the coming update.
#[wasm_bindgen]
impl Run {
    #[wasm_bindgen(js_name = checkGradients)]
    pub fn check_gradients(&self, text: Input) -> Thrown<Ts<CodeReport>> {
        let field = Field::root("gradients", &text.0);
        let text = text.0.as_str().ok_or_else(|| field.refuse_form(&["\"dW1 = [[…]] db1 = […] …\""]))?;
        to_js(&self.0.check_gradients(text)?)
    }

    pub fn starter(&self, layout: Ts<ArrayLayout>) -> Thrown<Ts<Starter>> {
        to_js(&code::starter(&self.0.coming_update(), from_js(&layout)?)?)
    }
}
