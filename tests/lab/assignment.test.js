// Homework: each student's numbers, and the marking of a class's answer files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { StudentSheet, scoreOf } from "../../www/api/assignment.js";
import { createState, loadState } from "../../www/api/state.js";
import { markClass, marksCsv, studentsByCause } from "../../www/files/assignment/class.js";
import { readClassList } from "../../www/files/assignment/class-list.js";
import { givenOf } from "../../www/files/assignment/content.js";
import { readAssignment, writeAnswers, writeAssignment } from "../../www/files/assignment/formats.js";
import { openAssignment, scormPackage, studentPage } from "../../www/files/assignment/package.js";
import { taskId } from "../../www/generated/core.js";
import { init, Trainer } from "../../www/index.js";
import { Facts } from "../../www/lab/facts.js";
import { ENGLISH } from "../../www/wording/index.js";
import { SLIPS, workOut } from "../browser/support/assignment.js";

before(() => init());

function assignmentOf(config, choices = {}) {
  const lab = new Facts(createState(config)).assignedLab;
  return { title: "Week 3", lab, asked: null, showsHints: true, showsMarks: true, ...choices };
}
const plain = (choices) => assignmentOf({ lesson: "textbook", notation: "scalar" }, choices);
const givenIn = (own) => givenOf(own, ENGLISH).flatMap(({ terms }) => terms.map(({ value }) => value));

const layer = (units, activation, bias = "own") => ({ units, activation, bias });
function labOf(layers, { rows = 1, inputs = 2, ...keys } = {}) {
  const table = (row) => Array.from({ length: rows }, () => row);
  const targets = Array.from({ length: layers.at(-1).units }, (_, unit) => Number(unit === 0));
  return { layers, data: { inputs: table(Array(inputs).fill(1)), targets: table(targets) }, batch: "all", ...keys };
}

const LABS = {
  "a single weight": labOf([layer(1, "linear", "none")], { inputs: 1 }),
  "shared biases": labOf([layer(2, "sigmoid", "shared"), layer(2, "sigmoid", "shared")], { loss: "sum-squared" }),
  "softmax on three rows": labOf([layer(3, "relu"), layer(3, "softmax")], { loss: "cross-entropy", rows: 3 }),
  "a penalty and momentum": labOf([layer(2, "tanh"), layer(1, "tanh")], { l2: 0.1, optimizer: "momentum" }),
  "far too high a rate": labOf([layer(2, "relu"), layer(1, "linear")], { rate: 500 }),
  "no rate": labOf([layer(1, "sigmoid")], { rate: 0, loss: "cross-entropy" }),
  "maxout and Adam": labOf([layer(2, "maxout"), layer(1, "linear")], { optimizer: "adam", trainBiases: false }),
  "five layers": labOf([...Array(4).fill(layer(2, "sigmoid")), layer(1, "sigmoid")]),
};

for (const [name, config] of Object.entries(LABS)) {
  test(`with ${name}, every student has their own short numbers, and the update lowers the error`, () => {
    const assignment = assignmentOf(config);
    const seen = new Set();
    for (let student = 0; student < 20; student++) {
      const own = new StudentSheet(assignment, `s${student}`);
      const values = (terms) => terms.map(({ value }) => value);
      const { rows, rate } = own.sheet;
      const data = { inputs: rows.map((row) => values(row.inputs)), targets: rows.map((row) => values(row.targets)) };
      const parameters = rows[0].layers.map((of) => ({ weights: of.weights.map(values), biases: values(of.biases) }));
      const trainer = new Trainer({ ...config, data, parameters, rate: rate.value });
      const error = () => {
        const outputs = trainer.predict(data.inputs);
        const isLog = assignment.lab.loss === "cross-entropy";
        const miss = (y, t, count) =>
          isLog ? -t * Math.log(y) - (count > 1 ? 0 : (1 - t) * Math.log(1 - y)) : (y - t) ** 2;
        return outputs
          .flatMap((row, r) => row.map((y, k) => miss(y, data.targets[r][k], row.length)))
          .reduce((a, b) => a + b);
      };
      const errorBefore = error();
      trainer.step();
      assert.ok(error() < errorBefore);
      for (const value of givenIn(own).slice(0, -1)) assert.match(String(value), /^-?[01](\.\d\d?)?$/);
      seen.add(String(givenIn(own)));
    }
    assert.equal(seen.size, 20);
  });
}

test("an id gives the same numbers however it is typed, and another title gives others", () => {
  const numbers = (id, title = "Week 3") => givenIn(new StudentSheet(plain({ title }), id));
  for (const id of [" AB 1234 ", "ａｂ１２３４", "Ab\u30001234\u200b"])
    assert.deepEqual(numbers(id), numbers("ab1234"));
  assert.notDeepEqual(numbers("ab1235"), numbers("ab1234"));
  assert.notDeepEqual(numbers("ab1234", "Week 4"), numbers("ab1234"));
});

