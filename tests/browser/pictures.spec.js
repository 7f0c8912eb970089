// What each picture draws, against arithmetic that is done here.
import { derivative, predict, sigmoid } from "./support/network.js";
import { distance, distanceFrom, lineCost, linePath, POINTS, readPicture } from "./support/pictures.js";
import { embed, embedConfig, expect, numberOf, parametersOf, press, run, test } from "./support.js";

const dataOf = (lab) => lab.evaluate((element) => element.trainer.config().data);
const numbersIn = (text) => text.match(/−?\d+(\.\d+)?/g).map(numberOf);
const slopeOf = ([[x, y], [otherX, otherY]]) => (otherY - y) / (otherX - x);

test("one weight has its parabola, tangent, step and formulas, and Step moves them all", async ({ page }) => {
  const lab = await embed(page, "lesson=one-weight");
  const error = (w) => (2 * w - 3) ** 2 / 2;
  for (const [w, next] of [
    [0.5, 0.9],
    [0.9, 1.14],
  ]) {
    const picture = await readPicture(lab, "tangent");
    const slope = 2 * (2 * w - 3);
    expect(distanceFrom(await picture.line(".graph"), error)).toBeLessThan(0.02);
    expect(distanceFrom(await picture.line(".touching"), (x) => error(w) + slope * (x - w))).toBeLessThan(0.02);
    expect(distance(await picture.dots(".grip, .stepped"), [next, error(next), w, error(w)])).toBeLessThan(0.02);
    expect(numbersIn(await picture.drawing.locator(".label.backward").textContent())[0]).toBeCloseTo(slope, 9);
    const worked = (await lab.locator(".worked").allTextContents()).flatMap(numbersIn);
    expect(distance(worked, [2 * w - 3, 2, slope, w, -0.1, slope, next])).toBeLessThan(1e-9);
    await expect(lab.locator('.diagram .handle[data-quantity="weight 0 0 0"]')).toContainText(`→ ${next}`);
    await press(lab, "Step");
  }
});

test("the landscape has the cost's contours and the run's path, beside that very line", async ({ page }) => {
  const lab = await embed(page, "lesson=landscape&rate=0.5");
  await run(lab, 6);
  const path = linePath([-1, 1.5], 0.5, 7);
  const [w, b] = path[6];
  const map = await readPicture(lab, "landscape");
  expect(distance(await map.line(".trail"), path.slice(0, 7))).toBeLessThan(0.01);
  expect(distance(await map.line(".next"), path.slice(6))).toBeLessThan(0.01);
  const isInside = ([w, b]) => w > -2 && w < 4 && b > -1.75 && b < 2.75;
  const rings = (await map.lines(".contour")).map((ring) => ring.filter(isInside).map(lineCost));
  expect(rings.length).toBeGreaterThan(8);
  for (const [place, costs] of rings.entries()) {
    expect(Math.max(...costs) - Math.min(...costs)).toBeLessThan(0.02 + 0.002 * costs[0]);
    if (place) expect(costs[0]).toBeGreaterThan(rings[place - 1][0]);
  }
  expect(numberOf(await lab.locator(".landscape .caption b").textContent())).toBeCloseTo(lineCost([w, b]), 4);

  const fit = await readPicture(lab, "curve");
  expect(distanceFrom(await fit.line(".graph"), (x) => w * x + b)).toBeLessThan(0.01);
  expect(distance(await fit.dots(".grip"), POINTS)).toBeLessThan(0.01);
  expect(distance(numbersIn(await fit.drawing.locator(".corner").textContent()), [w, b])).toBeLessThan(0.001);
});

test("a kept path stays under another optimizer's, also in a saved state", async ({ page }) => {
  const lab = await embed(page, "lesson=landscape");
  await run(lab, 10);
  await press(lab, "Keep this run");
  await run(lab, 8);
  await lab.getByLabel("optimizer").selectOption("momentum");
  await lab.evaluate((element) => element.load(element.save()));
  const map = await readPicture(lab, "landscape");
  expect(distance(await map.line(".kept"), linePath([-1, 1.5], 0.2, 10))).toBeLessThan(0.01);
  expect(distance(await map.line(".trail"), linePath([-1, 1.5], 0.2, 8, 0.9))).toBeLessThan(0.01);
  await expect(lab.locator(".key")).toHaveText(["gradient descent", "momentum 0.9"]);
});

test("a run that diverges leaves the map as it was, and says where it has gone", async ({ page }) => {
  const lab = await embed(page, "lesson=landscape&rate=0.7");
  const ticks = await lab.locator(".landscape .ticks text").allTextContents();
  await run(lab, 30);
  await expect(lab.locator(".landscape .ticks text")).toHaveText(ticks);
  await expect(lab.locator(".landscape .exit")).toBeVisible();
  const place = await lab.locator(".landscape .caption .place", { hasText: "w =" }).textContent();
  expect(distance(numbersIn(place), linePath([-1, 1.5], 0.7, 30)[30])).toBeLessThan(0.01);
  for (const lesson of ["landscape", "one-weight", "curve", "overfitting"]) {
    const overflowing = await embed(page, `lesson=${lesson}&rate=10&optimizer=sgd`);
    await run(overflowing, 2000);
    await expect(overflowing.locator(".notice.error")).toBeVisible();
    expect(await overflowing.locator(".columns").innerHTML()).not.toMatch(/NaN|Infinity/);
  }
});

