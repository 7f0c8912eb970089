//! Reading tables as people save them.

mod format_1;
mod languages;
mod misread;
mod options;
mod random;
mod scaling;
mod spellings;

use backprop_lab::data::Source;
use backprop_lab::data::table::Table;
use backprop_lab::field::Field;
use backprop_lab::train::config::read_table;
use backprop_lab::{Value, json};

fn table(data: &Value) -> Table {
    read_table(Field::root("data", data)).unwrap()
}

/// The source, or the error as the page gets it.
fn resolve(data: &Value) -> Result<Source, Value> {
    table(data).resolve().map(|(source, _)| source).map_err(|error| json!(error))
}

#[track_caller]
fn source(data: &Value) -> Source {
    resolve(data).unwrap_or_else(|error| panic!("{error} in {data}"))
}

fn input_names(source: &Source) -> Vec<&str> {
    source.columns.iter().map(|column| column.name.as_str()).collect()
}

fn class_names(source: &Source) -> Vec<&str> {
    source.classes.iter().flat_map(|classes| &classes.names).map(String::as_str).collect()
}

fn column(source: &Source, index: usize) -> Vec<f64> {
    (0..source.inputs.rows()).map(|row| source.inputs.row(row)[index]).collect()
}

/// The data with one of an error's choices taken, as a button on the page would take it.
fn choosing(data: &Value, choice: &Value) -> Value {
    let mut data = data.clone();
    let keys = choice["option"].as_array().unwrap().iter().map(|key| key.as_str().unwrap());
    *keys.fold(&mut data, |object, key| &mut object[key]) = choice["value"].clone();
    data
}

/// A header, and then so many rows.
fn rows(header: &str, count: usize, row: impl Fn(usize) -> String) -> String {
    (0..count).fold(format!("{header}\n"), |text, place| text + &row(place) + "\n")
}

/// A number from 1 to 10 with two decimals, which has no pattern from row to row.
fn measure(row: usize) -> f64 {
    (100 + (row * row * 37 + row * 211 + 17) % 887) as f64 / 100.0
}
