//! Every question can be settled either way, every guess can be overruled, and the plan can be seen.

use backprop_lab::{Value, json};

use super::{choosing, class_names, column, input_names, measure, resolve, rows, source, table};

fn with_cells(header: &str, cells: &[&str]) -> String {
    rows(header, 24, |row| {
        format!("{};{};{}", cells[row % cells.len()], row * 7 % 11, ["cat", "dog"][row / 2 % 2])
    })
}

#[test]
fn each_choice_settles_its_question_in_its_own_way() {
    let marks = rows("name,mark,kind", 20, |row| {
        format!("pupil {},{},{}", (b'a' + row as u8) as char, 40 + row * 2, row * 5 % 7)
    });
    let cases = [
        ("decimal-mark", "price", with_cells("price;n;kind", &["950", "3.146", "2.500"])),
        ("decimal-mark", "price", with_cells("price;n;kind", &["1,200", "3,146"])),
        ("percent", "rate", with_cells("rate;n;kind", &["12%", "15", "7%"])),
        (
            "word-among-numbers",
            "age",
            with_cells("age;n;kind", &["20", "31", "45", "27", "33", "52", "19", "unknown"]),
        ),
        ("letter-case", "code", with_cells("code;n;kind", &["A", "a", "b"])),
        ("missing-or-category", "region", with_cells("region;n;kind", &["EU", "NA", "AS"])),
        ("summary-row", "name", format!("{marks}Mitte,59,3\n")),
        (
            "header-row",
            "column 3",
            rows("4.5,2.5,bird", 30, |row| {
                format!("{},{},{}", measure(row), measure(row + 40), ["cat", "dog"][row % 2])
            }),
        ),
        (
            "sparse-target",
            "flag",
            rows("x,y,flag", 30, |row| {
                format!(
                    "{},{},{}",
                    measure(row),
                    measure(row + 40),
                    ["", "", "late", "", "", "ill", ""][row % 7]
                )
            }),
        ),
    ];
    for (doubt, name, text) in cases {
        let data = json!({ "table": text });
        let question = resolve(&data).map(|source| source.target).expect_err(doubt);
        assert_eq!((&question["doubt"]["kind"], &question["column"]), (&json!(doubt), &json!(name)));
        assert_eq!(json!(table(&data).read().unwrap().problem), question);
        let [first, second] =
            [0, 1].map(|place| format!("{:?}", source(&choosing(&data, &question["choices"][place]))));
        assert_ne!(first, second, "{doubt}");
    }
}

#[test]
fn a_question_about_the_test_file_is_settled_by_its_own_options() {
    let text = with_cells("a;n;kind", &["1", "2"]);
    let data = json!({ "table": text, "test": "a;n;kind\n1;2;cat\n1;2;3;dog\n2;5;dog\n" });
    let error = resolve(&data).unwrap_err();
    assert_eq!(error["choices"][0]["option"], json!(["testOptions", "skipRows"]));
    assert_eq!(source(&choosing(&data, &error["choices"][0])).inputs.rows(), 26);
}

#[test]
fn every_guess_can_be_overruled() {
    let text = "Pets\nday,size,legs,kind\n,cm,,\n2020-01-01,1.5,4,Cat\n2020-01-02,2.25,2,dog\n2020-01-01,-999,4,cat\n2020-01-02,4,2,dog\nSum,-991.25,12,cat\n";
    let with = |mut options: Value| {
        options["table"] = text.into();
        source(&options)
    };
    assert_eq!((input_names(&with(json!({}))), with(json!({})).inputs.rows()), (vec!["size", "legs"], 4));
    assert_eq!(column(&with(json!({ "keepRows": [8] })), 1), [4.0, 2.0, 4.0, 2.0, 12.0]);
    assert_eq!(column(&with(json!({ "skipRows": [4, 8] })), 1), [2.0, 4.0, 2.0]);
    assert_eq!(column(&with(json!({ "headerRows": 3, "skipRows": [8] })), 1), [2.0, 4.0, 2.0]);
    assert_eq!(input_names(&with(json!({ "namesRow": 3 }))), ["cm", "column 3"]);
    assert_eq!(with(json!({ "include": ["day"] })).columns[0].categories, ["2020-01-01", "2020-01-02"]);
    assert_eq!(with(json!({ "ignore": ["kind"] })).target, "legs");
    assert_eq!(
        with(json!({ "columns": { "legs": { "type": "categories" } } })).columns[1].categories,
        ["2", "4"]
    );
    assert_eq!(
        class_names(&with(json!({ "columns": { "kind": { "matchCase": true } } }))),
        ["Cat", "cat", "dog"]
    );
    assert!(column(&with(json!({ "columns": { "size": { "missing": [-999] } } })), 0)[2].is_nan());
    let spaced = source(&json!({ "table": "1,5 2\n2,5 3\n3,5 7\n", "separator": "space" }));
    assert_eq!(column(&spaced, 0), [1.5, 2.5, 3.5]);
}