test("the neuron has the sigmoid, its slope and its tangent, and the keys move z", async ({ page }) => {
  const lab = await embed(page, "lesson=neuron");
  const slope = (z) => (sigmoid(z + 1e-6) - sigmoid(z - 1e-6)) / 2e-6;
  await lab.locator(".grip").press("ArrowRight");
  const picture = await readPicture(lab, "neuron");
  expect((await parametersOf(lab))[0].biases[0]).toBeCloseTo(0.8, 9);
  expect(distanceFrom(await picture.line(".graph"), sigmoid)).toBeLessThan(0.003);
  expect(distanceFrom(await picture.line(".slopes"), slope)).toBeLessThan(0.003);
  expect(slopeOf(await picture.line(".touching"))).toBeCloseTo(slope(2), 2);
  expect(distance(await picture.dots(".grip, .dot.backward"), [2, slope(2), 2, sigmoid(2)])).toBeLessThan(0.02);
});

test("the curve is the network's, and is the sum of its units' parts", async ({ page }) => {
  const lab = await embed(page, "lesson=curve");
  await run(lab, 200);
  const parameters = await parametersOf(lab);
  const [hidden, output] = parameters;
  const network = (x) => predict(parameters, [x], Math.tanh);
  expect(distanceFrom(await (await readPicture(lab, "curve")).line(".graph"), network)).toBeLessThan(0.01);
  const parts = await readPicture(lab, "contributions");
  const units = await parts.lines(".line.unit");
  expect(units).toHaveLength(4);
  for (const [unit, line] of units.entries()) {
    const part = (x) => output.weights[0][unit] * Math.tanh(hidden.weights[unit][0] * x + hidden.biases[unit]);
    expect(distanceFrom(line, part)).toBeLessThan(0.01);
  }
  expect(distanceFrom(await parts.line(".line.constant"), () => output.biases[0])).toBeLessThan(0.01);
  expect(distanceFrom(await parts.line(".line.sum"), network)).toBeLessThan(0.01);
});

test("a table with one input gets its curve, in its own units", async ({ page }) => {
  const rows = Array.from({ length: 24 }, (_, i) => [100.5 + ((i * 7) % 24) * 3, 900 + 0.4 * ((i * 7) % 24) ** 2]);
  const table = `dose,effect\n${rows.join("\n")}`;
  for (const [config, panel] of [
    [{}, "curve"],
    [{ lesson: "playground", scale: "standard" }, "surface"],
  ]) {
    const lab = await embedConfig(page, { ...config, data: { table } });
    await run(lab, 50);
    const picture = await readPicture(lab, panel);
    const drawn = (await picture.lines(".points")).flat();
    const byDose = (one, other) => one[0] - other[0];
    expect(distance(drawn.sort(byDose), rows.toSorted(byDose))).toBeLessThan(0.3);
    const line = await picture.line(".graph");
    const outputs = await lab.evaluate((element, line) => element.trainer.predict(line.map(([x]) => [x])), line);
    expect(
      distance(
        line.map(([, y]) => y),
        outputs,
      ),
    ).toBeLessThan(0.5);
    await expect(picture.drawing.locator(".axis-name")).toHaveText(["dose", "effect"]);
  }
});

test("overfitting draws both costs of its curve, and the penalty lowers the test cost", async ({ page }) => {
  const lab = await embed(page, "lesson=overfitting");
  const rows = (await dataOf(lab)).table
    .split("\n")
    .slice(1)
    .map((line) => line.split(",").map(Number));
  const costs = async () => {
    const parameters = await parametersOf(lab);
    const cost = (rows) =>
      rows.reduce((sum, [x, y]) => sum + (predict(parameters, [x], Math.tanh) - y) ** 2 / 2, 0) / rows.length;
    return [cost(rows.slice(0, 12)), cost(rows.slice(12))];
  };
  await run(lab, 400);
  const early = await costs();
  await run(lab, 1600);
  const late = await costs();
  const chart = await readPicture(lab, "train-test");
  for (const [place, selector] of [".training", ".testing"].entries()) {
    const line = await chart.line(selector);
    expect(line.find(([epoch]) => epoch > 399)[1]).toBeCloseTo(early[place], 3);
    expect(line.at(-1)[1]).toBeCloseTo(late[place], 3);
  }
  const curve = await readPicture(lab, "curve");
  expect(distance(await curve.line(".points.train"), rows.slice(0, 12))).toBeLessThan(0.01);
  expect(distance(await curve.line(".points.test"), rows.slice(12))).toBeLessThan(0.01);
  await expect(lab.locator(".train-test")).toContainText("least at about epoch");
  await lab.getByRole("slider", { name: "L2 penalty" }).fill("7");
  await expect(lab.locator(".count")).toHaveText("update 2,000");
  expect((await costs())[1]).toBeLessThan(late[1] / 2);
});

