import { violations } from "./support/axe.js";
import { sigmoid } from "./support/network.js";
import { field, typeWithTabs } from "./support/student.js";
import { button, embed, embedConfig, expect, host, numberOf, press, ready, stepOf, test, type } from "./support.js";

const dot = (left, right) => left.reduce((sum, value, place) => sum + value * right[place], 0);

function paste(box, text) {
  return box.evaluate((input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.focus();
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

test("a 3-2-2 exercise is entered with Tab and four clicks, and is worked out rightly", async ({ page }) => {
  const [x, target, rate] = [[1, 0.5, -2], [1, 0], 0.3];
  const hidden = {
    weights: [
      [0.2, -0.1, 0.4],
      [0.7, 0.3, -0.6],
    ],
    biases: [0.1, -0.2],
  };
  const output = {
    weights: [
      [0.5, -0.4],
      [0.9, 0.8],
    ],
    biases: [0.3, -0.7],
  };
  const lab = await embed(page, "lesson=homework");
  await field(lab, "shape").click();
  // The five menus after the shape, and the loss, stay as they are. So do the five fields after the rate.
  await typeWithTabs(page, ["3-2-2", "", "", "", "", "", "", rate, "", "", "", "", ""]);
  await typeWithTabs(page, [x, target, hidden.weights, hidden.biases, output.weights, output.biases].flat(2));
  await expect(lab.locator(".form .untyped")).toHaveCount(0);
  // A menu takes two clicks.
  await lab.getByRole("combobox", { name: "loss" }).selectOption({ label: "Σ (output − target)², no ½" });
  await press(lab, "Show the working");

  const a = hidden.weights.map((row, unit) => sigmoid(dot(row, x) + hidden.biases[unit]));
  const y = output.weights.map((row, unit) => sigmoid(dot(row, a) + output.biases[unit]));
  const outputHubs = y.map((y, unit) => 2 * (y - target[unit]) * y * (1 - y));
  const hiddenHubs = a.map(
    (a, unit) =>
      a *
      (1 - a) *
      dot(
        outputHubs,
        output.weights.map((row) => row[unit]),
      ),
  );
  for (const [layer, [given, hubs, inputs]] of [
    [hidden, hiddenHubs, x],
    [output, outputHubs, a],
  ].entries()) {
    for (const [unit, hub] of hubs.entries()) {
      for (const [place, input] of [...inputs, 1].entries()) {
        const name = place < inputs.length ? `weight ${layer} ${unit} ${place}` : `bias ${layer} ${unit}`;
        const before = given.weights[unit][place] ?? given.biases[unit];
        const line = lab.locator(`.derivatives tr[data-quantity="${name}"] .number`);
        const shown = (await line.allTextContents()).slice(-3).map(numberOf);
        for (const [column, wanted] of [hub * input, before, before - rate * hub * input].entries()) {
          expect(shown[column], name).toBeCloseTo(wanted, 4);
        }
      }
    }
  }
});

test("an unfinished form holds Step, and outlasts closing, Undo and a reload", async ({ page }) => {
  const lab = await ready(await host(page, '<backprop-lab id="a" lesson="textbook" remember></backprop-lab>'));
  await press(lab, "Settings");
  await press(lab, "Your exercise");
  await expect(field(lab, "w 12")).toHaveValue("-0.4");
  await type(field(lab, "shape"), "3-2-1");
  await type(field(lab, "w 13"), "1/3");
  await type(field(lab, "w 23"), "0.2.5");
  await press(lab, "Close the form");
  await expect(lab.locator(".notices")).toContainText('w23: "0.2.5" cannot be read');
  await press(lab, "Undo");
  await press(lab, "Redo");
  await press(lab, "Step");
  await expect(field(lab, "w 23")).toBeFocused();
  await field(lab, "x 3").fill("7");
  await page.reload();
  await ready(lab);
  for (const [name, text] of [
    ["w 13", "1/3"],
    ["w 23", "0.2.5"],
    ["x 3", "7"],
  ])
    await expect(field(lab, name)).toHaveValue(text);
  expect(await stepOf(lab)).toBe(0);
  await type(field(lab, "w 23"), "0.25");
  await press(lab, "Step");
  expect(await stepOf(lab)).toBe(1);
});

test("a pasted matrix fills its grid, or is told why not", async ({ page }) => {
  const lab = await embed(page, "lesson=homework");
  await paste(field(lab, "w 22"), "1\t2\n3\t4\n");
  await expect(field(lab, "w 12")).toHaveValue("2");
  await press(lab, "Transpose it");
  await expect(field(lab, "w 12")).toHaveValue("3");
  await paste(field(lab, "w 11"), "[1 2 3; 4 5 6; 7 8 9]");
  await expect(lab.locator(".form-status")).toContainText("It has 3 rows of 3, but this grid has 2 rows of 2.");
  await expect(field(lab, "w 12")).toHaveValue("3");
  expect(await violations(page)).toEqual([]);
});

test("a large network's inputs and targets can be edited on a narrow phone", async ({ page }) => {
  await page.setViewportSize({ width: 320, height: 640 });
  const layers = [
    { units: 30, activation: "tanh" },
    { units: 1, activation: "linear" },
  ];
  const lab = await embedConfig(page, { data: { inputs: [[1, 2, 3, 4, 5, 6, 7, 8]], targets: [[1]] }, layers });
  const weights = () => lab.evaluate(({ trainer }) => trainer.parameters());
  const before = await weights();
  await press(lab, "Settings");
  await press(lab, "Your exercise");
  await type(field(lab, "x 8"), "-8");
  await type(field(lab, "Y"), "0,5");
  const data = await lab.evaluate(({ trainer }) => trainer.config().data);
  expect(data).toEqual({ inputs: [[1, 2, 3, 4, 5, 6, 7, -8]], targets: [[0.5]] });
  expect(await weights()).toEqual(before);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
});

test("a refused setting holds Step after its drawer is closed, but not after its field has gone", async ({ page }) => {
  const lab = await embed(page, "lesson=textbook&optimizer=momentum");
  await press(lab, "Settings");
  await field(lab, "momentum").fill("9");
  await press(lab, "Settings");
  await expect(lab.locator(".notices")).toContainText('"9" was refused for momentum');
  await press(lab, "Step");
  await expect(field(lab, "momentum")).toBeFocused();
  await expect(field(lab, "momentum")).toHaveValue("9");
  expect(await stepOf(lab)).toBe(0);
  await lab.getByRole("combobox", { name: "optimizer" }).selectOption({ label: "Adam" });
  await press(lab, "Settings");
  await expect(button(lab, "Correct it")).toHaveCount(0);
  await press(lab, "Step");
  expect(await stepOf(lab)).toBe(1);
});

test("a refused setting that holds a presentation is brought into sight", async ({ page }) => {
  const lab = await embed(page, "lesson=iris&optimizer=momentum");
  await press(lab, "Settings");
  await field(lab, "momentum").fill("9");
  await press(lab, "Present");
  await page.keyboard.press("PageDown");
  await expect(field(lab, "momentum")).toBeFocused();
  expect(await stepOf(lab)).toBe(0);
});
