// A typed formula: its graph, the walk through it, and all that it shares with the other labs.
import { readFileSync } from "node:fs";
import { violations } from "./support/axe.js";
import { field, linkOf, notices, numbersIn, PHONE, publish, reload, step, visit } from "./support/student.js";
import { button, download, embed, embedConfig, expect, fileUrl, press, ready, test, type } from "./support.js";

const formula = (lab) => field(lab, "formula");
const sentence = (lab) => lab.locator(".sentence");
const node = (lab, name) =>
  lab
    .locator(".graph-node")
    .filter({ has: lab.page().locator(".name", { hasText: new RegExp(`^${name}( =|$)`) }) })
    .locator("rect");
const finish = (lab) => lab.getByRole("button", { name: /^Backward/ }).click();

/** What is drawn on each node, by its symbol: its value and its derivative, as far as they are shown. */
async function drawn(lab) {
  const nodes = await lab
    .locator(".graph-node")
    .evaluateAll((nodes) => nodes.map((node) => Array.from(node.querySelectorAll("text"), (text) => text.textContent)));
  const numbers = (value, caption = "=") => numbersIn(`${value} ${caption.split("=")[1]}`);
  return Object.fromEntries(nodes.map(([name, ...rest]) => [name.split(" =")[0], numbers(...rest)]));
}

const expectDrawn = (lab, expected) => expect.poll(() => drawn(lab)).toMatchObject(expected);

test("differentiate is a public call, and its errors name their place", async ({ page }) => {
  await embed(page);
  const results = await page.evaluate(() =>
    [
      ["f = (x + y) * z", { x: -2, y: 5, z: -4, spare: 1 }],
      ["constructor * 2", { constructor: 4 }],
      ["1/4"],
      ["x +\ny", { x: 1, y: 1 }],
      ["ln(x)", { x: -1 }],
      ["1/x", { x: 0 }],
      ["toString", {}],
      ["x", { x: Number.NaN }],
      [7, {}],
    ].map((given) => {
      try {
        return BackpropLab.differentiate(...given);
      } catch (error) {
        return error instanceof Error && error.message;
      }
    }),
  );
  expect(results).toEqual([
    { value: -12, gradients: { x: -4, y: -4, z: 3, spare: 0 } },
    { value: 8, gradients: { constructor: 2 } },
    { value: 0.25, gradients: {} },
    "Line 1, column 4: A number, a name or a bracket is missing at the end.",
    "ln(-1) has no value.",
    "1/0 has no value.",
    expect.stringContaining('"toString" is never assigned'),
    '"x" takes a finite number, not NaN.',
    expect.stringContaining('"formula" takes text'),
  ]);
});

test("Step goes one node at a time, forward and then back, and a fork adds", async ({ page }) => {
  const lab = await embed(page, "lesson=graph");
  expect(await drawn(lab)).toEqual({ x: [1.5], y: [2], z: [-1], a: [], b: [], f: [] });
  const places = () =>
    lab
      .locator(".graph-node > rect")
      .evaluateAll((all) => all.map((rect) => rect.getScreenCTM()).map(({ e, f }) => [e, f]));
  const before = await places();
  const moves = [
    { a: [3.5] },
    { b: [2] },
    { f: [7] },
    { f: [7, 1] },
    { b: [2, 3.5] },
    { z: [-1, 0] },
    { a: [3.5, 2] },
    { y: [2, 5.5] },
  ];
  let expected = await drawn(lab);
  for (const move of moves) {
    await step(lab);
    expected = { ...expected, ...move };
    await expect.poll(() => drawn(lab)).toEqual(expected);
  }
  await expect(sentence(lab)).toContainText("is used twice, so two derivatives come back to it, and they add");
  expect(numbersIn(await sentence(lab).innerText())).toEqual([2, 1, 3.5, 1, 5.5]);
  expect(numbersIn(await lab.locator(".chain-sum").innerText())).toEqual([2, 1, 3.5, 1, 5.5]);
  expect(numbersIn((await lab.locator(".local.lit").allTextContents()).join(" "))).toEqual([1, 1]);
  await expect(lab.locator(".nudged")).toHaveAccessibleName("(7.005501 − 7) / 0.001 ≈ 5.501");
  await step(lab);
  await expect(button(lab, "Step")).toBeDisabled();
  await press(lab, "Back");
  await expectDrawn(lab, { x: [1.5] });
  expect(await places()).toEqual(before);
});

