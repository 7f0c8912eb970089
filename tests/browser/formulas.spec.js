// Every printed formula is read back as a student sees it, and worked out again.
import { readFileSync } from "node:fs";
import { Checker } from "./support/arithmetic.js";
import { formulasInLatex, formulasOnScreen } from "./support/formulas.js";
import { button, download, embedConfig, expect, layers, press, test } from "./support.js";

const ROWS = {
  inputs: [
    [1.5, -0.4],
    [-0.7, 0.9],
    [0.2, 1.3],
  ],
  targets: [
    [1, 0],
    [0, 1],
    [1, 0],
  ],
};

/** Three rows and two outputs, so that there is a mean to take and more than one path. */
const network = (hidden, output, others) => ({
  lesson: "network",
  data: ROWS,
  batch: "all",
  layers: layers([2, hidden], [2, output]),
  digits: 7,
  ...others,
});

const ENTROPY = { loss: "cross-entropy" };
const PENALTIES = { l1: 0.01, l2: 0.1 };
const ACTIVATIONS = ["linear", "step", "sigmoid", "tanh", "relu", "leaky-relu", "maxout", "bipolar-sigmoid", "silu"];
const saturated = (bias) => ({ lesson: "losses", ...ENTROPY, parameters: [{ weights: [[0.5]], biases: [bias] }] });
const WITH_TABLES = { panels: [["phases", "chain"], ["hubs", "derivatives"], []] };

const SCALAR_RUNS = {
  "the textbook lesson": { lesson: "textbook" },
  ...Object.fromEntries(ACTIVATIONS.map((name) => [`${name} units`, network(name, name)])),
  "sigmoid with cross-entropy": network("tanh", "sigmoid", ENTROPY),
  "softmax with cross-entropy": network("sigmoid", "softmax", ENTROPY),
  "softmax with squared error": network("tanh", "softmax"),
  "cross-entropy saturated high": { ...saturated(9), ...WITH_TABLES },
  "cross-entropy saturated low": { ...saturated(-9), ...WITH_TABLES },
  "momentum with penalties": network("sigmoid", "linear", { optimizer: "momentum", ...PENALTIES }),
  Adam: network("tanh", "sigmoid", { optimizer: "adam" }),
  "Adam to four decimals": network("tanh", "linear", { optimizer: "adam", digits: 4 }),
  "thresholds on one row": network("sigmoid", "sigmoid", { notation: "threshold", batch: 1 }),
  "thresholds with momentum": network("tanh", "linear", { notation: "threshold", optimizer: "momentum" }),
  "Han and Kamber's symbols": { lesson: "han-kamber" },
  "Negnevitsky's symbols": { lesson: "negnevitsky" },
  "Mazur's shared biases": { lesson: "mazur", trainBiases: true, digits: 7 },
  "summed rows with no half": network("tanh", "softmax", { loss: "sum-squared", reduction: "sum" }),
  "mean squared error": network("tanh", "tanh", { loss: "mean-squared" }),
  "four paths": { ...network("tanh", "sigmoid"), layers: layers([2, "tanh"], [2, "sigmoid"], [2, "sigmoid"]) },
};

const matrices = (hidden, output, others) => network(hidden, output, { notation: "matrix", ...others });

const MATRIX_RUNS = {
  "matrices of tanh and sigmoid, with penalties": matrices("tanh", "sigmoid", PENALTIES),
  "matrices of ReLU and softmax": matrices("relu", "softmax", ENTROPY),
  "matrices of leaky ReLU and softmax, with squared error": matrices("leaky-relu", "softmax"),
  "matrices of step and linear": matrices("step", "linear"),
};

/** The third update is the first in which the biases, and both of Adam's memories, have a past. */
async function thirdUpdate(page, config) {
  const lab = await embedConfig(page, config);
  for (let update = 0; update < 3; update++) await press(lab, "Step");
  return lab;
}

async function phase(lab, name) {
  await press(lab, name);
  await expect(button(lab, name)).toHaveAttribute("aria-pressed", "true");
  return formulasOnScreen(lab);
}

function expectChecked(checker, equations, least) {
  const counts = checker.check(equations);
  expect(checker.faults).toEqual([]);
  expect(counts.numbers, "sides worked out with numbers").toBeGreaterThanOrEqual(least.numbers);
  expect(counts.symbols, "sides worked out with symbols").toBeGreaterThanOrEqual(least.symbols);
}

