//! Which parameters still fit when a network changes shape.

use super::{Layer, Network};

/// Copies each of `old`'s parameters that has a place in `new` over the value that is there.
pub fn carry_over(old: &Network, old_values: &[f64], new: &Network, new_values: &mut [f64]) {
    for_each_match(old, new, &mut |from, to| new_values[to] = old_values[from]);
}

/// How many of `old`'s parameters have no place in `new`.
pub fn lost_parameters(old: &Network, new: &Network) -> usize {
    let mut lost = old.parameter_count();
    for_each_match(old, new, &mut |_, _| lost -= 1);
    lost
}

/// Gives `visit` a parameter's index in each network. A unit keeps its number, and a unit that
/// becomes maxout keeps its weights as its first piece.
fn for_each_match(old: &Network, new: &Network, visit: &mut dyn FnMut(usize, usize)) {
    for (from, to) in matching_layers(old, new) {
        let old_pieces = from.activation.pieces();
        let new_pieces = to.activation.pieces();
        for unit in 0..from.units.min(to.units) {
            for piece in 0..old_pieces.min(new_pieces) {
                for input in (0..from.inputs.min(to.inputs)).map(Some).chain([None]) {
                    let old_index = from.index(unit * old_pieces + piece, input);
                    let new_index = to.index(unit * new_pieces + piece, input);
                    visit(old_index, new_index);
                }
            }
        }
    }
}

/// Layers are taken to be added or removed at the first hidden layer that differs. Those before it
/// match from the front, and the rest from the back, so the output always matches the output.
fn matching_layers<'a>(old: &'a Network, new: &'a Network) -> impl Iterator<Item = (&'a Layer, &'a Layer)> {
    let is_alike = |(from, to): &(&Layer, &Layer)| from.units == to.units && from.activation == to.activation;
    let front = old.hidden().iter().zip(new.hidden()).take_while(is_alike);
    let matched = front.clone().count();
    let back = old.layers[matched..].iter().rev().zip(new.layers[matched..].iter().rev());
    front.chain(back)
}
