// Generated points, the user's own table, and taking a run elsewhere.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dataset, upload } from "./support/tables.js";
import { workbook } from "./support/workbook.js";
import {
  button,
  download,
  embed,
  embedConfig,
  expect,
  layers,
  parametersOf,
  press,
  run,
  runToEnd,
  test,
} from "./support.js";

const ROWS = Array.from({ length: 24 }, (_, i) => [
  i + 1,
  ((i * 7) % 11) + 0.5,
  ["red", "blue", "green"][i % 3],
  i % 2 ? "cat" : "dog",
]);
const TABLE = [["Id", "size", "colour", "kind"], ...ROWS].map((row) => row.join(",")).join("\n");

async function tableDrawer(page) {
  const lab = await embed(page, "lesson=playground");
  await press(lab, "Your table");
  return lab;
}

test("one click solves the spiral", async ({ page }) => {
  const lab = await embed(page, "lesson=playground");
  await press(lab, "Solve the spiral");
  await expect(lab.locator(".score .big")).toHaveText(/^(8[6-9]|90) \/ 90/);
  expect(await lab.evaluate((element) => element.trainer.config().data.shape)).toBe("spiral");
});

test("a click adds, removes or traces a point", async ({ page }) => {
  const lab = await embed(page, "lesson=playground");
  const [surface, position] = [lab.locator(".surface canvas"), { x: 60, y: 20 }];
  await lab.getByLabel("clicking the map").selectOption("adds B");
  await surface.click({ position });
  const [[x, y, label]] = await lab.evaluate((element) => element.trainer.config().data.added);
  expect([x < -5, y > 5, label, (await dataset(lab)).rows]).toEqual([true, true, 1, 301]);
  await lab.getByLabel("clicking the map").selectOption("traces a point");
  await surface.click({ position });
  await expect(lab.getByRole("textbox", { name: "point" })).toHaveValue("301");
  await lab.getByLabel("clicking the map").selectOption("removes a point");
  await surface.click({ position });
  expect((await dataset(lab)).rows).toBe(300);
  await lab.getByRole("combobox", { name: "data" }).selectOption("hills (regression)");
  await expect(lab).toContainText("always predicting the mean");
});

test("a table is previewed, and nothing is replaced until it is used", async ({ page }) => {
  const lab = await tableDrawer(page);
  await lab.getByLabel("Paste a table").fill(`My pets\n${TABLE}\n25,1,red,\n`);
  await expect(lab.locator(".preview")).toContainText("left out: ids");
  await expect(lab.locator(".drawer")).toContainText("24 rows are used. 2 are left out.");
  await expect(lab.getByLabel("Rows left out").locator("li")).toContainText(["line 1: a title", "line 27: no target"]);
  await lab.getByRole("combobox", { name: "target" }).selectOption("size");
  await lab.getByRole("checkbox", { name: "colour" }).uncheck();
  expect((await dataset(lab)).rows).toBe(300);
  await press(lab, "Use this table");
  expect(await dataset(lab)).toMatchObject({
    rows: 25,
    inputs: ["kind"],
    target: "size",
    task: "regression",
    ignored: ["Id", "colour"],
  });
  await runToEnd(lab);
});

