//! The core, by behaviour. These are one test program, so that they share their helpers and link once.

mod arithmetic;
mod bad_input;
mod charts;
mod formulas;
mod gradients;
mod lessons;
mod pitfalls;
mod reference;
mod saving;
mod support;
mod timeline;
