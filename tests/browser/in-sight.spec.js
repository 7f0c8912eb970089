// What the course asks a reader to look at is on the screen, whole, on a desktop and on a phone.
import { openCourse } from "./support/course.js";
import { button, embed, embedConfig, expect, host, numberOf, press, ready, test } from "./support.js";

const DESKTOP = { width: 1280, height: 900 };
const PHONE = { width: 360, height: 740 };

async function open(page, section, viewport = DESKTOP, language = "en") {
  await page.setViewportSize(viewport);
  await openCourse(page, `?lang=${language}#${section}`);
  return ready(page.locator(`#${section} backprop-lab`).first());
}

/** Clicks a section's experiment, and waits until its lab has come to this update. */
async function follow(page, lab, words, step) {
  await page.getByRole("link", { name: words }).click();
  await expect.poll(() => lab.evaluate(({ trainer }) => trainer.status().step), { timeout: 60_000 }).toBe(step);
}

const overflowOf = (box) => box.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);

test("the nine derivatives keep their formulas beside the list of sections", async ({ page }) => {
  const lab = await open(page, "nine-derivatives");
  await follow(page, lab, "Make one update", 1);
  await expect(lab.locator(".derivatives td.formula")).toHaveCount(9);
  expect(await overflowOf(lab.locator(".derivatives .scroller"))).toBe(0);
});

for (const viewport of [DESKTOP, PHONE]) {
  for (const [section, link, step] of [
    ["mazur", "the second", 1],
    ["network", "a second hidden layer", 1],
    ["symmetry", "these three", 2000],
    ["activations", "train it on XOR", 2000],
  ]) {
    test(`no table of #${section} is cut off at ${viewport.width} px`, async ({ page }) => {
      const lab = await open(page, section, viewport);
      await follow(page, lab, link, step);
      await expect(lab.locator(".derivatives thead th").last()).toHaveText("after");
      for (const table of await lab.locator(":is(.hubs, .derivatives) .scroller").all())
        await expect.poll(() => overflowOf(table)).toBe(0);
    });
  }
}

test("a second hidden layer leaves the diagram in one piece", async ({ page }) => {
  const lab = await open(page, "network");
  await follow(page, lab, "a second hidden layer", 1);
  await expect(lab.locator(".diagram .unit")).toHaveCount(9);
  await expect(lab.getByText("continued from above")).toHaveCount(0);
});

test("step units show the count of right rows, and hidden derivatives of 0", async ({ page }) => {
  const lab = await open(page, "activations");
  await follow(page, lab, "train it on XOR", 2000);
  await expect(lab.locator(".rows")).toContainText("3 of 4 right");
  const hidden = lab.locator('.derivatives tr[data-quantity^="weight 0"] .number.backward');
  await expect(hidden).toHaveText(Array(16).fill("0.0000"));
});

test("the gradient's starting sizes stay under its bars, for a kept run too", async ({ page }) => {
  const lab = await open(page, "vanishing");
  const widths = (selector) =>
    lab.locator(selector).evaluateAll((marks) => marks.map((mark) => mark.getBoundingClientRect().width));
  const shape = (lengths) =>
    lengths.map((length) => ((length - lengths[0]) / (lengths.at(-1) - lengths[0])).toFixed(1));
  const start = shape(await widths(".track > div"));
  await follow(page, lab, "six sigmoid layers", 500);
  await expect.poll(async () => shape(await widths(".track > div"))).not.toEqual(start);
  expect(shape(await widths(".ghost line"))).toEqual(start);
  await follow(page, lab, "six layers of tanh", 500);
  await expect(lab.locator(".ghost")).toHaveCount(14);
  expect(shape(await widths(".ghost:first-of-type line"))).toEqual(start);
});

test("a plane with no regions says what the output is", async ({ page }) => {
  const lab = await open(page, "xor");
  await expect(lab.locator(".plane")).not.toContainText("everywhere");
  await follow(page, lab, "one unit alone", 2000);
  await expect(lab.locator(".plane")).toContainText("The output is 0.5 everywhere.");
});

