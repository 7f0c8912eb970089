// Each curve is found in its chart's pixels, and compared with values that are worked out here.
import { expectCurve, recordLabels } from "./support/charts.js";
import { cost, derivative, descend, moved, sigmoid } from "./support/network.js";
import { DATA, START } from "./support/student.js";
import { embedConfig, expect, press, runToEnd, test, type } from "./support.js";

const UPDATES = 10;
const RATE = 0.1;
const RUN = {
  lesson: "rates",
  data: DATA,
  parameters: START,
  rate: RATE,
  epochs: UPDATES,
  log: false,
};

const BLUE = { colour: "--forward" };
const ORANGE = { colour: "--backward" };
const DASHED = { drawn: 0.5 };

const chartNamed = (lab, name) => lab.getByRole("img", { name }).and(lab.locator("canvas"));
const costChart = (lab) => chartNamed(lab, /chart of the cost/);
const costs = (history, data) => history.map((parameters, update) => [update, cost(parameters, data)]);

function sampled(curve, low, high) {
  const places = Array.from({ length: 201 }, (_, step) => low + (step / 200) * (high - low));
  return places.map((x) => [x, curve(x)]);
}

test.beforeEach(({ page }) => recordLabels(page));

test("the cost chart draws the cost after each update, on a plain axis and a log one", async ({ page }) => {
  const lab = await embedConfig(page, RUN);
  await runToEnd(lab);
  const expected = costs(descend(START, DATA, RATE, UPDATES), DATA);
  await expectCurve(costChart(lab), expected, BLUE);
  await lab.getByRole("checkbox", { name: "log scale" }).click();
  await expectCurve(costChart(lab), expected, { ...BLUE, log: true });
});

test("a kept run stays on the chart, in the colour of its key", async ({ page }) => {
  const lab = await embedConfig(page, RUN);
  await runToEnd(lab);
  await press(lab, "Keep this run");
  await type(lab.getByRole("textbox", { name: /rate/ }), "0.03");
  await runToEnd(lab);
  const key = lab.locator(".key", { hasText: /rate 0\.1$/ }).locator("path");
  const colour = await key.evaluate((path) => getComputedStyle(path).stroke);
  await expectCurve(costChart(lab), costs(descend(START, DATA, RATE, UPDATES), DATA), { colour, ...DASHED });
  await expectCurve(costChart(lab), costs(descend(START, DATA, 0.03, UPDATES), DATA), BLUE);
});

test("the test curve is the cost of the test rows", async ({ page }) => {
  const rows = (count, shift) => {
    const inputs = Array.from({ length: count }, (_, row) => [((row * 7) % 11) / 4 - 1.1, ((row * 3) % 7) / 4 - 0.6]);
    return { inputs, targets: inputs.map(([a, b]) => [a / 2 - b / 4 + shift]) };
  };
  const csv = ({ inputs, targets }) => ["a,b,y", ...inputs.map((row, place) => [...row, ...targets[place]])].join("\n");
  const training = rows(12, 1);
  const heldOut = rows(5, 1.5);
  const lab = await embedConfig(page, {
    ...RUN,
    data: { table: csv(training), test: csv(heldOut), target: "y", task: "regression" },
    scale: "none",
    batch: "all",
    testCurve: true,
  });
  await runToEnd(lab);
  const history = descend(START, training, RATE, UPDATES);
  await expectCurve(costChart(lab), costs(history, training), BLUE);
  await expectCurve(costChart(lab), costs(history, heldOut).slice(1), { colour: "--ink", ...DASHED });
});

for (const [chosen, place] of [
  ["weight 0 0 0", { layer: 0, unit: 0, input: 0 }],
  ["weight 0 1 0", { layer: 0, unit: 1, input: 0 }],
  ["bias 1 0", { layer: 1, unit: 0 }],
]) {
  test(`the derivative chart draws the derivative of ${chosen} in each update, and its size`, async ({ page }) => {
    const lab = await embedConfig(page, { ...RUN, chosen, chart: "derivatives" });
    await runToEnd(lab);
    const expected = descend(START, DATA, RATE, UPDATES - 1).map((before, updatesMade) => [
      updatesMade + 1,
      derivative(before, DATA, place),
    ]);
    const chart = chartNamed(lab, /chart of each derivative/);
    await expectCurve(chart, expected, ORANGE);
    await lab.getByRole("checkbox", { name: "log scale" }).click();
    const sizes = expected.map(([update, value]) => [update, Math.abs(value)]);
    await expectCurve(chart, sizes, { ...ORANGE, log: true });
  });
}

test("the slope chart draws the cost along one weight, and its tangent", async ({ page }) => {
  const lab = await embedConfig(page, { ...RUN, chosen: "weight 0 0 0", chart: "slope" });
  await press(lab, "Step");
  const place = { layer: 0, unit: 0, input: 0 };
  const weight = START[0].weights[0][0];
  const along = (value) => cost(moved(START, place, value - weight), DATA);
  const tangent = (value) => along(weight) + derivative(START, DATA, place) * (value - weight);
  const chart = chartNamed(lab, /the tangent/);
  // The tangent and three dots cover the middle of the curve.
  await expectCurve(chart, sampled(along, weight - 1.4, weight + 1.4), { ...BLUE, drawn: 0.85 });
  await expectCurve(chart, sampled(tangent, weight - 0.7, weight + 0.7), { ...ORANGE, ...DASHED });
});

const CURVES = {
  sigmoid: [sigmoid, (z) => Math.exp(-z) / (1 + Math.exp(-z)) ** 2],
  tanh: [Math.tanh, (z) => 1 / Math.cosh(z) ** 2],
  relu: [(z) => Math.max(0, z), (z) => Number(z > 0)],
};

for (const [activation, [output, slope]] of Object.entries(CURVES)) {
  test(`the activation charts draw ${activation} and its slope`, async ({ page }) => {
    const lab = await embedConfig(page, {
      ...RUN,
      layers: [
        { units: 2, activation },
        { units: 1, activation: "linear" },
      ],
      panels: [["activations"], [], []],
    });
    await expect(lab.locator("canvas")).toHaveCount(2);
    await expectCurve(chartNamed(lab, /output φ\(z\)/), sampled(output, -3.5, 3.5), BLUE);
    await expectCurve(chartNamed(lab, /slope φ′\(z\)/), sampled(slope, -3.5, 3.5), ORANGE);
  });
}
