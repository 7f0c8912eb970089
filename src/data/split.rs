//! Which rows are held out for testing. Every class gives the same share.

use serde::{Deserialize, Serialize};

use super::Source;
use crate::math::{Random, Stream};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Split {
    Random,
    /// The last rows of each class.
    Last,
}

impl Split {
    pub fn held_out(self, source: &Source, share: f64, seed: u32) -> Vec<bool> {
        let rows = source.inputs.rows();
        let mut groups = vec![Vec::new(); source.class_count().max(1)];
        for row in 0..rows {
            groups[source.classes.as_ref().map_or(0, |classes| classes.labels[row])].push(row);
        }
        let mut random = Random::new(seed, Stream::Split);
        let mut held_out = vec![false; rows];
        for group in &mut groups {
            if self == Self::Random {
                random.shuffle(group);
            }
            // Every class keeps a row to train on.
            let count = ((group.len() as f64 * share).round() as usize).min(group.len().saturating_sub(1));
            group.iter().rev().take(count).for_each(|&row| held_out[row] = true);
        }
        held_out
    }
}