#[test]
fn the_stated_table_reads_the_same_again() {
    let data = json!({ "table": include_str!("../../misread/summary-chinese.csv") });
    let (first, stated) = table(&data).resolve().unwrap();
    assert_eq!(format!("{:?}", source(&json!(stated))), format!("{first:?}"));
}

#[test]
fn the_reading_shows_both_ends_and_every_row_left_out() {
    let reading =
        json!(table(&json!({ "table": include_str!("../../misread/summary-german.csv") })).read().unwrap());
    let file = &reading["files"][0];
    assert_eq!(
        (&file["rows"], &file["separator"], &file["namesRow"]),
        (&json!(24), &json!("semicolon"), &json!(1))
    );
    assert_eq!(file["firstRows"][0], json!({ "line": 2, "cells": ["KA", "7,6", "19,4", "25,1"] }));
    assert_eq!(file["lastRows"][4]["line"], 25);
    assert_eq!(
        file["leftOut"][1],
        json!({ "line": 28, "reason": "summary", "cells": ["Summe", "294,3", "268,0", "923,1"] })
    );
    assert_eq!(reading["columns"][0]["role"], json!({ "kind": "left-out", "reason": "free-text" }));
    assert_eq!(reading["columns"][1]["holds"]["range"], json!({ "least": 5.0, "greatest": 20.0 }));
}

#[test]
fn a_workbook_keeps_its_types_and_its_sheet_can_be_chosen() {
    let sheet = |name: &str, count: usize| {
        let row = |row: usize| json!([{ "kind": "time", "text": "09:30" }, ([1.234, 250.0][row % 2]), (["1,5", "2"][row % 2]), (["a", "b"][row / 2 % 2])]);
        let header = json!(["at", "x", "y", "c"]);
        let rows: Vec<Value> = [header].into_iter().chain((0..count).map(row)).collect();
        json!({ "name": name, "rows": rows })
    };
    let cover = json!({ "name": "Cover", "rows": [["Author", "Ada"], ["Year", 2020]] });
    let mut data = json!({ "table": { "sheets": [cover, sheet("Spring", 8), sheet("Autumn", 12)] } });
    assert_eq!((source(&data).inputs.rows(), source(&data).inputs.row(0)), (8, &[1.234, 1.5][..]));
    assert_eq!(json!(table(&data).read().unwrap())["columns"][0]["role"]["reason"], "time");
    data["sheet"] = "autumn".into();
    assert_eq!(source(&data).inputs.rows(), 12);
    data["sheet"] = "Winter".into();
    assert_eq!(resolve(&data).unwrap_err()["code"], "no-such-sheet");
}

#[test]
fn names_are_different_and_have_no_control_characters() {
    let source =
        source(&json!({ "table": "\"a\u{1}\nb\",x,x,k\u{7}\n1,5,2,c\u{1b}at\n2,3,7,dog\n7,4,1,dog\n" }));
    assert_eq!(input_names(&source), ["a b", "x", "x (3)"]);
    assert_eq!((source.target.as_str(), class_names(&source)), ("k", vec!["c at", "dog"]));
}
