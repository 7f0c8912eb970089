import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { screenshot } from "../support/browser.js";
import { built, recipe, write } from "../support/files.js";
import { download, labIn, pressStep } from "../support/lab.js";
import { serve } from "../support/server.js";

export default async function ({ page, folder, atEnd }) {
  const [iframe, listener] = recipe("In an iframe");
  const textbook = iframe.replace(/#[^"]*/, "").replace("allow-scripts", "allow-scripts allow-downloads");
  write(folder, {
    "embed.html": built("embed.html"),
    "index.html": `<!doctype html>${listener}${iframe}`,
    "textbook.html": `<!doctype html>${listener}${textbook}`,
  });
  const site = await serve(folder, atEnd);
  const frame = page.frameLocator("iframe");
  const lab = labIn(frame);

  await page.goto(site);
  await expect(lab.locator(".lab")).toHaveAttribute("lang", "zh");
  expect(await lab.evaluate((element) => element.ready.then(() => element.trainer.dataset().rows))).toBe(150);
  const misfit = (root) => Math.abs(innerHeight - root.getBoundingClientRect().height);
  for (const width of [1400, 600, 1400]) {
    await page.setViewportSize({ width, height: 900 });
    await expect.poll(() => frame.locator("html").evaluate(() => innerWidth)).toBeGreaterThan(width - 50);
    await expect.poll(() => frame.locator("html").evaluate(misfit)).toBeLessThanOrEqual(1);
  }
  await screenshot(page, "iframe");

  await page.goto(`${site}textbook.html`);
  await pressStep(lab);
  await download(page, lab, "State file", join(folder, "state.json"));
  expect(readFileSync(join(folder, "state.json"), "utf8")).toBe(await lab.evaluate((element) => element.save()));
}
