//! A dense network: its shape, one update of it, and the definitions that an update is made of.

#[macro_use]
mod catalogue;

pub mod activation;
pub mod backprop;
mod buffers;
mod cost;
pub mod formula;
mod init;
pub mod loss;
pub mod optimizer;
mod quantity;
mod reshape;
mod shape;

pub use activation::Activation;
pub use buffers::{Batch, BatchSum, Pass, Values, blocks};
pub use cost::{Objective, Reduction};
pub use init::Init;
pub use loss::Loss;
pub use optimizer::{Learned, Optimizer};
pub use quantity::{Parameter, Quantity};
pub use reshape::{carry_over, lost_parameters, with_biases_fitted};
pub use shape::{Bias, Layer, LayerParameters, LayerSpec, Network};
