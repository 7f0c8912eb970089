import { readFileSync } from "node:fs";
import { button, download, embed, expect, host, press, ready, test } from "./support.js";

/** STIX Two Math's own advances at 1,000 px, for a digit and for the mathematical italic w. */
const ADVANCES = { digit: 495, italic: 727 };

test("a page that forbids fonts still has the mathematics font, in and around a lab", async ({ page }) => {
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:";
  const sample = (style, text) => `<span style="font: ${style} 1000px 'Backprop Math'">${text}</span>`;
  const body = `<backprop-lab></backprop-lab>${sample("normal", "7")}${sample("italic", "w")}`;
  const lab = await ready(await host(page, body, { "Content-Security-Policy": policy }));
  const widths = await page.locator("body > span").evaluateAll((spans) => spans.map((span) => span.offsetWidth));
  expect(widths).toEqual(Object.values(ADVANCES));
  for (const part of ["svg.network .number", "svg.network .letter", "math mn", "math mi", "td .number"])
    await expect(lab.locator(part).first()).toHaveCSS("font-family", /^"Backprop Math"/);
});

test("an exported diagram carries the font", async ({ page }, testInfo) => {
  const lab = await embed(page);
  await press(lab, "Share");
  const file = await download(page, button(lab, "Diagram"), testInfo);
  await page.goto("about:blank");
  await page.setContent(readFileSync(file, "utf8"));
  const faces = await page.evaluate(() =>
    document.fonts.load('italic 10px "Backprop Math"').then(({ length }) => length),
  );
  expect(faces).toBe(1);
});
