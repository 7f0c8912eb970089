//! Which parameters still fit when a network changes shape.

use super::{Layer, LayerParameters, Network};

/// Copies each of `old`'s parameters that has a place in `new` over the value that is there.
pub fn carry_over(old: &Network, old_values: &[f64], new: &Network, new_values: &mut [f64]) {
    for_each_match(old, new, &mut |from, to| new_values[to] = old_values[from]);
}

/// How many of `old`'s parameters have no place in `new`.
pub fn lost_parameters(old: &Network, new: &Network) -> usize {
    let mut is_lost = vec![true; old.parameter_count()];
    for_each_match(old, new, &mut |from, _| is_lost[from] = false);
    is_lost.into_iter().filter(|&is_lost| is_lost).count()
}

/// A lesson's starting values, if they suit the network once each layer has its kind of bias.
pub fn with_biases_fitted(given: &[LayerParameters], network: &Network) -> Option<Vec<LayerParameters>> {
    let mut fitted = given.to_vec();
    for (LayerParameters { biases, .. }, layer) in fitted.iter_mut().zip(&network.layers) {
        biases.resize(layer.bias_count, biases.first().copied().unwrap_or(0.0));
    }
    network.flatten(&fitted).is_ok().then_some(fitted)
}

/// Gives `visit` a parameter's index in each network.
fn for_each_match(old: &Network, new: &Network, visit: &mut dyn FnMut(usize, usize)) {
    for (from, to) in matching_layers(old, new) {
        for (old_sum, new_sum) in matching_sums(from, to) {
            for input in (0..from.inputs.min(to.inputs)).map(Some) {
                visit(from.index(old_sum, input), to.index(new_sum, input));
            }
            // Every unit takes a copy of a bias that was shared, and a shared bias is that of the first unit.
            if let Some(old_place) = from.bias_place(old_sum).filter(|_| new_sum < to.bias_count) {
                visit(from.index(old_place, None), to.index(new_sum, None));
            }
        }
    }
}

/// A unit keeps its number, and a unit that becomes maxout keeps its weights as its first piece.
fn matching_sums(from: &Layer, to: &Layer) -> impl Iterator<Item = (usize, usize)> {
    let old_pieces = from.activation.pieces();
    let new_pieces = to.activation.pieces();
    (0..from.units.min(to.units)).flat_map(move |unit| {
        (0..old_pieces.min(new_pieces))
            .map(move |piece| (unit * old_pieces + piece, unit * new_pieces + piece))
    })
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
