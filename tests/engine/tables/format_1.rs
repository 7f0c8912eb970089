//! A state of format 1 opens with the rows and numbers that it had, even where they were wrong.

use backprop_lab::data::Source;
use backprop_lab::data::table::read_format_1;
use backprop_lab::{Value, json};

use super::{class_names, column, input_names, table};

/// The choices are those that such a state holds.
fn saved(text: &str, target: usize, task: &str, mut more: Value) -> Source {
    more["table"] = text.into();
    more["target"] = target.into();
    more["task"] = task.into();
    let defaults = json!({ "header": true, "ignore": [] });
    for (key, value) in defaults.as_object().unwrap() {
        more.as_object_mut().unwrap().entry(key).or_insert(value.clone());
    }
    read_format_1(&table(&more)).unwrap()
}

#[test]
fn its_misreadings_are_kept() {
    let none = || json!({});
    let marks =
        saved(include_str!("../../misread/summary-german.csv"), 3, "regression", json!({ "ignore": [0] }));
    assert_eq!(column(&marks, 0)[23..], [17.3, 12.26, 294.3]);
    let houses = saved(include_str!("../../misread/last-group-is-average.csv"), 2, "regression", none());
    assert_eq!(houses.inputs.rows(), 200);
    let regions = saved(include_str!("../../misread/region-na.csv"), 2, "classification", none());
    assert_eq!(
        (class_names(&regions), &regions.numbers[..3], regions.missing),
        (vec!["AS", "EU"], &[1, 3, 4][..], 10)
    );
    let prices = saved(include_str!("../../misread/thousands-point.csv"), 2, "classification", none());
    assert_eq!(column(&prices, 0)[..2], [950.0, 2.123]);
    let rates = saved(include_str!("../../misread/percent-and-share.csv"), 2, "regression", none());
    assert_eq!(column(&rates, 0)[..2], [0.1, 11.0]);
    let declared = saved(include_str!("../../misread/declared-case.arff"), 2, "classification", none());
    assert_eq!((class_names(&declared), declared.columns[1].categories.len()), (vec!["A", "b"], 1));
    let commented = saved(include_str!("../../misread/inline-comment.arff"), 2, "classification", none());
    assert!(class_names(&commented).contains(&"a % checked"));
}

#[test]
fn a_test_file_and_missing_cells_are_read_as_they_were() {
    let text = "id;size;colour;price\n1;1,5;red;10,5\n2;?;Blue;20\n3;2,5;blue ;\n4;3;red;18\nTotal;7;;48,5\n";
    let source = saved(text, 3, "regression", json!({ "ignore": [0], "test": "5;4;green;44\n6;1;red;9\n" }));
    assert_eq!((input_names(&source), source.missing), (vec!["size", "colour"], 2));
    assert_eq!(source.columns[1].categories, ["Blue", "green", "red"]);
    assert_eq!(source.targets.unwrap().values(), [10.5, 20.0, 18.0, 44.0, 9.0]);
    assert_eq!(source.held_out.unwrap(), [false, false, false, true, true]);
}

#[test]
fn a_table_without_its_choices_is_no_state() {
    let error = read_format_1(&table(&json!({ "table": "a,b\n1,2\n3,4\n" }))).unwrap_err();
    assert_eq!(json!(error)["code"], "damaged-state");
}
