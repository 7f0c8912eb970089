// Everything on a screen is about one update. The expected numbers are worked out here, or are a book's.
import { Checker } from "./support/arithmetic.js";
import { expectCurve, recordLabels } from "./support/charts.js";
import { formulasOnScreen } from "./support/formulas.js";
import { cost, derivative, descend, moved, predict, sigmoid } from "./support/network.js";
import {
  about,
  after,
  DATA,
  diagramParameters,
  expectDiagram,
  expectNumbers,
  expectUpdate,
  goTo,
  inDiagram,
  listed,
  menu,
  numbersIn,
  rateField,
  START,
  step,
  tableRow,
  W11,
  withW11,
} from "./support/student.js";
import { edit, embed, embedConfig, expect, parametersOf, press, runToEnd, test, type } from "./support.js";

const W11_PLACE = { layer: 0, unit: 0, input: 0 };
const XOR = [
  { inputs: [0, 0], target: 0 },
  { inputs: [0, 1], target: 1 },
  { inputs: [1, 0], target: 1 },
  { inputs: [1, 1], target: 0 },
];

test.beforeEach(({ page }) => recordLabels(page));

const chart = (lab) => lab.locator(".panel.cost canvas");
const caption = (lab) => lab.locator(".panel.cost .heading .quiet");
const sentence = (lab) => lab.locator(".sentence");
const chain = (lab) => lab.locator(".panel.chain");

/** Runs in the page. Reads the middle of the ink of one colour against the ticks of a plain axis. */
function heightOfInk(canvas, property) {
  const probe = new OffscreenCanvas(1, 1).getContext("2d");
  probe.fillStyle = getComputedStyle(canvas).getPropertyValue(property);
  probe.fillRect(0, 0, 1, 1);
  const wanted = probe.getImageData(0, 0, 1, 1).data;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const ink = [];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const isColour = wanted.every((level, channel) => Math.abs(data[4 * pixel + channel] - level) < 20);
    if (isColour) ink.push({ x: pixel % canvas.width, y: Math.floor(pixel / canvas.width) });
  }
  // A line's name is written to the right of its dot, in the same colour.
  const dot = ink.filter(({ x }) => x < Math.min(...ink.map((other) => other.x)) + 16);
  const middle = dot.reduce((sum, { y }) => sum + y, 0) / dot.length;
  const ticks = canvas.labels
    .filter(({ x }) => x === canvas.labels[0].x)
    .map(({ text, y }) => ({ value: Number(text.replace("−", "-")), y }));
  const perPixel = (ticks.at(-1).value - ticks[0].value) / (ticks.at(-1).y - ticks[0].y);
  return { value: ticks[0].value + perPixel * (middle - ticks[0].y), perPixel: Math.abs(perPixel) };
}

async function expectDot(lab, colour, expected) {
  await expect(async () => {
    const { value, perPixel } = await chart(lab).evaluate(heightOfInk, colour);
    expect(Math.abs(value - expected), `the dot is at ${value}, for ${expected}`).toBeLessThan(3 * perPixel);
  }).toPass({ timeout: 5000 });
}

/** For the textbook's data and a sigmoid: every panel shows the update that starts from `before`. */
async function expectWholeUpdate(lab, before) {
  const next = after(1, before);
  const costs = [cost(before, DATA), cost(next, DATA)];
  await expectDiagram(lab, before, next);
  await expectNumbers(inDiagram(lab, "a 1 0"), [predict(before, DATA.inputs[0])]);
  await expectNumbers(inDiagram(lab, "error"), [costs[0]]);
  await expectNumbers(sentence(lab), costs);
  await expectNumbers(caption(lab), costs);
  await expectDot(lab, "--new", costs[1]);
  await expectNumbers(chain(lab).locator(".result .number"), [derivative(before, DATA, W11_PLACE)]);
  for (const { name, place, value } of listed(before)) {
    const slope = derivative(before, DATA, place);
    await expectNumbers(tableRow(lab, name).locator("td > .number, [role=button]"), [
      slope,
      value,
      value - 0.1 * slope,
    ]);
  }
}

async function expectTrueFormulas(lab) {
  const { equations, paths, tables } = await formulasOnScreen(lab);
  const checker = new Checker();
  const { numbers } = checker.check([...equations, ...paths, ...tables]);
  expect(checker.faults).toEqual([]);
  expect(numbers).toBeGreaterThan(0);
}

