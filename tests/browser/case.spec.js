// "Try a case". The expected numbers are worked out here, from the weights and the data alone.
import { readFileSync } from "node:fs";
import { sigmoid } from "./support/network.js";
import { PEOPLE, SURVEY } from "./support/tables.js";
import { button, embed, embedConfig, expect, numberOf, parametersOf, press, test } from "./support.js";

const SMOOTH = { tanh: Math.tanh, sigmoid, linear: (z) => z };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const deviation = (values) => Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));
const numberIn = async (locator) => numberOf(await locator.textContent());

function output(parameters, activations, inputs) {
  const layer = (values, { weights, biases }, place) =>
    weights.map((row, unit) => SMOOTH[activations[place]](row.reduce((z, w, i) => z + w * values[i], biases[unit])));
  return parameters.reduce(layer, inputs)[0];
}

/** Of the first layer's weight from `input` to its first unit, by central differences. */
function slope(parameters, input, error) {
  const nudged = (by) => {
    const copy = structuredClone(parameters);
    copy[0].weights[0][input] += by;
    return error(copy);
  };
  return (nudged(1e-6) - nudged(-1e-6)) / 2e-6;
}

async function openCase(lab) {
  await press(lab, "Try a case");
  return lab.getByRole("group", { name: "Try a case" });
}

test("a new flower is predicted, and its chain gives the true derivative", async ({ page }) => {
  const lab = await embed(page, "lesson=iris&digits=8");
  await lab.evaluate(({ trainer }) => trainer.run(2000));
  const form = await openCase(lab);
  const flower = [5.1, 3.4, 1.5, 0.25];
  for (const [place, value] of flower.entries()) await form.getByRole("textbox").nth(place).fill(String(value));
  await expect(form.locator(".prediction")).toHaveText(/setosa\s+with the weights after update 2,000/);

  const rows = readFileSync("src/data/tables/iris.csv", "utf8").trim().split("\n").slice(1);
  const all = rows.flatMap((row) => row.split(",").slice(0, 4).map(Number));
  const inputs = flower.map((value) => (value - Math.min(...all)) / (Math.max(...all) - Math.min(...all)));
  const parameters = await parametersOf(lab);
  const predict = (parameters) => output(parameters, ["tanh", "sigmoid"], inputs);
  expect(await numberIn(form.locator(".number").first())).toBeCloseTo(predict(parameters), 7);

  await press(form, "Show its chain");
  await form.getByLabel("suppose the right answer is").selectOption("virginica");
  await form.getByRole("combobox", { name: "from" }).selectOption({ index: 2 });
  const expected = slope(parameters, 2, (parameters) => -Math.log(predict(parameters)));
  await expect.poll(() => numberIn(form.locator(".result .number"))).toBeCloseTo(expected, 6);
});

test("a table's case has categories by name, missing values, and a prediction in its own units", async ({ page }) => {
  const lab = await embedConfig(page, {
    lesson: "playground",
    data: { table: SURVEY, target: "hours", ignore: ["passed"] },
    layers: ["tanh", "linear"].map((activation, place) => ({ units: place ? 1 : 3, activation })),
    loss: "squared",
    scale: "standard",
    testShare: 0,
    digits: 8,
  });
  await lab.evaluate(({ trainer }) => trainer.run(50));
  const form = await openCase(lab);
  await form.getByLabel("colour").selectOption("green");
  await expect(form).toContainText("The missing value is filled with the mean");

  const [hours, rooms] = ["hours", "room"].map((name) => PEOPLE.map((person) => person[name]));
  const parameters = await parametersOf(lab);
  // The categories are blue, green and red.
  const predict = (parameters, room) =>
    output(parameters, ["tanh", "linear"], [(room - mean(rooms)) / deviation(rooms), 0, 1, 0]);
  const inHours = (room) => mean(hours) + deviation(hours) * predict(parameters, room);
  const shown = () => numberIn(form.locator(".prediction b"));
  await expect.poll(shown).toBeCloseTo(inHours(mean(rooms)), 6);
  await form.getByLabel("room").fill("400");
  await expect.poll(shown).toBeCloseTo(inHours(400), 6);
  await expect(form).toContainText(/trained on 101 to 310.*Outside what it was trained on: room/s);

  await press(form, "Show its chain");
  await form.getByLabel("suppose the right answer is").fill("9");
  const target = (9 - mean(hours)) / deviation(hours);
  const expected = slope(parameters, 0, (parameters) => (predict(parameters, 400) - target) ** 2 / 2);
  await expect.poll(() => numberIn(form.locator(".result .number"))).toBeCloseTo(expected, 6);

  await form.getByLabel("room").first().fill("big");
  await expect(form).toContainText("big");
  await expect(form.locator(".prediction")).toHaveCount(0);
});

test("a horse can be tried, and a lesson without measurements has no form", async ({ page }) => {
  const form = await openCase(await embed(page, "lesson=horse-colic"));
  await expect(form.getByRole("textbox")).toHaveCount(7);
  await expect(form.getByRole("combobox")).toHaveCount(14);
  await form.getByLabel("age").selectOption("young (9)");
  await expect(form).toContainText("The 20 missing values");
  await expect(form.locator(".prediction")).toContainText(/died|lived/);
  for (const options of ["lesson=textbook", "lesson=playground", "lesson=iris&hide=case"]) {
    await expect(button(await embed(page, options), "Try a case")).toHaveCount(0);
  }
});
