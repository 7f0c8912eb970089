//! A source's published figures for the first update, beside ours.

use serde::Serialize;

use super::update::Trace;
use super::working::Working;
use crate::Trainer;
use crate::data::parse_typed;
use crate::network::formula::{Role, Term};
use crate::train::config::{Aspect, Figure, Spot};
use crate::train::{Moment, State};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Comparison {
    pub ours: Term,
    pub published: String,
    /// The decimal places that the source prints.
    pub digits: usize,
    /// Whether ours is within one unit of the last of those: sources round as they go.
    pub agrees: bool,
}

impl Trainer {
    pub fn comparisons(&self) -> Vec<Comparison> {
        let (start, look) = (self.start(), self.look());
        let trace = Trace::new(start);
        let learned = trace.after.clone().unwrap_or_else(|| start.state.learned.clone());
        let updated = Moment { setup: start.setup.clone(), state: State { learned, ..start.state.clone() } };
        let [before, after] = [start, &updated].map(|moment| Working::new(moment, look, trace.batch.ids[0]));
        let compare = |Figure { of, aspect, value }: &Figure| {
            let (spot, published) = (of.filter(|spot| spot.is_in(before.network))?, value.clone()?);
            let ours = match (aspect, spot) {
                (Some(Aspect::Derivative), Spot::Parameter(parameter)) => trace.gradient(&before, parameter),
                (Some(Aspect::After), _) => Term { role: Role::New, ..after.term(spot) },
                _ => before.term(spot),
            };
            let digits = published.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            let agrees = parse_typed(&published)
                .is_some_and(|theirs| (theirs.value - ours.value).abs() < theirs.place);
            Some(Comparison { ours, published, digits, agrees })
        };
        look.figures.iter().flatten().filter_map(compare).collect()
    }
}