test("version 1 of an assignment gives the numbers and the marks that it always gave", async () => {
  for (const { file, id, given, answerFile } of JSON.parse(readFileSync("tests/golden/assignments/v1.json", "utf8"))) {
    const assignment = readAssignment(JSON.stringify(file));
    assert.equal(taskId(assignment), id);
    for (const [student, numbers] of Object.entries(given)) {
      assert.equal(givenIn(new StudentSheet(assignment, student)).join(" "), numbers);
    }
    const { marked } = await markClass(assignment, [new File([answerFile], "old.json")]);
    assert.equal(scoreOf(marked[0].verdicts), marked[0].texts.length);
  }
});

test("an assignment opens again from its file, its page and its package, and a broken one is refused", async () => {
  const assignment = assignmentOf({ lesson: "mazur" }, { title: "</script> 第 3 周", showsMarks: false });
  const files = [
    writeAssignment(assignment),
    studentPage("", assignment, ENGLISH),
    scormPackage("", assignment, ENGLISH),
  ];
  for (const file of files) assert.deepEqual(await openAssignment(new Blob([file])), assignment);
  const flaws = [{ rows: 0 }, { inputs: 1e9 }, { layers: [] }, { rate: -1 }, { layers: [layer(1, "softmax")] }];
  for (const flaw of flaws) {
    const text = writeAssignment({ ...assignment, lab: { ...assignment.lab, ...flaw } });
    assert.throws(() => readAssignment(text), /not an assignment/);
  }
  assert.throws(() => readAssignment(files[0].replace('"version":1', '"version":2')), /newer release/);

  const { run, notes } = createState({ lesson: "textbook" });
  const draft = { ...assignment, address: "" };
  assert.deepEqual(loadState(run.save({ ...notes, assignment: draft })).notes.assignment, draft);
});

test("a student who rounds every line to the four decimals asked for loses no mark by it", () => {
  const assignment = plain();
  for (let student = 0; student < 200; student++) {
    const own = new StudentSheet(assignment, `s${student}`);
    for (const [slip, lost] of Object.entries(SLIPS)) {
      assert.equal(scoreOf(own.mark(workOut(givenIn(own), slip, 4))), 27 - lost, `s${student} ${slip}`);
    }
  }
});

test("a sheet of zeros and old weights earns nothing, though each line follows from the last", () => {
  const own = new StudentSheet(plain(), "idle");
  const [, , , w11, w12, w21, w22, b1, b2, v1, v2, c] = givenIn(own);
  const texts = [...Array(18).fill(0), v1, v2, c, w11, w12, b1, w21, w22, b2].map((value) => value.toFixed(4));
  assert.equal(scoreOf(own.mark(texts)), 0);
});

test("guesses earn next to nothing, even if the rest of the sheet is copied from them by the rules", () => {
  for (let student = 0; student < 15; student++) {
    const own = new StudentSheet(plain(), `s${student}`);
    const [x1, x2, , w11, w12, w21, w22, b1, b2, v1, v2, c, rate] = givenIn(own);
    const honest = workOut(givenIn(own), "none", 4);
    const withHubs = (forward, hub) => {
      const derivatives = [forward[1], forward[3], 1, x1, x2, 1, x1, x2, 1].map((input) => hub * input);
      const steps = [v1, v2, c, w11, w12, b1, w21, w22, b2].map((old, place) => old - rate * derivatives[place]);
      return [...forward, hub, hub, hub, ...[...derivatives, ...steps].map((value) => value.toFixed(4))].map(String);
    };
    // A guess may be right by luck, so only the lines that are credited as following are counted.
    const followed = (texts) => own.mark(texts).filter((verdict) => verdict?.mark === "carried").length;
    for (const guess of ["1", "1.0000", "2", "0.1234"]) {
      const sheets = [Array(27).fill(guess), withHubs(Array(6).fill(guess), Number(guess))];
      for (const texts of sheets) assert.ok(followed(texts) <= 2, `s${student}: ${followed(texts)} for ${texts}`);
    }
    assert.equal(followed(withHubs(honest.slice(0, 6), 7)), 0);
  }
});

test("a line that follows from a wrong one needs its digits as a right one does", () => {
  const own = new StudentSheet(plain(), "s1");
  const markOf = (output) => own.mark(["3", output, ...Array(25).fill("")])[1].mark;
  assert.deepEqual(["0.9526", "0.95", "0.85"].map(markOf), ["carried", "carried", "wrong"]);
  assert.equal(own.mark(["1", "1", ...Array(25).fill("")])[1].mark, "too-few-digits");
});

test("a slip of arithmetic in any one line costs one mark, even if it makes a sum round", () => {
  for (let student = 0; student < 20; student++) {
    const own = new StudentSheet(plain(), `s${student}`);
    const scoreWith = (line, slip) =>
      scoreOf(own.mark(workOut(givenIn(own), "none", 4, (value, place) => (place === line ? slip(value) : value))));
    for (let line = 0; line < 27; line++) {
      assert.equal(
        scoreWith(line, (value) => value + (value < 0 ? -0.0317 : 0.0317)),
        26,
        `s${student}, line ${line}`,
      );
    }
    assert.equal(
      scoreWith(0, (sum) => (sum === 1 ? 0.5 : 1)),
      26,
      `s${student}`,
    );
  }
});