/** Points of a square around the origin, less those too near a boundary to judge. */
function clearPoints(reach, z) {
  const side = Array.from({ length: 15 }, (_, i) => (reach * (i - 7)) / 7);
  return side.flatMap((x) => side.map((y) => [x, y])).filter((point) => Math.abs(z(point)) > 0.3);
}

test("the plane is parted as the network parts it, and the hidden space holds its image", async ({ page }) => {
  const lab = await embed(page, "lesson=hidden-space");
  await run(lab, 90);
  const parameters = await parametersOf(lab);
  const [{ weights, biases }, output] = parameters;
  const bend = ([x, y]) => weights.map(([u, v], unit) => Math.tanh(u * x + v * y + biases[unit]));
  const fromInputs = (point) => predict(parameters, point, Math.tanh);
  const fromHidden = ([a, b]) => output.weights[0][0] * a + output.weights[0][1] * b + output.biases[0];
  const plane = await readPicture(lab, "plane");
  const hidden = await readPicture(lab, "hidden-space");
  for (const [picture, z] of [
    [plane, fromInputs],
    [hidden, fromHidden],
  ]) {
    const points = clearPoints(1, z);
    expect(await picture.covers(".class-1 .region", points)).toEqual(points.map((point) => z(point) > 0));
  }
  const { inputs } = await dataOf(lab);
  expect(distance((await plane.lines(".points")).flat(), inputs)).toBeLessThan(0.01);
  expect(distance((await hidden.lines(".points")).flat(), inputs.map(bend))).toBeLessThan(0.01);
  const images = await hidden.line(".mesh");
  for (const end of await plane.line(".mesh"))
    expect(Math.min(...images.map((image) => distance(image, bend(end))))).toBeLessThan(0.01);
});

test("XOR's plane is that of the update on screen", async ({ page }) => {
  const lab = await embed(page, "lesson=xor");
  await run(lab, 2000);
  const { inputs } = await dataOf(lab);
  const plane = await readPicture(lab, "plane");
  expect(await plane.covers(".class-1 .region", inputs)).toEqual([false, true, true, false]);
  await expect(lab.locator(".plane .caption")).toHaveText("4 of 4 points right");
  await press(lab, "Reset");
  const start = await parametersOf(lab);
  const right = inputs.filter(([a, b]) => predict(start, [a, b]) > 0 === (a !== b)).length;
  await expect(lab.locator(".plane .caption")).toHaveText(`${right} of 4 points right`);
});

test("deep and wide train side by side, and a rival that does not fit says so", async ({ page }) => {
  const lab = await embed(page, "lesson=depth");
  await run(lab, 3150);
  await expect(lab.locator(".picture-title")).toHaveText([/3 hidden layers of 8, 177/, /1 hidden layer of 44, 177/]);
  await expect(lab.locator(".tally")).toHaveText([/^89 of 90/, /^62 of 90/]);
  const wide = await page.evaluate(() => {
    const layers = [
      { units: 44, activation: "relu" },
      { units: 1, activation: "sigmoid" },
    ];
    const alone = new BackpropLab.Trainer({ lesson: "depth", layers });
    alone.run(3150);
    return alone.parameters();
  });
  const z = (point) => predict(wide, point, (sum) => Math.max(0, sum));
  const points = clearPoints(5.5, z);
  const covered = await (await readPicture(lab, "rival")).covers(".class-1 .region", points);
  expect(covered).toEqual(points.map((point) => z(point) > 0));
  await lab.evaluate((element) => element.trainer.configure({ rival: [{ units: 5, activation: "sigmoid" }] }));
  await expect(lab.locator(".rival")).toContainText("do not suit");
});

test("nudging takes ten passes to find what two find, and more in a larger network", async ({ page }) => {
  const lab = await embedConfig(page, {
    lesson: "textbook",
    layout: "figure",
    panels: [["passes"], [], []],
    controls: "layers",
  });
  await press(lab, "Step");
  await expect(lab.locator(".tally")).toHaveText(["10 passes", "2 passes"]);
  await expect(lab.locator(".pass-tiles i")).toHaveCount(12);
  await expect(lab.locator(".found tbody tr")).toHaveCount(9);
  const [parameters, data] = [await parametersOf(lab), await dataOf(lab)];
  for (const row of await lab.locator(".found tbody tr").all()) {
    const [layer, unit, input] = numbersIn(await row.getAttribute("data-quantity"));
    const expected = derivative(parameters, data, { layer, unit, input });
    const [nudged, backward] = (await row.locator(".number").allTextContents()).map(numberOf);
    expect(Math.abs(nudged - expected)).toBeLessThan(1e-5);
    expect(Math.abs(backward - expected)).toBeLessThan(1e-6);
  }
  await press(lab, "Add a layer");
  await expect(lab.locator(".tally")).toHaveText(["16 passes", "2 passes"]);
});
