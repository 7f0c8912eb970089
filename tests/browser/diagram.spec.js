import { readDiagram } from "./support/diagram.js";
import { edit, embedConfig, expect, handle, host, numberOf, ready, test } from "./support.js";

const KINDS = {
  m: { activation: "maxout" },
  x: { activation: "softmax" },
  l: { activation: "linear" },
  s: { bias: "shared" },
  n: { bias: "none" },
};

/** `3-2m-2xs` has three inputs, two maxout units, and two softmax outputs that share a bias. */
function configOf(shape, others = {}) {
  const [inputs, ...parts] = shape.split("-");
  const kinds = (part) => [...part].map((letter) => KINDS[letter]);
  const layers = parts.map((part) => Object.assign({ units: parseInt(part, 10), activation: "tanh" }, ...kinds(part)));
  const row = (count) => [Array.from({ length: count }, (_, i) => Math.sin(i + 4))];
  const data = { inputs: row(Number(inputs)), targets: row(layers.at(-1).units) };
  return { layers, data, panels: [["phases", "diagram"], [], []], ...others };
}

/** The names of a network's numbers, worked out from its shape. */
function namesOf({ layers, data }) {
  const upTo = (count) => [...Array(count).keys()];
  const sizes = [data.inputs[0].length, ...layers.map(({ units }) => units)];
  const weights = [];
  const biases = [];
  const others = [...upTo(sizes[0]).map((i) => `input ${i}`), ...upTo(sizes.at(-1)).map((k) => `target ${k}`), "error"];
  for (const [l, { units, activation, bias }] of layers.entries()) {
    const sums = upTo(activation === "maxout" ? 2 * units : units);
    weights.push(...sums.flatMap((sum) => upTo(sizes[l]).map((input) => `weight ${l} ${sum} ${input}`)));
    biases.push(...({ shared: [0], none: [] }[bias] ?? sums).map((sum) => `bias ${l} ${sum}`));
    others.push(...sums.map((sum) => `hub ${l} ${sum}`), ...upTo(units).map((unit) => `a ${l} ${unit}`));
  }
  return { weights, biases, others };
}

const NETWORKS = [
  ...[
    "1-1ln",
    "2-2-1l",
    "2-2-2l",
    "2-2-3",
    "3-2-2",
    "2-3-1",
    "2-3-3x",
    "2-2s-3s",
    "1-2-2n",
    "3-3-3",
    "2-2m-1",
    "2-3m-2m",
  ],
  ...["1-1-1-1-1", "2-2-2-2", "4-5", "19-1", "1-10-1", "4-4-3x", "5-7n", `1${"-1".repeat(12)}`],
].map((shape) => [shape]);
NETWORKS.push(
  ["2-2-1", { notation: "threshold" }],
  ["3-2s-2s", { notation: "nielsen" }],
  ["2-2-2", { notation: "matrix" }],
  [
    "2-2-1",
    {
      symbols: {
        inputs: ["height", "age_years"],
        layers: [
          {
            weights: [
              ["w_north", "w_south"],
              ["v", "u"],
            ],
          },
          { hubs: ["delta_out"] },
        ],
      },
    },
  ],
  ["2-3-2", { practice: true, panels: undefined }],
  [
    "2-2-1l",
    {
      rate: 1e-7,
      parameters: [
        {
          weights: [
            [-1234.5678, 3e-9],
            [-3.1e-7, 4e12],
          ],
          biases: [-2e-11, -1 / 3],
        },
        { weights: [[-0.001234, -98.7654321]], biases: [-1e-8] },
      ],
    },
  ],
);

for (const width of [1280, 680, 360, 320]) {
  test(`every small network is drawn whole at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    const lab = await ready(await host(page, "<style>body{margin:0}</style><backprop-lab></backprop-lab>"));
    for (const [shape, others] of NETWORKS) {
      const config = configOf(shape, others);
      await lab.evaluate(async (element, config) => {
        element.load(new BackpropLab.Trainer(config).save());
        if (!config.practice) element.trainer.step();
        await element.updateComplete;
      }, config);
      const { faults, texts, lines } = await lab.evaluate(readDiagram);
      const { weights, biases, others: rest } = namesOf(config);
      const labelled = weights.length <= 20 ? weights : weights.filter((name) => name.startsWith("weight 0 0 "));
      const parameters = [...labelled, ...biases];
      faults.push(...weights.filter((name) => !lines.includes(name)).map((name) => `${name} has no line`));
      faults.push(...[...parameters, ...rest].filter((name) => !texts[name]).map((name) => `${name} has no label`));
      const lacksNew = (name) => !config.practice && !texts[name]?.includes("→");
      faults.push(...parameters.filter(lacksNew).map((name) => `${name} has no new value`));
      expect.soft(faults, `${shape} ${others?.notation ?? ""}`).toEqual([]);
    }
  });
}

test("a chain of layers runs left to right", async ({ page }) => {
  for (const width of [1280, 680]) {
    await page.setViewportSize({ width, height: 800 });
    const lab = await embedConfig(
      page,
      configOf("1-1-1-1-1", { lesson: "network", panels: [["diagram"], ["cost"], []] }),
    );
    const { middles } = await lab.evaluate(readDiagram);
    expect(middles).toHaveLength(6);
    expect(new Set(middles.map(([, y]) => y)).size).toBe(1);
    expect(middles).toEqual(middles.toSorted(([a], [b]) => a - b));
  }
});

test("past twenty weights a click on a unit shows its weights, and no node moves", async ({ page }) => {
  const lab = await embedConfig(page, configOf("4-4-3", { lesson: "network" }));
  const before = await lab.evaluate(readDiagram);
  await handle(lab, "z 1 2").click();
  const after = await lab.evaluate(readDiagram);
  const weights = Object.keys(after.texts).filter((name) => name.startsWith("weight"));
  expect(weights).toEqual(["weight 1 2 0", "weight 1 2 1", "weight 1 2 2", "weight 1 2 3"]);
  expect(after.faults).toEqual([]);
  expect(after.middles).toEqual(before.middles);
  await handle(lab, "a 0 1").press("Space");
  await expect(handle(lab, "weight 0 1 3")).toBeVisible();
});

test("at 320 px the inputs and targets of a wide network can be edited", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const lab = await embedConfig(page, configOf("6-3-4", { lesson: "network" }));
  for (const name of ["input 5", "target 3"]) {
    await edit(lab, name, "0.25");
    expect(numberOf(await handle(lab, name).locator(".number").textContent())).toBe(0.25);
  }
});
