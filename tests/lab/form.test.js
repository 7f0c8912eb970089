// The homework form, through a lab's commands: what it keeps, what it gives the run, and what it makes of a paste.

import assert from "node:assert/strict";
import { before, test } from "node:test";
import { input } from "../../www/api/errors.js";
import { loadState } from "../../www/api/state.js";
import { init } from "../../www/index.js";
import { show } from "../../www/lab/commands.js";
import { isOneNumber } from "../../www/lab/form/matrix-text.js";
import { pasted } from "../../www/lab/form/paste.js";
import { format } from "../../www/wording/en/locale.js";
import { Format } from "../../www/wording/numbers.js";
import { labFrom, labOf } from "./support/frames.js";

before(() => init());

const fill = (lab, texts) => lab.execute({ type: "fill-form", texts });
const textsOf = (lab) => lab.facts.form.cells.map(({ text }) => text);
const cellOf = (lab, symbol) => lab.facts.form.cells.find((cell) => cell.symbol === symbol);
const type = (lab, symbol, text) => fill(lab, { [cellOf(lab, symbol).field]: text });
const typeAll = (lab, textAt) =>
  fill(lab, Object.fromEntries(lab.facts.form.cells.map(({ field }, place) => [field, textAt(place)])));

test("a new shape has blanks where nothing was typed, and the run waits for them", () => {
  const lab = labOf({ lesson: "textbook" });
  fill(lab, { shape: "3 2 1" });
  const blanks = lab.facts.form.cells.filter(({ text }) => !text).map(({ symbol }) => symbol);
  assert.deepEqual(blanks, ["x_3", "w_13", "w_23"]);
  assert.equal(lab.facts.overview.inputs.length, 2);
  for (const symbol of blanks) type(lab, symbol, "1/4");
  assert.deepEqual(lab.document.run.parameters()[0].weights, [
    [0.3, -0.4, 0.25],
    [-0.5, 0.8, 0.25],
  ]);
  const own = lab.facts.form.cells.filter(({ isUntyped }) => !isUntyped).map(({ symbol }) => symbol);
  assert.deepEqual(own, blanks);
});

test("every number outlasts any change of shape and back, with a reload in between", () => {
  const start = { shape: "3-3-2-2", rows: "3", "activation hidden-1": "tanh", "biases hidden-0": "own" };
  const changes = [
    { shape: "1-1" },
    { shape: "2-2-1" },
    { shape: "4-5-4-3-2" },
    { shape: "three" },
    { rows: "1" },
    { rows: "0" },
    { "biases hidden-0": "none" },
    { "biases hidden-0": "shared" },
  ];
  for (const change of changes) {
    const lab = labOf({ lesson: "homework" });
    fill(lab, start);
    typeAll(lab, (place) => `${place + 1}/7`);
    const [texts, config] = [textsOf(lab), lab.facts.config()];
    fill(lab, change);
    const reloaded = labFrom(loadState(lab.facts.save()));
    fill(reloaded, Object.fromEntries(Object.keys(change).map((field) => [field, start[field]])));
    assert.deepEqual(textsOf(reloaded), texts, JSON.stringify(change));
    assert.deepEqual(reloaded.facts.config(), config, JSON.stringify(change));
  }
});

test("the lab's own numbers come back too, and are still marked as not typed", () => {
  const lab = labOf({ lesson: "textbook" });
  const before = lab.document.run.parameters();
  fill(lab, { shape: "1-1-1" });
  assert.equal(lab.facts.overview.parameterCount, 4);
  fill(lab, { shape: "2-2-1" });
  assert.deepEqual(lab.document.run.parameters(), before);
  assert.ok(lab.facts.form.cells.every(({ isUntyped }) => isUntyped));
});

test("typed weights stay in the form as the run goes on, and those of an untouched form follow the screen", () => {
  const lab = labOf({ lesson: "textbook" });
  lab.move((run) => run.run(input("run", 2)));
  // The second update begins with what the first one left.
  assert.equal(cellOf(lab, "w_11").text, "0.31428");
  lab.execute({ type: "reset", at: "shown-update" });
  type(lab, "w_12", "0.9");
  lab.move((run) => run.run(input("run", 5)));
  type(lab, "w_12", "0.8");
  assert.deepEqual(lab.document.run.parameters()[0].weights[0], [0.3, 0.8]);
  lab.execute({ type: "undo" });
  assert.deepEqual([lab.facts.overview.step, cellOf(lab, "w_12").text], [5, "0.9"]);
});