test("the graph follows the typing, and an error leaves the last good one", async ({ page }) => {
  const lab = await embed(page, "lesson=graph");
  await finish(lab);
  await formula(lab).fill("");
  await formula(lab).pressSequentially("g = x * y^2");
  await expectDrawn(lab, { x: [1.5, 4], y: [2, 6], g: [6, 1] });
  await formula(lab).pressSequentially(" * (x");
  await expect(sentence(lab)).toContainText("Line 1, column 15: This bracket is never closed.");
  await expect(lab.locator(".formula-copy mark")).toHaveText("(");
  await expectDrawn(lab, { g: [6, 1] });
  await expect(button(lab, "Back")).toBeDisabled();
  await press(lab, "Go back to the formula that is drawn");
  await expect(formula(lab)).toHaveValue("g = x * y^2 ");

  for (const [text, message] of [
    ["a = ln(z); f = a + 1", "At a, ln(-1) has no value."],
    ["f = 2 * (x / (y - 2))", "At b, 1.5/0 has no value."],
    ["f = exp(1000 * y)", "At f, exp(2000) overflows"],
    ["f = sqrt(y - 2)", "At f, sqrt(0) has no finite derivative."],
    ["n = 2; f = z^n + (x - x)", null],
  ]) {
    await formula(lab).fill(text);
    if (message) await expect(lab.locator(".phases [role=alert]")).toContainText(message);
    await expect(lab.locator(".graph-node.failed")).toHaveCount(message ? 1 : 0);
    for (const each of await lab.locator(".graph-node > rect").all()) {
      await each.click();
      expect(await lab.evaluate(({ shadowRoot }) => shadowRoot.querySelector(".lab").innerHTML), text).not.toMatch(
        /NaN|Infinity|undefined/,
      );
    }
  }
  await formula(lab).fill(`${"x+".repeat(600)}${"2*x+".repeat(300)}x`);
  await expect(sentence(lab)).toContainText("the limit is 1,000");
});

test("values are edited in place, and gradient steps move the ticked ones", async ({ page }) => {
  const lab = await embedConfig(page, { formula: "E = (w*x - 3)^2 / 2", values: { w: 1, x: 2 } });
  await node(lab, "w").dblclick();
  await type(lab.locator(".editor"), "0.5^2 * 2");
  await expectDrawn(lab, { w: [0.5, -4], E: [2, 1] });
  await lab.getByRole("checkbox", { name: "w parameter" }).check();
  await press(lab, "Take a gradient step");
  await expectDrawn(lab, { w: [0.9, -2.4], x: [2, -1.08], E: [0.72, 1] });
  await step(lab);
  await expectDrawn(lab, { w: [1.14], E: [] });
  await press(lab, "Reset");
  await expectDrawn(lab, { w: [0.5] });
  await press(notices(lab), "Undo that");
  await expectDrawn(lab, { w: [1.14] });
  await type(field(lab, "x"), "2..");
  await step(lab);
  await expect(field(lab, "x")).toBeFocused();
});

test("an example stands beside its published figures, which wait for their nodes", async ({ page }) => {
  const lab = await embed(page, "lesson=graph");
  await formula(lab).fill("mine = x");
  await press(lab, "Examples");
  await press(lab, "Olah: (a + b)(b + 1)");
  expect(numbersIn(await lab.locator(".figures ul").innerText())).toEqual([]);
  await finish(lab);
  expect(numbersIn(await lab.locator(".figures ul").innerText())).toEqual([6, 6, 2, 2, 5, 5]);
  await press(lab, "Undo");
  await expect(formula(lab)).toHaveValue("mine = x");
});

