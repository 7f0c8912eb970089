//! The same kinds of file in other languages, and ordinary files that must raise no question.

use backprop_lab::data::{Source, Task};
use backprop_lab::json;

use super::{class_names, column, input_names, measure, resolve, rows, source};

#[track_caller]
fn read(text: &str) -> Source {
    source(&json!({ "table": text }))
}

/// The cells take turns in a first column, before a measure and a class.
fn leading(cells: &[&str]) -> String {
    rows("a\tx\tkind", 36, |row| {
        format!("{}\t{}\t{}", cells[row % cells.len()], measure(row), ["p", "q"][row / 5 % 2])
    })
}

#[test]
fn summaries_are_known_by_their_numbers() {
    let french =
        "Nom;Devoir;Note\nAnne;12,5;14\nLuc;8;9,5\nZoé;15;17\nÉric;11;10\nInès;9,5;12\nPaul;16;18,5\n";
    let russian = "№;Балл;Итог\n1;55;61\n2;72;80\n3;91;88\n4;64;59\n5;38;45\n";
    let japanese = "組,国語,数学\nA,55,61\nB,72,80\nA,91,88\nB,64,59\nA,38,45\nB,80,73\n";
    let cases = [
        (format!("{french}Moyenne;12;13,5\nÉcart-type;3,11;3,69\n"), 6),
        (format!("{french}\nMédiane;11,75;13\n"), 6),
        (format!("{french}Max;16;18,5\nMin;8;9,5\nMoyenne;12,0;13,5\n"), 6),
        (format!("{french};72;81\n"), 6),
        (format!("{french}Total;;81\n"), 6),
        (format!("{russian}Итого;320;333\nКоличество;5;5\n"), 5),
        (format!("{russian}Лучший;91;88\n"), 5),
        (format!("{japanese}平均,66.7,67.7\n標準誤差,7.7,6.4\n"), 6),
        (japanese.replacen('\n', "\n合計,400,406\n", 1), 6),
        ("zona,ventas,coste\nN,120,75\nN,340,210\nN,95,60\nSuma,555,345\nS,410,260\nS,150,85\nS,275,190\nSuma,835,535\nTotal,1390,880\n".into(), 6),
        ("x,y\n1.5,20.25\n2.75,31.5\n0.5,12.75\n3.25,44.5\n1.25,18.5\n9.25,127.5\n".into(), 5),
    ];
    for (text, count) in cases {
        assert_eq!(read(&text).inputs.rows(), count, "{text}");
    }
}

#[test]
fn rows_that_only_look_like_summaries_are_kept() {
    let cases = [
        "a,b,or\n0,0,0\n0,1,1\n1,0,1\n1,1,1\n",
        "a,b,sum\n0,0,0\n0,1,1\n1,0,1\n1,1,2\n",
        "a,b,out\n0,0,off\n0,1,off\n1,0,off\n1,1,on\n",
        "case,a,b,or\nnone,0,0,0\nright,0,1,1\nleft,1,0,1\nboth,1,1,1\n",
        "x,y\n1,2.54\n2,5.08\n3,7.62\n",
        "a,b,c,and\n0,0,0,no\n0,0,1,no\n0,1,0,no\n0,1,1,no\n1,0,0,no\n1,0,1,no\n1,1,0,no\n1,1,1,yes\n",
        "p,q,yield\n-1,-1,39.3\n-1,1,40\n1,-1,40.9\n1,1,41.5\n0,0,40.3\n",
        "land,x,y\nMali,1.5,3\nChad,2.5,9\nPeru,4.5,4\nCuba,3.5,7\nTotal,2,5\n",
    ];
    for text in cases {
        assert_eq!(read(text).inputs.rows(), text.lines().count() - 1, "{text}");
    }
}

#[test]
fn dates_and_times_are_known_however_often_they_repeat() {
    let cases: [&[&str]; 16] = [
        &["01.03.2020", "02.03.2020"],
        &["3/1/20", "12/31/20"],
        &["2020年3月1日", "20年12月2日"],
        &["2020년 3월 1일", "2020년 3월 2일"],
        &["3月1日", "3月2日"],
        &["1 de marzo de 2020", "2 de abril de 2020"],
        &["1 марта 2020 г.", "2 мая 2020 г."],
        &["Mar 1, 2020", "Apr 2, 2020"],
        &["01-Mar-20", "02-Apr-20"],
        &["janv. 2020", "févr. 2020", "mars 2020"],
        &["2020-03-01T09:30:00Z", "2020-03-01T10:30:00+01:00"],
        &["2020/03/01 9:30:05 AM GMT+1", "2020/03/02 1:30:05 PM GMT+1"],
        &["01/03", "12/03"],
        &["1.3.", "12.3."],
        &["20200301", "20200302"],
        &["09:30", "14:05"],
    ];
    for cells in cases {
        assert_eq!(input_names(&read(&leading(cells))), ["x"], "{cells:?}");
    }
    for cells in [["10-19", "20-29"], ["3-5-2", "4-4-2"], ["1:1", "1:2"], ["Q1", "Q2"], ["1班", "2班"]] {
        assert_eq!(read(&leading(&cells)).columns[0].categories, cells);
    }
}

