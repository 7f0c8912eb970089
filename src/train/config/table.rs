//! The `data` key in the form `{ table, … }`.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use crate::data::table::{
    ColumnOptions, FileOptions, NameOrIndex, SheetCell, Table, TableContents, Workbook, WorkbookSheet,
};
use crate::field::Field;
use crate::limits::Limit;
use crate::{Result, Takes};

const TABLE_KEYS: [&str; 9] =
    ["table", "test", "testOptions", "target", "ignore", "include", "task", "decimal", "columns"];
const FILE_KEYS: [&str; 7] =
    ["sheet", "separator", "header", "headerRows", "namesRow", "keepRows", "skipRows"];
const LONGEST_TEXT: usize = Limit::TableBytes.most() as usize;

pub fn read_table(field: Field) -> Result<Table> {
    field.only(&[&TABLE_KEYS[..], &FILE_KEYS].concat())?;
    let columns = |key| field.get(key).map(|list| list.list(read_name_or_index)).transpose();
    let test_options = field.get("testOptions").map(|options| {
        options.only(&FILE_KEYS)?;
        read_file_options(options).map(Box::new)
    });
    Ok(Table {
        table: read_contents(field.need("table")?)?,
        options: read_file_options(field)?,
        test: field.get("test").map(read_contents).transpose()?,
        test_options: test_options.transpose()?.unwrap_or_default(),
        target: field.get("target").map(read_name_or_index).transpose()?,
        ignore: columns("ignore")?,
        include: columns("include")?,
        task: field.get("task").map(Field::choice).transpose()?,
        decimal: field.get("decimal").map(Field::choice).transpose()?,
        columns: field.get("columns").map(read_columns).transpose()?.unwrap_or_default(),
    })
}

fn read_file_options(field: Field) -> Result<FileOptions> {
    let lines = |key| field.get(key).map_or(Ok(Vec::new()), |list| list.list(read_line));
    Ok(FileOptions {
        sheet: field.get("sheet").map(read_name_or_index).transpose()?,
        separator: field.get("separator").map(Field::choice).transpose()?,
        header: field.get("header").map(Field::flag).transpose()?,
        header_rows: field.get("headerRows").map(|rows| rows.count(0, Limit::Rows)).transpose()?,
        names_row: field.get("namesRow").map(read_line).transpose()?,
        keep_rows: lines("keepRows")?,
        skip_rows: lines("skipRows")?,
    })
}

fn read_line(field: Field) -> Result<usize> {
    field.count(1, Limit::TableBytes)
}

fn read_name_or_index(field: Field) -> Result<NameOrIndex> {
    match field.value.as_str() {
        Some(name) => Ok(NameOrIndex::Name(name.into())),
        None => field.count(0, Limit::Columns).map(NameOrIndex::Index),
    }
}

fn read_columns(field: Field) -> Result<BTreeMap<String, ColumnOptions>> {
    let object = field.value.as_object().ok_or_else(|| field.refuse(Takes::Object))?;
    Limit::Columns.check(&field.path(), object.len() as f64)?;
    object.keys().map(|name| Ok((name.clone(), read_column_options(field.need(name)?)?))).collect()
}

fn read_column_options(field: Field) -> Result<ColumnOptions> {
    field.only(&["type", "decimal", "percent", "matchCase", "missing"])?;
    Ok(ColumnOptions {
        column_type: field.get("type").map(Field::choice).transpose()?,
        decimal: field.get("decimal").map(Field::choice).transpose()?,
        percent: field.get("percent").map(Field::choice).transpose()?,
        match_case: field.get("matchCase").map(Field::flag).transpose()?,
        missing: field.get("missing").map(|marks| marks.list(read_mark)).transpose()?,
    })
}

/// A number such as -999 stands for the text that it is written as.
fn read_mark(field: Field) -> Result<String> {
    field.value.as_f64().map_or_else(|| field.text(LONGEST_TEXT), |number| Ok(number.to_string()))
}

fn read_contents(field: Field) -> Result<TableContents> {
    if let Some(text) = field.value.as_str() {
        return Ok(TableContents::Text(text.into()));
    }
    if field.get("sheets").is_none() {
        return Err(field.refuse_form(&["\"a,b\\n1,2…\"", "{ sheets }"]));
    }
    field.only(&["sheets"])?;
    Ok(TableContents::Workbook(Arc::new(Workbook { sheets: field.need("sheets")?.list(read_sheet)? })))
}

fn read_sheet(field: Field) -> Result<WorkbookSheet> {
    field.only(&["name", "hidden", "rows"])?;
    Ok(WorkbookSheet {
        name: field.need("name")?.text(LONGEST_TEXT)?,
        hidden: field.get("hidden").map_or(Ok(false), Field::flag)?,
        rows: field.need("rows")?.list(|row| row.list(read_cell))?,
    })
}

fn read_cell(field: Field) -> Result<SheetCell> {
    match field.value {
        Value::Null => Ok(SheetCell::Text(String::new())),
        Value::Number(_) => field.number().map(SheetCell::Number),
        Value::String(text) => Ok(SheetCell::Text(text.clone())),
        Value::Object(_) => {
            field.only(&["kind", "text"])?;
            Ok(SheetCell::Typed {
                kind: field.need("kind")?.choice()?,
                text: field.need("text")?.text(LONGEST_TEXT)?,
            })
        }
        Value::Bool(_) | Value::Array(_) => Err(field.refuse_form(&["1.5", "\"text\"", "{ kind, text }"])),
    }
}
