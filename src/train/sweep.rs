//! A forward pass over many rows. It can be made a little at a time, and gives the same bits as in one go.

use super::setup::batch_of;
use super::{RunState, Score};
use crate::data::Rows;
use crate::network::backprop::forward;
use crate::network::{Pass, blocks};

/// Every call on one sweep must be given the same state and rows.
#[derive(Default)]
pub(super) struct Sweep {
    rows_done: usize,
    error: f64,
    outputs: Vec<f64>,
}

impl Sweep {
    /// Takes about `count` more rows forward, and returns the share that is done.
    pub fn advance(&mut self, state: &RunState, rows: &Rows, count: usize) -> f64 {
        let batch = batch_of(rows);
        let first = self.rows_done;
        let mut pass = Pass::new(state.network());
        let left = blocks(batch.rows()).skip_while(|block| block.start < first);
        for block in left.take_while(|block| block.start - first < count.max(1)) {
            self.rows_done = block.end;
            let block = batch.slice(block);
            forward(state.network(), state.parameters(), block.inputs, &mut pass);
            self.error += state.setup.objective.error(&pass, block.targets);
            self.outputs.extend_from_slice(pass.output().a.values());
        }
        self.rows_done as f64 / batch.rows() as f64
    }

    pub fn cost(&mut self, state: &RunState, rows: &Rows) -> f64 {
        self.advance(state, rows, usize::MAX);
        state.setup.objective.cost_from(self.error, self.rows_done, state.parameters())
    }

    /// `visit` sees each row's place in the source, and its outputs.
    pub fn score(&mut self, state: &RunState, rows: &Rows, visit: &mut dyn FnMut(usize, &[f64])) -> Score {
        let cost = self.cost(state, rows);
        let setup = &state.setup;
        let classes = setup.data.source.classes.as_ref();
        let mut correct = 0;
        for (&id, outputs) in rows.ids.iter().zip(self.outputs.chunks(state.network().output().units)) {
            let is_right = classes.is_some_and(|classes| classes.labels[id] == setup.class_of(outputs));
            correct += usize::from(is_right);
            visit(id, outputs);
        }
        Score { cost, correct: classes.map(|_| correct), rows: rows.ids.len() }
    }
}
