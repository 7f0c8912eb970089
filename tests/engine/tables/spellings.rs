//! A table as people save it gives the same run as a clean one, or a message that names the cause.

use backprop_lab::data::Task;
use backprop_lab::explain::{Baseline, export};
use backprop_lab::{Trainer, Value, json};
use proptest::prelude::*;

use crate::support::{Dice, assert_close, bits, seeded, trainer};

const CLEAN: &str = "size,mass,colour,kind
1.5,20,red,cat
2.25,1200,light blue,dog
0.5,35,red,cat
3.5,2400,light blue,dog
1.75,15,light blue,cat
4.5,900,red,dog
0.25,40,red,cat
2.5,3100,light blue,dog
";

fn read(table: &str) -> crate::lab::Lab {
    trainer(json!({ "data": { "table": table } }))
}

fn refusal(data: Value) -> Value {
    serde_json::to_value(Trainer::new(&json!({ "data": data })).err().expect("a refusal")).unwrap()
}

fn by_line(change: impl Fn(usize, &str) -> String) -> String {
    CLEAN.lines().enumerate().map(|(place, line)| change(place, line) + "\n").collect()
}

#[test]
fn every_spelling_gives_the_same_run() {
    let body = CLEAN.split_once('\n').unwrap().1;
    let quoted = |text: &str| text.replace("light blue", "\"light blue\"");
    let arff = "% pets\n@RELATION pets\n@attribute size real\n@ATTRIBUTE 'the mass' numeric\n@attribute colour {red,'light blue'}\n@attribute kind {cat,dog}\n@data\n";
    let spellings = [
        ("no header", body.to_string()),
        ("semicolons", CLEAN.replace(',', ";")),
        ("decimal commas", CLEAN.replace(',', ";").replace('.', ",")),
        (
            "points between thousands",
            CLEAN.replace(',', ";").replace('.', ",").replace("1200", "1.200").replace("3100", "3.100"),
        ),
        ("commas between thousands", CLEAN.replace("1200", "\"1,200\"")),
        (
            "quoted decimal commas",
            by_line(|place, line| {
                if place == 0 {
                    line.into()
                } else {
                    format!("\"{}", line.replacen(',', "\"|", 1).replace(['.', '|'], ","))
                }
            }),
        ),
        ("tabs", CLEAN.replace(',', "\t")),
        ("a doubled tab", CLEAN.replace(',', "\t").replace("\t35", "\t\t35")),
        ("spaces", quoted(CLEAN).replace(',', " \t ").replace('\n', " \n  ")),
        ("spaces after commas", quoted(CLEAN).replace(',', ", ")),
        ("Windows", format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"))),
        ("old Mac", CLEAN.replace('\n', "\r")),
        (
            "titles and blanks",
            format!(
                "Pets, weighed in 2026\n\nSurvey,,,\n,,,\n{}\n,,,\nSource: the vet\n",
                CLEAN.replace("dog\n", "dog\n\n")
            ),
        ),
        ("a total", format!("{CLEAN}Total,7710,,\n")),
        ("units", CLEAN.replacen('\n', "\ncm,g,,\n", 1)),
        ("a header again", CLEAN.replace("4.5,", "size,mass,colour,kind\n4.5,")),
        ("trailing separators", CLEAN.replace('\n', ",\n")),
        (
            "trailing separators under a header",
            by_line(|place, line| format!("{line}{}", if place > 0 { "," } else { "" })),
        ),
        (
            "case and spaces",
            CLEAN
                .replacen("red", " RED ", 1)
                .replacen("light blue", "Light  Blue", 1)
                .replacen("dog", "Dog.", 1),
        ),
        (
            "row numbers",
            by_line(|place, line| {
                format!("{},{line}", if place == 0 { "\"\"".into() } else { place.to_string() })
            }),
        ),
        (
            "R's short header",
            by_line(|place, line| if place == 0 { line.into() } else { format!("{place},{line}") }),
        ),
        (
            "ids and names",
            by_line(|place, line| {
                if place == 0 {
                    format!("PetId,name,{line}")
                } else {
                    format!("{},pet {place},{line}", 70 * place)
                }
            }),
        ),
        (
            "pandas' own names",
            by_line(
                |place, line| if place == 0 { ",0,1,2,3".into() } else { format!("{},{line}", place - 1) },
            ),
        ),
        (
            "an empty last column",
            by_line(|place, line| {
                format!(
                    "{}\t{}",
                    line.replace(",", "\t").replace(" ", "_"),
                    if place == 0 { "sum" } else { "" }
                )
            }),
        ),
        ("signs for labels", CLEAN.replace("cat", "+").replace("dog", "-")),
        ("numbers for labels", CLEAN.replace("cat", "0.000").replace("dog", "1.000")),
        ("ARFF", format!("{arff}{}% the end\n", body.replace("light blue", "'light blue'"))),
    ];
    let run = |table: &str| {
        let mut trainer = read(table);
        trainer.run(5).unwrap();
        (trainer.dataset().rows, bits(&trainer))
    };
    for (name, table) in spellings {
        assert_eq!(run(&table), run(CLEAN), "{name}");
    }
}

#[test]
fn what_is_left_out_or_dropped_is_named_and_counted() {
    let table =
        by_line(|place, line| if place == 0 { format!("Id,{line}") } else { format!("{place},{line}") })
            .replace("35", "?")
            .replace("0.25,40,red,cat", "NA,40,,");
    let summary = trainer(json!({ "data": { "table": table, "ignore": ["SIZE"] } })).dataset();
    assert_eq!((summary.rows, summary.missing, summary.target.as_str()), (7, 4, "kind"));
    assert_eq!(
        [summary.inputs, summary.ignored, summary.classes.unwrap()],
        [["mass", "colour"], ["Id", "size"], ["cat", "dog"]]
    );
    assert_eq!(trainer(json!({ "data": { "table": table, "include": [0] } })).dataset().ignored.len(), 0);
}

#[test]
fn scaling_and_filling_are_fitted_on_the_training_rows_alone() {
    let trainer =
        trainer(json!({ "data": { "table": "x,y\n1,a\n?,b\n3,a\n5,b\n", "test": "x,y\n1000,a\n?,b\n" } }));
    let data = &trainer.now().setup.data;
    let deviation = (8.0f64 / 3.0).sqrt();
    assert_eq!(data.train.inputs.values(), [-2.0 / deviation, 0.0, 0.0, 2.0 / deviation]);
    assert_eq!(data.test.as_ref().unwrap().inputs.values(), [997.0 / deviation, 0.0]);
}

#[test]
fn the_split_is_stratified_and_seeded() {
    let table: String = (0..100)
        .map(|row| format!("{},{}\n", row as f64 * 0.37, if row < 80 { "common" } else { "rare" }))
        .collect();
    let held_out = |seed: u32| {
        trainer(json!({ "data": { "table": table }, "dataSeed": seed }))
            .now()
            .setup
            .data
            .test
            .clone()
            .unwrap()
            .ids
    };
    assert_eq!((held_out(1).len(), held_out(1).iter().filter(|&&row| row >= 80).count()), (25, 5));
    assert!(held_out(1) == held_out(1) && held_out(1) != held_out(2));
}

#[test]
fn regression_predicts_in_the_datas_own_units() {
    let table: String = (0..60)
        .map(|row| {
            format!(
                "{},{},{}\n",
                row * 7 % 23,
                ["flat", "house"][row % 2],
                5000 + 100 * (row * 7 % 23) + 3000 * (row % 2)
            )
        })
        .collect();
    let mut trainer = read(&table);
    trainer.run(3000).unwrap();
    assert_eq!((trainer.dataset().task, trainer.evaluate().train.correct), (Task::Regression, None));
    let outputs = trainer.predict(&json!([[10, "House"], [10, "flat"], [null, "flat"]])).unwrap();
    outputs
        .values()
        .iter()
        .zip([9000.0, 6000.0, 6100.0])
        .for_each(|(&got, expected)| assert_close(got, expected, 250.0));
    assert!(trainer.predict(&json!([[10, "boat"]])).unwrap_err().to_string().contains("rows[0][1]"));
    let Baseline::Regression { miss, miss_of_mean: by_mean } = trainer.results().baseline else { panic!() };
    assert!(miss < 150.0 && by_mean > 1400.0);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        (CLEAN.replace("0.5,35,", "0.5,"), json!({ "code": "ragged", "line": 4, "got": 3, "wanted": 4 })),
        (
            CLEAN.replace("0.5,35", "\n0.5,3S"),
            json!({ "code": "table-question", "line": 5, "column": "mass", "got": "3S" }),
        ),
        (CLEAN.replace("900,red", "900,\"red"), json!({ "code": "open-quote", "line": 7 })),
        ("a;b\n1,200;x\n2,400;y\n".into(), json!({ "code": "table-question", "line": 2, "got": "1,200" })),
        ("just some words".into(), json!({ "code": "no-table" })),
        ("a,b\n".into(), json!({ "code": "no-table" })),
    ];
    for (table, expected) in cases {
        let error = refusal(json!({ "table": table }));
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(&error[key], value, "{error}"));
    }
    assert_eq!(
        refusal(json!({ "table": CLEAN.replace("dog", "cat"), "target": "kind" }))["code"],
        "unfit-classes"
    );
    assert_eq!(refusal(json!({ "table": CLEAN, "target": "knd" }))["code"], "no-such-column");
    assert_eq!(refusal(json!({ "table": CLEAN, "task": "regression" }))["code"], "text-target");
    assert_eq!(refusal(json!({ "table": CLEAN, "test": "1,2\n3,4\n" }))["code"], "unlike-files");
    let stated = trainer(json!({ "data": { "table": "a;b\n1,200;x\n2,400;y\n", "decimal": "comma" } }));
    assert_eq!(stated.now().setup.data.source.inputs.values(), [1.2, 2.4]);
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    let wide: String =
        (0..4).map(|row| format!("{}{}\n", format!("{row}.5,").repeat(1025), row % 2)).collect();
    for (table, limit) in
        [("1.5,0\n2.5,1\n".repeat(50_001), "rows"), ("1".repeat(21_000_000), "table-bytes"), (wide, "inputs")]
    {
        assert_eq!(refusal(json!({ "table": table }))["limit"], limit);
    }
    assert_eq!(read(&"1.5,0\n2.5,1\n".repeat(50_000)).dataset().rows, 100_000);
}

fn survives(table: &str) {
    if let Ok(mut trainer) = Trainer::new(&json!({ "data": { "table": table } })) {
        trainer.run(2).unwrap();
        assert!(trainer.evaluate().train.cost.is_finite());
        assert_eq!(bits(&Trainer::load(&trainer.save().unwrap()).unwrap()), bits(&trainer));
        let _ = (trainer.evaluate(), export(trainer.now(), trainer.history()));
    }
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn arbitrary_text_is_read_or_refused(table in r#"(@relation\n|@attribute [a-c'"{ ]{0,4}\n|[-0-9.,;\t\n\r "'?#%e]{1,6}|[a-c中é]{1,2}|\n|\PC){0,40}"#) {
        survives(&table);
    }

    #[test]
    fn a_damaged_table_is_read_or_refused(seed: u32) {
        let (mut letters, mut dice): (Vec<char>, _) = (CLEAN.chars().collect(), Dice::new(seed));
        for _ in 0..=dice.0.below(6) {
            let place = dice.0.below(letters.len());
            letters[place] = dice.pick(&[',', '\n', '"', ' ', ';', '\t', '?', '1', 'e', '.', '#', '中']);
        }
        survives(&letters.into_iter().collect::<String>());
    }
}
