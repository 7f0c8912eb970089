//! A stepwise neural-network trainer that shows the arithmetic of backpropagation.
//!
//! ```
//! use backprop_lab::{Trainer, json};
//!
//! let mut trainer = Trainer::new(&json!({ "lesson": "textbook" }))?;
//! let update = trainer.step()?;
//! let w11 = update.gradients[0].weights.row(0)[0];
//! assert!((w11 - -0.1428).abs() < 5e-5);
//!
//! let mut iris = Trainer::new(&json!({ "lesson": "iris", "seed": 7 }))?;
//! iris.run(10_000)?;
//! assert!(iris.evaluate().test.and_then(|test| test.correct) >= Some(58));
//! # Ok::<(), Box<backprop_lab::Error>>(())
//! ```
//!
//! To read the algorithm, start at [`network::backprop`].

#[macro_use]
pub mod field;

mod api;
pub mod data;
pub mod document;
mod error;
pub mod explain;
pub mod graph;
pub mod limits;
pub mod math;
pub mod network;
pub mod plot;
pub mod train;
pub mod tutor;
#[cfg(target_arch = "wasm32")]
mod web;

pub use error::{Error, Failure, Result, Syntax, Takes, Unreadable};
pub use graph::differentiate;
pub use serde_json::{Value, json};
pub use train::Trainer;