#[test]
fn numbers_are_read_as_their_countries_write_them() {
    let cases = [
        ["1 234,5 €", "-2,25 €"],
        ["1.234,50", "(2,25)"],
        ["1’234.50", "–2.25"],
        ["$1,234.50", "($2.25)"],
        ["R$ 1.234,50", "R$ -2,25"],
        ["1234,5 zł", "-2,25 zł"],
        ["1234.5kg", "-2.25kg"],
        ["１２３４．５", "－２．２５"],
        ["١٢٣٤٫٥", "-٢٫٢٥"],
        ["1,2345E+03", "-2,25E+00"],
    ];
    for cells in cases {
        let text = rows("a\tkind", 8, |row| format!("{}\t{}", cells[row % 2], ["p", "q"][row / 4]));
        assert_eq!(column(&read(&text), 0)[..2], [1234.5, -2.25], "{cells:?}");
    }
    assert_eq!(column(&read(&leading(&["₹12,34,567", "₹950"])), 0)[..2], [1_234_567.0, 950.0]);
}

#[test]
fn words_that_differ_only_in_case_are_one_class() {
    let cases: [&[&str]; 4] = [
        &["Yes", "yes", "YES", "No", "no"],
        &["Да", "да", "НЕТ", "нет"],
        &["Sí", "sí", "No", "NO"],
        &["Évet", "évet", "nem"],
    ];
    for cells in cases {
        assert_eq!(read(&leading(cells)).columns[0].categories.len(), 2, "{cells:?}");
    }
    assert_eq!(read(&leading(&["RrYy", "RRYY", "rryy"])).columns[0].categories.len(), 3);
    assert_eq!(read(&leading(&["K", "Na", "Cl", "#WERT!"])).columns[0].categories, ["Cl", "K", "Na"]);
    assert_eq!(read(&leading(&["male", "female", "NA"])).columns[0].categories, ["female", "male"]);
}

#[test]
fn headers_of_other_shapes_are_found() {
    let body = |header: &str| {
        rows(header, 20, |row| {
            format!("{},{},{},{}", ["n", "s"][row % 2], measure(row), measure(row + 30), measure(row + 60))
        })
    };
    let cases = [
        ("paese,2019,2020,2021", ["paese", "2019", "2020"]),
        ("Curso:,Física,,\nFecha:,2020-03-01,,\nAño:,2020,,\nzona,a,b,c", ["zona", "a", "b"]),
        ("Kurs,Physik\nJahr,2020\n\nort,a,b,c", ["ort", "a", "b"]),
        ("지역,점수,,합\n,중간,기말,", ["지역", "중간", "기말"]),
        (",pre,,post\nsite,mean,sd,mean", ["site", "pre mean", "sd"]),
        ("plats,längd,vikt,ålder\n-,cm,kg,år", ["plats", "längd", "vikt"]),
    ];
    for (header, inputs) in cases {
        let source = read(&body(header));
        assert_eq!((input_names(&source), source.inputs.rows()), (inputs.to_vec(), 20), "{header}");
    }
    assert_eq!(input_names(&read(&body("区，甲，乙，丙").replace(',', "，"))), ["区", "甲", "乙"]);
}

#[test]
fn ids_are_left_out_and_amounts_are_not() {
    let with = |first: fn(usize) -> usize| {
        read(&rows("n,x,y", 30, |row| format!("{},{},{}", first(row), measure(row), measure(row + 40))))
    };
    let ids: [fn(usize) -> usize; 4] =
        [|row| 2_021_010_000 + row * 37, |row| 892 + row, |row| 1 + row + row / 3, |row| 1 + row * 7 % 30];
    ids.into_iter().for_each(|id| assert_eq!(with(id).ignored, ["n"]));
    let amounts: [fn(usize) -> usize; 4] =
        [|row| 120_000 + row * 13_500, |row| 31_007 + row * 1_733, |row| 1990 + row, |row| 18 + row / 2];
    amounts.into_iter().for_each(|amount| assert!(with(amount).ignored.is_empty()));
}

#[test]
fn the_target_is_named_like_one_or_is_the_last_that_can_be_one() {
    let target = |header: &str, last: fn(usize) -> String| {
        read(&rows(header, 30, |row| format!("{},{},{},{}", row % 3, measure(row), row % 2, last(row))))
    };
    assert_eq!(target("Label,a,b,c", |row| measure(row + 40).to_string()).target, "Label");
    assert_eq!(target("a,b,c,when", |row| format!("2020-01-{:02}", 1 + row / 4)).target, "c");
    assert_eq!(target("a,b,c,mail", |row| format!("p{row}@example.org")).target, "c");
    let remark = |row: usize| {
        [format!("Der Kurs war in Woche {row} zu schwer"), "keine".into(), "keine".into()][row % 5 % 3]
            .clone()
    };
    assert_eq!(target("a,b,c,Bemerkung", remark).target, "c");
    assert_eq!(target("a,b,c,land", |_| "DE".into()).target, "c");
    assert_eq!(class_names(&target("a,b,c,stars", |row| (1 + row % 5).to_string())).len(), 5);
    assert_eq!(target("a,b,c,note", |row| (row * row % 23).to_string()).task(), Task::Regression);
}

#[test]
fn what_would_be_misread_is_refused() {
    let cases = [
        ("x,y\n1,5,2,25\n3,5,4,75\n1,25,6,5\n", "ragged"),
        ("x,size,kind\n1,\"big,a\n2,small,b\n3,small\",a\n4,big,b\n5,small,a\n", "open-quote"),
        ("@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n1,a\n2,b\n3,z\n", "bad-cell"),
        ("name,a,b\nAda,abs,abs\nBo,4,7\nCy,9,2\nDi,5,5\nEd,3,1\nFay,8,6\n", "table-question"),
        ("name,a,b\nAda,2,9\nBo,4,7\nCy,9,2\nDi,5,5\nEd,3,1\nGesamt,41,37\n", "table-question"),
    ];
    for (text, code) in cases {
        assert_eq!(resolve(&json!({ "table": text })).map(|source| source.target).unwrap_err()["code"], code);
    }
}
