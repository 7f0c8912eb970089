//! A source's published figures for the first update, beside ours.

use serde::Serialize;

use super::display::{Aspect, Figure, Spelling};
use super::naming::Naming;
use super::{Display, RowTrace};
use crate::graph::parse_typed;
use crate::network::Quantity;
use crate::network::formula::{Role, Term};
use crate::train::Snapshot;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub ours: Term,
    /// As the source prints it.
    pub published: String,
    /// Whether the notation on screen gives this number the other sign from the source's.
    pub is_turned: bool,
    /// The decimal places that the source prints.
    pub digits: usize,
    /// Whether ours is within one unit of the last of those: sources round as they go.
    pub agrees: bool,
}

impl Comparison {
    /// `turn` is −1 if the source gives the number the other sign, and otherwise 1.
    pub(super) fn new(ours: Term, published: String, turn: f64) -> Self {
        let agrees = parse_typed(&published)
            .is_some_and(|theirs| (turn * theirs.value - ours.value).abs() < theirs.place);
        let digits = published.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        Self { ours, published, is_turned: turn < 0.0, digits, agrees }
    }
}

pub fn comparisons(first_update: &Snapshot, display: &Display) -> Vec<Comparison> {
    let row = first_update.rows()[0];
    let next_update = Snapshot::new(first_update.after().unwrap_or(&first_update.before).clone());
    let before = RowTrace::new(first_update, display, row);
    let after = RowTrace::new(&next_update, display, row);
    let compare = |figure: &Figure| {
        let Spelling(quantity) = figure.of.filter(|of| of.0.is_in(before.network))?;
        let published = figure.value.clone()?;
        let ours = match (figure.aspect, quantity) {
            (Some(Aspect::Derivative), Quantity::Parameter(parameter)) => before.gradient(parameter),
            (Some(Aspect::After), _) => Term { role: Role::New, ..after.term(quantity) },
            (Some(Aspect::Value | Aspect::Derivative) | None, _) => before.term(quantity),
        };
        let source =
            Display { notation: figure.notation, symbols: display.symbols.clone(), ..Display::default() };
        let turn = Naming::new(&source, before.network).sign(quantity) * before.naming.sign(quantity);
        Some(Comparison::new(ours, published, turn))
    };
    display.figures.iter().filter_map(compare).collect()
}