test("a network opens as a graph with the same derivatives, and is still there afterwards", async ({
  page,
  context,
}) => {
  await publish(context, '<backprop-lab id="own" lesson="textbook" remember></backprop-lab>');
  let lab = await visit(page);
  await step(lab, 2);
  const second = await lab.evaluate(({ trainer }) => {
    const copy = new BackpropLab.Trainer({ lesson: "textbook" });
    copy.run(1);
    return [copy.step(), trainer.save()];
  });
  const [{ gradients, before }, saved] = second;
  await press(lab, "Show as a graph");
  await finish(lab);
  lab = await reload(page);
  const near = (value) => expect.closeTo(value, 4);
  await expectDrawn(lab, {
    w21: [near(before[0].weights[1][0]), near(gradients[0].weights[1][0])],
    b3: [near(before[1].biases[0]), near(gradients[1].biases[0])],
  });
  await expect(lab.locator(".figures li", { hasText: "✓" })).toHaveCount(10);
  await press(lab, "Back to the network");
  expect(JSON.parse(await lab.evaluate((element) => element.save())).run.now).toEqual(JSON.parse(saved).run.now);

  lab = await embedConfig(page, {
    lesson: "losses",
    loss: "cross-entropy",
    parameters: [{ weights: [[40]], biases: [2] }],
  });
  await press(lab, "Show as a graph");
  await expect(lab.locator(".phases [role=alert]")).toContainText(/ln\(0\) has no value.*saturated/s);
});

test("half-typed text and the walk last through a reload, a link and Undo", async ({ page, context }) => {
  await publish(
    context,
    `<backprop-lab id="g" formula="f = x * y" values='{"x": 3, "y": -4}' remember></backprop-lab>
    <a href="#lab=g&formula=f = x / y&step=2">divide</a>`,
  );
  let lab = await visit(page);
  await formula(lab).pressSequentially(" + x");
  await formula(lab).fill("f = x * y + x");
  await step(lab, 2);
  await formula(lab).fill("f = x * y + x + <b>");
  lab = await reload(page);
  await expect(formula(lab)).toHaveValue("f = x * y + x + <b>");
  await expectDrawn(lab, { a: [-12], f: [-9] });

  const other = await context.newPage();
  await other.goto(await linkOf(lab));
  await expectDrawn(await ready(other.locator("backprop-lab")), { a: [-12], f: [-9] });
  await other.close();

  await page.getByRole("link", { name: "divide" }).click();
  await expectDrawn(lab, { f: [-0.75, 1], x: [3] });
  await press(lab, "Undo");
  await expect(formula(lab)).toHaveValue("f = x * y + x + <b>");
});

test("practice hides the numbers, marks each line and fills in the graph", async ({ page }) => {
  const lab = await embed(page, "example=fork");
  await finish(lab);
  await press(lab, "Practise");
  expect(await drawn(lab)).toEqual({ x: [2], a: [], b: [], f: [1] });
  await lab.locator(".practice input").first().focus();
  for (const text of ["4", "6", "10", "1", "1", "4"]) {
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
  }
  await expect(lab.locator(".feedback")).toContainText("follow one path where there is a sum");
  await expectDrawn(lab, { x: [2], a: [4, 1], f: [10, 1] });
  await type(lab.locator(".practice input").last(), "7");
  await expect(lab.locator(".practice")).toContainText("6 of 6 right");
  await expectDrawn(lab, { x: [2, 7] });
});

test("Share writes the graph out, and its snippet makes the same graph", async ({ page, context }, testInfo) => {
  const lab = await embed(page, "example=olah");
  await press(lab, "Share");
  const latex = readFileSync(await download(page, button(lab, "LaTeX"), testInfo), "utf8");
  expect(latex).toMatch(/\\frac\{\\partial e\}\{\\partial b\} &=.* = 2 \\times 1 \+ 3 \\times 1 = 5/);
  const image = readFileSync(await download(page, button(lab, "Diagram"), testInfo), "utf8");
  expect(image.match(/<rect/g)).toHaveLength(5);
  const snippet = await field(lab, "In your own page").inputValue();
  await publish(context, snippet.replace(/<script src.*?<\/script>/, ""));
  const copy = await visit(page);
  await finish(copy);
  await expectDrawn(copy, { a: [2, 2], b: [1, 5], e: [6, 1] });
});

