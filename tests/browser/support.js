import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };

/** Every test also fails on an uncaught error in its page. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export const fileUrl = (path) => pathToFileURL(path).href;
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const press = (within, name) => button(within, name).click();
export const handle = (within, name) => within.locator(`svg .handle[data-quantity="${name}"]`);
export const stepOf = (lab) => lab.evaluate((element) => element.trainer.status().step);
export const configOf = (lab) => lab.evaluate(({ trainer }) => trainer.config());
export const parametersOf = (lab) => lab.evaluate(({ trainer }) => trainer.parameters());
export const saved = (lab) => lab.evaluate((element) => element.save());
export const run = (lab, updates) => lab.evaluate(({ trainer }, updates) => trainer.run(updates), updates);
export const layers = (...pairs) => pairs.map(([units, activation]) => ({ units, activation }));
const lessons = JSON.parse(readFileSync("src/train/lessons.json", "utf8"));
export const LESSONS = Object.keys(lessons);
/** A preset is reached from another lesson, and has no section of its own. */
export const COURSE = LESSONS.filter((name) => !Object.values(lessons).some(({ preset }) => preset === name));

/** What a number on screen stands for, such as −3.1 × 10⁻⁷. */
export const numberOf = (text) => Number(text.normalize("NFKC").replaceAll("−", "-").replace(" × 10", "e"));

export async function ready(lab) {
  await lab.evaluate((element) => element.ready);
  return lab;
}

export async function embed(page, hash = "") {
  await page.goto("about:blank");
  await page.goto(`${fileUrl("dist/embed.html")}#${hash}`);
  return ready(page.locator("backprop-lab"));
}

export const ORIGIN = "http://localhost:8123";

/** A lecturer's page, served by the test itself, beside the files of dist/. */
export async function host(page, body, headers = {}) {
  await page.route(`${ORIGIN}/**`, (route) => {
    const path = new URL(route.request().url()).pathname;
    const html = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script src="backprop-lab.js"></script><body>${body}`;
    return route.fulfill(path === "/" ? { body: html, contentType: "text/html", headers } : { path: `dist${path}` });
  });
  await page.goto(ORIGIN);
  return page.locator("backprop-lab").first();
}

export async function type(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

export async function edit(lab, name, text) {
  await handle(lab, name).dblclick();
  await type(lab.locator(".editor"), text);
}

export async function runToEnd(lab) {
  await lab.locator(".timeline button.link").click();
  await expect(lab.locator(".timeline button.link")).toBeDisabled({ timeout: 60_000 });
}

/** Presses a button that downloads a file, and returns where the file is. */
export async function download(page, target, testInfo) {
  const [file] = await Promise.all([page.waitForEvent("download"), target.click()]);
  const path = testInfo.outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** Opens one lab with a configuration. */
export function embedConfig(page, config) {
  const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  const pairs = Object.entries(config).map(([key, value]) => [key, text(value)]);
  return embed(page, new URLSearchParams(pairs).toString());
}
