// The same visit in another browser engine and in Chromium: it trains, steps, edits, reloads and presents.
import { cpSync } from "node:fs";
import { expect } from "@playwright/test";
import { screenshot } from "./browser.js";
import { DIST, write } from "./files.js";
import { FIRST_DERIVATIVE } from "./lab.js";
import { serve } from "./server.js";

export const VIEWPORT = { width: 1250, height: 1000 };

const RUNS = [
  [{ lesson: "iris" }, 10_000],
  [{ lesson: "horse-colic" }, 5000],
  [{ lesson: "batches", batch: 10, optimizer: "adam" }, 2000],
  [{ lesson: "digits" }, 100],
];
const PICTURED = ["notations", "graph", "one-weight", "landscape", "digits", "homework", "code"];

/** The functions from here to `Visitor` run in the page. */
async function bitsAfter([config, updates]) {
  await BackpropLab.init();
  const trainer = new BackpropLab.Trainer(config);
  trainer.run(updates);
  const { value, gradients } = BackpropLab.differentiate("exp(sin(x)) * x^1.7 / ln(cos(x) + 2)", { x: 0.83 });
  const parameters = trainer.parameters().flatMap(({ weights, biases }) => [...weights.flat(), ...biases]);
  const values = Float64Array.from([...parameters, value, gradients.x]);
  return { step: trainer.status().step, bits: Array.from(new BigUint64Array(values.buffer), (n) => n.toString(16)) };
}

function formulaSizes() {
  const all = document.querySelector("backprop-lab").shadowRoot.querySelectorAll("math");
  const boxes = Array.from(all, (math) => ({ text: math.textContent, width: math.getBoundingClientRect().width }));
  return boxes.filter(({ width }) => width > 0);
}

/** An engine can lose a relative font size. These are the exponents that are as large as their base. */
function largeExponents() {
  const size = (element) => Number.parseFloat(getComputedStyle(element).fontSize);
  const exponents = document.querySelector("backprop-lab").shadowRoot.querySelectorAll("msup > :last-child");
  return [...exponents].filter((part) => size(part) > 0.85 * size(part.parentElement)).map((part) => part.textContent);
}

function centreOf([selector, text]) {
  const all = [...document.querySelector("backprop-lab").shadowRoot.querySelectorAll(selector)];
  const { x, y, width, height } = all.find((one) => one.textContent.trim().startsWith(text)).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

class Visitor {
  constructor(name, tab) {
    Object.assign(this, { name, tab });
  }

  ready() {
    return this.tab.evaluate(() => document.querySelector("backprop-lab").ready.then(() => null));
  }

  async open(address) {
    await this.tab.goto("about:blank");
    await this.tab.goto(address);
    await this.ready();
  }

  async click(selector, text = "") {
    await this.tab.mouse.click(...(await this.tab.evaluate(centreOf, [selector, text])));
  }

  expectText(selector, text) {
    const read = (selector) =>
      document.querySelector("backprop-lab").shadowRoot.querySelector(selector)?.textContent ?? "";
    return expect
      .poll(() => this.tab.evaluate(read, selector), { timeout: 20_000, message: this.name })
      .toContain(text);
  }

  /** Returns the sizes of the formulas after the first update, and the lab's saved state at the end. */
  async visit(site) {
    const { name, tab } = this;
    await this.open(`${site}notes.html`);
    await this.click("button", "Step");
    await this.expectText(".derivatives", FIRST_DERIVATIVE);
    await this.expectText(".sentence", "0.1125");
    await screenshot(tab, `${name}-textbook`);
    const sizes = await tab.evaluate(formulaSizes);

    await this.click('svg .handle[data-quantity="weight 0 0 0"]');
    await tab.keyboard.press("Enter");
    await this.expectText(".editor-name", "w");
    await tab.keyboard.type("0.5");
    await tab.keyboard.press("Enter");
    // z₁ = 0.5 × 1.5 − 0.4 × 0.4 + 0.1
    await this.expectText(".diagram", "0.69");
    await tab.reload();
    await this.ready();
    await this.expectText(".diagram", "0.69");

    await this.click("button", "Present");
    await this.expectText(".slide-status", "Update 1");
    for (let key = 0; key < 9; key++) await tab.keyboard.press("PageDown");
    await this.expectText(".slide-sentence", "Back through the activation");
    await screenshot(tab, `${name}-present`);
    await tab.keyboard.press("Escape");
    await this.expectText(".toolbar", "Step");
    const saved = await tab.evaluate(() => document.querySelector("backprop-lab").save());

    for (const lesson of PICTURED) {
      await this.open(`${site}embed.html#lesson=${lesson}`);
      await tab.evaluate(() => [1, 2, 3, 4, 5, 6, 7, 8].map(() => document.querySelector("backprop-lab").step() ?? 0));
      await screenshot(tab, `${name}-${lesson}`);
      expect(await tab.evaluate(largeExponents), `${name}: full-size exponents in ${lesson}`).toEqual([]);
    }
    await this.open(`${site}index.html#one-weight`);
    await screenshot(tab, `${name}-course`);
    return { sizes, saved };
  }
}

export async function compareWithChromium(name, tab, { page, folder, atEnd }) {
  cpSync(DIST, folder, { recursive: true });
  const notes =
    '<!doctype html><script src="backprop-lab.js"></script><backprop-lab id="own" lang="en" remember></backprop-lab>';
  write(folder, { "notes.html": notes });
  const site = await serve(folder, atEnd);
  await page.setViewportSize(VIEWPORT);
  const other = new Visitor(name, tab);
  const chromium = new Visitor("chromium", page);

  await Promise.all([other, chromium].map((visitor) => visitor.open(`${site}embed.html`)));
  for (const run of RUNS) {
    const expected = await page.evaluate(bitsAfter, run);
    expect(expected.step).toBe(run[1]);
    expect(await tab.evaluate(bitsAfter, run), run[0].lesson).toEqual(expected);
  }

  const expected = await chromium.visit(site);
  const { sizes, saved } = await other.visit(site);
  expect(saved).toBe(expected.saved);
  expect(sizes.length).toBeGreaterThan(10);
  expect(sizes.map(({ text }) => text)).toEqual(expected.sizes.map(({ text }) => text));
  const misfits = sizes.filter(({ width }, i) => Math.abs(width - expected.sizes[i].width) > 4 + 0.15 * width);
  expect(misfits, "formulas whose width is far from Chromium's").toEqual([]);
}