test("a threshold is subtracted, whether the notation is chosen before or after it is typed", () => {
  const lab = labOf({ lesson: "textbook" });
  type(lab, "b_1", "0.7");
  fill(lab, { notation: "own" });
  assert.deepEqual([cellOf(lab, "θ_1").text, cellOf(lab, "θ_2").text], ["0.7", "0.4"]);
  type(lab, "θ_3", "0.25");
  const biases = () => lab.document.run.parameters().flatMap((layer) => layer.biases);
  assert.deepEqual(biases(), [-0.7, -0.4, -0.25]);
  // Outside the form, a notation only changes how the same network is written.
  lab.execute(show({ notation: "scalar" }));
  assert.deepEqual([cellOf(lab, "b_1").text, biases()], ["-0.7", [-0.7, -0.4, -0.25]]);
});

test("conventions that do not suit each other wait, and name the field", () => {
  const lab = labOf({ lesson: "textbook" });
  fill(lab, { loss: "cross-entropy" });
  assert.deepEqual([lab.facts.formGap.field, lab.facts.overview.settings.loss], ["loss", "squared"]);
  fill(lab, { "activation output": "sigmoid", rate: "-1" });
  assert.equal(lab.facts.formGap.field, "rate");
  fill(lab, { rate: "2" });
  assert.deepEqual([lab.facts.formGap, lab.facts.overview.settings.loss], [null, "cross-entropy"]);
});

test("a small lab keeps its built-in rows until others are typed", () => {
  const layers = [
    { units: 2, activation: "tanh" },
    { units: 3, activation: "softmax" },
  ];
  const lab = labOf({ lesson: "iris-softmax", layers });
  type(lab, "w_11", "2");
  assert.deepEqual([lab.facts.config().data, lab.document.run.parameters()[0].weights[0][0]], ["iris", 2]);
  fill(lab, { shape: "3-2-3" });
  assert.equal(lab.facts.formGap.kind, "shape-of-data");
  fill(lab, { rows: "1" });
  assert.deepEqual(lab.facts.config().data.targets, [[1, 0, 0]]);
});

function pasteInto(shape, at, text, written = format) {
  const lab = labOf({ lesson: "homework" });
  fill(lab, { shape });
  const outcome = pasted(lab.facts.form, { row: 0, column: 0, ...at }, text, written);
  if (outcome.kind === "fit") fill(lab, outcome.texts);
  return { outcome, form: lab.facts.form };
}
const WEIGHTS = { grid: "weights", layer: 0 };
const valuesOf = (rows) => rows.map((cells) => cells.map(({ value }) => value));

test("a matrix is read as each program prints it", () => {
  const spellings = [
    "0.1\t-0.2\t3\r\n0.5\t0\t-0.06\r\n",
    "0,1\t-0,2\t3\n0,5\t0\t-0,06",
    "0,1;-0,2;3\n0,5;0;-0,06",
    "[0,1 −0,2 3; 0,5 0 −0,06]",
    "\tx1\tx2\tx3\nh1\t0.1\t-0.2\t3\nh2\t0.5\t0\t-0.06",
    "0.1,-0.2,3\n0.5,0,-0.06",
    "  0.1  − 0.2  3\n\n  .5   0   –0.06",
    "[[ 0.1  -0.2\n   3.  ]\n [ 0.5   0.   -0.06]]",
    "W1 = np.array([[0.1, -0.2, 3], [0.5, 0, -0.06]])",
    "array([[ 1.e-01, -2.e-01,  3.e+00],\n       [ 5.e-01,  0.e+00, -6.e-02]], dtype=float32)",
    "tensor([[ 0.1000, -0.2000,  3.0000],\n        [ 0.5000,  0.0000, -0.0600]], requires_grad=True)",
    "W = [0.1, -0.2, 3; ...\n 0.5, 0, -0.06];",
    "W =\n\n   1.0e+02 *\n\n    0.0010   -0.0020    0.0300\n    0.0050         0   -0.0006\n",
    "$W^{[1]} = \\begin{bmatrix} 0.1 & -0.2 & 3 \\\\ \\frac{1}{2} & 0 & -0{,}06 \\end{bmatrix}$",
    "\\left(\\begin{array}{ccc}\n0.1 & -0.2 &\n 3 \\\\\n0.5 & 0 & -6 \\times 10^{-2}\n\\end{array}\\right)",
    "{{0.1, -0.2, 3}, {0.5, 0, -0.06}}",
    "［０．１，－０．２，３；０．５，０，－０．０６］",
    "0.1 0.5\n-0.2 0\n3 -0.06",
    "0.1 -0.2 3 0.5 0 -0.06",
  ];
  const wanted = [
    [0.1, -0.2, 3],
    [0.5, 0, -0.06],
  ];
  for (const text of spellings) {
    assert.ok(!isOneNumber(text), text);
    assert.deepEqual(valuesOf(pasteInto("3-2-1", WEIGHTS, text).form.parameters[0].weights), wanted, text);
  }
  for (const text of ["0,5", " −0.4\n", "1/3", "3.1 × 10⁻⁷"]) assert.ok(isOneNumber(text), text);
});