async function expectLatexChecked(page, lab, testInfo, least) {
  await press(lab, "Share");
  const latex = readFileSync(await download(page, button(lab, "LaTeX"), testInfo), "utf8");
  expectChecked(new Checker(), formulasInLatex(latex), { numbers: least, symbols: least });
}

for (const [name, config] of Object.entries(SCALAR_RUNS)) {
  test(`the formulas work out on screen and in LaTeX: ${name}`, async ({ page }, testInfo) => {
    const lab = await thirdUpdate(page, config);
    const checker = new Checker();
    expectChecked(checker, (await phase(lab, "2 Error")).equations, { numbers: 3, symbols: 3 });
    expectChecked(checker, (await phase(lab, "3 Hubs")).equations, { numbers: 1, symbols: 1 });

    const { tables } = await phase(lab, "5 Update");
    const parameters = await lab.locator(".derivatives tbody th button").all();
    expect(parameters.length).toBeGreaterThanOrEqual(2);
    expectChecked(checker, tables, { numbers: 0, symbols: parameters.length + 1 });

    // A weight and a bias, next to the error and furthest from it.
    for (const parameter of new Set([0, 2, -3, -1].flatMap((place) => parameters.at(place) ?? []))) {
      await parameter.click();
      await expect(parameter).toHaveAttribute("aria-pressed", "true");
      const { paths, equations } = await formulasOnScreen(lab);
      expectChecked(checker, paths, { numbers: 1, symbols: 2 });
      const least = config.batch === "all" ? 2 : 1;
      expectChecked(checker, equations, { numbers: least, symbols: least });
    }
    expect(checker.incomplete).toEqual([]);
    await expectLatexChecked(page, lab, testInfo, 2 * parameters.length + 4);
  });
}

for (const [name, config] of Object.entries(MATRIX_RUNS)) {
  test(`the formulas work out on screen and in LaTeX: ${name}`, async ({ page }, testInfo) => {
    const lab = await thirdUpdate(page, config);
    const checker = new Checker();
    expectChecked(checker, (await phase(lab, "2 Error")).equations, { numbers: 4, symbols: 4 });
    expectChecked(checker, (await phase(lab, "4 Derivatives")).equations, { numbers: 6, symbols: 6 });
    expectChecked(checker, (await phase(lab, "5 Update")).equations, { numbers: 4, symbols: 4 });
    expect(checker.incomplete).toEqual([]);
    await expectLatexChecked(page, lab, testInfo, 12);
  });
}

test("sums, paths and batches too long to write out still add up", async ({ page }, testInfo) => {
  const lab = await thirdUpdate(page, {
    lesson: "iris-softmax",
    layers: layers([9, "tanh"], [9, "sigmoid"], [8, "tanh"], [3, "softmax"]),
    chosen: "weight 0 1 2",
    digits: 9,
    ...WITH_TABLES,
  });
  const checker = new Checker();
  expectChecked(checker, (await phase(lab, "2 Error")).equations, { numbers: 6, symbols: 6 });
  expectChecked(checker, (await phase(lab, "3 Hubs")).equations, { numbers: 3, symbols: 3 });
  const { paths, equations } = await phase(lab, "5 Update");
  await expect(lab).toContainText(/\d+ smaller paths/);
  expectChecked(checker, paths, { numbers: 4, symbols: 4 });
  expectChecked(checker, equations, { numbers: 2, symbols: 2 });
  await expectLatexChecked(page, lab, testInfo, 12);
});

test("the checker refuses a wrong formula", () => {
  const wrong = [
    ["«a» = 1/1 + «e»^{−0.3900} ≈ 0.5963"],
    ["«a» = −0.5000^{2} ≈ 0.2500"],
    ["«a» = 0.3000 × 1.5000 ≈ 0.4503"],
    ["«a» = «x» − «y» = 2.0000 + 1.0000 = 3.0000", "«x» = 2.0000", "«y» = 1.0000", "«x» − «y» = 3.0000"],
    ["«a» = 1.0000", "«b» = 2«a» = 2 × 1.5000 = 3.0000"],
    ["«s» = 1(‹as› −0.2000 > 0) = 1.0000"],
    ["«A» = ⟦1 & 2 ; 3 & 4⟧ ⟦1 & 0 ; 0 & 1⟧ = ⟦1 & 0 ; 0 & 4⟧"],
    ["«a» = 0.3000 × ? ≈ 0.4500"],
  ];
  for (const equations of wrong) {
    const checker = new Checker();
    checker.check(equations);
    expect(checker.faults, equations.join("; ")).toHaveLength(1);
  }
});
