// The built package, in Node with no DOM: the same module that the browser runs.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { fileUrl } from "./support.js";

const { init, Trainer } = await import(fileUrl("dist/backprop-lab.mjs"));
await init();
const flat = (layers) => layers.flatMap(({ weights, biases }) => [...weights.flat(), ...biases]);

test("every reference case agrees within 1e-9 in wasm", () => {
  for (const { name, config, first, updates, parameters } of JSON.parse(
    readFileSync("tests/reference/cases.json", "utf8"),
  )) {
    const trainer = new Trainer(config);
    const { cost, gradients } = trainer.step();
    trainer.run(updates - 1);
    const got = [cost, ...flat(gradients), ...flat(trainer.parameters())];
    const expected = [first.cost, ...flat(first.gradients), ...flat(parameters)];
    expect(got, name).toHaveLength(expected.length);
    expect(Math.max(...got.map((value, i) => Math.abs(value - expected[i]))), name).toBeLessThan(1e-9);
  }
});

test("results have the documented shapes", () => {
  const trainer = new Trainer({ lesson: "textbook", rate: undefined });
  expect(Object.keys(trainer.step())).toEqual(["step", "cost", "gradients", "before", "after"]);
  expect(trainer.status()).toEqual({ step: 1, diverged: null });
  expect(trainer.evaluate()).toEqual({
    train: { cost: expect.closeTo(0.1125, 4), correct: null, rows: 1 },
    test: null,
  });
  expect(trainer.predict([Float64Array.of(1.5, 0.4)])).toEqual(trainer.predict([[1.5, 0.4]]));
  expect(new Trainer({ lesson: "iris" }).dataset()).toMatchObject({
    rows: 150,
    task: "classification",
    classes: ["setosa", "versicolor", "virginica"],
    ignored: [],
    missing: 0,
  });
});

test("only data is required", () => {
  const trainer = new Trainer({ data: { inputs: [[0], [1]], targets: [[0], [1]] } });
  trainer.run(500);
  expect(trainer.evaluate().train.correct).toBe(2);
  expect(trainer.config()).toMatchObject({ optimizer: "sgd", seed: 1, l1: 0, l2: 0, loss: "cross-entropy" });
});

test("whatever JavaScript can pass is refused by name, and the trainer is as it was", () => {
  const trainer = new Trainer({ lesson: "textbook" });
  trainer.run(3);
  const before = trainer.save();
  const loop = { layers: [] };
  loop.layers.push(loop, loop);
  const calls = [
    [() => trainer.configure({ rate: NaN }), /"rate" takes a finite number, 0 or more, not NaN/],
    [() => trainer.configure({ rte: 1 }), /Unknown key "rte"/],
    [() => trainer.configure({ seed: 1n }), /"seed"/],
    [() => trainer.configure(loop), /contains itself/],
    [() => trainer.configure({ layers: new Array(4e9) }), /too large/],
    [
      () =>
        trainer.configure({
          get rate() {
            return trainer.run(-1);
          },
        }),
      /"run"/,
    ],
    [() => trainer.configure(), /"configuration"/],
    [
      () => trainer.setParameters([{ weights: [[Infinity]], biases: [0] }]),
      /parameters\[0\]\.weights\[0\]\[0\].*Infinity/,
    ],
    [() => trainer.run(1.5), /"run" takes a whole number/],
    [() => trainer.seek(1e15), /"seek"/],
    [() => trainer.predict([[1, 2, 3]]), /"rows\[0\]".* 2, not 3/],
    [() => Trainer.load(before.slice(0, 200)), /cut off/],
    [() => Trainer.load(7), /not a saved lab/],
    [() => new Trainer({}), /"data" is missing/],
  ];
  for (const [call, message] of calls) expect(call).toThrow(message);
  expect(trainer.save()).toBe(before);
  trainer.free();
  trainer.free();
  expect(() => trainer.step()).toThrow(/freed/);
});

test("a saved state carries on bit for bit", () => {
  const trainer = new Trainer({ lesson: "batches", batch: 7, optimizer: "adam" });
  trainer.run(1000);
  const opened = Trainer.load(trainer.save());
  for (const each of [trainer, opened]) each.run(500);
  expect(opened.save()).toBe(trainer.save());
  for (const each of [trainer, opened]) each.seek(123);
  expect(opened.parameters()).toEqual(trainer.parameters());
});

test("the script is at most 1,200 KB gzipped", () => {
  expect(gzipSync(readFileSync("dist/backprop-lab.js")).length).toBeLessThanOrEqual(1_200_000);
});
