//! Matrices, SIMD kernels and the seeded generator. The speed of the engine lives here.

mod fingerprint;
pub mod functions;
pub mod lanes;
mod matrix;
pub mod product;
mod quad;
mod random;

pub use fingerprint::fingerprint;
pub use matrix::{Matrix, View};
pub use quad::Quad;
pub use random::{Random, Stream};
