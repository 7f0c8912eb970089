//! The room that an update works in. It is made once, so that training allocates nothing.

use std::ops::Range;

use super::Network;
use crate::math::product::Write;
use crate::math::{Matrix, View};

/// Rows go through the network this many at a time, which keeps a pass small enough for the cache.
const BLOCK: usize = 128;

#[inline(always)]
pub fn blocks(rows: usize) -> impl Iterator<Item = Range<usize>> {
    (0..rows.div_ceil(BLOCK)).map(move |block| block * BLOCK..rows.min((block + 1) * BLOCK))
}

/// Rows of data.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub inputs: View<'a>,
    pub targets: View<'a>,
}

impl Batch<'_> {
    #[inline(always)]
    pub fn rows(self) -> usize {
        self.inputs.rows()
    }

    #[inline(always)]
    pub fn slice(self, rows: Range<usize>) -> Self {
        Self { inputs: self.inputs.slice(rows.clone()), targets: self.targets.slice(rows) }
    }
}

/// What one layer computes.
#[derive(Clone, Debug)]
pub struct Values {
    /// The weighted sums.
    pub z: Matrix,
    /// The outputs, φ(z).
    pub a: Matrix,
    /// ∂E/∂a.
    pub da: Matrix,
    /// δ = ∂E/∂z: the hubs, from which every derivative in the layer is one multiplication away.
    pub delta: Matrix,
    /// Room for a bias for each sum, in a layer that does not have one for each.
    pub(super) biases: Vec<f64>,
}

/// The values of every layer. Each caller has its own, so drawing never disturbs training.
#[derive(Clone, Debug)]
pub struct Pass {
    pub layers: Vec<Values>,
}

impl Pass {
    pub fn new(network: &Network) -> Self {
        let layers = network.layers.iter().map(|layer| Values {
            z: Matrix::zeros(0, layer.sums),
            a: Matrix::zeros(0, layer.units),
            da: Matrix::zeros(0, layer.units),
            delta: Matrix::zeros(0, layer.sums),
            biases: Vec::new(),
        });
        Self { layers: layers.collect() }
    }

    #[inline(always)]
    pub fn output(&self) -> &Values {
        &self.layers[self.layers.len() - 1]
    }

    #[inline(always)]
    pub(super) fn output_mut(&mut self) -> &mut Values {
        let last = self.layers.len() - 1;
        &mut self.layers[last]
    }

    #[inline(always)]
    pub(super) fn layer_and_next(&mut self, layer: usize) -> (&mut Values, &Values) {
        let (up_to_here, later) = self.layers.split_at_mut(layer + 1);
        (&mut up_to_here[layer], &later[0])
    }

    #[inline(always)]
    pub(super) fn set_rows(&mut self, rows: usize) {
        if self.output().z.rows() != rows {
            self.resize(rows);
        }
    }

    fn resize(&mut self, rows: usize) {
        for Values { z, a, da, delta, .. } in &mut self.layers {
            [z, a, da, delta].into_iter().for_each(|matrix| matrix.set_rows(rows));
        }
    }
}

/// The errors and derivatives of a batch's rows, as far as they have been added up.
///
/// The blocks are fixed, so a huge batch can pause between two of them and still give the same bits.
pub struct BatchSum {
    pub rows: usize,
    pub(super) error: f64,
    pub gradient: Vec<f64>,
    /// Of the last block.
    pub pass: Pass,
}

impl BatchSum {
    pub fn new(network: &Network) -> Self {
        Self { rows: 0, error: 0.0, gradient: vec![0.0; network.parameter_count()], pass: Pass::new(network) }
    }

    /// The first block of the batch that has not been added.
    #[inline(always)]
    pub fn next_rows<'a>(&self, batch: Batch<'a>) -> Option<Batch<'a>> {
        if self.rows >= batch.rows() {
            return None;
        }
        // Nearly every batch is one block, and for a single row even slicing it would show in the time.
        if batch.rows() <= BLOCK {
            return Some(batch);
        }
        Some(batch.slice(self.rows..batch.rows().min(self.rows + BLOCK)))
    }

    /// The first block writes over the gradient of the batch before.
    #[inline(always)]
    pub(super) fn write(&self) -> Write {
        if self.rows == 0 { Write::Replace } else { Write::Add }
    }

    #[inline(always)]
    pub(super) fn count(&mut self, rows: Batch, error: f64) {
        self.rows += rows.rows();
        self.error += error;
    }
}
