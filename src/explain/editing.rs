//! Changing one number on the screen, as the notation shows it.

use std::sync::Arc;

use super::naming::Naming;
use crate::train::config::{Data, Field, Recipe, Spot};
use crate::{Error, Result, Trainer, Value};

impl Trainer {
    /// An edit at this step. `row` says whose input or target it is.
    pub fn set_number(&mut self, spot: &Value, row: usize, value: &Value) -> Result<()> {
        let (spot, value) = (Spot::read(Field::root("spot", spot))?, Field::root("value", value).number()?);
        let (setup, mut edit) = (&self.now().setup, Recipe::default());
        let absent = || Error::NoSuchNumber { key: "spot".into(), got: spot.to_string() }.into();
        match (spot, setup.recipe.data.clone()) {
            _ if !spot.is_in(setup.network()) || row >= setup.data.source.inputs.rows() => {
                return Err(absent());
            }
            (Spot::Parameter(parameter), _) => {
                let mut flat = self.now().parameters().to_vec();
                flat[parameter.index(setup.network())] =
                    Naming::new(self.look(), setup.network()).sign(spot) * value;
                edit.parameters = Some(Arc::new(setup.network().by_layer(&flat)));
            }
            (Spot::Input(column) | Spot::Target(column), Some(Data::Given { mut inputs, mut targets })) => {
                let matrix = if matches!(spot, Spot::Input(_)) { &mut inputs } else { &mut targets };
                Arc::make_mut(matrix).row_mut(row)[column] = value;
                edit.data = Some(Data::Given { inputs, targets });
            }
            (Spot::Input(_) | Spot::Target(_), _) => return Err(Error::FixedData.into()),
            _ => return Err(absent()),
        }
        self.edit(&edit)
    }
}
