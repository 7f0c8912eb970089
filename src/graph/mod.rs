//! Backpropagation through any formula.
//!
//! A formula is parsed into a [`Graph`], which is a list of nodes. `operation.rs` has each operation with
//! its local derivatives, and `passes.rs` goes forward and backward through the list. Those two are
//! the whole algorithm.

mod faults;
mod operation;
mod parse;
mod passes;
mod print;
mod tokens;
mod torch;
mod typed;
mod written;

use std::collections::BTreeMap;

use serde::Serialize;

pub use operation::Operation;
pub use passes::Passes;
pub use tokens::is_in_name;
pub use typed::{Typed, parse_typed};
pub use written::Passing;

use crate::Result;

/// The values of a formula's inputs, by name.
pub type Values = BTreeMap<String, f64>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    /// Each comes after its arguments.
    pub nodes: Vec<Node>,
    /// The node that each statement gives. There is at least one.
    statements: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// An input has one, and so has whatever is assigned. Several nodes may have the same.
    pub name: Option<String>,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Input,
    Number(f64),
    /// With the places of its one or two arguments.
    Operation(Operation, Vec<usize>),
}

impl Graph {
    pub fn result(&self) -> usize {
        self.statements.last().copied().unwrap_or_default()
    }

    /// The places and names of the inputs.
    pub fn inputs(&self) -> impl Iterator<Item = (usize, &str)> {
        let inputs = self.nodes.iter().enumerate().filter(|(_, node)| node.kind == Kind::Input);
        inputs.filter_map(|(place, node)| Some((place, node.name.as_deref()?)))
    }

    /// Whether a node is a number written inside another's formula, like the 2 of `x^2`.
    pub fn is_literal(&self, place: usize) -> bool {
        self.nodes[place].literal().is_some() && place != self.result()
    }

    /// Whether the result is worked out from each node.
    pub fn leads_to_result(&self) -> Vec<bool> {
        let mut leads = vec![false; self.nodes.len()];
        leads[self.result()] = true;
        for (place, node) in self.nodes.iter().enumerate().rev() {
            for &argument in node.arguments() {
                leads[argument] |= leads[place];
            }
        }
        leads
    }
}

impl Node {
    pub fn arguments(&self) -> &[usize] {
        match &self.kind {
            Kind::Input | Kind::Number(_) => &[],
            Kind::Operation(_, arguments) => arguments,
        }
    }

    /// Its value, if it is a number with no name.
    fn literal(&self) -> Option<f64> {
        let Kind::Number(number) = self.kind else { return None };
        self.name.is_none().then_some(number)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Differentiated {
    pub value: f64,
    /// One for each of the given values. A name that the result does not depend on has 0.
    pub gradients: Values,
}

/// The value of a formula, and its derivative by each of `values`.
///
/// ```
/// let values = [("x", -2.0), ("y", 5.0), ("z", -4.0)].map(|(name, value)| (name.into(), value));
/// let f = backprop_lab::differentiate("(x + y) * z", &values.into())?;
/// assert_eq!((f.value, f.gradients["z"]), (-12.0, 3.0));
/// # Ok::<(), Box<backprop_lab::Error>>(())
/// ```
pub fn differentiate(formula: &str, values: &Values) -> Result<Differentiated> {
    let graph = Graph::parse(formula)?;
    let passes = Passes::new(&graph, values)?;
    if let Some(fault) = passes.fault {
        return Err(fault.error);
    }
    let mut gradients: Values = values.keys().map(|name| (name.clone(), 0.0)).collect();
    gradients.extend(graph.inputs().map(|(place, name)| (name.into(), passes.gradients[place])));
    Ok(Differentiated { value: passes.values[graph.result()], gradients })
}
