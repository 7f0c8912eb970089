//! The core, by behaviour. These are one test program, so that they share their helpers and link once.

mod arithmetic;
mod bad_input;
mod charts;
mod code;
mod conventions;
mod diagnoses;
mod digits;
mod formulas;
mod gradients;
mod graphs;
mod lab;
mod lessons;
mod marking;
mod notations;
mod pitfalls;
mod playground;
mod reference;
mod reshaping;
mod saving;
mod students;
mod support;
mod tables;
mod timeline;
mod tutor;
mod typed_numbers;