test("Back from an edited update shows all of the update before it", async ({ page }) => {
  const lab = await embed(page, "lesson=textbook");
  await step(lab, 10);
  await goTo(lab, 5);
  await edit(lab, W11, "-2");
  await expectUpdate(lab, 5);
  await expectWholeUpdate(lab, withW11(after(4), -2));
  await press(lab, "Back");
  await expectUpdate(lab, 4);
  await expectWholeUpdate(lab, after(3));
  const costs = descend(START, DATA, 0.1, 4).map((parameters, update) => [update, cost(parameters, DATA)]);
  await expectCurve(chart(lab), costs, { colour: "--forward", drawn: 0.85 });
  await step(lab);
  await expectWholeUpdate(lab, withW11(after(4), -2));
});

test("the toolbar has the settings of the update on screen", async ({ page }) => {
  const lab = await embed(page, "lesson=textbook");
  const activation = menu(lab, "activation");
  const expectEdited = async () => {
    await expect(rateField(lab)).toHaveValue("0.5");
    await expect(activation).toHaveValue("tanh");
    await expectNumbers(inDiagram(lab, "a 1 0"), [predict(after(4), DATA.inputs[0], Math.tanh)]);
    await expect(chain(lab).locator(".rule")).toContainText(/0\.5\s*×/);
  };
  await step(lab, 5);
  await type(rateField(lab), "0.5");
  await activation.selectOption("tanh");
  await expectEdited();
  await press(lab, "Back");
  await expect(rateField(lab)).toHaveValue("0.1");
  await expect(activation).toHaveValue("sigmoid");
  await expect(chain(lab).locator(".rule")).toContainText(/0\.1\s*×/);
  await expectWholeUpdate(lab, after(3));
  await step(lab);
  await expectEdited();
});

test("after one Step the derivative chart's point is the table's derivative", async ({ page }) => {
  const lab = await embed(page, "lesson=textbook");
  await step(lab);
  await press(lab, "derivatives");
  await expect(tableRow(lab, W11)).toContainText("−0.1428");
  await expectDot(lab, "--backward", -0.1428);
});

const xorOutput = (parameters, { inputs }) => sigmoid(predict(parameters, inputs));

function crossEntropy(parameters, row) {
  const output = xorOutput(parameters, row);
  return -Math.log(row.target ? output : 1 - output);
}

function afterXorRow(parameters, row, rate) {
  const slope = (place) =>
    (crossEntropy(moved(parameters, place, 1e-6), row) - crossEntropy(moved(parameters, place, -1e-6), row)) / 2e-6;
  return listed(parameters).reduce((next, { place }) => moved(next, place, -rate * slope(place)), parameters);
}

test("each XOR row has one output, on its card and in the diagram", async ({ page }) => {
  const lab = await embed(page, "lesson=xor");
  const start = await parametersOf(lab);
  const outputs = XOR.map((row) => xorOutput(start, row));
  await step(lab);
  await expectNumbers(inDiagram(lab, "a 1 0"), [outputs[3]]);
  for (const [place, output] of outputs.entries()) {
    await lab.locator(".card").nth(place).click();
    await expectNumbers(lab.locator(".card .number"), outputs);
    await expectNumbers(inDiagram(lab, "a 1 0"), [output]);
  }
  await expect(lab.locator(".panel.rows")).toContainText("the output before this update");
});

test("with a batch of one, the caption, the chart and the diagram are about the row that was trained", async ({
  page,
}) => {
  const lab = await embed(page, "lesson=xor");
  await press(lab, "Settings");
  await menu(lab, "batch size").selectOption("1");
  let before = await parametersOf(lab);
  for (const row of XOR) {
    const next = afterXorRow(before, row, 2);
    const costs = [crossEntropy(before, row), crossEntropy(next, row)];
    await step(lab);
    await expectNumbers(lab.locator("svg .handle[data-quantity^=input] .number"), row.inputs);
    await expectNumbers(inDiagram(lab, "error"), [costs[0]]);
    await expectDiagram(lab, before, next);
    await expect(caption(lab)).toContainText("this batch");
    await expectNumbers(caption(lab), costs);
    await expectNumbers(sentence(lab), costs);
    await expectDot(lab, "--new", costs[1]);
    before = next;
  }
});

