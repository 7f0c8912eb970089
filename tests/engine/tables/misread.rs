//! The text files of `tests/misread/`, which are easy to misread. A browser test opens the rest.

use backprop_lab::{Value, json};

use super::{class_names, column, input_names, resolve, source};

fn data(file: &str) -> Value {
    let path = format!("{}/tests/misread/{file}", env!("CARGO_MANIFEST_DIR"));
    json!({ "table": std::fs::read_to_string(path).unwrap() })
}

#[test]
fn each_file_reads_as_expected_or_asks_as_allowed() {
    let all: Value = serde_json::from_str(include_str!("../../misread/expected.json")).unwrap();
    for (file, expected) in all.as_object().unwrap().iter().filter(|(_, expected)| expected["page"].is_null())
    {
        match resolve(&data(file)) {
            Err(error) => {
                let word = expected["mustAskAbout"].as_str().or(expected["mayAskAbout"].as_str());
                assert!(word.is_some_and(|word| error.to_string().contains(word)), "{file}: {error}");
            }
            Ok(source) => {
                assert!(expected["mustAskAbout"].is_null(), "{file} asked nothing");
                let got = json!({
                    "rows": source.inputs.rows(),
                    "inputs": input_names(&source),
                    "target": source.target,
                    "classes": class_names(&source).len(),
                    "task": source.task(),
                });
                for (key, got) in got.as_object().unwrap().iter().filter(|(key, _)| !expected[key].is_null())
                {
                    assert_eq!(got, &expected[key], "{key} of {file}");
                }
            }
        }
    }
}

#[test]
fn what_the_notes_say_is_so() {
    assert_eq!(column(&source(&data("percent-and-share.csv")), 0)[..5], [0.1, 0.11, 0.12, 0.13, 0.14]);
    assert_eq!(column(&source(&data("accounting-negative.csv")), 0)[..2], [-1.5, 4.93]);
    assert_eq!(source(&data("repeating-names.csv")).ignored, ["family"]);
    assert_eq!(class_names(&source(&data("genotypes.csv"))), ["AA", "Aa", "aa"]);
    assert_eq!(source(&data("declared-case.arff")).columns[1].categories, ["AA", "Aa", "aa"]);
    let dated = resolve(&data("date-and-value.csv")).unwrap_err();
    assert_eq!(dated["leftOut"], json!([{ "column": "month", "reason": "date" }]));

    let mut survey = data("three-header-rows.csv");
    assert_eq!(source(&survey).target, "Q3");
    survey["namesRow"] = 2.into();
    assert_eq!((source(&survey).target.as_str(), source(&survey).inputs.rows()), ("Passed?", 30));
}

#[test]
fn the_rows_left_out_are_reported_by_line_and_reason_alone() {
    let trainer = crate::support::trainer(json!({ "data": data("summary-german.csv") }));
    let summary = |line: usize| json!({ "file": "table", "line": line, "reason": "summary" });
    assert_eq!(json!(trainer.dataset())["leftOutRows"], json!([summary(27), summary(28)]));
}

/// Twelve students with whole marks, between a row above them and a row below.
fn marks_between(above: &str, below: &str) -> Value {
    let names = ["Anna", "Ben", "Cara", "Dan", "Eva", "Finn", "Gina", "Hugo", "Ida", "Jon", "Kim", "Leo"];
    let row = |(place, name): (usize, &&str)| {
        format!("{name},{},{},{}\n", 3 + place * 7 % 16, 41 + place * 13 % 53, 31 + place * 29 % 67)
    };
    let rows: String = names.iter().enumerate().map(row).collect();
    json!({ "table": format!("Name,Quiz,Lab,Exam\n{above}{rows}{below}") })
}

#[test]
fn full_marks_and_a_mean_that_is_out_of_date_are_asked_about() {
    assert_eq!(source(&marks_between("", "")).inputs.rows(), 12);
    let asked_line = |data: Value| {
        let question = resolve(&data).unwrap_err();
        assert_eq!(question["doubt"]["kind"], "summary-row");
        question["line"].clone()
    };
    assert_eq!(asked_line(marks_between("Points possible,20,100,100\n", "")), 2);
    assert_eq!(asked_line(marks_between("", "Average,12.1,70.2,58.9\n")), 14);
}

#[test]
fn e_mail_addresses_are_left_out_though_they_repeat() {
    let row =
        |row: usize| format!("student{}@uni.example,{},{}\n", row % 5, row * 7 % 11, ["yes", "no"][row % 2]);
    let rows: String = (0..30).map(row).collect();
    assert_eq!(source(&json!({ "table": format!("who,hours,passed\n{rows}") })).ignored, ["who"]);
}
