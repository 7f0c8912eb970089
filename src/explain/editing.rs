//! The edit that changes one number on the screen, as the notation shows it.

use std::sync::Arc;

use super::Display;
use super::naming::Naming;
use crate::network::Quantity;
use crate::train::RunState;
use crate::train::config::{Data, RunRequest};
use crate::{Error, Result};

/// `row` says whose input or target it is.
pub fn edit_of_number(
    state: &RunState,
    display: &Display,
    quantity: Quantity,
    row: usize,
    value: f64,
) -> Result<RunRequest> {
    let network = state.network();
    let absent = || Error::NoSuchNumber { key: "quantity".into(), got: quantity.to_string() }.into();
    if !quantity.is_in(network) || row >= state.setup.data.source.inputs.rows() {
        return Err(absent());
    }
    let (column, is_input) = match quantity {
        Quantity::Input { input } => (input, true),
        Quantity::Target { output } => (output, false),
        Quantity::Parameter(parameter) => {
            let mut flat = state.parameters().to_vec();
            flat[parameter.index(network)] = Naming::new(display, network).sign(quantity) * value;
            return Ok(RunRequest {
                parameters: Some(Arc::new(network.by_layer(&flat))),
                ..RunRequest::default()
            });
        }
        Quantity::Z { .. } | Quantity::A { .. } | Quantity::Error | Quantity::Hub { .. } => {
            return Err(absent());
        }
    };
    let Data::Given { mut inputs, mut targets } = state.setup.origin.clone() else {
        return Err(Error::FixedData.into());
    };
    let matrix = if is_input { &mut inputs } else { &mut targets };
    Arc::make_mut(matrix).row_mut(row)[column] = value;
    Ok(RunRequest { data: Some(Data::Given { inputs, targets }), ..RunRequest::default() })
}
