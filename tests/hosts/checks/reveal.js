import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { screenshot } from "../support/browser.js";
import { built, recipe, write } from "../support/files.js";
import { expectTheme, followLink, labIn, pressStep, stepOf, typeRate } from "../support/lab.js";
import { fromNpm } from "../support/programs.js";
import { serve } from "../support/server.js";

const deck = (script, slide) => `<!doctype html>
<head>
  <meta charset="utf-8">
  <link rel="stylesheet" href="dist/reveal.css"><link rel="stylesheet" href="dist/theme/black.css">
  ${script}
</head>
<div class="reveal"><div class="slides"><section>Before</section>${slide}<section>After</section></div></div>
<script src="dist/reveal.js"></script>
<script>Reveal.initialize({ hash: true, transition: "none" });</script>`;

async function editWeight(page, lab, value) {
  const number = lab.locator(".diagram [data-editable][data-quantity^='weight']").first();
  await number.dblclick();
  const [under, over] = [await number.boundingBox(), await lab.locator(".editor").boundingBox()];
  expect(Math.abs(over.x + over.width / 2 - under.x - under.width / 2)).toBeLessThan(6);
  expect(Math.abs(over.y + over.height / 2 - under.y - under.height / 2)).toBeLessThan(6);
  await page.keyboard.type(`${value}\n`);
  await expect(number.locator(".number")).toHaveText(String(value));
}

export default async function ({ page, folder, atEnd }) {
  cpSync(join(fromNpm("reveal.js", "6.0.2"), "dist"), join(folder, "dist"), { recursive: true });
  write(folder, {
    "index.html": deck(...recipe("reveal.js")),
    "backprop-lab.js": built("backprop-lab.js"),
    "embed.html": built("embed.html"),
  });
  const site = await serve(folder, atEnd);
  const lab = labIn(page);
  await page.goto(site);
  await page.locator(".reveal.ready").waitFor();
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/#\/1$/);
  await pressStep(lab);
  await expectTheme(lab, "dark");
  await expect(lab).toBeInViewport({ ratio: 1 });
  await screenshot(page, "reveal");
  expect(await followLink(page, lab)).toContain(`${site}embed.html#state=`);

  await typeRate(page, lab);
  await page.mouse.click(5, 5);
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(/#\/2$/);
  await page.keyboard.press("ArrowLeft");
  await expect(page).toHaveURL(/#\/1$/);
  expect(await stepOf(lab)).toBe(1);

  await lab.evaluate(({ trainer }) => trainer.configure({ present: true }));
  const stage = lab.getByRole("dialog");
  expect(await stage.boundingBox()).toEqual({ x: 0, y: 0, ...page.viewportSize() });
  for (const key of ["PageDown", "ArrowRight", "Space", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(stage.locator(".slide-sentence")).toContainText("activation");
  await screenshot(page, "reveal-present");
  await page.keyboard.press("Escape");
  await expect(stage).toBeHidden();
  await expect(page).toHaveURL(/#\/1$/);
  expect(await page.evaluate(() => Reveal.isOverview())).toBe(false);

  for (const [width, height, value] of [
    [1920, 1200, 0.75],
    [700, 500, 0.625],
  ]) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.evaluate(() => Reveal.getScale())).toBeCloseTo((0.96 * height) / 700, 1);
    await editWeight(page, lab, value);
  }
}