test("a square matrix goes in as it is written, unless it is marked as transposed", () => {
  const weightsOf = (text) => valuesOf(pasteInto("2-2-1", WEIGHTS, text).form.parameters[0].weights).flat();
  assert.deepEqual(weightsOf("1,2\n3,4"), [1, 2, 3, 4]);
  assert.deepEqual(weightsOf("[1 2; 3 4]'"), [1, 3, 2, 4]);
  assert.deepEqual(weightsOf("np.array([[1, 2], [3, 4]]).T"), [1, 3, 2, 4]);
});

test("pasted rows are added as they are needed, also from a column for each", () => {
  for (const text of ["0,0,0\n0,1,1\n1,0,1\n1,1,0", "[[0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0]]"]) {
    const { rows } = pasteInto("2-2-1", { grid: "inputs" }, text).form;
    const written = valuesOf(rows.map(({ inputs, targets }) => [...inputs, ...targets])).map((row) => row.join(""));
    assert.deepEqual(written, ["000", "011", "101", "110"]);
  }
});

test("a paste that cannot be used names its cause", () => {
  const problemOf = (text) => pasteInto("3-2-1", WEIGHTS, text).outcome;
  assert.deepEqual(problemOf("1 2 3\n4 5"), { kind: "ragged", row: 1, length: 2, first: 3 });
  assert.deepEqual(problemOf("1 2 3\n4 five 6"), { kind: "not-a-number", text: "five", row: 1, column: 1 });
  assert.deepEqual(problemOf("1\t\t3\n4\t5\t6"), { kind: "not-a-number", text: "", row: 0, column: 1 });
  assert.deepEqual(problemOf("1 2\n3 4"), { kind: "wrong-size", got: [2, 2], wanted: [2, 3] });
  assert.equal(problemOf("2 * [1 2 3; 4 5 6]").kind, "not-a-number");
  assert.equal(problemOf("see\npage").kind, "no-numbers");
  assert.equal(pasteInto("1-2-1", { grid: "inputs" }, "1,5\n2,5").outcome.kind, "two-readings");
});

test("a list of symbols with their numbers fills those cells, whichever box it is pasted in", () => {
  const textsAfter = (config, text) => {
    const lab = labOf({ lesson: "homework", ...config });
    fill(lab, pasted(lab.facts.form, { ...WEIGHTS, row: 0, column: 0 }, text, format).texts);
    return [lab.facts.form.rate.text, ...textsOf(lab)].join(" ");
  };
  for (const text of [
    "w11=0.9, w21=0.8, x2=-1, η=1/4",
    "w₁₁ = 0.9; w₂₁ = 0.8; x₂ = -1 and eta = 1/4.",
    "$w_{1,1}=0.9$\n$W_{21}=0.8$\n$x_2=-1,\\ \\eta=1/4$",
    "w11＝0.9，w21＝0.8，x2＝-1，η＝1/4。",
  ]) {
    assert.equal(textsAfter({}, text), "1/4 1 -1 1 0.9 -0.3 0.8 0.1 0 0 0.6 -0.5 0", text);
  }
  assert.equal(
    textsAfter({ notation: "nielsen" }, "w_{12}^{2} = 7, w³₁₂ = 8, b^2_1 = b^2_2 = 9"),
    "0.5 1 0.5 1 0.2 7 0.4 0.1 9 9 0.6 8 0",
  );
  const problemOf = (text) =>
    pasted(labOf({ lesson: "homework" }).facts.form, { ...WEIGHTS, row: 0, column: 0 }, text, format);
  assert.deepEqual(problemOf("w11=1, w31=2"), { kind: "unknown-symbol", name: "w31" });
  assert.deepEqual(problemOf("x1=1, x1=2"), { kind: "repeated-symbol", name: "x1" });
  assert.deepEqual(problemOf("w11=1 2, w12=3"), { kind: "bad-value", name: "w11", text: "1 2" });
});

test("with a decimal comma, a paste is read as a spreadsheet or a program meant it, or else refused", () => {
  const german = new Format({ decimal: ",", group: "." });
  const read = (text) => {
    const { outcome, form } = pasteInto("2-1-1", WEIGHTS, text, german);
    return outcome.kind === "fit" ? valuesOf(form.parameters[0].weights)[0] : outcome.text;
  };
  for (const [text, expected] of [
    ["1,234\t0,5", [1.234, 0.5]],
    ["1.234,5 2,5", [1234.5, 2.5]],
    ["(1,234; -2)", [1.234, -2]],
    ["w11 = 1,234, w12 = 1.234,5", [1.234, 1234.5]],
    ["array([[1.234, 0.5]])", [1.234, 0.5]],
    ["w11=1.234, w12=0.5", [1.234, 0.5]],
    ["1.234\t2,5", "1.234"],
    ["1.234\t5.678", "1.234"],
    ["w11 = 1.234, w12 = 2", "1.234"],
  ]) {
    assert.deepEqual(read(text), expected, text);
  }
});
