// What the panels say in words, dashes and ticks agrees with arithmetic done here.
import { derivative, descend, predict } from "./support/network.js";
import { START } from "./support/student.js";
import { embed, embedConfig, expect, handle, numberOf, press, runToEnd, test } from "./support.js";

const DATA = {
  inputs: [
    [0, 1],
    [1, 0.5],
    [-1, 2],
  ],
  targets: [[1], [0], [1]],
};
const LAYERS = [
  { units: 2, activation: "sigmoid" },
  { units: 1, activation: "linear" },
];
const CONFIG = { lesson: "xor", data: DATA, layers: LAYERS, loss: "squared", parameters: START, rate: 0.5, row: 0 };

const WEIGHTS = START.flatMap(({ weights }, layer) =>
  weights.flatMap((row, unit) => row.map((value, input) => ({ layer, unit, input, value }))),
);
const nameOf = ({ layer, unit, input }) => `weight ${layer} ${unit} ${input}`;

test("the sentence under a chain says which way the cost goes", async ({ page }) => {
  const lab = await embedConfig(page, CONFIG);
  await press(lab, "Step");
  for (const weight of WEIGHTS) {
    await handle(lab, nameOf(weight)).dispatchEvent("click");
    const isNegative = derivative(START, DATA, weight) < 0;
    await expect(lab.locator(".chain")).toContainText(isNegative ? /is negative, so raising/ : /is positive, so/);
  }
});

test("each row's card has its output before the update on screen", async ({ page }) => {
  const lab = await embedConfig(page, CONFIG);
  for (const parameters of descend(START, DATA, CONFIG.rate, 2)) {
    await press(lab, "Step");
    const outputs = (await lab.locator(".card .number").allTextContents()).map(numberOf);
    expect(outputs).toEqual(DATA.inputs.map((row) => expect.closeTo(predict(parameters, row), 3)));
  }
});

test("negative weights are dashed, and no others", async ({ page }) => {
  const lab = await embedConfig(page, CONFIG);
  for (const weight of WEIGHTS) {
    const line = lab.locator(`.edge[data-quantity="${nameOf(weight)}"] path:not(.hit)`);
    const dashes = await line.evaluate((path) => getComputedStyle(path).strokeDasharray);
    expect(dashes !== "none", nameOf(weight)).toBe(weight.value < 0);
  }
});

test("the list of predictions ticks those that match their label, and the score counts them", async ({ page }) => {
  const lab = await embed(page, "lesson=horse-colic&epochs=5");
  await runToEnd(lab);
  const rows = await lab
    .locator(".predictions tbody tr")
    .evaluateAll((rows) => rows.map(({ cells }) => [cells[1].textContent, cells[3].textContent]));
  const right = rows.filter(([label, called]) => called.startsWith(label));
  expect(rows.filter(([, called]) => called.endsWith("✓"))).toEqual(right);
  await expect(lab.locator(".score .big")).toHaveText(`${right.length} / 299`);
});
