//! Data: where it comes from, and how it is split and scaled for a network.

mod built_in;
mod dataset;
mod generated;
mod image;
mod left_out;
mod number;
mod preparation;
mod source;
mod split;
pub mod table;

pub use built_in::BuiltIn;
pub use dataset::{Dataset, Plan, Rows, TargetScale, class_targets};
pub use generated::{Generated, Shape};
pub use image::{ImageSize, ImageStyle, Stroke};
pub use left_out::{LeftOutRow, RowReason, TableFile};
pub use number::{narrow, number_text, parse_number};
pub use preparation::{Feature, Make, PlaneInput, Preparation, Scale, mean_and_deviation};
pub use source::{Classes, Column, Source, Task};
pub use split::Split;