test("two dropped files are a table and its test rows, which a lesson's recipe can train", async ({ page }) => {
  const lab = await tableDrawer(page);
  const lines = readFileSync("src/data/tables/horse-colic.csv", "utf8")
    .trim()
    .replaceAll(",", "\t")
    .split("\n")
    .slice(1);
  const files = { "horsesTest.txt": lines.slice(250).join("\n"), "horsesTraining.txt": lines.slice(0, 250).join("\n") };
  await lab.locator(".columns").evaluate((target, files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
  await lab.getByRole("combobox", { name: "network" }).selectOption("the horse-colic recipe");
  await press(lab, "Use this table");
  await runToEnd(lab);
  const [config, { train, test: held }] = await lab.evaluate(({ trainer }) => [trainer.config(), trainer.evaluate()]);
  expect([config.scale, config.batch, train.rows, held.rows]).toEqual(["none", 1, 250, 49]);
});

test("a file that is not UTF-8 says so, and opens once its encoding is chosen", async ({ page }) => {
  const lab = await tableDrawer(page);
  // 是 and 否 in GB18030.
  await upload(lab, "melons.csv", Buffer.from("a,b\n1.5,\xca\xc7\n2.5,\xb7\xf1\n3.5,\xca\xc7\n", "latin1"));
  await expect(lab.locator(".drawer").getByRole("alert")).toContainText("melons.csv is not UTF-8");
  await lab.getByLabel("encoding").selectOption("GB18030");
  await press(lab, "Use this table");
  expect((await dataset(lab)).classes).toEqual(["否", "是"]);
});

test("a workbook gives the same run as its text, and its dates are not measurements", async ({ page }) => {
  const runs = [];
  for (const [name, content] of [
    ["pets.csv", TABLE],
    [
      "pets.xlsx",
      workbook([
        ["Pets & <owners>"],
        [],
        ["Id", "size", "colour", "seen", "kind"],
        ...ROWS.map((row) => row.toSpliced(3, 0, { days: 46000 + row[0] })),
      ]),
    ],
  ]) {
    const lab = await tableDrawer(page);
    await upload(lab, name, content);
    await press(lab, "Use this table");
    runs.push(await lab.evaluate(({ trainer }) => [trainer.step(), trainer.dataset().ignored]));
  }
  expect(runs[1]).toEqual([runs[0][0], ["Id", "seen"]]);
});

test("a bad or oversized file is refused by name, and the lab is as it was", async ({ page }) => {
  const lab = await tableDrawer(page);
  const before = await lab.evaluate((element) => element.save());
  const files = [
    ["big.csv", Buffer.alloc(21 * 2 ** 20, "1"), /20 MB/],
    ["swollen.xlsx", workbook([[" ".repeat(151 * 2 ** 20)]]), /150 MB/],
    ["broken.xlsx", "not a zip", /cannot be read as an xlsx/],
    ["ragged.csv", TABLE.replace(",red,", ","), /line 2/],
  ];
  for (const [name, content, message] of files) {
    await upload(lab, name, content);
    await expect(lab.locator(".drawer").getByRole("alert")).toContainText(message);
  }
  expect(await lab.evaluate((element) => element.save())).toBe(before);
});

const AWKWARD = TABLE.replace("size", '"=1+1 ""\nimport os\n"""').replaceAll("blue", "@SUM(A1)").replace("7.5", "?");
const RUNS = [
  { lesson: "textbook" },
  { lesson: "mazur", optimizer: "momentum" },
  { lesson: "iris-softmax", batch: 7, shuffle: true, optimizer: "adam", l1: 0.001, l2: 0.01, rate: 0.01 },
  {
    lesson: "spiral",
    features: ["x1", "x1-x2", "sin-x2"],
    layers: layers([3, "maxout"], [4, "leaky-relu"], [3, "relu"], [1, "sigmoid"]),
  },
  { data: { table: AWKWARD }, layers: layers([3, "step"], [2, "softmax"]), loss: "squared" },
  { data: { table: AWKWARD, target: 1 }, batch: 5 },
  {
    lesson: "iris-softmax",
    layers: [
      { units: 4, activation: "silu", bias: "shared" },
      { units: 3, activation: "bipolar-sigmoid", bias: "none" },
      { units: 3, activation: "sigmoid" },
    ],
    loss: "mean-squared",
    reduction: "sum",
    optimizer: "momentum",
    momentum: 0.5,
    batch: 7,
    l2: 0.01,
    rate: 0.02,
  },
  { lesson: "xor", layers: [{ units: 1, activation: "linear", bias: "none" }], loss: "sum-squared", rate: 0.1 },
];

for (const [place, config] of RUNS.entries()) {
  test(`the NumPy script continues run ${place + 1} within 1e-9`, async ({ page }, testInfo) => {
    const lab = await embedConfig(page, config);
    await lab.evaluate(({ trainer }) => trainer.run(17));
    await press(lab, "Share");
    const script = await download(page, button(lab, "NumPy"), testInfo);
    const reader =
      "import json, runpy, sys; sys.argv.pop(0); print(json.dumps([p.ravel().tolist() for p in runpy.run_path(sys.argv[0], run_name='__main__')['parameters'].values()]))";
    const lines = execFileSync("python3", ["-c", reader, script, "60"], { encoding: "utf8" }).trim().split("\n");
    await run(lab, 60);
    const cost = await lab.evaluate(({ trainer }) => trainer.evaluate().train.cost);
    const parameters = await parametersOf(lab);
    const expected = parameters.flatMap(({ weights, biases }) => [...weights.flat(), ...biases]);
    expect(JSON.parse(lines.at(-1)).flat()).toEqual(expected.map((value) => expect.closeTo(value, 9)));
    expect(Number(lines[0].split(" ").at(-1))).toBeCloseTo(cost, 9);
  });
}

test("names stay text in the CSV files", async ({ page }, testInfo) => {
  const lab = await embedConfig(page, { data: { table: AWKWARD } });
  await lab.evaluate(({ trainer }) => trainer.run(3));
  await press(lab, "Share");
  const read = async (name) => readFileSync(await download(page, button(lab, name), testInfo), "utf8");
  expect(await read("Weights")).toContain(`1,1,"'=1+1 "" import os """,`);
  const predictions = await read("Predictions");
  expect(predictions).toMatch(/\r\n2,"(training|test)",,"'@SUM\(A1\)","cat","(cat|dog)",0\.\d+\r\n/);
  expect(predictions.split("\r\n")).toHaveLength(26);
  expect((await read("Cost history")).split("\r\n")).toHaveLength(5);
});

test("an update too large for a frame shows its progress, pauses, and gives the same bits", async ({ page }) => {
  const config = {
    lesson: "playground",
    data: { shape: "circle", points: 100_000 },
    batch: "all",
    layers: layers([128, "tanh"], [128, "tanh"], [1, "sigmoid"]),
    hide: ["diagnosis"],
  };
  const lab = await embed(page, "show=step play scrubber");
  await lab.evaluate(
    ({ trainer }, config) => trainer.configure({ ...config, show: ["step", "play", "scrubber"] }),
    config,
  );
  const stepWhenPaused = await lab.evaluate(async (element) => {
    element.step();
    while (!element.shadowRoot.querySelector("progress")) await new Promise(requestAnimationFrame);
    element.pause();
    return element.trainer.status().step;
  });
  expect(stepWhenPaused).toBe(0);
  await press(lab, "Step");
  await expect(lab.locator(".count b")).toHaveText("1", { timeout: 60_000 });
  expect(
    await lab.evaluate(
      ({ trainer }, config) =>
        JSON.stringify(new BackpropLab.Trainer(config).step().after) === JSON.stringify(trainer.parameters()),
      config,
    ),
  ).toBe(true);
});

test("a large lab dims its panels and shows progress until the numbers of its new step are ready", async ({ page }) => {
  const lab = await embed(page, "lesson=playground");
  const seen = await lab.evaluate(
    async (element, layers) => {
      element.trainer.configure({ data: { shape: "circle", points: 40_000 }, layers });
      element.step();
      await element.updateComplete;
      return ["progress", ".panel.stale"].map((selector) => !!element.shadowRoot.querySelector(selector));
    },
    layers([64, "tanh"], [64, "tanh"], [1, "sigmoid"]),
  );
  expect(seen).toEqual([true, true]);
  await expect(lab.locator("progress, .stale")).toHaveCount(0, { timeout: 60_000 });
  const { correct } = await lab.evaluate(({ trainer }) => trainer.evaluate().test);
  await expect(lab.locator(".panel.score")).toContainText(correct.toLocaleString("en"));
});