test("120 answer files with known slips get the right marks, and bad files are listed by name", async () => {
  const assignment = plain();
  const slips = Object.keys(SLIPS);
  const fileOf = (id, name, slip, { task = assignment, day = 2 } = {}) => {
    const own = new StudentSheet(task, id);
    return writeAnswers(own, name, workOut(givenIn(own), slip), new Date(Date.UTC(2027, 0, day)));
  };
  const names = ["=1+1", 'A "B", C', "学生甲"];
  const idOf = (place) => String(place + 1).padStart(4, "0");
  const files = Array.from({ length: 120 }, (_, place) => [
    `${place}.json`,
    fileOf(idOf(place), names[place] ?? "", slips[place % 5]),
  ]);
  const bad = [
    ["early.json", fileOf("０００２", "", "none", { day: 1 }), "repeated"],
    ["cut.json", files[5][1].slice(0, 300), "damaged"],
    ["edited.json", files[6][1].replace(/"row 0 error": "/, "$&1"), "damaged"],
    ["other.json", fileOf("0200", "", "none", { task: plain({ title: "Week 2" }) }), "foreign"],
    ["future.json", files[7][1].replace('"version": 1', '"version": 2'), "newer"],
    ["essay.txt", "Dear lecturer", "not-answers"],
  ];
  const zipped = zipSync(Object.fromEntries(files.slice(100).map(([name, text]) => [name, strToU8(text)])));
  const dropped = [...bad, ...files.slice(0, 100), ["rest.zip", zipped]].map(([name, text]) => new File([text], name));
  const marks = await markClass(assignment, dropped);

  const listed = marks.refused.map(({ file, reason }) => [file, reason]);
  assert.deepEqual(listed.sort(), bad.map(([file, , reason]) => [file, reason]).sort());
  const rows = marksCsv(marks, ENGLISH).trim().split("\r\n").slice(1);
  assert.equal(rows.length, 120);
  const written = [`"'=1+1"`, '"A ""B"", C"', '"学生甲"'];
  for (const [place, row] of rows.entries()) {
    const score = 27 - SLIPS[slips[place % 5]];
    const start = `"'${idOf(place)}",${written[place] ?? '""'},${score},27,${Number(((100 * score) / 27).toFixed(2))},`;
    assert.equal(row.slice(0, start.length), start);
  }
  const found = studentsByCause(marks).map(([cause, students]) => [cause, students.map(({ student }) => student)]);
  const madeBy = (slip) => files.flatMap((_, place) => (slips[place % 5] === slip ? idOf(place) : []));
  assert.deepEqual(Object.fromEntries(found), Object.fromEntries(slips.slice(1).map((slip) => [slip, madeBy(slip)])));
});

test("a class list is read as people paste it, and a line that could mean two things is not guessed at", () => {
  const lists = {
    'Student ID,Name\nab1234,Jane Doe\ncd5678 John Roe\nef1, ef2, ef3\n"gh1";Bo': "ab1234 cd5678 ef1 ef2 ef3 gh1",
    "序号\t学号\t姓名\r\n1\t2023001\t学生甲\r\n2\t2023002\t学生乙": "2023001 2023002",
    'Name,Username\n"Doe, Jane",jdoe\n,jroe': "jdoe jroe",
    "学号 姓名\n2023001 学生甲\n学生乙，2023002": "2023001 2023002",
    "Doe, Jane\tab1\tab1@example.edu\n\njroe\nAB1": "ab1 jroe",
  };
  for (const [text, ids] of Object.entries(lists)) {
    assert.deepEqual(readClassList(text), { ids: ids.split(" "), unclear: [] });
  }
  for (const line of ["Doe, Jane", "1,2023001,Jane", "ab1234,cs101", "AB 1234", "2023 0012"]) {
    assert.deepEqual(readClassList(`x1\n${line}`), { ids: ["x1"], unclear: [line] });
  }
  assert.deepEqual(readClassList("ID,Name\nx1,Jo\nDoe, Jane"), { ids: ["x1"], unclear: ["Doe, Jane"] });
});

test("a file for another assignment is listed with what differs", async () => {
  const all = plain({ asked: new StudentSheet(plain(), "").asked.map(({ id }) => id) });
  const differenceFor = async (changes) => {
    const text = writeAnswers(new StudentSheet({ ...all, ...changes }, "a1"), "", [], new Date());
    return Object.values((await markClass(all, [new File([text], "a1.json")])).refused[0].difference);
  };
  const lab = { ...all.lab, rate: 0.25 };
  assert.deepEqual(await differenceFor({ title: "HW 1" }), ["title", "HW 1", true]);
  assert.deepEqual(await differenceFor({ title: "HW 1", lab }), ["title", "HW 1", false]);
  assert.deepEqual(await differenceFor({ asked: all.asked.slice(0, 3) }), ["asked", "Week 3", false]);
  assert.deepEqual(await differenceFor({ lab }), ["lab", "Week 3", false]);
});
