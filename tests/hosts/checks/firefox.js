// Playwright drives only its own build of Firefox, so this check uses Puppeteer, over WebDriver BiDi.
import { createRequire } from "node:module";
import { expect } from "@playwright/test";
import { screenshot } from "../support/browser.js";
import { DIST } from "../support/files.js";
import { FIRST_DERIVATIVE } from "../support/lab.js";
import { find, fromNpm } from "../support/programs.js";
import { serve } from "../support/server.js";

const RUNS = [
  [{ lesson: "iris" }, 10_000],
  [{ lesson: "horse-colic" }, 5000],
  [{ lesson: "batches", batch: 10, optimizer: "adam" }, 2000],
];

/** Runs in each browser. */
async function train([config, updates]) {
  await BackpropLab.init();
  const trainer = new BackpropLab.Trainer(config);
  trainer.run(updates);
  const values = Float64Array.from(
    trainer.parameters().flatMap(({ weights, biases }) => [...weights.flat(), ...biases]),
  );
  return { step: trainer.status().step, bits: Array.from(new BigUint64Array(values.buffer), (n) => n.toString(16)) };
}

/** Runs in each browser: the width of every formula on show, in pixels. */
function formulaSizes() {
  const boxes = Array.from(document.querySelector("backprop-lab").shadowRoot.querySelectorAll("math"), (math) => ({
    text: math.textContent,
    width: math.getBoundingClientRect().width,
  }));
  return boxes.filter(({ width }) => width > 0);
}

/** Runs in Firefox, which can lose a relative font size: the exponents that are as large as their base. */
function largeExponents() {
  const size = (element) => Number.parseFloat(getComputedStyle(element).fontSize);
  const exponents = document.querySelector("backprop-lab").shadowRoot.querySelectorAll("msup > :last-child");
  return [...exponents].filter((part) => size(part) > 0.85 * size(part.parentElement)).map((part) => part.textContent);
}

/** Presses Step, and waits until the update has been shown to its end. */
async function showUpdate(tab, address, press) {
  await tab.goto("about:blank");
  await tab.goto(address);
  await tab.evaluate(() => document.querySelector("backprop-lab").ready);
  await press();
  const text = () => tab.evaluate(() => document.querySelector("backprop-lab").shadowRoot.textContent);
  await new Promise((resolve) => setTimeout(resolve, 5000));
  return text();
}

export default async function ({ page, atEnd }) {
  const puppeteer = createRequire(import.meta.url)(fromNpm("puppeteer-core", "24.43.1"));
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? find("firefox-esr", "firefox"),
    defaultViewport: { width: 1250, height: 1100 },
    // With no names to look up, Firefox's own services cannot leave this computer.
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  atEnd(() => firefox.close());
  const tab = await firefox.newPage();
  const embed = `${await serve(DIST, atEnd)}embed.html`;
  await page.setViewportSize(tab.viewport());

  await Promise.all([page.goto(embed), tab.goto(embed)]);
  for (const run of RUNS) {
    const expected = await page.evaluate(train, run);
    expect(expected.step).toBe(run[1]);
    expect(await tab.evaluate(train, run), run[0].lesson).toEqual(expected);
  }

  for (const lesson of ["textbook", "notations"]) {
    const address = `${embed}#lesson=${lesson}`;
    const [text] = await Promise.all([
      showUpdate(tab, address, () => tab.locator("backprop-lab >>> button::-p-text(Step)").click()),
      showUpdate(page, address, () => page.getByRole("button", { name: "Step", exact: true }).click()),
    ]);
    if (lesson === "textbook") expect(text).toContain(FIRST_DERIVATIVE);
    await screenshot(tab, `firefox-${lesson}`);
    await screenshot(page, `chromium-${lesson}`);
    const [sizes, expected] = [await tab.evaluate(formulaSizes), await page.evaluate(formulaSizes)];
    expect(sizes.length).toBeGreaterThan(10);
    expect(sizes.map(({ text }) => text)).toEqual(expected.map(({ text }) => text));
    const misfits = sizes.filter(({ width }, i) => Math.abs(width - expected[i].width) > 4 + 0.15 * width);
    expect(misfits, `formulas of ${lesson} whose width is far from Chromium's`).toEqual([]);
    expect(await tab.evaluate(largeExponents), `full-size exponents in ${lesson}`).toEqual([]);
  }
  return await firefox.version();
}