test("a trained network's chain for a horse has the output of its prediction", async ({ page }) => {
  const lab = await embed(page, "lesson=horse-colic");
  await runToEnd(lab);
  const horse = lab.locator(".predictions tr", { has: page.getByRole("rowheader", { name: "71", exact: true }) });
  await horse.click();
  const [label, printed, called] = await horse.locator("td").allTextContents();
  const [output] = numbersIn(printed);
  const target = label.includes("died") ? 0 : 1;
  expect(called).toContain(output < 0.5 ? "died" : "lived");
  const firstFactor = chain(lab).locator(".link-of-chain .number").first();
  await expectNumbers(firstFactor, [output - target]);
});

for (const [lesson, count] of [
  ["negnevitsky", 8],
  ["han-kamber", 14],
]) {
  test(`the published figures of ${lesson} agree in every notation`, async ({ page }) => {
    const lab = await embed(page, `lesson=${lesson}`);
    const figures = lab.locator(".figures li");
    // The output's new bias: Negnevitsky prints a threshold of 0.31274, and Han and Kamber a bias of 0.218.
    const bias = lesson === "negnevitsky" ? -0.31274 : 0.218;
    await step(lab);
    for (const [notation, sign] of [
      ["scalar", 1],
      ["threshold", -1],
      ["matrix", 1],
      ["this example's own", Math.sign(bias)],
    ]) {
      await menu(lab, "notation").selectOption(notation);
      await expect(figures.getByRole("img", { name: "agrees" })).toHaveText(Array(count).fill("✓"));
      await expectNumbers(figures.last().locator("> .number"), [sign * bias, sign * bias]);
    }
  });
}

test("the table's heading is true of its rows, whichever sign the hubs have", async ({ page }) => {
  const lab = await embed(page, "lesson=notations");
  const table = lab.locator(".panel.derivatives");
  const hidden = sigmoid(0.3 * 1.5 - 0.4 * 0.4 + 0.1);
  const output = sigmoid(predict(START, DATA.inputs[0]));
  const hub = (output - 1) * output * (1 - output);
  await step(lab);
  for (const [notation, sign, heading] of [
    ["threshold", -1, "each is minus one hub times one input"],
    ["scalar", 1, "each is one hub times one input"],
  ]) {
    await menu(lab, "notation").selectOption(notation);
    await expect(table).toContainText(heading);
    await expectNumbers(inDiagram(lab, "hub 1 0"), [sign * hub]);
    await expectNumbers(tableRow(lab, "weight 1 0 0").locator("td > .number").first(), [hub * hidden]);
    await expectTrueFormulas(lab);
  }
});

test("a sum over paths is written once, and no path's lines start with a plus", async ({ page }) => {
  const outputs = [
    { weights: [[0.7, -0.6]], biases: [0.2] },
    { weights: [[-0.3, 0.9]], biases: [0.4] },
  ];
  const last = { weights: outputs.flatMap(({ weights }) => weights), biases: [0.2, 0.4] };
  const lab = await embedConfig(page, { lesson: "network", parameters: [START[0], last] });
  const paths = outputs.map((output, unit) =>
    derivative([START[0], output], { ...DATA, targets: [[1 - unit]] }, W11_PLACE),
  );
  await step(lab);
  await expect(chain(lab).locator(".path-sum")).toContainText("= path 1 + path 2");
  await expectNumbers(chain(lab).locator(".path-sum b"), [paths[0] + paths[1]]);
  await expectNumbers(chain(lab).locator(".path-sum mn.number"), paths);
  await expect(chain(lab).locator(".across .sign", { hasText: "+" })).toHaveCount(1);

  // Where the sum does not fit across the page, each path is worked out by itself.
  await page.setViewportSize({ width: 480, height: 800 });
  await expectNumbers(chain(lab).locator(".result .number"), paths);
  await expect(chain(lab).locator(".path")).toHaveText([/^\s*path 1\s*=/, /^\s*path 2\s*=/]);
  expect(await chain(lab).locator(".path .sign").allTextContents()).not.toContainEqual(expect.stringContaining("+"));
});

