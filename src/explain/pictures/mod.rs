//! The points, lines and grids of the chapter's pictures. The page only scales them.

mod fit;
mod hidden_space;
mod landscape;
mod neuron;
mod plane;
mod rival;
mod tangent;
mod window;

pub use fit::{Contributions, Fit, contributions, fit, has_one_input};
pub use hidden_space::{HiddenSpace, hidden_space};
pub use landscape::{Ground, Landscape, ground, landscape, path};
pub use neuron::{Neuron, neuron};
pub use plane::{Plane, plane};
pub use rival::Rivals;
pub use tangent::{Tangent, tangent};

/// About this many multiplications go into one picture.
const WORK: f64 = 1e7;

/// How many times there is time for `work`, within these bounds.
fn affordable(work: f64, least: usize, most: usize) -> usize {
    ((WORK / work) as usize).clamp(least, most)
}
