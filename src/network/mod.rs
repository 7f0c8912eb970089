//! A dense network: its shape, its forward and backward pass, its cost and its optimizers.

mod activation;
pub mod backprop;
mod cost;
mod init;
mod loss;
mod optimizer;
mod shape;

pub use activation::{Activation, LEAK};
pub use cost::{BatchSum, Objective, blocks};
pub use init::Init;
pub use loss::Loss;
pub use optimizer::{ADAM_EPSILON, FIRST_DECAY, Learned, Optimizer, SECOND_DECAY};
pub use shape::{Layer, LayerParameters, LayerSpec, Network};
