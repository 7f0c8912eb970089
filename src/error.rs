//! What can be wrong with a request. An error is a code and its values; `www/wording/` has the words.

use serde::Serialize;

use crate::limits::Limit;

/// Boxing the error keeps every `Result`, and so the wasm module, small.
pub type Result<T> = std::result::Result<T, Box<Error>>;

/// `key` is a path into the caller's input, such as `layers[0].units`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(rename = "Problem"))]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Error {
    UnknownKey {
        key: String,
        known: Vec<String>,
    },
    MissingKey {
        key: String,
    },
    BadValue {
        key: String,
        #[cfg_attr(target_arch = "wasm32", tsify(type = "string | number"))]
        got: serde_json::Value,
        takes: Takes,
    },
    WrongLength {
        key: String,
        wanted: usize,
        got: usize,
    },
    TooLarge {
        key: String,
        limit: Limit,
        most: f64,
    },
    TooDeep,
    /// An address such as `weight 0 1 0` that this network does not have.
    NoSuchNumber {
        key: String,
        got: String,
    },
    HiddenSoftmax {
        key: String,
    },
    LoneSoftmax {
        key: String,
    },
    /// The output layer does not match the targets.
    WrongOutputs {
        key: String,
        wanted: usize,
        got: usize,
    },
    /// Cross-entropy needs a sigmoid or softmax output.
    UnsuitedLoss,
    /// Cross-entropy needs targets from 0 to 1.
    UnsuitedTargets,
    /// The cost is not finite before any update is made.
    Overflow,
    /// The timeline of an opened state does not reach back that far.
    BeforeStart {
        first: u32,
    },
    /// Built-in data cannot be edited number by number.
    FixedData,
    /// No input column, or no training row, is left.
    NothingToLearn,
    /// `features` are for generated data.
    UnsuitedFeatures,
    /// The network is too large for homework, or no numbers were found with which an update lowers its error.
    NoWorksheet,
    /// `data.columns` is not as a saved state or a snippet wrote it.
    DamagedColumns,
    DamagedState,
    NewerState {
        version: u32,
    },
    /// `found` is the text at that place of a formula, which is empty at the end of a line.
    Syntax {
        line: usize,
        column: usize,
        found: String,
        problem: Syntax,
    },
    /// A name in a formula is never assigned, and is given no value.
    NoValue {
        name: String,
    },
    /// `operation` is written with its arguments, as in `ln(-1)`. `name` is what it is assigned to.
    Arithmetic {
        #[cfg_attr(target_arch = "wasm32", tsify(type = "string | null"))]
        name: Option<String>,
        operation: String,
        failure: Failure,
    },
    /// Pasted text has no array under a label such as `dW1`.
    NoGradients,
    UnreadableArray {
        label: String,
        problem: Unreadable,
    },
    /// A `TableError`, which has codes of its own.
    #[serde(untagged)]
    Table(#[cfg_attr(target_arch = "wasm32", tsify(type = "TableError"))] serde_json::Value),
}

/// What is wrong at a place in a formula.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Syntax {
    Empty,
    UnknownSign,
    BadNumber,
    MissingValue,
    MissingOperator,
    Unclosed,
    Unopened,
    Comma,
    Equals,
    UnknownFunction {
        known: Vec<String>,
    },
    /// What looks like a call is probably a product, as in `x(y + 1)`.
    ProductWithoutSign,
    CallWithoutBrackets,
    Arguments {
        wanted: usize,
    },
}

/// How an operation in a formula fails.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Failure {
    NoValue,
    Overflow,
    NoSlope,
    /// A power of a base that is not positive has none by its exponent.
    NoSlopeByExponent,
    SlopeOverflow,
}

/// Why a pasted array cannot be checked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Unreadable {
    /// It has `...` in place of some entries.
    Abridged,
    CutOff,
    Ragged,
    /// Its label is there twice, with other numbers.
    Twice,
    LayerZero,
    NoSuchArray,
    /// They are the weights and biases themselves.
    Parameters,
}

/// What a key takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Takes {
    Finite,
    AtLeast {
        least: f64,
    },
    Between {
        least: f64,
        most: f64,
    },
    Whole {
        least: f64,
        most: f64,
    },
    OneOf {
        names: Vec<String>,
    },
    /// One of these forms, written as in a configuration.
    Forms {
        forms: Vec<&'static str>,
    },
    Text {
        longest: usize,
    },
    List,
    Object,
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}

impl std::error::Error for Error {}

pub fn check_length(key: &str, got: usize, wanted: usize) -> Result<()> {
    if got == wanted { Ok(()) } else { Err(Error::WrongLength { key: key.into(), wanted, got }.into()) }
}

impl Limit {
    /// `key` names what asked for so much.
    pub fn check(self, key: &str, got: f64) -> Result<()> {
        if got > self.most() {
            return Err(Error::TooLarge { key: key.into(), limit: self, most: self.most() }.into());
        }
        Ok(())
    }
}
