//! A dense network: its shape, its forward and backward pass, its cost and its optimizers.

mod activation;
pub mod backprop;
mod cost;
pub mod formula;
mod init;
mod loss;
mod optimizer;
pub mod quantity;
mod shape;

pub use activation::{Activation, LEAK};
pub use cost::{BatchSum, Objective, blocks};
pub use init::Init;
pub use loss::Loss;
pub use optimizer::{ADAM_EPSILON, FIRST_DECAY, Learned, Optimizer, SECOND_DECAY};
pub use shape::{Layer, LayerParameters, LayerSpec, Network};