test("on the spiral, the lab says that its remedy only helps, as the text does", async ({ page }) => {
  const lab = await open(page, "playground");
  await follow(page, lab, "the spiral", 10_500);
  await expect(lab.locator(".diagnosis")).toContainText(/much of the error remains.*a learning rate of 0\.3/, {
    timeout: 60_000,
  });
});

test("an input is named by what it is made of", async ({ page }) => {
  const layers = [{ units: 1, activation: "sigmoid" }];
  const lab = await embedConfig(page, { lesson: "playground", features: ["x2", "x1-squared", "sin-x2"], layers });
  const inputs = lab.locator('.handle[data-quantity^="input"]');
  const names = await inputs.locator("text:first-of-type").allTextContents();
  expect(names.map((name) => name.replaceAll("\u200b", ""))).toEqual(["x2", "x12", "sin x2"]);
  const [y, , sine] = (await inputs.locator(".number").allTextContents()).map(numberOf);
  expect(sine).toBeCloseTo(Math.sin(y), 3);
});

test("kept paths are named by their starts", async ({ page }) => {
  const lab = await embed(page, "lesson=landscape");
  await press(lab, "Step");
  await press(lab, "Keep this run");
  await lab.evaluate(({ trainer }) => trainer.configure({ parameters: [{ weights: [[3]], biases: [2] }] }));
  await expect(lab.locator(".legend .key")).toHaveText([/from w = −1, b = 1\.5/, /from w = 3, b = 2/]);
});

test("a picture's labels keep apart, as one weight nears the bottom", async ({ page }) => {
  const lab = await embed(page, "lesson=one-weight");
  for (let step = 0; step < 10; step++) {
    const [one, other] = await lab
      .locator(".picture .label")
      .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
    const across = other ? Math.min(one.right, other.right) - Math.max(one.left, other.left) : 0;
    const down = other ? Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) : 0;
    expect(Math.min(across, down), `at update ${step}`).toBeLessThanOrEqual(1);
    await press(lab, "Step");
  }
});

test("a figure's menu has a label that can be seen", async ({ page }) => {
  const lab = await open(page, "batches");
  expect((await lab.locator(".figure-bar .field > span").boundingBox()).width).toBeGreaterThan(20);
});

test("on a phone, Practise has no line to itself", async ({ page }) => {
  const lab = await open(page, "textbook", PHONE);
  const practise = await button(lab, "Practise").boundingBox();
  const sentence = await lab.locator(".sentence").boundingBox();
  expect(Math.abs(practise.y - sentence.y)).toBeLessThan(6);
});

test("Present on digits has a pad that reads what is drawn", async ({ page }) => {
  const lab = await embed(page, "lesson=digits");
  await lab.evaluate(({ trainer }) => trainer.run(550));
  await press(lab, "Present");
  const { x, y, width, height } = await lab.locator(".stage .pad-surface").boundingBox();
  await page.mouse.move(x + 0.25 * width, y + 0.2 * height);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + 0.2 * height, { steps: 5 });
  await page.mouse.move(x + 0.42 * width, y + 0.85 * height, { steps: 5 });
  await page.mouse.up();
  await expect(lab.locator(".stage .pad-verdict b")).toHaveText("7");
});

test("a Chinese name in a Chinese sentence has no spaces round it", async ({ page }) => {
  const lab = await open(page, "activations", DESKTOP, "zh");
  await follow(page, lab, "用异或训练它", 2000);
  await expect(lab.locator(".diagnosis")).toContainText("由阶跃改为 tanh");
});

test("with more digits, a hub times an input still stands with its own row's derivative", async ({ page }) => {
  await page.setViewportSize(DESKTOP);
  const lab = await embed(page, "lesson=xor&digits=9");
  await expect(lab.locator(".derivatives td.formula")).toHaveCount(9);
  await expect(lab.locator(".derivatives thead")).toContainText("this row");
});

test("a figure's settings come into sight when they open below the window", async ({ page }) => {
  const figure = '<backprop-lab lesson="one-weight"></backprop-lab>';
  const lab = await ready(await host(page, `${figure}<div style="height: 2000px"></div>`));
  await page.setViewportSize({ width: 1280, height: Math.ceil((await lab.boundingBox()).height) + 10 });
  await press(lab, "Settings");
  await expect(lab.locator(".drawer")).toBeInViewport({ ratio: 0.9 });
});
