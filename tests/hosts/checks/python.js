// Downloads the PyTorch and scikit-learn scripts of several runs, and runs them in the real libraries.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { DIST } from "../support/files.js";
import { download, labIn } from "../support/lab.js";
import { fromConda } from "../support/programs.js";

/** The script is exported part of the way through an epoch, when the optimizer has something to remember. */
const UPDATES_BEFORE = 17;
const UPDATES_AFTER = 60;

const layers = (...pairs) => pairs.map(([units, activation]) => ({ units, activation }));

/** A number with gaps, a category, and two targets that follow from them. */
function table() {
  const rows = Array.from({ length: 80 }, (_, row) => {
    const size = ((row * 37) % 50) / 10 + 0.5;
    const colour = ["red", "green", "blue"][row % 3];
    const price = 3 * size + (colour === "red" ? 10 : 0);
    return [row % 29 === 5 ? "?" : size, colour, price.toFixed(1), price > 13 ? "dear" : "cheap"].join(",");
  });
  return ["size,colour,price,kind", ...rows].join("\n");
}

const TORCH_RUNS = {
  "sigmoid and linear, squared error": { lesson: "textbook", rate: 0.01 },
  "momentum, with fixed biases": { lesson: "mazur", optimizer: "momentum" },
  "tanh and softmax, Adam, both penalties, shuffled batches": {
    lesson: "iris-softmax",
    batch: 7,
    shuffle: true,
    optimizer: "adam",
    l1: 0.001,
    l2: 0.01,
    rate: 0.01,
  },
  "maxout, leaky ReLU and ReLU, cross-entropy, made features": {
    lesson: "spiral",
    features: ["x1", "x1-x2", "sin-x2"],
    layers: layers([3, "maxout"], [4, "leaky-relu"], [3, "relu"], [1, "sigmoid"]),
  },
  "a table's classes, step and softmax, squared error": {
    data: { table: table(), target: "kind" },
    layers: layers([3, "step"], [2, "softmax"]),
    loss: "squared",
  },
  "a table's numbers": { data: { table: table(), target: "price" }, batch: 7 },
};

/** scikit-learn draws its own weights, so these are problems that any working script learns and a guess does not. */
const SKLEARN_RUNS = {
  "tanh, plain descent": { lesson: "iris-softmax" },
  "sigmoid, momentum, L2": {
    lesson: "iris-softmax",
    layers: layers([8, "sigmoid"], [3, "softmax"]),
    optimizer: "momentum",
    l2: 0.001,
  },
  "a table's classes, ReLU, Adam": {
    data: { table: table(), target: "kind" },
    layers: layers([8, "relu"], [1, "sigmoid"]),
    optimizer: "adam",
    rate: 0.02,
  },
  "a table's numbers, linear": {
    data: { table: table(), target: "price" },
    layers: layers([4, "linear"], [1, "linear"]),
    rate: 0.02,
  },
};
const LEAST_SCORE = 0.8;

async function open(page, config) {
  const pairs = Object.entries(config).map(([key, value]) => [key, key === "lesson" ? value : JSON.stringify(value)]);
  await page.goto("about:blank");
  await page.goto(`${pathToFileURL(join(DIST, "embed.html"))}#${new URLSearchParams(pairs)}`);
  const lab = labIn(page);
  await lab.evaluate((element) => element.ready);
  return lab;
}

const costsAfter = (lab, updates) =>
  lab.evaluate(({ trainer }, count) => {
    trainer.run(count);
    const { train, test } = trainer.evaluate();
    return test ? { training: train.cost, test: test.cost } : { training: train.cost };
  }, updates);

/** From lines such as "training cost 0.25". */
function figuresIn(output) {
  const lines = output.matchAll(/^(training|test) (?:cost|score) (\S+)$/gm);
  return Object.fromEntries(Array.from(lines, ([, rows, value]) => [rows, Number(value)]));
}

export function withTorch() {
  return fromConda("pytorch-cpu", "2.10.0", {
    program: "python",
    // The generic build does without MKL, which is larger than PyTorch itself.
    others: ["pytorch=2.10.0=cpu_generic*", "scikit-learn"],
  });
}

export default async function ({ page, folder }) {
  const python = withTorch();
  const script = join(folder, "exported.py");

  for (const [name, config] of Object.entries(TORCH_RUNS)) {
    const lab = await open(page, config);
    const before = await costsAfter(lab, UPDATES_BEFORE);
    await download(page, lab, "PyTorch", script);
    const after = await costsAfter(lab, UPDATES_AFTER);
    expect(Math.abs(after.training - before.training), `${name}: the cost moves`).toBeGreaterThan(1e-4);
    const printed = figuresIn(python(folder, script, String(UPDATES_AFTER)));
    expect(Object.keys(printed), name).toEqual(Object.keys(after));
    for (const [rows, cost] of Object.entries(after)) expect(printed[rows], `${name}: ${rows}`).toBeCloseTo(cost, 9);
  }

  for (const [name, config] of Object.entries(SKLEARN_RUNS)) {
    await download(page, await open(page, config), "scikit-learn", script);
    const printed = figuresIn(python(folder, script));
    expect(printed.training, `${name}: training`).toBeGreaterThan(LEAST_SCORE);
    expect(printed.test, `${name}: test`).toBeGreaterThan(LEAST_SCORE);
  }
  return `${Object.keys(TORCH_RUNS).length} PyTorch and ${Object.keys(SKLEARN_RUNS).length} scikit-learn scripts`;
}