test("only the Update phase has the new weights in the diagram, beside the old", async ({ page }) => {
  const lab = await embed(page, "lesson=textbook");
  await press(lab, "4 Derivatives");
  await expectDiagram(lab, START);
  await press(lab, "5 Update");
  await expectDiagram(lab, START, after(1));
});

test("a lesson with three inputs has room for every weight's old and new value", async ({ page }) => {
  const lab = await embed(page, "lesson=han-kamber");
  await step(lab);
  const printed = (old, next) => [about(old), expect.closeTo(next, 3)];
  await expect
    .poll(() => diagramParameters(lab))
    .toMatchObject({
      "weight 0 0 0": printed(0.2, 0.192),
      "weight 0 0 1": printed(0.4, 0.4),
      "weight 0 0 2": printed(-0.5, -0.508),
      "weight 0 1 0": printed(-0.3, -0.306),
      "weight 0 1 1": printed(0.1, 0.1),
      "weight 0 1 2": printed(0.2, 0.194),
      "weight 1 0 0": printed(-0.3, -0.261),
      "weight 1 0 1": printed(-0.2, -0.138),
    });
});

test("in matrix notation the Update phase shows each matrix's step", async ({ page }) => {
  const lab = await embedConfig(page, { lesson: "textbook", notation: "matrix" });
  await press(lab, "5 Update");
  await expect(chain(lab)).toContainText("The update");
  await expect(chain(lab)).not.toContainText("The backward formulas");
  const { equations } = await formulasOnScreen(lab);
  const steps = equations.filter((text) => /^«W[^»]*» ← «W[^»]*» − «η».*«dW/.test(text.normalize("NFKC")));
  const results = steps.map((text) => numbersIn(text.split("⟦").at(-1)));
  const expected = after(1).map(({ weights }) => weights.flat().map(about));
  expect(results).toEqual(expected.toReversed());
  await expectTrueFormulas(lab);
});

test("a kept run's label says what differs: its data, its noise, or an edit", async ({ page }) => {
  const lab = await embed(page, "lesson=playground");
  const keys = lab.locator(".cost .key");
  await step(lab, 2);
  await press(lab, "Keep this run");
  await press(lab, "Solve the spiral");
  await press(lab, "Pause");
  await expect(keys).toHaveText([/^\s*circle/, /^\s*spiral/]);

  await press(lab, "Clear");
  await press(lab, "Reset");
  await step(lab, 2);
  await press(lab, "Keep this run");
  await menu(lab, "noise").selectOption("20%");
  await expect(keys).toHaveText(["noise 0%", "noise 20%"]);
  await step(lab, 3);
  await type(rateField(lab), "0.2");
  await press(lab, "Keep this run");
  await expect(keys.nth(1)).toContainText("edited at update 4");
});

for (const theme of ["light", "dark"]) {
  test(`the heat map's legend is true in the ${theme} theme`, async ({ page }) => {
    const lab = await embedConfig(page, {
      theme,
      data: { inputs: [Array(10).fill(1)], targets: [[1]] },
      layers: [
        { units: 10, activation: "tanh" },
        { units: 1, activation: "linear" },
      ],
      // The weights grow from the left column to the right.
      parameters: [
        { weights: Array.from({ length: 10 }, (_, unit) => Array(10).fill(unit + 1)), biases: Array(10).fill(0) },
        { weights: [Array(10).fill(1)], biases: [0] },
      ],
      panels: [["diagram"], [], []],
    });
    await expect(lab).toContainText("a stronger colour is a larger weight");
    await expect(lab).not.toContainText(/darker|lighter/);
    const picture = await lab.locator(".heat-map").screenshot();
    const strengths = await lab.locator(".lab").evaluate(async (root, bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const paper = getComputedStyle(root).backgroundColor.match(/\d+/g);
      return [0.05, 0.45, 0.95].map((across) => {
        const { data } = context.getImageData(across * image.width, 0.55 * image.height, 1, 1);
        return Math.hypot(...[0, 1, 2].map((channel) => data[channel] - paper[channel]));
      });
    }, Array.from(picture));
    expect(strengths[1]).toBeGreaterThan(strengths[0]);
    expect(strengths[2]).toBeGreaterThan(strengths[1]);
  });
}
