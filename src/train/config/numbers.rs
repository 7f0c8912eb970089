//! A list of numbers as a saved state writes it, in at most 11 characters for each once it is long.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A list up to this long is always written out, so that a person can read it.
const READABLE: usize = 64;

/// A JSON list with null for a missing value, or little-endian f64s in base64.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers(pub Vec<f64>);

fn is_short(number: &f64) -> bool {
    number.is_nan() || (number.abs() < 1e4 && (number * 1e4).round() / 1e4 == *number)
}

impl Serialize for Numbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.len() <= READABLE || self.0.iter().all(is_short) {
            return serializer.collect_seq(self.0.iter().map(|&number| (!number.is_nan()).then_some(number)));
        }
        let bytes: Vec<u8> = self.0.iter().flat_map(|number| number.to_le_bytes()).collect();
        serializer.serialize_str(&STANDARD.encode(bytes))
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumbersVisitor)
    }
}

struct NumbersVisitor;

impl<'de> Visitor<'de> for NumbersVisitor {
    type Value = Numbers;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of numbers, or base64")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Numbers, A::Error> {
        let mut numbers = Vec::new();
        while let Some(number) = items.next_element::<Option<f64>>()? {
            numbers.push(number.unwrap_or(f64::NAN));
        }
        Ok(Numbers(numbers))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Numbers, E> {
        let bytes = STANDARD.decode(text).map_err(E::custom)?;
        Ok(Numbers(bytes.as_chunks().0.iter().map(|&chunk| f64::from_le_bytes(chunk)).collect()))
    }
}

impl Numbers {
    /// The numbers, if there are this many and all are finite.
    pub fn finite(self, count: usize) -> Option<Vec<f64>> {
        (self.0.len() == count && self.0.iter().all(|number| number.is_finite())).then_some(self.0)
    }
}