const LAYERS =
  "h1 = tanh(w1*x + w2*y + b1)\nh2 = relu(w3*x + w4*y + b2)\nh3 = sigmoid(w5*h1 + w6*h2 + x)\nloss = (w7*h3 + h1 - target)^2 + 0.1*(w5^2 + w6^2 + w7^2 + w1^2)";

/** Runs in the page. Lists the texts and outlines that lie on another, or outside the drawing. */
function collisions(svg) {
  const boxes = [...svg.querySelectorAll(".local > rect, .graph-node")].map((shape) => [
    shape,
    shape.getBoundingClientRect(),
  ]);
  const holds = (outer, inner) =>
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 &&
    inner.bottom <= outer.bottom + 1;
  const meet = (one, other) =>
    one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
  const found = boxes.filter(
    ([shape, box]) =>
      !holds(svg.getBoundingClientRect(), box) || boxes.some(([other, its]) => other !== shape && meet(box, its)),
  );
  const spilt = [...svg.querySelectorAll(".local text, .graph-node :is(.name, .value)")].filter((text) => {
    const { left, right } = text.getBoundingClientRect();
    const outline = text.closest(".local, .graph-node").querySelector("rect").getBoundingClientRect();
    return left < outline.left || right > outline.right;
  });
  return [...found.map(([shape]) => shape.parentNode), ...spilt].map((shape) => shape.textContent.slice(0, 60));
}

for (const width of [1280, 360]) {
  test(`graphs of 3, 12 and 40 nodes have no label on another at ${width} px`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    const lab = await embed(page, "lesson=graph");
    for (const [text, count] of [
      ["f = x * y", 3],
      ["h = tanh(w1 * x); y = w2 * h + x; E = 0.5 * (y - Y)^2 / 2", 12],
      [LAYERS, 40],
    ]) {
      await formula(lab).fill(text);
      await finish(lab);
      await expect(lab.locator(".graph-node .backward")).toHaveCount(count);
      expect(await lab.locator(".graph-drawing").evaluate(collisions)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    await press(lab, "Reset");
    for (let move = 0; move < 30; move++) {
      await step(lab);
      await lab.locator(".graph-window").scrollIntoViewIfNeeded();
      await expect(lab.locator(".graph-node.current")).toBeInViewport({ ratio: 0.9 });
    }
    await formula(lab).fill(`f = ${"x*y + ".repeat(300)}x`);
    await expect(lab).toContainText("only the nearest 14 of its 602 nodes");
  });
}

test("the keyboard reaches every node, which a screen reader hears, and axe finds nothing", async ({ page }) => {
  const lab = await embed(page, "example=skip");
  await node(lab, "h").focus();
  await page.keyboard.press("Enter");
  await expect(node(lab, "h")).toHaveAccessibleName(/h = tanh.*; h = 0.537.*0.9837/);
  await lab.locator("summary").click();
  await press(lab, "Examples");
  expect(await violations(page)).toEqual([]);
});

test.describe("on a phone", () => {
  test.use(PHONE);
  test("in Chinese, a second tap edits a value", async ({ page }) => {
    await page.goto(`${fileUrl("dist/embed.html")}#lesson=graph&lang=zh`);
    const lab = await ready(page.locator("backprop-lab"));
    for (const _ of [1, 2]) await node(lab, "z").tap();
    await type(lab.locator(".editor"), "４");
    await expectDrawn(lab, { z: [4, 3.5], f: [14, 1] });
    await expect(sentence(lab)).toContainText("局部导数");
  });
});

test("the derivative along one edge into the result is not written like the whole one", async ({ page }) => {
  const lab = await embedConfig(page, { formula: "f = x * y + x", values: { x: 1.5, y: 2 } });
  await node(lab, "x").click();
  await expect(lab.locator(".chain-sum .chain-line").last()).toHaveText(/=\s*3/);
  await expect(lab.locator(".chain .equations .maths").nth(1)).toHaveAccessibleName(/^local .*partial f.* 1$/);
  await formula(lab).fill("f = x * 0.00012345 * 1000");
  await expect(sentence(lab)).toContainText(/1000.*0.000123[45].*0.123[45]/s);
  await press(lab, "Practise");
  await lab.locator(".practice input").first().focus();
  await page.keyboard.insertText("？");
  await expect(lab.locator(".feedback .maths")).toBeVisible();
});
