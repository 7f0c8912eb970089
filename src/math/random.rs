//! The seeded generator. `rand_pcg` promises the same output in every release.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::functions::ln;

/// What the numbers are for. Each use has its own sequence, so none disturbs another.
#[derive(Clone, Copy)]
pub enum Stream {
    Parameters,
    Split,
    Points,
    Worksheet,
    Epoch(u32),
}

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u32, stream: Stream) -> Self {
        let stream = match stream {
            Stream::Parameters => u32::MAX,
            Stream::Split => u32::MAX - 1,
            Stream::Points => u32::MAX - 2,
            Stream::Worksheet => u32::MAX - 3,
            Stream::Epoch(epoch) => epoch,
        };
        Self(Pcg32::seed_from_u64(u64::from(stream) << 32 | u64::from(seed)))
    }

    /// From 0 up to, but not including, 1.
    pub fn uniform(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A whole number from 0 to `count` − 1.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// Standard normal, by the polar method.
    pub fn normal(&mut self) -> f64 {
        loop {
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                return x * (-2.0 * ln(square) / square).sqrt();
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
